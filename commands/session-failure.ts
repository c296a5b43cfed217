import { join } from 'node:path';
import { type FailureCode, InvalidInput } from '../rig/base/fault.js';
import { sourceLineOf } from '../rig/base/source.js';
import type { Verdict } from '../rig/model/result.js';
import { StepError } from '../rig/script/step-error.js';
import type { SessionEnd } from './session-messages.js';

/** A check that did not pass, as an error of the call with this stack. With `plan`, it may be about another line. */
export function errorOf(problem: Omit<Verdict, 'name'>, out: string, stack: string, plan?: string): StepError {
  const { status, code, reason, callLog, place, picture, diff } = problem;
  const [where, called] = [plan && place && `${place.file ?? plan}:${place.line}`, sourceLineOf(stack)];
  return new StepError(
    { status: status === 'failed' ? status : 'blocked', code: code as FailureCode | undefined, reason, callLog },
    stack,
    [
      ...(where && where !== `${called?.file}:${called?.line}` ? [`This is about ${where}.`] : []),
      ...(picture ? [`Picture: ${join(out, picture)}`] : []),
      ...(diff ? [`Difference: ${join(out, diff)}`] : []),
      `Report: ${join(out, 'report.html')}`,
    ],
  );
}

/** Why a session did not pass, apart from the checks that the caller has been `told` of. */
export function failureOf(end: SessionEnd, stack: string, told?: ReadonlySet<string>): Error | undefined {
  if (end.type === 'error') {
    const { isInvalid, message: reason } = end;
    return isInvalid ? new InvalidInput(reason) : new StepError({ status: 'blocked', reason }, stack);
  }
  const { status, checks, scenarios, cleanup, plan } = end.result.scenarios;
  const all = [...checks, ...scenarios.flatMap((scenario) => scenario.checks)];
  const problem = all.find((check) => check.status !== 'passed' && !told?.has(check.name));
  if (problem) return errorOf(problem, end.out, stack, plan);
  const reason = status === 'interrupted' ? 'The session was interrupted.' : cleanup.errors.join('\n');
  return reason ? errorOf({ status: 'blocked', reason }, end.out, stack) : undefined;
}
