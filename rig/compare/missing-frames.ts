// A launch whose effect was not drawn gives no frame time, and its pair drops out. That must not hide it.
import { binomialDistribution, sum } from 'simple-statistics';
import { count, listed, quote } from '../base/words.js';
import { type Build, builds, type Comparison } from '../model/comparison.js';
import type { MetricsFile, Series } from '../model/result.js';
import type { PlannedTrack } from './design.js';
import { fewestPairs } from './inference.js';

type Launches = Record<Build, readonly MetricsFile[]>;
type Lack = Series['missing'];

/** How seldom two builds that draw equally often may split their undrawn launches so unevenly. */
const chanceLimit = 0.01;

/** As when an app has only a status item, or a motion has one frame and so no gap. */
const noSample: Lack = { status: 'blocked', reason: 'There was no window or motion to time.' };

/** For each launch, why it lacks the measure, if it does. */
const lacksOf = (launches: readonly MetricsFile[], name: string): Lack[] =>
  launches.map(({ timings, quantities }) => {
    const series = [...timings, ...quantities].find((one) => one.name === name);
    return series?.samples.length === 0 && !series.missing ? noSample : series?.missing;
  });

/** A sign test on the pairs in which only one build drew. */
function drawsLessOften(before: readonly Lack[], after: readonly Lack[]): boolean {
  const pairs = Math.min(before.length, after.length);
  const onlyIn = (own: readonly Lack[], other: readonly Lack[]): number =>
    own.slice(0, pairs).filter((lack, pair) => lack?.status === 'failed' && !other[pair]).length;
  const [worse, better] = [onlyIn(after, before), onlyIn(before, after)];
  if (worse < fewestPairs) return false;
  const chances = binomialDistribution(worse + better, 0.5) ?? [1];
  return worse === pairs || sum(chances.slice(0, better + 1)) <= chanceLimit;
}

export const lacksBudgetedFrames = ({ metrics }: PlannedTrack, launches: Launches): boolean =>
  metrics.some(
    ({ name, ofFrames, decides }) =>
      ofFrames && decides && builds.some((build) => lacksOf(launches[build], name).some(Boolean)),
  );

/** Missing frames fail when the new build alone lacks them, and fare as in a run under a budget. Otherwise they warn. */
export function judgeMissingFrames(
  { scenario, pass, metrics }: PlannedTrack,
  launches: Launches,
): Comparison['checks'] {
  return builds.flatMap((build) => {
    // One undrawn effect takes all of a step's frame measures with it, and is told once.
    const causes = new Map<string, { status: 'passed' | 'failed' | 'blocked'; names: string[]; account: string }>();
    for (const { name, decides } of metrics.filter(({ ofFrames }) => ofFrames)) {
      const lacks = lacksOf(launches[build], name);
      const lack = lacks.find((one) => one?.status === 'failed') ?? lacks.find(Boolean);
      const neitherHasAny = builds.every((one) => lacksOf(launches[one], name).every((other) => other === noSample));
      if (!lack || (neitherHasAny && !decides)) continue;
      const isLost = build === 'after' && drawsLessOften(lacksOf(launches.before, name), lacks);
      const status = isLost ? 'failed' : decides ? lack.status : 'passed';
      const outcome = isLost
        ? 'The old build draws what this one does not'
        : decides
          ? 'It has a budget, so it is needed from every launch'
          : 'Those pairs are not compared';
      const account = `in ${lacks.filter(Boolean).length} of ${count(lacks.length, 'launch', 'launches')}. ${outcome}.\n${lack.reason}`;
      causes.set(account, { status, account, names: [...(causes.get(account)?.names ?? []), name] });
    }
    return [...causes.values()].map(({ status, names, account }) => ({
      ...{ name: `frames of ${names[0]}`, stage: pass, scenario: scenario.name, build, status },
      warning: status === 'passed' || undefined,
      reason: `There were no frames for ${listed(names.map(quote), 5)} ${account}`,
    }));
  });
}
