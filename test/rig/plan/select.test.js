import test from 'ava';
import { InvalidInput } from '../../../dist/rig/base/fault.js';
import { selectWork } from '../../../dist/rig/plan/select.js';
import { parse } from './_plans.js';

const plan = parse(`app: { path: notes }
scenarios:
  search:
    warmup: 5
    cycles: 20
    steps:
      - { type: a, measure: typing }
      - { type: b, measure: dock, platform: macos }
    budgets:
      typing: { p95: 1s }
      dock: { max: 1s }
  about: { platform: macos, steps: [type: a] }
`);
const leftOut = (work) => work.leftOut.map(({ scenario, what }) => `${scenario}: ${what}`);

for (const [selection, message] of [
  [{ scenarios: ['serach'] }, /scenario "serach".*mean "search"/],
  [{ passes: ['timming'] }, /mean "timing"/],
  [{ scenarios: ['about'] }, /nothing would be checked/],
  [{ cycles: 19 }, /^plan\.yaml:10: .*20 samples/],
  [{ cycles: 100_000 }, /^plan\.yaml:3: .*100,000/],
]) {
  test(`refuses ${JSON.stringify(selection)}`, (t) => {
    t.throws(() => selectWork(plan, 'linux', selection), { instanceOf: InvalidInput, message });
  });
}

test('what a platform leaves out is listed', (t) => {
  t.deepEqual(leftOut(selectWork(plan, 'macos', {})), []);
  t.deepEqual(leftOut(selectWork(plan, 'linux', {})), [
    'search: step on line 8',
    'search: dock max budget',
    'about: scenario',
  ]);
});

test('what --scenario leaves out is listed', (t) => {
  const work = selectWork(plan, 'macos', { scenarios: ['about'], cycles: 7 });
  t.like(work.scenarios, [{ name: 'about', cycles: 7 }]);
  t.deepEqual(leftOut(work), ['search: scenario']);
});

test('--calibrate runs three cycles and judges no budget', (t) => {
  const work = selectWork(plan, 'macos', { calibrate: true });
  t.like(work.scenarios[0], { warmup: 0, cycles: 3 });
  t.deepEqual(work.scenarios[0].budgets, []);
  t.deepEqual(leftOut(work), ['search: typing p95 budget', 'search: dock max budget']);
});
