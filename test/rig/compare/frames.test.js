import test from 'ava';
import { digestOfComparison } from '../../../dist/reports/digest.js';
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
const none = Symbol('no samples');
const settling = 'steps: [{ press: Mod+K, opens: panel, measure: open, settle: true }]';
const noisy = (pair) => (pair % 2 === 0 ? 60 : 170);

const sides = { before: {}, after: {} };

function designOf(...lines) {
  const plan = parse(withScenario(...lines));
  return designComparison(plan, selectWork(plan, 'linux', {}), 'linux');
}

/** Every measure takes 100 ms, but for those that a build gives another time or a reason for having none. */
async function compare(lines, builds, maxPairs = 40) {
  const [track] = designOf(...lines).tracks;
  const evidence = new Evidence(track, (one) => ({ ...one, threshold: 0.1, ...risksOf(one, track.metrics, maxPairs) }));
  const launch = async (build, pair) => {
    const timings = track.metrics.map(({ name }) => {
      const given = builds[build]?.[name] ?? 100;
      const value = typeof given === 'function' ? given(pair) : given;
      const complete = typeof value === 'number';
      if (value === none) return { name, complete: true, samples: [] };
      return { name, complete, ...(complete ? { samples: [value], p50: value } : { samples: [], missing: value }) };
    });
    evidence.add(build, { timings, quantities: [], growth: [] });
    return true;
  };
  await runSequence([{ launch, isDone: evidence.isDone.bind(evidence) }], maxPairs);
  const [metrics, checks] = [evidence.compared(), evidence.frameChecks()];
  const status = statusOfComparison({ metrics, checks, cleanup: { status: 'passed' } });
  const { omissions } = digestOfComparison(
    { status, pairs: 0, metrics, checks, builds: sides, leftOut: [], cleanup: {} },
    '',
  );
  return { status, pairs: evidence.launches.after.length, open: omissions.length, metrics };
}

const after = (name, value) => ({ after: { [name]: value } });
const both = (name, value) => ({ before: { [name]: value }, after: { [name]: value } });
const inPairs = (test) => (pair) => (test(pair) ? undrawn : 100);

// What differs, the scenario, the builds, and the status, the pairs and the number of things left open.
const cases = [
  ['nothing', [timed], {}, 'passed', 10, 0],
  ['a slower launch', [timed], after('launch', 400), 'failed', 10, 0],
  ['a later first frame', [timed], after('launch.frame', 400), 'failed', 10, 0],
  ['a later frame', [timed], after('open.frame', 150), 'failed', 10, 0],
  ['a slower cycle', [timed], after('cycle', 400), 'failed', 10, 0],
  ['a slightly noisy launch', [timed], after('launch', (pair) => (pair % 2 === 0 ? 90 : 115)), 'passed', 10, 1],
  ['a launch so noisy that it could hide a large regression', [timed], after('launch', noisy), 'passed', 40, 1],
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
  ['a noisy first frame and nothing else', ['launches: 5'], after('launch.frame', noisy), 'passed', 40, 1],
  ['a noisy frame', [timed], after('open.frame', noisy), 'passed', 40, 1],
  ['a noisy frame with a budget', [timed, frameBudget], after('open.frame', noisy), 'inconclusive', 40, 0],
  // An undrawn effect fails a check of its own. These are what is left once the plan allows that.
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
    'blocked',
    3,
    0,
  ],
  ['two builds that do not draw', [timed], both('open.frame', undrawn), 'passed', 10, 1],
  ['frames that the rig lost', [timed], after('open.frame', unseen), 'passed', 10, 1],
  ['a host without frames, and a budget', [timed, frameBudget], both('open.frame', unseen), 'blocked', 1, 0],
  ['a transition in neither build', [settling], both('open.settled', none), 'passed', 10, 0],
  [
    'a transition in the new build only',
    [settling],
    { before: { 'open.settled': none }, after: { 'open.settled': 400 } },
    'failed',
    10,
    0,
  ],
  [
    'a transition in the old build only',
    [settling],
    { before: { 'open.settled': 400 }, after: { 'open.settled': none } },
    'passed',
    10,
    0,
  ],
];

for (const [what, lines, builds, status, pairs, open] of cases) {
  test(`${what}: ${status}`, async (t) => t.like(await compare(lines, builds), { status, pairs, open }));
}

test('a series of frames that neither build has samples of is not among the metrics', async (t) => {
  const { metrics } = await compare([settling], both('open.settled', none));
  t.false(metrics.some(({ name }) => name === 'open.settled'));
});

test('a cycle that has probably regressed when the pairs run out is no pass', async (t) => {
  const slower = after('cycle', (pair) => 5 * noisy(pair));
  const { status, metrics } = await compare([timed], slower, 4);
  t.is(status, 'inconclusive');
  t.like(
    metrics.find(({ name }) => name === 'cycle'),
    { verdict: 'inconclusive', decides: true },
  );
});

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
