import test from 'ava';
import { parsePlan } from '../../../dist/rig/plan/load.js';
import { measuresOf, takenFrameNames } from '../../../dist/rig/plan/measures.js';

const scenarioOf = (scenario) =>
  parsePlan(JSON.stringify({ app: { path: 'app' }, scenarios: { test: scenario } }), 'plan.yaml').scenarios[0];
const open = { press: 'F2', shows: { name: 'Search' }, measure: 'open' };
const namesOf = (scenario) => [...measuresOf(scenarioOf(scenario)).keys()].filter((name) => name.includes('.'));

test('frames add a measure for what shows, and more for what moves', (t) => {
  t.deepEqual(namesOf({ steps: [open] }), ['open.frame', 'open.settled', 'launch.frame']);
  t.deepEqual(namesOf({ steps: [{ ...open, settle: true }] }).slice(1, -1), ['open.settled', 'open.gap', 'open.hitch']);
  t.deepEqual(namesOf({ steps: [{ scroll: { on: { role: 'table' } }, measure: 'list' }] }).slice(0, -1), [
    'list.frame',
    'list.gap',
    'list.hitch',
  ]);
  t.deepEqual(namesOf({ steps: [{ press: 'F2', mark: 'done', measure: 'open' }] }), ['launch.frame']);
  t.deepEqual(namesOf({ steps: [open], frames: false }), []);
});

test("a plan's own measure wins over one that frames would add", (t) => {
  const scenario = scenarioOf({ steps: [open, { press: 'F3', hides: { name: 'Search' }, measure: 'open.frame' }] });
  t.deepEqual(takenFrameNames(scenario), ['open.frame']);
  t.is(measuresOf(scenario).get('open.frame').ofFrames, undefined);
});

for (const [scenario, message] of [
  [{ steps: [open], frames: false, budgets: { 'open.frame': { max: '1s' } } }, /needs frames/],
  [{ steps: [open], budgets: { 'open.gap': { max: '1s' } } }, /open\.gap/],
  [{ steps: [{ ...open, settle: true }], frames: false }, /"settle" needs frames/],
  [{ steps: [{ ...open, settle: true }], budgets: { 'open.hitch': { max: '5ms' } } }, /5ms\/s/],
  [{ steps: [{ expect: { name: 'Search' }, settle: true }] }, /settle/],
  [{ steps: [{ scroll: { on: { role: 'table' }, direction: 'dwon' } }] }, /down/],
])
  test(`a mistake is named: ${JSON.stringify(scenario)}`, (t) => {
    t.throws(() => scenarioOf(scenario), { message });
  });
