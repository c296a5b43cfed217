import { join } from 'node:path';
import test from 'ava';
import sharp from 'sharp';
import { cycles, impatient } from '../support/control.js';
import { assertCode } from './codes.js';

// A real Mac says how an app ended only in a crash report, which may come too late.
const crashed =
  process.platform === 'darwin' ? /^The app (crashed with SIGSEGV|exited)\.$/ : /^The app crashed with SIGSEGV\.$/m;

const faults = [
  ['--swallow-key', 'search', 1, 'no-effect', /^Mod\+F did not show \{ role: textfield, name: "Search" \} within 2 s/],
  ['--swallow-key', 'panel', 1, 'no-effect', /^Mod\+K did not open "panel" within 2 s/],
  [
    '--drop-character',
    'search',
    2,
    'no-effect',
    /^Typing did not make .* hold "audit 3" within 2 s\. It holds "aud"\./,
  ],
  [
    '--stuck-panel',
    'panel',
    2,
    'no-effect',
    /^Escape did not close "panel" within 2 s\.\n.*2 windows: .*"Quick Find" 320×\d+ \(focused\)/,
  ],
  ['--freeze', 'panel', 1, 'hang', /^Mod\+K did not open "panel" within 2 s/],
  ['--freeze', 'search', 1, 'hang', /^Mod\+F did not show .*(did|does) not answer/s],
  ['--crash', 'search', 1, 'crash', crashed],
  ['--quit', 'panel', 1, 'exit', /^The app exited( with status 7)?\.$/],
];

export function faultsContract(open) {
  for (const [flag, kind, step, failure, reason] of faults) {
    test.serial(`${flag} fails the ${kind} cycle, and says so`, async (t) => {
      const box = open(t);
      const { code, result, problem, metrics, stdout } = await box.runPlan({
        args: [flag],
        count: 5,
        steps: impatient(cycles[kind]),
      });
      t.is(code, 1);
      t.regex(problem.reason, reason);
      assertCode(t, problem, failure);
      t.like(problem, { status: 'failed', stage: 'timing', place: { cycle: 3, step: String(step), line: 11 + step } });
      t.deepEqual(result.scenarios[0].passes[0].cycles, { requested: 5, completed: 2 });
      t.false(metrics.timings[0].complete);
      t.regex(stdout, new RegExp(`✗ test, cycle 3, step ${step} \\(.*plan-1.yaml:${11 + step}\\)`));
      t.deepEqual(box.leftovers(), []);
    });
  }

  for (const flag of ['--slow-open=60', '--hot-function=60']) {
    test.serial(`${flag} fails its budget`, async (t) => {
      const plan = { args: [flag], count: 3, scenario: ['budgets: { open: { p50: 50 ms } }'] };
      const { code, problem } = await open(t).runPlan(plan);
      t.is(code, 1);
      t.regex(problem.reason, /^The p50 of "open" is [\d.]+ m?s, over its budget of 50 ms \(3 samples\)\.$/);
    });
  }

  test.serial("a failure keeps a picture of the app's windows and no more", async (t) => {
    const { out, problem } = await open(t).runPlan({ args: ['--stuck-panel=1'], steps: impatient(cycles.panel) });
    const picture = sharp(join(out, problem.picture));
    t.like(await picture.metadata(), { width: 640 });
    t.true((await picture.stats()).channels[0].stdev > 10);
  });

  test.serial('a crash ends the wait at once, however long the step may take', async (t) => {
    const steps = ['{ press: Mod+K, opens: panel, timeout: 60 min }'];
    const { problem } = await open(t).runPlan({ args: ['--crash=1'], steps });
    t.regex(problem.reason, crashed);
  });
}
