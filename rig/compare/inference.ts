import { mean, median, sampleVariance } from 'simple-statistics';
import type { verdicts } from '../model/comparison.js';
import { criticalT } from './student.js';

/** One launch of each build, each reduced to one number. Cycles of a launch are not independent, and launches are. */
export interface Pair {
  before: number;
  after: number;
}

export interface Rule {
  /** The least change that matters: this share of the old value, and at least `floor`. */
  threshold: number;
  floor: number;
  better: 'lower' | 'higher';
  /** Times vary by a factor, and growth and counts by an amount. */
  scale: 'ratio' | 'difference';
  /** The chance that the true change lies beyond one end of the interval. */
  risk: number;
  /** The chance of saying `improved` of no change, where that is to be less than `risk`. */
  improvedRisk?: number;
}

/** All in the metric's own unit. */
export interface Estimate {
  verdict: (typeof verdicts)[number];
  before: number;
  after: number;
  change: number;
  threshold: number;
  /** Absent with too few pairs. */
  interval?: [number, number];
  /** The change that this many pairs would tell from none, four times in five. */
  detectable?: number;
}

export const fewestPairs = 4;
export const mostPairs = 1000;
const trimmedShare = 0.2;
/** The normal quantile for four times in five. */
const power = 0.84;

const keptOf = (pairs: number): number => pairs - 2 * Math.floor(trimmedShare * pairs);
const criticalValue = (risk: number, pairs: number): number => criticalT(risk, keptOf(pairs) - 1);

/** The trimmed mean with Yuen's standard error, which the odd slow launch moves little. */
function trimmedMean(values: readonly number[]): { centre: number; error: number } {
  const [total, kept] = [values.length, keptOf(values.length)];
  const middle = values.toSorted((a, b) => a - b).slice((total - kept) / 2, (total + kept) / 2);
  const winsorised = values.map((value) => Math.min(Math.max(value, Math.min(...middle)), Math.max(...middle)));
  const error = total < 2 ? Infinity : Math.sqrt(((total - 1) * sampleVariance(winsorised)) / (kept * (kept - 1)));
  return { centre: mean(middle), error };
}

function fit(pairs: readonly Pair[], { scale, threshold: share, floor }: Rule) {
  const [before, after] = [median(pairs.map((pair) => pair.before)), median(pairs.map((pair) => pair.after))];
  const byRatio = scale === 'ratio' && pairs.every((pair) => pair.before > 0 && pair.after > 0);
  const differences = pairs.map((pair) => (byRatio ? Math.log(pair.after / pair.before) : pair.after - pair.before));
  const inUnits = (difference: number): number => (byRatio ? before * Math.expm1(difference) : difference);
  return { ...trimmedMean(differences), before, after, inUnits, threshold: Math.max(share * Math.abs(before), floor) };
}

const harmOf = (change: number, { better }: Pick<Rule, 'better'>): number => (better === 'lower' ? change : -change);

export function estimateChange(pairs: readonly Pair[], rule: Rule): Estimate {
  const { centre, error, before, after, inUnits, threshold } = fit(pairs, rule);
  const estimate = { before, after, change: inUnits(centre), threshold };
  if (pairs.length < fewestPairs) return { verdict: 'inconclusive', ...estimate };
  const critical = criticalValue(rule.risk, pairs.length);
  const interval: [number, number] = [inUnits(centre - critical * error), inUnits(centre + critical * error)];
  const [harm, ends] = [harmOf(estimate.change, rule), interval.map((end) => harmOf(end, rule))];
  const isSurelyBetter = harmOf(centre, rule) + criticalValue(rule.improvedRisk ?? rule.risk, pairs.length) * error < 0;
  const verdict =
    (Math.min(...ends) > 0 && harm >= threshold && 'regressed') ||
    (isSurelyBetter && harm <= -threshold && 'improved') ||
    (Math.max(...ends) < threshold ? 'unchanged' : 'inconclusive');
  return { verdict, ...estimate, interval, detectable: inUnits((critical + power) * error) };
}

/** One that is no worse, but looks much better, is worth more pairs. */
export const isDecided = ({ verdict, change, threshold }: Estimate, rule: Rule): boolean =>
  verdict !== 'inconclusive' && !(verdict === 'unchanged' && harmOf(change, rule) <= -threshold);

/** What follows only asks for more pairs or withholds a pass, and never fails a build. So it takes no share of the risk. */
const suspicionRisk = 0.01;
/** A large regression is this many times the threshold. */
const largeFactor = 5;

/** For a metric that needs no verdict: it is heading for `regressed`, or its noise could hide a large regression. */
export function needsMorePairs(pairs: readonly Pair[], rule: Rule): boolean {
  const { verdict, change, threshold } = estimateChange(pairs, rule);
  if (verdict !== 'inconclusive') return false;
  const { interval } = estimateChange(pairs, { ...rule, risk: suspicionRisk });
  const couldBeLarge = interval?.some((end) => harmOf(end, rule) >= largeFactor * threshold) ?? true;
  return harmOf(change, rule) >= threshold || couldBeLarge;
}

/** Only its small share of the risk may stand between it and `regressed`. */
export const hasProbablyRegressed = (pairs: readonly Pair[], rule: Rule): boolean =>
  estimateChange(pairs, { ...rule, risk: Math.max(rule.risk, suspicionRisk) }).verdict === 'regressed';

/** About how many pairs a verdict would take, if the estimate and the spread stayed. Undefined past the limit. */
export function pairsNeeded(pairs: readonly Pair[], rule: Rule): number | undefined {
  if (pairs.length < fewestPairs) return undefined;
  const { centre, error, inUnits, threshold } = fit(pairs, rule);
  const harm = harmOf(inUnits(centre), rule);
  const room = harm >= threshold ? harm : threshold - Math.max(harm, 0);
  for (let total = pairs.length + 1; total <= mostPairs; total = Math.ceil(total * 1.05)) {
    const reach = (criticalValue(rule.risk, total) + power) * error * Math.sqrt(pairs.length / total);
    if (inUnits(reach) <= room) return total;
  }
  return undefined;
}
