import { blocked } from '../../rig/base/fault.js';
import { complaintOf, type Finished, type Host } from '../../rig/process/host.js';

const toolLimit = 60_000;

/** Where a Mac keeps what the driver uses. It is handed in where the parts are wired. */
export interface Mac {
  /** Finds one of the system's programs, given its usual path. */
  locate(program: string): string;
  /** A script that calls `serveNative`. */
  nativeEntry: string;
  /** The folder with the source of the recorder of frames. */
  recorderSource: string;
  /** The user's real home. */
  home: string;
  /** How long after a crash its report may still be written, in milliseconds. */
  longestReportDelay: number;
}

const toolPaths = {
  codesign: '/usr/bin/codesign',
  defaults: '/usr/bin/defaults',
  open: '/usr/bin/open',
  osascript: '/usr/bin/osascript',
  screencapture: '/usr/sbin/screencapture',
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
    // What `open` launches is not its child, and must not be taken for something that it left behind.
    const command = {
      file: this.mac.locate(toolPaths[name]),
      args,
      env: plainEnvironment(this.mac),
      unmarked: name === 'open',
    };
    return this.host.run(command, toolLimit, this.signal);
  }

  /** The output of a tool that must succeed. */
  async output(name: ToolName, ...args: string[]): Promise<string> {
    const result = await this.attempt(name, ...args);
    if (result.status !== 0) throw blocked(complaintOf(name, result));
    return result.stdout;
  }
}
