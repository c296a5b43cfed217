// What cannot be true of a file that the rig wrote. Each function yields clauses that follow "FILE cannot be trusted:".
import { type Status, worstStatus } from '../base/fault.js';
import { summarise } from '../base/statistics.js';
import { count, quote } from '../base/words.js';
import type { ComparedMetric, Comparison } from '../model/comparison.js';
import type { MetricsFile } from '../model/metrics-file.js';
import type { Check, ScenarioResult, ScenariosFile } from '../model/scenarios-file.js';
import { isUnfinished, statusOfComparison, statusOfRun } from './status.js';

function causeOf(
  derived: Status | 'inconclusive',
  checks: readonly Check[],
  cleanup?: ScenariosFile['cleanup'],
): string {
  const check = checks.find(({ status }) => status === derived);
  if (derived === 'passed') return 'all of its checks passed';
  if (check) return `its check ${quote(check.name)} ${derived === 'failed' ? derived : `is ${derived}`}`;
  if (cleanup && cleanup.status !== 'passed') return `its cleanup has the status "${cleanup.status}"`;
  return `what it holds makes it "${derived}"`;
}

function* inCleanup({ status, errors }: ScenariosFile['cleanup']): Generator<string> {
  if (status === 'passed' && errors.length > 0)
    yield `its cleanup says "passed", but has ${count(errors.length, 'error')}`;
}

function* inScenario({ name, status, checks, passes }: ScenarioResult): Generator<string> {
  if (isUnfinished(status)) return;
  const lead = `the scenario ${quote(name)} says "${status}", but`;
  const derived = worstStatus(checks.map((check) => check.status));
  if (checks.length === 0) yield `${lead} has no checks`;
  if (derived !== status) yield `${lead} ${causeOf(derived, checks)}`;
  if (status !== 'passed') return;
  for (const { name: pass, launches, warmup, cycles } of passes.filter((one) => !one.mayEndEarly)) {
    if (launches && launches.completed < launches.requested)
      yield `${lead} its ${pass} pass completed ${launches.completed} of ${count(launches.requested, 'launch', 'launches')}`;
    for (const [noun, { completed, requested }] of Object.entries({ cycle: cycles, 'warm-up cycle': warmup }))
      if (completed < requested) yield `${lead} its ${pass} pass completed ${completed} of ${count(requested, noun)}`;
  }
}

export function* contradictionsInScenarios(run: ScenariosFile): Generator<string> {
  const { status, checks, scenarios, leftOut, cleanup } = run;
  yield* inCleanup(cleanup);
  for (const scenario of scenarios) yield* inScenario(scenario);
  if (isUnfinished(status)) return;
  const lead = `it says "${status}", but`;
  // A self-test of which nothing applies to the host is blocked, and says what it left out.
  const saysWhy = status === 'blocked' && leftOut.length > 0;
  if (scenarios.length + checks.length === 0 && !saysWhy) yield `${lead} has no scenarios and no checks`;
  const isEmptyShard = run.shard && checks.some(({ name }) => name === 'shard');
  if (scenarios.length === 0 && status === 'passed' && !isEmptyShard) yield `${lead} has no scenarios`;
  const unfinished = scenarios.find((scenario) => isUnfinished(scenario.status));
  if (unfinished && status === 'passed') yield `${lead} the scenario ${quote(unfinished.name)} did not finish`;
  const derived = statusOfRun(run);
  if (derived !== status)
    yield `${lead} ${causeOf(derived, [...checks, ...scenarios.flatMap((one) => one.checks)], cleanup)}`;
}

export function* contradictionsInMetrics({ timings, quantities }: MetricsFile): Generator<string> {
  for (const series of [...timings, ...quantities]) {
    const derived = summarise(series.samples);
    const wrong = (['p50', 'p95', 'p99', 'max'] as const).find((statistic) => series[statistic] !== derived[statistic]);
    if (wrong) yield `the ${wrong} of ${quote(series.name)} in ${quote(series.scenario)} is not that of its samples`;
  }
}

/** Stored figures are rounded, so one that equals its threshold proves nothing. */
function hasRegressed({ better, change, changeInterval, threshold }: ComparedMetric): boolean {
  if (change === null || changeInterval === null || threshold === null) return false;
  const sign = better === 'lower' ? 1 : -1;
  return sign * change > threshold && changeInterval.every((end) => sign * end > 0);
}

export function* contradictionsInComparison(comparison: Comparison): Generator<string> {
  const { status, checks, cleanup, metrics, launches } = comparison;
  yield* inCleanup(cleanup);
  for (const metric of metrics) {
    const { scenario, name, verdict, pairs } = metric;
    const lead = `${quote(name)} in ${quote(scenario)} says "${verdict}" after ${count(pairs, 'pair')}, but`;
    const measured = launches.filter((one) => one.scenario === scenario && one.complete && name in one.values);
    if (measured.length < 2 * pairs) yield `${lead} ${count(measured.length, 'launch', 'launches')} measured it`;
    if (verdict !== 'inconclusive' && metric.changeInterval === null) yield `${lead} has no interval`;
    if (verdict === 'regressed' && metric.failsIfRegressed && !metric.decides) yield `${lead} does not decide`;
    if (verdict !== 'regressed' && hasRegressed(metric)) yield `${lead} its figures show that it regressed`;
  }
  if (isUnfinished(status)) return;
  const lead = `it says "${status}", but`;
  if (checks.length === 0 && !metrics.some(({ decides }) => decides))
    yield `${lead} has no checks and no metric that decides`;
  if (status === 'passed' && launches.some(({ complete }) => !complete)) yield `${lead} a launch did not complete`;
  const derived = statusOfComparison(comparison);
  if (derived !== status) yield `${lead} ${causeOf(derived, checks, cleanup)}`;
}
