import { asFault } from '../base/fault.js';
import type { Check, Verdict } from '../model/result.js';

export const verdict = (name: string, met: boolean, reason: string): Verdict => ({
  name,
  status: met ? 'passed' : 'failed',
  reason,
});

export const warning = (name: string, reason: string): Verdict => ({ name, status: 'passed', warning: true, reason });

/** For an error that ended a stage. */
export function checkOfError(error: unknown, stage: string, name = stage): Check {
  const { status, code, message: reason } = asFault(error);
  return { name, stage, status, code, reason };
}
