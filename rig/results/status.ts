// A status follows from the checks, by the same rules when a result is made and when it is read back.
import { type Status, worstStatus } from '../base/fault.js';
import type { Comparison } from '../model/comparison.js';
import type { Series } from '../model/metrics-file.js';
import type { ScenariosFile } from '../model/scenarios-file.js';

export const isUnfinished = (status: Comparison['status']): status is 'running' | 'interrupted' =>
  status === 'running' || status === 'interrupted';

export const isOverBudget = (series: Series): boolean =>
  series.complete &&
  (['p50', 'p95', 'p99', 'max'] as const).some((name) => (series[name] ?? 0) > (series.budgets?.[name] ?? Infinity));

/** Of a run that came to its end. A cleanup that passed is no evidence about the app. */
export function statusOfRun({ checks, scenarios, cleanup }: ScenariosFile): Status {
  return worstStatus([
    ...[...checks, ...scenarios.flatMap((scenario) => scenario.checks)].map(({ status }) => status),
    ...scenarios.flatMap(({ status }) => (isUnfinished(status) ? ['blocked' as const] : [])),
    ...(cleanup.status === 'passed' ? [] : [cleanup.status === 'pending' ? 'blocked' : cleanup.status]),
  ]);
}

/** Of a comparison that came to its end. */
export function statusOfComparison({ checks, cleanup, metrics }: Comparison): Status | 'inconclusive' {
  const outcomes = [
    cleanup.status === 'pending' ? 'blocked' : cleanup.status,
    ...checks.map(({ status }) => status),
    ...metrics.filter(({ decides }) => decides).map(({ verdict }) => (verdict === 'regressed' ? 'failed' : verdict)),
  ];
  return (['failed', 'blocked', 'inconclusive'] as const).find((status) => outcomes.includes(status)) ?? 'passed';
}
