// Where a new build's CPU time went, from several recordings of each.
import { max, median, min } from 'simple-statistics';
import type { Build, ComparedMetric, CpuChange, Gain, LaunchRecord } from '../model/comparison.js';
import { type FoldedStacks, heaviestFunctions, weightOf } from '../model/stacks.js';
import { largestGains } from './gains.js';

/** With five launches a side, chance puts all of one side above all of the other once in 252. */
export const profiledPairs = 5;
const fewestPairs = 4;
/** A smaller change is not worth naming, however steady. */
export const leastShareOfProfile = 0.02;
const leastShareOfRegression = 0.1;

/** Whether every launch of one build took more than any launch of the other. */
export const isClearlyMore = (more: number[], less: number[]): boolean =>
  Math.min(more.length, less.length) >= fewestPairs && min(more) > max(less);

/** The time that regressed by most in a cycle. A launch is over before a recording starts. */
export function largestRegression(
  metrics: readonly ComparedMetric[],
  launches: readonly LaunchRecord[],
): CpuChange['regression'] {
  const [largest] = metrics
    .filter(({ name, verdict, unit }) => verdict === 'regressed' && unit === 'ms' && !/^launch(\.frame)?$/.test(name))
    .flatMap(({ scenario, name, change }) => {
      const { samples = {} } =
        launches.find((one) => one.scenario === scenario && one.complete && name in one.values) ?? {};
      const timesPerCycle = (samples[name]?.length ?? 0) / (samples.cycle?.length || Infinity);
      return timesPerCycle > 0 && change ? [{ name, msPerCycle: Number((change * timesPerCycle).toPrecision(4)) }] : [];
    })
    .sort((a, b) => b.msPerCycle - a.msPerCycle);
  return largest;
}

/** Weights are for one cycle. A function has gained if it took more in every launch of the new build than in any of the old. */
export function cpuGains(
  launches: Record<Build, readonly FoldedStacks[]>,
  cycles: number,
  regressionWeight = 0,
): Pick<CpuChange, 'functions' | 'total'> {
  const [before = [], after = []] = [launches.before, launches.after].map((all) =>
    all.map((stacks) => new Map(heaviestFunctions(stacks, Infinity).map(({ name, self }) => [name, self / cycles]))),
  );
  const typical = (values: number[]): number => Math.round(median(values));
  const totalOf = (build: Build): number => typical(launches[build].map((stacks) => weightOf(stacks) / cycles));
  const total = { before: totalOf('before'), after: totalOf('after') };
  const least = Math.max(leastShareOfProfile * total.after, leastShareOfRegression * regressionWeight);
  const functions = [...(after[0]?.keys() ?? [])].flatMap((name): Gain[] => {
    const [old = [], fresh = []] = [before, after].map((all) => all.map((weights) => weights.get(name) ?? 0));
    const gain = { name, before: typical(old), after: typical(fresh) };
    return isClearlyMore(fresh, old) && gain.after - gain.before >= least ? [gain] : [];
  });
  return { total, functions: largestGains(functions) };
}
