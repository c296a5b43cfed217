import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { cycles } from '../support/control.js';
import { sharedRun } from './shared-run.js';

const steps = [cycles.search[0], cycles.search[2]];
const reasonsOf = ({ checks }, wanted) =>
  Object.fromEntries(checks.filter(wanted).map(({ name, reason }) => [name, reason]));
const failures = (outcome) => reasonsOf(outcome, ({ status }) => status !== 'passed');

/** What any pass must see of an app's other processes. */
export function helpersContract(open) {
  const idle = { steps: [...steps, '{ idle: 1s }'], scenario: ['budgets: { idle.cpu: { max: 5% } }'] };
  const outcomeOf = sharedRun(open, [
    { args: ['--helper'], ...idle },
    { args: ['--helper-spin'], ...idle },
    { args: ['--helper-crash'], count: 3, steps },
    { args: ['--late-helper=1', '--helper-crash=1'], steps: [...steps, '{ idle: 4s }'] },
  ]);

  test.serial('a helper at rest passes', async (t) => {
    const outcome = await outcomeOf(t, 0);
    t.deepEqual(
      reasonsOf(outcome, ({ status, warning }) => warning || status !== 'passed'),
      {},
    );
  });

  test.serial('a helper that spins fails the idle budget, and is named', async (t) => {
    t.regex(
      (await outcomeOf(t, 1)).problem.reason,
      /"idle\.cpu" is .* over its budget.* By process: control \(helper\)/i,
    );
  });

  for (const [index, when] of [
    [2, 'among the cycles'],
    [3, 'within the cycle that started it'],
  ]) {
    test.serial(
      `a helper that crashes ${when} fails where the system tells, and is listed as not measured where not`,
      async (t) => {
        const { status, checks } = await outcomeOf(t, index);
        const { reason, notMeasured } = checks.findLast(({ name }) => name === 'helper processes');
        t.is(status, notMeasured ? 'passed' : 'failed');
        t.regex(
          reason,
          notMeasured ? /did not say how: control \(helper\)/i : /crashed: control \(helper\) with SIGSEGV/i,
        );
      },
    );
  }
}

function memoryPassesWith(faults, open, flags) {
  const memory = { count: 50, steps, scenario: ['warmup: 10', 'memory: { heapPerCycle: 512B, cooldown: 50ms }'] };
  const run = sharedRun(
    open,
    faults.map((flag) => ({ args: [flag], ...memory })),
    { flags: [...flags, '--pass', 'memory'] },
  );
  return (t, flag) => {
    t.timeout(600_000);
    return run(
      t,
      faults.findIndex((one) => one.startsWith(flag)),
    );
  };
}

/** A memory pass must find a leak in one of them. */
export function helperLeakContract(open, flags = []) {
  const outcomeOf = memoryPassesWith(['--helper-leak=1048576'], open, flags);

  test.serial("a helper's leak fails, and each report names the helper, the function and the step", async (t) => {
    const outcome = await outcomeOf(t, '--helper-leak');
    t.deepEqual(Object.keys(failures(outcome)), ['helper heap growth', 'footprint growth']);
    t.regex(failures(outcome)['footprint growth'], /What grew, a cycle: control \(helper\) \+1(\.0\d)? MiB\./i);
    for (const file of ['summary.md', 'junit.xml', 'report.html']) {
      const text = readFileSync(join(outcome.out, file), 'utf8').replaceAll('\\', '');
      t.regex(text, /The live heap of control \(helper\) grows by 1 MiB a cycle/i, file);
      t.regex(
        text,
        /1 call a cycle for [\d.]+ \w+, kept after step 1 \(line \d+\):[\s>]+at planted_helper_leak \(helper\.c:\d+\)/,
        file,
      );
    }
  });
}

/** What else it must see of them. */
export function wholeAppContract(open, flags = []) {
  const faults = ['--late-helper', '--leak-shared', '--leak-processes', '--leak-zombies'];
  const outcomeOf = memoryPassesWith(faults, open, flags);

  test.serial('one late helper fails nothing', async (t) => {
    const outcome = await outcomeOf(t, '--late-helper');
    t.deepEqual(failures(outcome), {});
    t.regex(
      reasonsOf(outcome, () => true)['footprint growth'],
      /in steps\..* The smallest leak that this many cycles can detect is/,
    );
  });

  test.serial('shared memory that grows fails the footprint alone', async (t) => {
    const found = failures(await outcomeOf(t, '--leak-shared'));
    t.deepEqual(Object.keys(found), ['footprint growth']);
    t.regex(found['footprint growth'], /grows by 1(\.0\d)? MiB a cycle/);
  });

  for (const [flag, what] of [
    ['--leak-processes', /: sleep \+1\./],
    ['--leak-zombies', /: zombies of control \+1\./i],
  ]) {
    test.serial(`${flag} fails, and says what piles up`, async (t) => {
      t.regex(failures(await outcomeOf(t, flag))['process growth'], what);
    });
  }
}
