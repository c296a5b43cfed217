import test from 'ava';
import { parsePlan } from '../../../dist/rig/plan/load.js';
import { selectWork } from '../../../dist/rig/plan/select.js';

const plan = (...lines) =>
  parsePlan(
    `app: { path: x }\nscenarios:\n  one:\n    steps: [{ press: a, shows: { name: b }, measure: open }]\n${lines.map((line) => `    ${line}\n`).join('')}`,
    'p.yaml',
  );
const enough = ['warmup: 10', 'cycles: 50'];

test('sizes are read as people type them', (t) => {
  const sizes = { '128B': 128, '128 bytes': 128, '1.5 KiB': 1536, '2kB': 2000, '1MiB': 1024 ** 2 };
  for (const [typed, bytes] of Object.entries(sizes))
    t.is(plan(...enough, `memory: { heapPerCycle: ${typed} }`).scenarios[0].memory.heapPerCycle, bytes);
  t.like(plan(...enough, 'memory: true').scenarios[0].memory, {
    heapPerCycle: 1024,
    heapTotal: { percent: 5, bytes: 10 * 1024 ** 2 },
  });
  t.is(plan('memory: false').scenarios[0].memory, undefined);
});

const mistakes = [
  [['memory: true'], /"memory" needs a warmup of 10 and 50 cycles or more, but "one" has 0 and 1/],
  [[...enough, 'memory: { heapPerCycle: 128 }'], /^p\.yaml:7: "128" is not a size/],
  [['profilers: [cpus]'], /^p\.yaml:5: Unknown profiler "cpus"\. Did you mean "cpu"/],
  [['profilers: [cpu, cpu]'], /already a pass called "cpu"/],
  [['profilers: [{ template: Network }]'], /"template" and the "table"/],
  [['profilers: [{ name: cpu, ratio: 5ms/s }]'], /"ratio" goes with "name: hitches"/],
  [['profilers: [{ name: signposts, intervals: open }]'], /already a timing called "open"/],
  [
    ['profilers: [{ name: signposts, cycles: 5, intervals: { name: A, perCycle: 2 } }]', 'budgets: { A: { p95: 1s } }'],
    /needs 20 samples, but "A" gets 10/,
  ],
];

for (const [lines, message] of mistakes) {
  test(`${lines.join(', ')} is refused`, (t) => {
    t.throws(() => plan(...lines), { message });
  });
}

test('flags choose passes, and list what they leave out', (t) => {
  const full = plan(...enough, 'memory: true', 'profilers: [cpu, hitches]', 'budgets: { open: { p50: 1s } }');
  const leftOut = (selection) => selectWork(full, 'macos', selection).leftOut.map(({ what }) => what);
  t.deepEqual(leftOut({ passes: ['cpu'] }), ['timing pass', 'memory pass', 'hitches pass', 'open p50 budget']);
  t.deepEqual(leftOut({ calibrate: true }), ['memory pass', 'hitches budget', 'open p50 budget']);
  t.throws(() => leftOut({ cycles: 20 }), { message: /"memory" needs/ });
  t.throws(() => leftOut({ passes: ['memroy'] }), { message: /Did you mean "memory"/ });
  t.throws(() => leftOut({ passes: ['memory'], calibrate: true }), { message: /nothing would be checked/ });
});
