import { asFault } from '../base/fault.js';
import type { Check, Verdict } from '../model/result.js';

export const verdict = (name: string, met: boolean, reason: string): Verdict => ({
  name,
  status: met ? 'passed' : 'failed',
  reason,
});

export const warning = (name: string, reason: string): Verdict => ({ name, status: 'passed', warning: true, reason });

/** For what could not be decided. That stops a pass only if the plan has asked for it. */
export const undecided = (name: string, isAsked: boolean, reason: string): Verdict =>
  isAsked ? { name, status: 'blocked', reason } : warning(name, reason);

/** For an error that ended a stage. */
export function checkOfError(error: unknown, stage: string, name = stage): Check {
  const { status, code, message: reason } = asFault(error);
  return { name, stage, status, code, reason };
}
