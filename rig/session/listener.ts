import { Fault } from '../base/fault.js';
import type { EndedStep, SessionEvent } from '../events/events.js';
import type { StagedVerdict } from '../model/result.js';
import type { Check, Place } from '../model/scenarios-file.js';
import type { AppWindow } from '../model/windows.js';
import type { AppEnd, RunningApp } from './running-app.js';

/** What an error comes to, once the app has been looked at. */
export interface Failure
  extends Pick<Check, 'reason' | 'picture' | 'crashReport' | 'log' | 'marks' | 'callLog' | 'trace'>,
    Pick<Fault, 'status' | 'code' | 'check'> {}

export interface StepResult extends EndedStep {
  /** Of a script's question about the app. */
  answer?: unknown;
  failure?: Failure;
}

/** Watches a session. Apart from `onEvent`, each is awaited off the clock, in the order in which listeners were added. */
export interface Listener {
  /** Runs on the clock, so it may only take notes. */
  onEvent?(event: SessionEvent): void;
  /** Follows the launch and each step that has completed. What it throws fails that. `windows` are the app's now, if it told. */
  afterStep?(step: EndedStep, windows: readonly AppWindow[] | undefined): Promise<void> | void;
  /** May add evidence to the failure, in files that start with `name`. */
  onFailure?(failure: Failure, name: string): Promise<void>;
  /** These two come with a relaunch, and with the close of a session. Neither follows a failure. */
  beforeQuit?(app: RunningApp, isLast: boolean): Promise<void> | void;
  afterQuit?(app: RunningApp, end: AppEnd): Promise<void>;
  onClose?(): void;
}

/** A failure that has been looked into, for a client that stops at the first. */
export class ExplainedFault extends Fault {
  constructor(readonly failure: Failure) {
    super(failure.status, failure.reason, failure.code);
    this.callLog = failure.callLog;
  }
}

export function requirePassed(result: StepResult): StepResult {
  if (result.failure) throw new ExplainedFault(result.failure);
  return result;
}

/** Without a `stage`, it is the launch's. */
export function checkOfFailure({ check, ...failure }: Failure, stage?: string, place?: Place): StagedVerdict {
  const name = check ?? (stage === undefined ? 'launch' : 'steps');
  return { name, stage: stage ?? 'launch', ...failure, place: check ? undefined : place };
}
