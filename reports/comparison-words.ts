// How every view of a comparison words its figures.

import { amount, count, duration, listed, quote, size } from '../rig/base/words.js';
import { fewestPairs, mostPairs } from '../rig/compare/inference.js';
import type { ComparedMetric, Comparison, CpuChange, Gain, MemoryChange } from '../rig/model/comparison.js';

type Changed = Pick<ComparedMetric, 'name' | 'unit' | 'change' | 'changePercent'>;

const signed = (value: number, text: string): string => (value > 0 ? `+${text}` : text);
const percent = (value: number): string => signed(value, `${value.toFixed(1)}%`);

export const buildAndScenarioOf = ({ build, scenario }: Comparison['checks'][number]): string =>
  [build && `${build} build`, scenario].filter(Boolean).join(', ');

export const figureOf = (value: number | null, unit: string): string => (value === null ? '–' : amount(value, unit));

/** Growth and idle activity are near zero in a healthy app, where a percentage says nothing. */
export const isInPercent = ({ name, unit, changePercent }: Changed): boolean =>
  changePercent !== null && (unit === 'ms' || name === 'heapAfterWarmup');

export function changeOf(metric: Changed): string {
  const { change, changePercent, unit } = metric;
  return isInPercent(metric) ? percent(changePercent ?? 0) : signed(change ?? 0, figureOf(change, unit));
}

/** The pass does not wait for its verdict, and it has none. An earlier release let some regress without failing, too. */
export const isUndecided = ({ decides, verdict, pairs }: ComparedMetric): boolean =>
  !decides && pairs > 0 && (verdict === 'inconclusive' || verdict === 'regressed');

export const isJudged = (metric: ComparedMetric): boolean =>
  metric.decides || (metric.pairs > 0 && !isUndecided(metric));

/** Rounded down, so that it never claims more. */
export const confidenceText = (confidence: number): string => `${Math.floor(100 * confidence + 1e-6) / 100}%`;

export function intervalOf(metric: ComparedMetric): string {
  const ends = isInPercent(metric)
    ? metric.interval?.map(percent)
    : metric.changeInterval?.map((end) => signed(end, amount(end, metric.unit)));
  return ends?.join(' to ') ?? '–';
}

/** A size of change, in the terms in which the metric's own is given. */
export function extentOf(value: number | null, metric: ComparedMetric): string {
  const inUnits = figureOf(value, metric.unit);
  const share = (100 * (value ?? 0)) / (metric.before ?? 1);
  // More than the whole of a tiny figure says nothing as a percentage.
  return isInPercent(metric) && share <= 100 ? `${amount(share, '%')} (${inUnits})` : inUnits;
}

/** A verdict in sentences. */
export function explain(metric: ComparedMetric, outOfTime = false): string {
  const { name, verdict, pairs, pairsNeeded, before, after, unit } = metric;
  const threshold = `the threshold is ${extentOf(metric.threshold, metric)}`;
  const gain = (metric.better === 'lower' ? -1 : 1) * (metric.change ?? 0);
  const isUnproven = verdict === 'unchanged' && gain >= (metric.threshold ?? Infinity);
  const figures = `${figureOf(before, unit)} before and ${figureOf(after, unit)} after. The change is an estimated ${changeOf(metric)} (${intervalOf(metric)})`;
  if (verdict !== 'inconclusive')
    return `"${name}" ${verdict === 'unchanged' ? 'is unchanged' : verdict}: ${figures}, and ${threshold}.${isUnproven ? ' It is no worse, and more pairs might show it to be better.' : ''}`;
  if (pairs < fewestPairs) return `"${name}" has ${count(pairs, 'pair')}, and a verdict takes at least ${fewestPairs}.`;
  const outlook = pairsNeeded
    ? `A verdict would take about ${pairsNeeded} pairs: raise ${outOfTime ? '--max-time and ' : ''}--max-pairs, or run on a quieter host.`
    : `A verdict would take over ${count(mostPairs, 'pair')}: the change is too near the threshold, or the host too noisy.`;
  return `"${name}" is inconclusive: ${figures}. ${count(pairs, 'pair')} could detect a change of ${extentOf(metric.detectable, metric)}, and ${threshold}. ${outlook}`;
}

function gainLine(lead: string, gains: readonly Gain[], show: (value: number) => string, most: number): string[] {
  const each = gains.map(({ name, before, after }) =>
    before === 0 ? `${name} (new, ${show(after)})` : `${name} (${show(before)} to ${show(after)})`,
  );
  return each.length > 0 ? [`${lead}: ${listed(each, most)}.`] : [];
}

