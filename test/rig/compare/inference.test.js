import test from 'ava';
import fc from 'fast-check';
import { estimateChange, pairsNeeded } from '../../../dist/rig/compare/inference.js';
import { looksUpTo, runSequence } from '../../../dist/rig/compare/sequence.js';
import { criticalT } from '../../../dist/rig/compare/student.js';
import { falseAlarmsWhenBusy, simulate } from '../../support/simulation.js';
import { seeded } from '../plan/_plans.js';

const rule = { threshold: 0.1, floor: 1, better: 'lower', scale: 'ratio', risk: 0.025 };
const wobble = [-2, 1, 0, 2, -1, 1, -1, 0, 2, -2];
const pairsOf = (before, after, noise = 0.005) => wobble.map((step) => ({ before, after: after * (1 + noise * step) }));

test("the critical values are those of the tables of Student's t", (t) => {
  for (const [risk, degrees, value] of [
    [0.025, 1, 12.706],
    [0.025, 2, 4.303],
    [0.025, 3, 3.182],
    [0.05, 4, 2.132],
    [0.0005, 3, 12.924],
    [0.005, 9, 3.25],
    [0.001, 30, 3.385],
    [0.025, 1000, 1.962],
  ])
    t.is(Number(criticalT(risk, degrees).toFixed(3)), value);
});

test('the false-alarm rate and the power hold in simulation', async (t) => {
  for await (const { what, figure, target, met } of simulate(300)) t.true(met, `${what}: ${figure}; target ${target}`);
});

for (const maxPairs of [4, 10, 40]) {
  test(`on a busy host, at most 1 in 20 comparisons of a build with itself says regressed or improved, with ${maxPairs} pairs`, (t) => {
    const share = falseAlarmsWhenBusy(2000, maxPairs);
    t.true(share > 0 && share <= 0.05, String(share));
  });
}

test('the interval is that of the 20% trimmed mean', (t) => {
  const pairs = [1, 2, 3, 4, 100].map((after) => ({ before: 0, after }));
  // Winsorised: 2, 2, 3, 4, 4, with variance 1. The error is √(4 / 6), and t(2) is 4.3027.
  const { change, interval } = estimateChange(pairs, { ...rule, scale: 'difference' });
  t.deepEqual([change, ...interval.map((end) => Number(end.toFixed(3)))], [3, -0.513, 6.513]);
});

const cases = [
  ['regressed', pairsOf(20, 24)],
  ['improved', pairsOf(24, 20)],
  ['unchanged', pairsOf(20, 21)],
  ['unchanged', pairsOf(1, 1.8), 'under the floor'],
  ['inconclusive', pairsOf(20, 21, 0.1)],
  ['inconclusive', pairsOf(20, 200).slice(0, 3), 'with three pairs'],
  ['unchanged', [...pairsOf(20, 20).slice(2), ...pairsOf(20, 60).slice(8)], 'with two slow launches'],
  ['unchanged', pairsOf(24, 20, 0.05), 'when a gain is not sure enough', { improvedRisk: 0.0001 }],
  ['regressed', pairsOf(0, 5), 'from nothing'],
  ['improved', pairsOf(20, 24), 'where higher is better', { better: 'higher' }],
  ['regressed', pairsOf(-10, 400), 'for growth', { scale: 'difference', floor: 256 }],
];

for (const [verdict, pairs, when = '', settings] of cases) {
  test(`${verdict} ${when}`, (t) => t.is(estimateChange(pairs, { ...rule, ...settings }).verdict, verdict));
}

test('as many pairs as an inconclusive result asks for do decide it', (t) => {
  const pairs = pairsOf(20, 20.6, 0.08);
  const needed = pairsNeeded(pairs, rule);
  t.is(estimateChange(pairs, rule).verdict, 'inconclusive');
  t.true(needed > 10 && needed < 100, String(needed));
  t.is(
    estimateChange(
      Array.from({ length: needed }, (_, index) => pairs[index % 10]),
      rule,
    ).verdict,
    'unchanged',
  );
  t.is(pairsNeeded(pairsOf(20, 21.99, 0.03), rule), undefined);
});

test('a build compared with its own samples is never regressed, and every figure is finite', (t) => {
  const values = fc.array(fc.double({ min: -1e9, max: 1e9, noNaN: true }), { minLength: 4, maxLength: 40 });
  fc.assert(
    fc.property(values, (all) => {
      const { verdict, change, interval } = estimateChange(
        all.map((value) => ({ before: value, after: value })),
        rule,
      );
      t.true(verdict === 'unchanged' && [change, ...interval].every((figure) => figure === 0));
    }),
    seeded,
  );
});

test('launches go ABBA, and verdicts are tried only at the planned looks', async (t) => {
  const [order, looks] = [[], []];
  const launch = async (build) => order.push(build[0]) > 0;
  await runSequence([{ launch, isDone: (pairs, isLook) => isLook && looks.push(pairs) === 2 }], 40);
  t.is(order.join(''), 'baab'.repeat(10));
  t.deepEqual([looks, looksUpTo(6), looksUpTo(100)], [[10, 20], [6], [10, 20, 30, 40, 80, 100]]);
});
