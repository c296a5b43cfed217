import test from 'ava';
import { assertCode } from './codes.js';
import { sharedRun } from './shared-run.js';

const windows = ['form: { title: Form }', 'renamed: { title: Renamed }', 'tip: { title: Tip }'];

/** A step that is meant to fail. Choosing must open its list before it can meet a fault. */
export const briefly = (step) => step.replace(/}$/, `, timeout: ${step.includes('choose:') ? 4000 : 2500}ms }`);

/** Makes a test of each case, on the control app's form. One with a `fault` must fail with its `code`, and with its `reason` where that says more. */
export function formTests(open, cases, { preamble, flags } = {}) {
  const launched = cases.map(({ fault, args = [], ...rest }) => ({
    ...rest,
    args: ['--form', ...args, ...(fault ? [fault] : [])],
  }));
  const outcomeOf = sharedRun(open, launched, { windows, preamble, flags });
  for (const [
    index,
    { title, code, reason, status = code ? 'failed' : 'passed', warnings = [], also },
  ] of cases.entries()) {
    test.serial(title, async (t) => {
      const outcome = await outcomeOf(t, index);
      t.is(outcome.status, status, outcome.problem?.reason);
      t.is(outcome.problem?.status ?? 'passed', status, outcome.problem?.reason);
      if (reason) t.regex(outcome.problem.reason, reason);
      if (code) assertCode(t, outcome.problem, code);
      else
        t.deepEqual(
          outcome.checks.filter(({ warning }) => warning).map(({ name }) => name),
          warnings,
        );
      also?.(t, outcome);
    });
  }
}
