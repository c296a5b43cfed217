import { readFile } from 'node:fs/promises';
import { type Build, builds, type ComparedMetric, type Comparison, type CpuChange } from '../model/comparison.js';
import type { MetricsFile } from '../model/metrics-file.js';
import { isScripted } from '../model/plan.js';
import { type FoldedStacks, formatFolded, parseFolded } from '../model/stacks.js';
import type { ResultFolder } from '../results/folder.js';
import { writeResultFile } from '../results/write.js';
import { cpuGains, largestRegression, profiledPairs } from './cpu-change.js';
import type { Metric, PlannedTrack } from './design.js';
import { figuresOf } from './figures.js';
import {
  estimateChange,
  hasProbablyRegressed,
  isDecided,
  needsMorePairs,
  type Pair,
  pairsNeeded,
  type Rule,
} from './inference.js';
import { judgeMissingFrames, type Lacks, lackOf } from './missing-frames.js';

const rounded = (value: number): number => Number(value.toPrecision(6));
const orNull = (value: number | undefined): number | null => (value === undefined ? null : rounded(value));

/** What the complete launches of one track have measured, and what follows from it. */
export class Evidence {
  readonly launches: Record<Build, MetricsFile[]> = { before: [], after: [] };
  private readonly values: Record<Build, Record<string, number>[]> = { before: [], after: [] };

  constructor(
    readonly planned: PlannedTrack,
    private readonly ruleOf: (metric: Metric) => Rule,
  ) {}

  /** Returns what the launch counts as. A later launch may add to that. */
  add(build: Build, metrics: MetricsFile): Record<string, number> {
    const wanted = figuresOf(metrics).filter(({ name }) => this.planned.metrics.some((metric) => metric.name === name));
    const values = Object.fromEntries(wanted.map(({ name, value }) => [name, value]));
    this.launches[build].push(metrics);
    this.values[build].push(values);
    for (const metric of this.planned.metrics) this.settleAtFrame(metric);
    return values;
  }

  isDone(pairs: number, isLook: boolean): boolean {
    if (this.planned.metrics.length === 0) return pairs >= profiledPairs;
    const isSettled = (metric: Metric): boolean => {
      const [taken, rule] = [this.pairsOf(metric), this.ruleOf(metric)];
      if (taken.length === 0) return true;
      return metric.decides ? isDecided(estimateChange(taken, rule), rule) : !needsMorePairs(taken, rule);
    };
    // More launches would not give a budgeted frame that one lacks.
    if (this.frameChecks().some(({ status }) => status !== 'passed')) return true;
    return isLook && this.planned.metrics.every(isSettled);
  }

  /** What a script measured in these launches, and not in the one that the comparison was planned from. */
  unplanned(): Comparison['leftOut'] {
    const { scenario, metrics } = this.planned;
    const timed = Object.values(this.launches).flatMap((all) => all.flatMap(({ timings }) => timings));
    const names = new Set(timed.filter(({ ofFrames }) => !ofFrames).map(({ name }) => name));
    return [...names]
      .filter(
        (name) =>
          isScripted(scenario) && this.planned.pass === 'timing' && !metrics.some((metric) => metric.name === name),
      )
      .map((what) => ({ scenario: scenario.name, what, reason: 'the script did not measure it in its first launch' }));
  }

  frameChecks(): Comparison['checks'] {
    const lacksOf = (build: Build, name: string): Lacks =>
      this.launches[build].map((launch, index) =>
        this.values[build][index]?.[name] === undefined ? lackOf(launch, name) : undefined,
      );
    return judgeMissingFrames(this.planned, lacksOf);
  }