/** Under this share of a regression, CPU time is not its cause. */
const littleShare = 0.25;

function cpuLines({ functions, weightUnit, total, regression }: CpuChange, most: number): string[] {
  const show = (weight: number): string => (weightUnit === 'ns' ? duration(weight / 1e6) : count(weight, 'CPU cycle'));
  const gains = gainLine('Gained most CPU, a cycle', functions, show, most);
  if (!total) return gains;
  const change = `CPU time a cycle went from ${show(total.before)} to ${show(total.after)}.`;
  const lines = gains.length > 0 ? gains : ['No function took clearly more time in the new build.'];
  if (!regression || weightUnit !== 'ns') return [change, ...lines];
  const share = Math.min(1, Math.max(0, (total.after - total.before) / 1e6 / regression.msPerCycle));
  const explained = `That explains ${Math.round(100 * share)}% of the ${duration(regression.msPerCycle)} a cycle by which "${regression.name}" regressed.`;
  const isWaiting = share < littleShare && gains.length === 0;
  const waiting = isWaiting
    ? ' The app was waiting: for a timer, a lock, the disk, the kernel or another process.'
    : '';
  return [`${change} ${explained}${waiting}`, ...lines];
}

/** Where a scenario's memory and time went. Each list names no more than `most`. */
export const gainsIn = (
  scenario: string,
  memory: readonly MemoryChange[],
  cpu: readonly CpuChange[] = [],
  most = 5,
): string[] => [
  ...memory
    .filter((change) => change.scenario === scenario)
    .flatMap(({ growing, held }) => [
      ...gainLine('Grows more, a cycle', growing, size, most),
      ...gainLine('Holds more after the warm-up', held, size, most),
    ]),
  ...cpu.filter((change) => change.scenario === scenario).flatMap((change) => cpuLines(change, most)),
];

export function tallyOf({ metrics, pairs, outOfTime }: Comparison): string {
  const judged = metrics.filter(isJudged);
  const undecided = metrics.filter(isUndecided);
  const each = (['regressed', 'inconclusive', 'improved', 'unchanged'] as const)
    .map((wanted) => `${judged.filter(({ verdict }) => verdict === wanted).length} ${wanted}`)
    .filter((text) => !text.startsWith('0'));
  const names = [...new Set(undecided.map(({ name }) => quote(name)))];
  if (undecided.length > 0) each.push(`${undecided.length} not decided (${listed(names, 3)})`);
  return `${count(judged.length + undecided.length, 'metric')} after ${count(pairs, 'pair')}${outOfTime ? ', when --max-time was up' : ''}: ${each.join(', ')}`;
}

/** What a pass leaves open about a metric that `isUndecided`. */
export function doubtAbout(metric: ComparedMetric): string {
  const { name, verdict, changeInterval, pairs } = metric;
  if (verdict === 'regressed' || !changeInterval) return explain(metric);
  return `${quote(name)}. After ${count(pairs, 'pair')}, its change may be anything from ${intervalOf(metric)}, and the threshold is ${extentOf(metric.threshold, metric)}.`;
}

/** How to read a table of these metrics. */
export function legendOf(metrics: readonly ComparedMetric[]): string[] {
  if (metrics.length === 0) return [];
  const levels = metrics.flatMap(({ confidence }) => confidence ?? []);
  const level =
    levels.length > 0 ? ` Its interval has a confidence of ${confidenceText(Math.min(...levels))} or more.` : '';
  return [
    `"before" and "after" are the measured medians of the launches. The change is an estimate from their pairs, and need not be the difference of the two.${level}`,
    ...(metrics.some(isUndecided) ? ['A verdict in brackets does not decide the outcome.'] : []),
  ];
}

/** "unchanged, up to +80%" needs a word: for a small figure, the threshold is a fixed amount. */
export const explainFloors = (metrics: readonly ComparedMetric[], { thresholdPercent }: Comparison): string[] =>
  metrics
    .filter((metric) => metric.verdict === 'unchanged' && isInPercent(metric))
    .filter(
      ({ changePercent, interval }) => Math.max(Math.abs(changePercent ?? 0), interval?.[1] ?? 0) > thresholdPercent,
    )
    .map((metric) => {
      const { name, before, after, change, threshold, unit } = metric;
      if (Math.abs(change ?? 0) >= (threshold ?? 0)) return explain(metric);
      return `"${name}" is unchanged: it went from ${figureOf(before, unit)} to ${figureOf(after, unit)}, and for so small a figure only a change of ${figureOf(threshold, unit)} or more counts.`;
    });
