import test from 'ava';
import { judgeMemory } from '../../../dist/rig/checks/whole-app.js';
import { birthOf } from '../../../dist/rig/model/processes.js';
import { planOf } from '../../../dist/rig/plan/load.js';

const [app, helper] = ['app', 'helper'].map((name, index) => ({ pid: 10 + index, started: 1, executable: name, name }));
const heap = { bytes: 1000, nodes: 1, kinds: [] };
const counters = { footprintBytes: 1e6, proportionalBytes: 1e6, threads: 1, descriptors: 3 };

/** The helper's heap is never read. `refusal` is why, if a tool has said so. */
function checkOf(name, memory, { cycles = 50, refusal } = {}) {
  const scenarios = { one: { warmup: 10, cycles: 50, memory, steps: [{ idle: '1ms' }] } };
  const [{ memory: limits }] = planOf({ app: { path: 'app' }, scenarios }).scenarios;
  const processes = [
    { ...counters, process: app, heap },
    { ...counters, process: helper },
  ];
  const sample = { processes, zombies: [] };
  const during = Array.from({ length: cycles }, (_, cycle) => ({ cycle, sample }));
  const unread = new Map(refusal ? [[birthOf(helper), refusal]] : []);
  const { checks } = judgeMemory({ name: 'one', cycles }, limits, { first: sample, during, last: sample }, unread);
  const { status, notMeasured, reason } = checks.find((check) => check.name === name);
  return { outcome: notMeasured ? 'not measured' : status, reason };
}

test("a helper's unreadable heap blocks the limit that would judge it, and is otherwise not measured", (t) => {
  const outcomeOf = (memory, refusal) => checkOf('memory sample', memory, { refusal }).outcome;
  t.is(outcomeOf({ heapPerCycle: '1KiB' }, 'No privileges.'), 'blocked');
  t.is(outcomeOf({ heapTotal: '5%' }, 'No privileges.'), 'not measured');
  t.is(outcomeOf(true, 'No privileges.'), 'not measured');
  // With no refusal, it only came too late for a trend.
  t.is(outcomeOf({ heapPerCycle: '1KiB' }), 'not measured');
});

test('a footprint with too few samples is said not to be measured', (t) => {
  const { outcome, reason } = checkOf('footprint growth', true, { cycles: 7 });
  t.is(outcome, 'not measured');
  t.regex(reason, /^Not measured.*takes 8 samples, and the cycles gave 7/);
  t.is(checkOf('footprint growth', { footprintPerCycle: '64KiB' }, { cycles: 7 }).outcome, 'blocked');
  t.is(checkOf('footprint growth', true, { cycles: 8 }).outcome, 'passed');
});
