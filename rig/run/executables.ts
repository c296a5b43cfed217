import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { hashFile } from '../base/hash.js';
import type { ExecutableRecord } from '../model/environment-file.js';
import type { Desktop } from '../ports/desktop.js';

/** The app's executables as first seen, so that results are never a mix of two builds. */
export class Executables {
  private readonly seen = new Map<string, { record: ExecutableRecord; stamp: string }>();

  constructor(private readonly desktop: Desktop) {}

  async pin(path: string): Promise<ExecutableRecord> {
    const known = this.seen.get(path);
    if (known) return known.record;
    const [stamp, sha256, { size }, toolchain] = await Promise.all([
      stampOf(path),
      hashFile(path),
      stat(path),
      this.desktop.toolchainOf(path),
    ]);
    const record = { path, sha256, bytes: size, toolchain };
    this.seen.set(path, { record, stamp });
    return record;
  }

  /** The names of those that have other contents now, or are gone. */
  async changed(): Promise<string[]> {
    const names = [];
    for (const [path, { record, stamp }] of this.seen) {
      const same = async (): Promise<boolean> =>
        (await stampOf(path)) === stamp || (await hashFile(path)) === record.sha256;
      if (!(await same().catch(() => false))) names.push(basename(path));
    }
    return names;
  }
}

/** No write can leave all of these as they were, so an unchanged file need not be read again. */
async function stampOf(path: string): Promise<string> {
  const { dev, ino, size, ctimeNs } = await stat(path, { bigint: true });
  return [dev, ino, size, ctimeNs].join();
}
