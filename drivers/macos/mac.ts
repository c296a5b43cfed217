import { blocked } from '../../rig/base/fault.js';
import { complaintOf, type Finished, type Host, type OwnedProcess } from '../../rig/process/host.js';
import type { Command } from '../../rig/process/spawn.js';

const toolLimit = 60_000;

/** Where a Mac keeps what the driver uses. It is handed in where the parts are wired. */
export interface Mac {
  /** Finds one of the system's programs, given its usual path. */
  locate(program: string): string;
  /** A script that calls `serveNative`. */
  nativeEntry: string;
  /** The folder with the source of the frame recorder. */
  recorderSource: string;
  /** The user's real home. */
  home: string;
  /** How long after a crash its report may still be written, in milliseconds. */
  longestReportDelay: number;
  /** Whose crash an .ips file reports. Throws for one that is half written, or of another kind. */
  identifyCrash(report: string): { pid?: number; bundleId?: string; cause: string };
  /** How long after one menu shortcut AppKit takes the next without sleeping first, in milliseconds. */
  shortcutRest: number;
}

const toolPaths = {
  caffeinate: '/usr/bin/caffeinate',
  codesign: '/usr/bin/codesign',
  defaults: '/usr/bin/defaults',
  open: '/usr/bin/open',
  osascript: '/usr/bin/osascript',
  screencapture: '/usr/sbin/screencapture',
  security: '/usr/bin/security',
  sw_vers: '/usr/bin/sw_vers',
  xattr: '/usr/bin/xattr',
  'xcode-select': '/usr/bin/xcode-select',
  xcrun: '/usr/bin/xcrun',
};

type ToolName = keyof typeof toolPaths;

/** An app inherits the environment of `open`, so the system's tools get this one and never the rig's. */
export const plainEnvironment = ({ home }: Mac): Record<string, string> => ({
  HOME: home,
  PATH: '/usr/bin:/bin:/usr/sbin:/sbin',
});

/** Runs the system's tools as owned processes, each with a deadline. */
export class Tools {
  constructor(
    readonly mac: Mac,
    readonly host: Host,
    private readonly signal?: AbortSignal,
  ) {}

  attempt(name: ToolName, ...args: string[]): Promise<Finished> {
    return this.host.run(this.command(name, args), toolLimit, this.signal);
  }

  /** For a tool that runs until the cleanup. */
  start(name: ToolName, ...args: string[]): Promise<OwnedProcess> {
    return this.host.start(this.command(name, args));
  }

  on(host: Host): Tools {
    return new Tools(this.mac, host, this.signal);
  }

  /** The same tools, for another home than the user's. */
  inHome(home: string): Tools {
    return new Tools({ ...this.mac, home }, this.host, this.signal);
  }

  /** The output of a tool that must succeed. */
  async output(name: ToolName, ...args: string[]): Promise<string> {
    const result = await this.attempt(name, ...args);
    if (result.status !== 0) throw blocked(complaintOf(name, result));
    return result.stdout;
  }

  /** Undefined if the key is absent. */
  async readDefault(key: readonly string[]): Promise<string | undefined> {
    const { status, stdout } = await this.attempt('defaults', 'read', ...key);
    return status === 0 ? stdout.trim() : undefined;
  }

  private command(name: ToolName, args: string[]): Command {
    // What `open` launches is not its child, and must not be taken for something that it left behind.
    return { file: this.mac.locate(toolPaths[name]), args, env: plainEnvironment(this.mac), unmarked: name === 'open' };
  }
}
