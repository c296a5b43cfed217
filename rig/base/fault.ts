import type { CallLogEntry } from './call-log.js';
import { redact, redactWritten } from './redact.js';

export type Status = 'passed' | 'failed' | 'blocked';

/** What kind of failure it is, for a program to act on. A released code keeps its meaning. */
export type FailureCode =
  | 'not-ready'
  | 'no-target'
  | 'ambiguous'
  | 'precondition'
  | 'not-sent'
  | 'no-effect'
  | 'not-drawn'
  | 'unmet'
  | 'unwitnessed'
  | 'unanswered'
  | 'crash'
  | 'exit'
  | 'hang'
  | 'stopped'
  | 'host';

/**
 * Why a check did not pass. `failed`: the app or the evidence is wrong. `blocked`: a prerequisite is missing,
 * or a part of the rig broke.
 */
export class Fault extends Error {
  /** Looks at the app once more, to say what was there instead. */
  explain?: () => Promise<string>;
  /** A last line, on what may help. */
  hint?: string;
  /** Names the check when the trouble is a measuring tool's, on which the app's windows have no bearing. */
  check?: string;
  /** The output of a command that is to blame, relative to the result folder. */
  log?: string;
  /** Of the step that failed. */
  callLog?: CallLogEntry[];

  constructor(
    readonly status: Exclude<Status, 'passed'>,
    reason: string,
    public code?: FailureCode,
  ) {
    super(reason);
  }
}

export const failed = (reason: string, code?: FailureCode): Fault => new Fault('failed', reason, code);
export const blocked = (reason: string, code?: FailureCode): Fault => new Fault('blocked', reason, code);

/** A plan, flag or folder that cannot be used. Nothing has started when it is thrown. */
export class InvalidInput extends Error {}

/** An error that is not of our own kinds may quote anything, so its message is redacted. */
export function messageOf(error: unknown): string {
  if (error instanceof Fault || error instanceof Unanswered || error instanceof InvalidInput) return error.message;
  if (!(error instanceof Error)) return redact(String(error));
  // A plain one is often ours.
  return error.constructor === Error && !errorCode(error) ? redactWritten(error.message) : redact(error.message);
}

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

/** What is wrong with the app or the evidence is thrown as such. Any other error is the rig's own. */
export function asFault(error: unknown): Fault {
  if (error instanceof Fault) return error;
  if (error instanceof Unanswered) return new Fault(error.status, error.message, 'unanswered');
  // Node's timers and streams wrap the reason for which their signal was aborted.
  if (error instanceof Error && error.name === 'AbortError' && error.cause) return asFault(error.cause);
  return blocked(
    `The rig could not finish: ${messageOf(error)}\nThis says nothing about the app. Run "apprig doctor", and if this host is in order, report it as a bug in apprig.`,
    'host',
  );
}

/** Gives a failure of this work a code, unless it has one. */
export function withCode<T>(code: FailureCode, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    const fault = asFault(error);
    fault.code ??= code;
    throw fault;
  });
}

/** Runs work whose trouble is a check's of this name, and no step's. */
export async function asCheck<T>(
  check: string | undefined,
  signal: AbortSignal,
  work: () => Promise<T> | T,
): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const fault = asFault(signal.aborted ? signal.reason : error);
    fault.check ??= check;
    throw fault;
  }
}

/** The worst of several outcomes. No outcome at all is no evidence, so it does not pass. */
export function worstStatus(statuses: readonly Status[]): Status {
  if (statuses.includes('failed')) return 'failed';
  return statuses.length === 0 || statuses.includes('blocked') ? 'blocked' : 'passed';
}

/** The app gave no answer this time. That is not evidence that something is absent. */
export class Unanswered extends Error {
  constructor(
    message: string,
    /** `blocked` when it is the rig that lacks a way to see. */
    readonly status: 'failed' | 'blocked' = 'failed',
  ) {
    super(message);
  }
}

/** No later try would be answered either, so a wait for it ends at once. */
export class Unanswerable extends Unanswered {
  constructor(message: string) {
    super(message, 'blocked');
  }
}

export const unlessUnanswerable = (error: unknown): Promise<undefined> =>
  error instanceof Unanswerable ? Promise.resolve(undefined) : Promise.reject(error);

/** For a selector with a variable that has no value yet, which means nothing. */
export function unlessFault(error: unknown): undefined {
  if (!(error instanceof Fault)) throw error;
}

/** For a read that the caller can do without. */
export const ifAnswered = <T>(read: Promise<T>): Promise<T | undefined> =>
  read.catch((error: unknown) => (error instanceof Unanswered ? undefined : Promise.reject(error)));
