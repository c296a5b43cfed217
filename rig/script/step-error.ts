import { type CallLogEntry, callLogLines } from '../base/call-log.js';
import type { FailureCode } from '../base/fault.js';
import type { Trouble } from '../model/script.js';

/** The frames of whoever called `method`. */
export function stackOfCaller(method: (...values: never[]) => unknown): string {
  const holder = { stack: '' };
  Error.captureStackTrace(holder, method);
  return holder.stack.slice(holder.stack.indexOf('\n') + 1);
}

/** Why a call was rejected. Its stack is that of the call, so that a test runner shows the caller's line. */
export class StepError extends Error {
  override readonly name = 'StepError';
  /** `failed`: the app misbehaved. `blocked`: the test is wrong, or something that it needs is missing. */
  readonly status: Trouble['status'];
  /** What kind of failure it is, where a step or the launch has failed. */
  readonly code?: FailureCode;
  readonly #callLog: CallLogEntry[];

  constructor({ status, code, reason, callLog }: Trouble, stack: string, details: readonly string[] = []) {
    super([reason, ...callLogLines(callLog), ...details].join('\n'));
    this.status = status;
    this.code = code;
    this.#callLog = callLog ?? [];
    this.stack = `${this.name}: ${this.message}\n${stack}`;
  }

  /** A getter, so that a test runner does not print it a second time. */
  get callLog(): CallLogEntry[] {
    return this.#callLog;
  }
}
