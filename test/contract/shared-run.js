import { planFor } from '../support/control.js';

/** Runs cases as the scenarios of one plan, since a run costs more than a launch. The first test to ask starts it. */
export function sharedRun(open, cases, { preamble = '', windows = [], app, flags } = {}) {
  let running;
  const start = (box) => {
    const scenarios = cases.map(({ args = [], scenario = [], ...settings }, index) =>
      planFor({ ...settings, scenario: [`args: ${JSON.stringify(args)}`, ...scenario] })
        .split('scenarios:\n')[1]
        .replace('test:', `case-${index}:`),
    );
    const [head] = planFor({ path: box.app, app }).split('scenarios:');
    return box.run(
      `${preamble}${head}${windows.map((line) => `  ${line}\n`).join('')}scenarios:\n${scenarios.join('')}`,
      flags,
    );
  };
  return async (t, index) => {
    running ??= start(open(t));
    const { code, result, metrics, text, out } = await running;
    t.is(result?.cleanup.status, 'passed', text);
    const has = (wanted) => result.scenarios.some(({ status }) => status === wanted);
    t.is(code, has('failed') ? 1 : has('blocked') ? 2 : 0, text);
    const { status, checks } = result.scenarios[index];
    const timings = metrics.timings.filter(({ scenario }) => scenario === `case-${index}`);
    return { status, checks, timings, out, problem: checks.find((check) => check.status !== 'passed') };
  };
}
