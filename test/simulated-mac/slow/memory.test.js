import test from 'ava';
import { cycles } from '../../support/control.js';
import { simulatedMac } from '../mac.js';

const memoryPass = (mac, args = [], more = '') =>
  mac.runPlan({ args, count: 50, steps: cycles.panel, scenario: ['warmup: 10', `memory: { cooldown: 10ms${more} }`] }, [
    '--disposable',
    '--pass',
    'memory',
  ]);
const growth = ({ metrics }, name) => metrics.growth.find((one) => one.name === name);

test.serial('a clean app passes with exact figures, though it carries system leaks and gains one', async (t) => {
  const mac = simulatedMac(t, 'not-debuggable', 'late-system-leak');
  const run = await memoryPass(mac);
  t.is(run.code, 0, run.text);
  t.like(growth(run, 'heapBytes'), { perCycle: 0, baseline: 20_000_000, final: 20_000_000, grew: [] });
  t.deepEqual(growth(run, 'heapNodes').samples[0], { cycle: 13, value: 50_000 });
  t.like(growth(run, 'footprintBytes'), { baseline: 90_000_000 });
  t.like(growth(run, 'descriptors'), { baseline: 4, final: 4 });
  t.like(growth(run, 'threads'), { baseline: 1, final: 1 });
  const leaks = run.checks.find(({ name }) => name === 'leaks');
  t.like(leaks, { status: 'passed', warning: true });
  t.regex(
    leaks.reason,
    /288 leaks before the cycles and 384 after.* do not keep coming.* It warned that the app is not debuggable/,
  );
  t.deepEqual(mac.leftovers(), []);
});

test.serial('planted growth names its class, and only leaks calls it a leak', async (t) => {
  const run = await memoryPass(simulatedMac(t), ['--leak-heap', '--leak-descriptors', '--leak-threads']);
  const failed = run.checks.filter(({ status }) => status === 'failed');
  t.deepEqual(
    failed.map(({ name }) => name),
    ['heap growth', 'descriptor growth', 'thread growth', 'leaks'],
  );
  t.like(growth(run, 'heapBytes'), {
    perCycle: 12_288,
    grew: [{ name: 'PanelObserver', countPerCycle: 1, bytesPerCycle: 12_288 }],
  });
  t.regex(failed[0].reason, /PanelObserver: \+1 \(100% of the growth\)/);
  t.regex(failed[0].reason, /1 call a cycle for 12 KiB, kept after step 1 .*\n +at lose \(faults\.c:160\)\n +at main/);
  t.deepEqual(
    failed.map(({ reason }) => /leak/.test(reason)),
    [false, false, false, true],
  );
});

test.serial('a heap that the tools may not read narrows the verdict', async (t) => {
  const run = await memoryPass(simulatedMac(t, 'heap-needs-root'));
  t.is(run.code, 0, run.text);
  t.regex(run.checks.find(({ name }) => name === 'memory sample').reason, /^Not measured.*get-task-allow/s);
  t.is(growth(run, 'heapBytes'), undefined);
});

test.serial('a heap with a zone that cannot be examined is not measured, and blocks a written limit', async (t) => {
  const { code, problem } = await memoryPass(simulatedMac(t, 'heap-own-zone'), [], ', heapPerCycle: 1KiB');
  t.is(code, 2);
  t.regex(problem.reason, /figures would be incomplete.*without a sanitizer/);
});

test.serial("leaks has the plan's time-out, and can be left out", async (t) => {
  const mac = simulatedMac(t, 'leaks-slow');
  t.regex((await memoryPass(mac, [], ', timeout: 5s')).problem.reason, /^leaks did not finish within 5 s/);
  const { code, text, result } = await memoryPass(mac, [], ', leaks: false');
  t.is(code, 0, text);
  t.like(result.leftOut.at(-1), { what: 'leaks', reason: 'the plan turns it off' });
});

const spoilt = ['heap-wrong-pid', 'heap-silent', 'heap-cut', 'vmmap-wrong-pid', 'leaks-silent'];

for (const knob of spoilt) {
  test.serial(`${knob} never counts as zero growth`, async (t) => {
    const mac = simulatedMac(t, knob);
    const { code, problem, metrics, text } = await memoryPass(mac);
    t.is(code, 1, text);
    t.like(problem, { name: 'memory sample', stage: 'memory' });
    t.deepEqual([metrics.growth, mac.leftovers()], [[], []]);
  });
}
