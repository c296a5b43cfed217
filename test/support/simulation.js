// Comparisons of made-up builds, through the real sequence and inference.
import { randomLcg, randomNormal } from 'd3-random';
import { summarise } from '../../dist/rig/base/statistics.js';
import { estimateChange, hasProbablyRegressed, isDecided, needsMorePairs } from '../../dist/rig/compare/inference.js';
import { looksUpTo, risksOf, runSequence } from '../../dist/rig/compare/sequence.js';

const [metrics, cycles, maxPairs] = [6, 25, 40];

/**
 * Cycles have 15% log-normal noise, and 2% of them stall. A launch has an offset of 4% for each metric, and 5% of
 * launches are 22% to 65% slow. The host drifts by a slope (0.2%) and a walk (0.5%) with each launch.
 */
async function compareOnce(random, change, threshold, deciding = metrics) {
  const normal = randomNormal.source(random)();
  // The one that changes is the first, and those that decide are the last.
  const all = Array.from({ length: metrics }, (_, index) => ({ decides: index >= metrics - deciding }));
  const rules = all.map((one) => ({
    threshold,
    floor: 1,
    better: 'lower',
    scale: 'ratio',
    ...risksOf(one, all, maxPairs),
  }));
  const isSettled = (taken, index) =>
    all[index].decides
      ? isDecided(estimateChange(taken, rules[index]), rules[index])
      : !needsMorePairs(taken, rules[index]);
  const pairs = Array.from({ length: metrics }, () => []);
  const slope = 0.002 * normal();
  let drift = 0;
  const track = {
    async launch(build, pair) {
      drift += slope + 0.005 * normal();
      const slowness = random() < 0.05 ? 0.2 + 0.3 * random() : 0;
      for (const [metric, taken] of pairs.entries()) {
        const factor = build === 'after' && metric === 0 ? 1 + change : 1;
        const level = 100 * factor * Math.exp(drift + slowness + 0.04 * normal());
        const cycle = () => level * Math.exp(0.15 * normal()) * (random() < 0.02 ? 5 : 1);
        taken[pair - 1] = { ...taken[pair - 1], [build]: summarise(Array.from({ length: cycles }, cycle)).p50 };
      }
      return true;
    },
    isDone: (_, isLook) => isLook && pairs.every(isSettled),
  };
  await runSequence([track], maxPairs);
  return pairs.map((taken, index) => {
    const { verdict } = estimateChange(taken, rules[index]);
    const counts = all[index].decides || hasProbablyRegressed(taken, rules[index]);
    return verdict === 'inconclusive' && !counts ? 'not decided' : verdict;
  });
}

/**
 * A build against itself on a busy host, where launches differ by far more than the threshold.
 * One metric decides and four are shown beside it. Gives the share of comparisons in which any says either.
 */
export function falseAlarmsWhenBusy(runs, limit) {
  const normal = randomNormal.source(randomLcg(20_240_229))();
  const all = Array.from({ length: 5 }, (_, index) => ({ decides: index === 0 }));
  const launch = () => 100 * Math.exp(0.45 * normal());
  const alarms = Array.from({ length: runs }, () =>
    all.some((metric) => {
      const rule = { threshold: 0.1, floor: 1, better: 'lower', scale: 'ratio', ...risksOf(metric, all, limit) };
      const pairs = Array.from({ length: limit }, () => ({ before: launch(), after: launch() }));
      // Any look counts, whether or not a real comparison would have stopped there.
      return looksUpTo(limit).some((look) =>
        ['regressed', 'improved'].includes(estimateChange(pairs.slice(0, look), rule).verdict),
      );
    }),
  );
  return alarms.filter(Boolean).length / runs;
}

const isFine = (verdict) => ['unchanged', 'improved', 'not decided'].includes(verdict);

const claims = [
  ['identical builds called regressed', 0, 0.1, (all) => all.includes('regressed'), { most: 0.05 }],
  ['identical builds called regressed, threshold 1%', 0, 0.01, (all) => all.includes('regressed'), { most: 0.05 }],
  ['identical builds that exit 0', 0, 0.1, (all) => all.every(isFine), { least: 0.9 }],
  ['+10% caught, threshold 5%', 0.1, 0.05, ([first]) => first === 'regressed', { least: 0.9 }],
  ['a change at the threshold called unchanged', 0.1, 0.1, ([first]) => first === 'unchanged', { most: 0.05 }],
  ['identical builds that exit 0, one metric deciding', 0, 0.1, (all) => all.every(isFine), { least: 0.95 }, 1],
  ['+25% caught in a metric that does not decide', 0.25, 0.1, ([first]) => first === 'regressed', { least: 0.95 }, 1],
];

export async function* simulate(runs) {
  for (const [what, change, threshold, counts, { least = 0, most = 1 }, deciding] of claims) {
    const random = randomLcg(20_240_229);
    let hits = 0;
    for (let run = 0; run < runs; run += 1) hits += counts(await compareOnce(random, change, threshold, deciding));
    const share = hits / runs;
    yield {
      what: `simulated, ${what}`,
      figure: `${(100 * share).toFixed(2)}% of ${runs}`,
      target: least ? `at least ${100 * least}%` : `at most ${100 * most}%`,
      met: share >= least && share <= most,
    };
  }
}
