import { readdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { blocked } from '../../rig/base/fault.js';
import { complaintOf, type OwnedProcess, type PathRecord } from '../../rig/process/host.js';
import type { AppleTools } from '../apple/tools.js';

const quickLimit = 15_000;
const isScratch = (name: string): boolean => /^(instruments.*\.ktrace$|xrtmp__)/.test(name);

/**
 * A recording leaves gigabytes in the user's temporary folder, whatever TMPDIR says. So does the owner's own
 * Instruments. A file there is ours only if it is new and one of our recorder's processes has it open.
 */
export class SharedScratch {
  readonly ours: string[] = [];

  private constructor(
    private readonly tools: AppleTools,
    private readonly folder: string,
    private readonly earlier: Set<string>,
  ) {}

  static async before(tools: AppleTools): Promise<SharedScratch> {
    const result = await tools.run('/usr/bin/getconf', ['DARWIN_USER_TEMP_DIR'], quickLimit);
    if (result.status !== 0) throw blocked(complaintOf('getconf', result));
    const folder = await realpath(result.stdout.trim());
    return new SharedScratch(tools, folder, new Set(await readdir(folder)));
  }

  /** New files that nothing proves to be ours. */
  async unclaimed(): Promise<string[]> {
    const names = (await readdir(this.folder)).filter((name) => isScratch(name) && !this.earlier.has(name));
    return names.map((name) => join(this.folder, name)).filter((path) => !this.ours.includes(path));
  }

  /** Puts those that the recorder has open into the journal. */
  async claim(recorder: OwnedProcess): Promise<void> {
    const candidates = await this.unclaimed();
    const pids = candidates.length > 0 ? (await recorder.members()).map(({ pid }) => pid) : [];
    if (pids.length === 0) return;
    const { stdout } = await this.tools.run('/usr/sbin/lsof', ['-w', '-n', '-P', '-Fn', '-p', pids.join()], quickLimit);
    const isOpen = (path: string): boolean => stdout.split('\n').some((line) => `${line}/`.startsWith(`n${path}/`));
    for (const path of candidates.filter((one) => isOpen(one) && !this.ours.includes(one))) {
      this.tools.host.journal.record<PathRecord>({ kind: 'path', path });
      this.ours.push(path);
    }
  }
}
