import test from 'ava';
import { designComparison } from '../../../dist/rig/compare/design.js';
import { Evidence } from '../../../dist/rig/compare/evidence.js';
import { risksOf, runSequence } from '../../../dist/rig/compare/sequence.js';
import { selectWork } from '../../../dist/rig/plan/select.js';
import { statusOfComparison } from '../../../dist/rig/results/status.js';
import { parse, withScenario } from '../plan/_plans.js';

const timed = 'steps: [{ press: Mod+K, opens: panel, measure: open }]';
const frameBudget = 'budgets: { open.frame: { max: 1s } }';
const undrawn = { status: 'failed', reason: 'No pixel showed it.' };
const unseen = { status: 'blocked', reason: 'Not measured: frames.' };
const noisy = (pair) => (pair % 2 === 0 ? 60 : 170);

function designOf(...lines) {
  const plan = parse(withScenario(...lines));
  return designComparison(plan, selectWork(plan, 'linux', {}), 'linux');
}

/** Every measure takes 100 ms, but for those that a build gives another time or a reason for having none. */
async function compare(lines, builds) {
  const [track] = designOf(...lines).tracks;
  const evidence = new Evidence(track, (one) => ({ ...one, threshold: 0.1, ...risksOf(one, track.metrics, 40) }));
  const launch = async (build, pair) => {
    const timings = track.metrics.map(({ name }) => {
      const given = builds[build]?.[name] ?? 100;
      const value = typeof given === 'function' ? given(pair) : given;
      const complete = typeof value === 'number';
      return { name, complete, ...(complete ? { samples: [value], p50: value } : { samples: [], missing: value }) };
    });
    evidence.add(build, { timings, quantities: [], growth: [] });
    return true;
  };
  await runSequence([{ launch, isDone: evidence.isDone.bind(evidence) }], 40);
  const [metrics, checks] = [evidence.compared(), evidence.frameChecks()];
  const status = statusOfComparison({ metrics, checks, cleanup: { status: 'passed' } });
  return { status, pairs: evidence.launches.after.length, warnings: checks.filter(({ warning }) => warning).length };
}

const after = (name, value) => ({ after: { [name]: value } });
const both = (name, value) => ({ before: { [name]: value }, after: { [name]: value } });
const inPairs = (test) => (pair) => (test(pair) ? undrawn : 100);

// What differs, the scenario, the builds, and the status, pairs and warnings that come of it.
const cases = [
  ['nothing', [timed], {}, 'passed', 10, 0],
  ['a slower launch', [timed], after('launch', 400), 'failed', 10, 0],
  ['a later first frame', [timed], after('launch.frame', 400), 'failed', 10, 0],
  ['a later frame', [timed], after('open.frame', 150), 'failed', 10, 0],
  ['a slower cycle', [timed], after('cycle', 400), 'passed', 10, 0],
  ['a noisy launch', [timed], after('launch', noisy), 'passed', 10, 0],
  ['a noisy launch that is slower', [timed], after('launch', (pair) => 2 * noisy(pair)), 'failed', 30, 0],
  [
    'a noisy launch with a budget',
    [timed, 'budgets: { launch: { max: 1s } }'],
    after('launch', noisy),
    'inconclusive',
    40,
    0,
  ],
  ['a noisy launch and nothing else', ['launches: 5'], after('launch', noisy), 'inconclusive', 40, 0],
  ['a noisy first frame and nothing else', ['launches: 5'], after('launch.frame', noisy), 'passed', 10, 0],
  ['a noisy frame', [timed], after('open.frame', noisy), 'passed', 10, 0],
  ['a noisy frame with a budget', [timed, frameBudget], after('open.frame', noisy), 'inconclusive', 40, 0],
  ['a new build that does not draw', [timed], after('open.frame', undrawn), 'failed', 10, 0],
  [
    'a new build that seldom draws',
    [timed],
    after(
      'open.frame',
      inPairs((pair) => pair > 2),
    ),
    'failed',
    10,
    0,
  ],
  [
    'one undrawn launch',
    [timed],
    after(
      'open.frame',
      inPairs((pair) => pair === 3),
    ),
    'passed',
    10,
    1,
  ],
  [
    'one undrawn launch with a budget',
    [timed, frameBudget],
    after(
      'open.frame',
      inPairs((pair) => pair === 3),
    ),
    'failed',
    3,
    0,
  ],
  ['an old build that does not draw', [timed], { before: { 'open.frame': undrawn } }, 'passed', 10, 1],
  ['two builds that do not draw', [timed], both('open.frame', undrawn), 'passed', 10, 2],
  ['frames that the rig lost', [timed], after('open.frame', unseen), 'passed', 10, 1],
  ['a host without frames, and a budget', [timed, frameBudget], both('open.frame', unseen), 'blocked', 1, 0],
];

for (const [what, lines, builds, status, pairs, warnings] of cases) {
  test(`${what}: ${status}`, async (t) => t.deepEqual(await compare(lines, builds), { status, pairs, warnings }));
}

test('pairs take the place of launches, so a p95 that needs many launches is left out', (t) => {
  const { tracks, leftOut } = designOf('launches: 20', 'budgets: { launch.frame: { p95: 1s } }');
  t.is(tracks[0].scenario.launches, 1);
  t.deepEqual(
    tracks[0].metrics.map(({ name, decides }) => [name, decides]),
    [
      ['launch', false],
      ['launch.frame', true],
    ],
  );
  t.deepEqual(
    leftOut.map(({ what }) => what),
    ['launch.frame p95'],
  );
});
