import type { Deadline } from '../base/deadline.js';
import { blocked, type Fault } from '../base/fault.js';
import type { Appearance, AppSettings } from '../model/plan.js';
import type { Ending, ProcessIdentity, ProcessInfo } from '../model/processes.js';
import type { Host } from '../process/host.js';
import type { Driver } from './driver.js';
import type { Frames, NoFrames } from './frames.js';

/** What the user allows on a desktop that is not the rig's own. */
export interface Consent {
  disposable?: boolean;
  authorizeDesktop?: boolean;
  pauseInstalled?: boolean;
  /** Shows the app on the user's display, where it otherwise has one that nobody sees. */
  watch?: boolean;
  /** Where another run has the desktop, waits its turn instead of being refused. */
  waitsForDesktop?: boolean;
}

export interface Prerequisite {
  name: string;
  met: boolean;
  /** A run goes ahead without it, and says what it could not measure. */
  optional?: boolean;
  state: string;
  fix: string;
}

export function unmetPrerequisites(all: readonly Prerequisite[]): Fault | undefined {
  const lines = all
    .filter(({ met, optional }) => !met && !optional)
    .map(({ name, state, fix }) => `${name}: ${state}. ${fix}`);
  return lines.length > 0 ? blocked(lines.join('\n')) : undefined;
}

export function requireAll(all: readonly Prerequisite[]): void {
  const fault = unmetPrerequisites(all);
  if (fault) throw fault;
}

export interface CrashReport {
  text: string;
  extension: string;
  /** A signal or an exception. */
  cause?: string;
}

export interface LaunchRequest {
  /** The launch's own scope, which ends it by closing. */
  host: Host;
  args: string[];
  env: Record<string, string>;
  /** The home, already seeded. */
  home: string;
  /** The launch before this one had the same home. What the app saved outside it, such as its defaults, must stay too. */
  homeIsUsed?: boolean;
  /** Another launch will have this home, so settings that would otherwise stay in memory must be saved in it. */
  homeIsKept?: boolean;
  /** A private folder for this launch. */
  scratch: string;
  /** Where the app's output goes. */
  log: string;
  /** One that cannot be set is a blocked `Fault`. */
  appearance?: Appearance;
  /** Pixels a point, where the display is the rig's own. */
  scale?: number;
  /** Whether the app may write to the clipboard, so that one which is the user's own must be put back. */
  usesClipboard?: boolean;
  /** Whether Tab must stop at every control, where that is a setting. */
  keyboardNavigation?: boolean;
  /** Whether a window must be captured whole when another covers it, where that costs time. */
  capturesCovered?: boolean;
  /** Gets the frames before the app starts, or else the reason why they cannot be had. Without it, none are watched. */
  onFrames?(frames: Frames | NoFrames): void;
}

export interface Launch {
  driver: Driver;
  startedAt: number;
  /** What the app was given, so that the plan's commands find the same folders and services. */
  environment: Record<string, string>;
  /** What the app and its helpers have written so far. It is private. */
  readOutput(): Promise<string>;
  /** The launched process and all that came from it, or that the system runs on its behalf. */
  processes(): Promise<ProcessInfo[]>;
  /** Is told of the process that has taken the app's place. */
  adopt?(successor: ProcessIdentity): void;
  /** Why those that the system runs may be missing from that list. */
  processesDoubt?(): Promise<string | undefined>;
  /** By PID, what each client holds in the display server, where that is not in its own footprint. */
  displayHoldings?(): Promise<Map<number, { bytes: number; resources: number }>>;
  /** How a process that is gone has ended, as far as the system tells. Without one, how the launch has. */
  endingOf(process?: ProcessIdentity): Promise<Ending>;
  /** Aborts with a blocked `Fault` when a service that the rig started for the app, such as its display, ends. */
  broken?: AbortSignal;
  /** Asks each of those services, and throws a blocked `Fault` if one is gone or does not answer. */
  requireServices?(): Promise<void>;
  /** Whether the window in which a person watches the app has been closed. */
  isDisplayClosed?(): boolean;
  /** Waits for the system's report on a process that has been gone since `goneAt`, where it writes any. */
  crashReport?(
    process: ProcessIdentity | undefined,
    goneAt: number,
    signal: AbortSignal,
  ): Promise<CrashReport | undefined>;
  /** Why the appearance that was asked for may not have reached this app. */
  appearanceDoubt?(): Promise<string | undefined>;
  /** Facts for `environment.json` that only a running app or display can give. */
  describe(): Promise<{ display: string; tools: Record<string, string>; identity: Record<string, string> }>;
}

/** An app that was found and may be launched here. */
export interface Launcher {
  /** The bundle or executable. */
  path: string;
  /** What runs in its place. `${app.path}` gives this, so that its helpers leave the original's defaults alone. */
  copy?: string;
  /** The file that a launch starts. */
  executable: string;
  identity: Record<string, string>;
  tools: Record<string, string>;
  notIsolated: string[];
  /** Why the timings of its launches are disturbed. */
  disturbance?: string;
  /** Whether a debugger may attach, where a build can forbid that. */
  debuggable?: boolean;
  /** Set when a re-signed copy runs in the app's place. */
  lostEntitlements?: string[];
  /** Starts the app. All that this changes is recorded through the request's host. */
  launch(request: LaunchRequest, deadline: Deadline): Promise<Launch>;
}

/** A platform's way to run apps. */
export interface Desktop {
  osName(): Promise<string>;
  toolchainOf(executable: string): Promise<string[]>;
  /** All that a run needs of this host, whatever the app. */
  prerequisites(): Promise<Prerequisite[]>;
  /** Has the system ask the user for the permissions that are missing. */
  requestGrants?(): Promise<void>;
  /** Checks every prerequisite, and throws a blocked `Fault` with the remedy for those that are missing. */
  prepare(path: string, app: AppSettings, signal: AbortSignal): Promise<Launcher>;
}
