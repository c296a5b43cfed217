import type { Capture } from '../checks/appearance.js';
import type { CommonContext, EffectSession } from '../effects/define.js';
import type { EventLog } from '../events/log.js';
import type { Stopwatch } from '../events/stopwatch.js';
import type { Point } from '../model/geometry.js';
import type { Image } from '../model/image.js';
import type { Appearance } from '../model/plan.js';
import type { AppProcess } from '../model/processes.js';
import type { Step } from '../model/steps.js';
import type { AppWindow } from '../model/windows.js';
import type { OwnedProcess } from '../process/host.js';
import type { Activity } from '../process/system.js';
import type { Baseline } from '../results/baseline.js';
import type { Match } from '../ui/match.js';
import type { Seen } from '../ui/seen.js';
import type { Posted } from './posted.js';

/** The checks of how the app looks. Only a run's timing pass has them: they would disturb a tool, and repeat themselves. */
export interface VisualChecks {
  appearance?: Appearance;
  /** Gives the first capture that is right and suits the appearance, or else the last. */
  capture(
    window: AppWindow,
    patience: number,
    signal: AbortSignal,
    isRight?: (capture: Capture) => Promise<boolean>,
  ): Promise<Capture>;
  judgeAppearance(window: AppWindow, capture: Capture): Promise<void>;
  /** Saves a picture with the results, in the place of an earlier one of that name. */
  keep(name: string, image: Image): Promise<string>;
  baselineOf(screenshot: string): Baseline;
  /** With `--update-baselines`, says whether this run is yet to bring the baseline up to date, and notes that it will. */
  claimUpdate(baseline: Baseline): 'due' | 'done' | undefined;
}

/** What a step may ask of the session that performs it. */
export interface StepSession extends EffectSession {
  readonly home: string;
  /** A private folder, which holds the home. */
  readonly scratch: string;
  /** What the plan's paths are relative to. */
  readonly directory: string;
  readonly seen: Seen;
  readonly visual?: VisualChecks;
  /** Starts one of the plan's commands in the fresh home, with the app's environment. */
  startCommand(command: readonly string[]): Promise<OwnedProcess>;
  /** Saves a command's output as the session closes, and says where. */
  keepOutput(name: string, output: () => string): string;
  /** Whether results may not show this text as it is. */
  holdsSecret(text: string): boolean;
  /** Keeps it out of the results. */
  notePassword(step: Step, text: string): void;
  /** Of each of the app's processes. */
  activity(): Promise<Map<AppProcess, Activity>>;
  /** Ends the app if it runs, and starts it in the same home. */
  relaunch(): Promise<void>;
  /** Throws if there was an app and it is gone, unless it may be. */
  requireApp(): Promise<void>;
  /** Throws if there is an app and its main loop does not answer. */
  requireResponsive(step: Step): Promise<void>;
}

export interface StepContext extends CommonContext {
  session: StepSession;
  /** Runs an input, unless time is up or the app is no longer the process that was launched. */
  send<T>(input: () => Promise<T>): Promise<T>;
  offClock: Stopwatch['offClock'];
  log: EventLog;
  /** Sends an input that leads up to the step's own, and waits until its effect is seen and drawn. */
  passThrough(post: () => Promise<Posted>): Promise<void>;
  /** Closes the windows under the plan's `dismiss` now, and says whether there were any. */
  dismiss(): Promise<boolean>;
  /** Notes what the input is for: an element, the pointer's place on the screen, or both. */
  noteTarget(match: Match | undefined, point?: Point): void;
}