  compared(): ComparedMetric[] {
    const isExpected = (metric: Metric): boolean => metric.decides || !metric.ofFrames || this.hasAny(metric);
    return this.planned.metrics.filter(isExpected).map((metric) => {
      const { name, better, boundary, unit } = metric;
      const [pairs, rule] = [this.pairsOf(metric), this.ruleOf(metric)];
      const estimate = pairs.length > 0 ? estimateChange(pairs, rule) : undefined;
      const { verdict = 'inconclusive', before, after, change = 0, interval, threshold, detectable } = estimate ?? {};
      const percent = (amount: number): number => Math.round((1000 * amount) / (before ?? 1)) / 10 + 0;
      const hasBase = before !== undefined && before > 0;
      // A heap that cannot be read narrows the comparison, and a check says so.
      const isUnread = this.planned.pass === 'memory' && pairs.length === 0 && this.values.after.length > 0;
      const decides = (metric.decides && !isUnread) || (pairs.length > 0 && hasProbablyRegressed(pairs, rule));
      return {
        ...{ scenario: this.planned.scenario.name, name, verdict },
        changePercent: hasBase ? percent(change) : null,
        interval: hasBase && interval ? [percent(interval[0]), percent(interval[1])] : null,
        ...{ decides, failsIfRegressed: true, pairs: pairs.length, better, boundary, unit },
        ...{ before: orNull(before), after: orNull(after), change: orNull(estimate?.change) },
        changeInterval: interval ? [rounded(interval[0]), rounded(interval[1])] : null,
        confidence: rounded(100 * (1 - 2 * rule.risk)),
        ...{ threshold: orNull(threshold), detectable: orNull(detectable) },
        pairsNeeded: orNull(verdict === 'inconclusive' ? pairsNeeded(pairs, rule) : undefined),
      };
    });
  }

  /** Adds up each build's recordings, and saves the sums. */
  async cpuChange(folder: ResultFolder, { metrics, launches }: Comparison): Promise<CpuChange[]> {
    const pairs = Math.min(this.launches.before.length, this.launches.after.length);
    const { cpu, cycles = 0, scenario = '' } = this.launches.before[pairs - 1]?.profiles[0] ?? {};
    if (!cpu) return [];
    const filesOf = (build: Build): string[] =>
      this.launches[build].slice(0, pairs).map(({ profiles }) => profiles[0]?.cpu?.stacks ?? '');
    const sumOf = async (build: Build): Promise<[FoldedStacks[], string]> => {
      const texts = await Promise.all(filesOf(build).map((file) => readFile(folder.absolute(file), 'utf8')));
      const file = folder.newFile('evidence', `${scenario}-${build}`, 'folded');
      writeResultFile(folder.absolute(file), formatFolded(parseFolded(texts.join(''))));
      return [texts.map(parseFolded), file];
    };
    const [[before, beforeFile], [after, afterFile]] = [await sumOf('before'), await sumOf('after')];
    const regression = largestRegression(
      metrics.filter((metric) => metric.scenario === scenario),
      launches,
    );
    const lost = cpu.weightUnit === 'ns' ? 1e6 * (regression?.msPerCycle ?? 0) : 0;
    const stacks = { before: beforeFile, after: afterFile };
    const launchStacks = { before: filesOf('before'), after: filesOf('after') };
    const gains = cpuGains({ before, after }, cycles, lost);
    return [
      { scenario, weightUnit: cpu.weightUnit, cycles: cycles * pairs, ...gains, regression, stacks, launchStacks },
    ];
  }

  private hasAny({ name }: Metric): boolean {
    return builds.some((build) => this.values[build].some((values) => name in values));
  }

  /** An effect that came without a transition has settled at its frame. So a build that adds one is seen to be slower. */
  private settleAtFrame(metric: Metric): void {
    const { name, ofFrames, decides } = metric;
    const frameName = name.replace(/\.settled(?=( p95)?$)/, '.frame');
    if (!ofFrames || frameName === name || !(decides || this.hasAny(metric))) return;
    for (const build of builds)
      for (const [index, launch] of this.launches[build].entries()) {
        const values = this.values[build][index];
        if (!values || name in values) continue;
        const isLost = launch.timings.find((series) => name.startsWith(series.name) && series.missing);
        const frame = figuresOf(launch).find((figure) => figure.name === frameName);
        if (frame && !isLost) values[name] = frame.value;
      }
  }

  private pairsOf({ name }: Metric): Pair[] {
    return this.values.before.flatMap((values, index) => {
      const [before, after] = [values[name], this.values.after[index]?.[name]];
      return typeof before === 'number' && typeof after === 'number' ? [{ before, after }] : [];
    });
  }
}
