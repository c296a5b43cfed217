import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Finished, Host } from '../../rig/process/host.js';
import type { Command } from '../../rig/process/spawn.js';

export interface ToolLocator {
  /** Finds a program, given its usual path. */
  locate(program: string): string;
  home: string;
}

/** Apple's developer tools, as owned processes. */
export class AppleTools {
  constructor(
    readonly host: Host,
    private readonly mac: ToolLocator,
  ) {}

  command(program: string, args: string[], extra: Record<string, string> = {}): Command {
    const { DEVELOPER_DIR } = process.env;
    // Some tools would write numbers in the user's language.
    const env = {
      HOME: this.mac.home,
      PATH: '/usr/bin:/bin:/usr/sbin:/sbin',
      LC_ALL: 'C',
      ...(DEVELOPER_DIR && { DEVELOPER_DIR }),
      ...extra,
    };
    return { file: this.mac.locate(program), args, env };
  }

  run(program: string, args: string[], limit: number, signal?: AbortSignal): Promise<Finished> {
    return this.host.run(this.command(program, args), limit, signal);
  }

  /** For output that may be more than the rig keeps of a process. It goes through a file. */
  async runAtLength(program: string, args: string[], limit: number, signal?: AbortSignal): Promise<Finished> {
    const host = this.host.scope();
    try {
      const file = join(await host.scratchFolder(), 'output');
      const result = await host.run({ ...this.command(program, args), stdout: file }, limit, signal);
      return { ...result, stdout: await readFile(file, 'utf8') };
    } finally {
      await host.close();
    }
  }
}
