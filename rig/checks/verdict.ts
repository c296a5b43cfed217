// The only ways in which a check comes to have passed.

import { asFault } from '../base/fault.js';
import type { StagedVerdict, Verdict } from '../model/result.js';
import type { Check } from '../model/scenarios-file.js';

/** The observations that a check rests on, such as its samples. */
export type Evidence = ArrayLike<unknown>;

const passing = (check: Omit<Check, 'stage' | 'status'>): Verdict => ({ ...check, status: 'passed' }) as Verdict;

/** That nothing was wrong with no observations is no pass. */
export function shown(name: string, reason: string, evidence: Evidence): Verdict {
  if (evidence.length > 0) return passing({ name, reason });
  return { name, status: 'blocked', reason: `Nothing was observed, so this is not known: ${reason}` };
}

export const fault = (name: string, reason: string): Verdict => ({ name, status: 'failed', reason });

export const verdict = (name: string, isMet: boolean, reason: string, evidence: Evidence): Verdict =>
  isMet ? shown(name, reason, evidence) : fault(name, reason);

/** Advice beside a result that is right without it. It never stands for a fault, or for a missing answer. */
export const warning = (name: string, reason: string): Verdict => passing({ name, warning: true, reason });

/** For what the plan did not ask for, and what the app or the host offers no way to check. */
export const notMeasured = (name: string, what: string): Verdict =>
  passing({ name, notMeasured: true, reason: `Not measured: ${what}` });

/** For what could not be decided. That keeps a run from passing if the plan has asked for it. */
export const undecided = (name: string, isAsked: boolean, what: string): Verdict =>
  isAsked ? { name, status: 'blocked', reason: `Not measured: ${what}` } : notMeasured(name, what);

/** A finding that the plan accepts. */
export function allowed<V extends Verdict>(finding: V, { because, line }: NonNullable<Check['allowed']>): V {
  const reason = `${finding.reason}\nAllowed by the plan: ${because}`;
  return passing({ ...finding, reason, warning: undefined, allowed: { because, line } }) as V;
}

/** For an error that ended a stage. */
export function checkOfError(error: unknown, stage: string, name = stage): StagedVerdict {
  const { status, code, message: reason } = asFault(error);
  return { name, stage, status, code, reason };
}
