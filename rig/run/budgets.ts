import { amount, count, listed, quote } from '../base/words.js';
import { verdict } from '../checks/verdict.js';
import type { Missing } from '../events/events.js';
import { type Budget, budgetName } from '../model/plan.js';
import type { Quantity, StagedVerdict, Timing } from '../model/result.js';
import { leaveOut, type PassContext } from './context.js';

export function budgetCheck(budget: Budget, stage: string, status: Missing['status'], reason: string): StagedVerdict {
  return { name: budgetName(budget), stage, place: { line: budget.line }, status, reason };
}

function judgeBudget(budget: Budget, series: Timing | Quantity, stage: string): StagedVerdict {
  const { measure, statistic, limit, unit } = budget;
  const isLower = statistic === 'min' || statistic === 'minRate';
  const value = isLower
    ? 'kind' in series
      ? series[statistic === 'min' ? 'min' : 'perSecond']
      : null
    : series[statistic];
  const samples = count(series.samples.length, 'sample');
  if (value === null)
    return budgetCheck(budget, stage, 'failed', `"${measure}" has ${samples}, too few for a ${statistic}.`);
  const met = isLower ? value >= limit : value <= limit;
  // Rounded alike, a narrow miss would read as "200 ms, over its budget of 200 ms".
  const figure = !met && amount(value, unit) === amount(limit, unit) ? `${value} ${unit}`.trim() : amount(value, unit);
  const relation = met ? 'within' : isLower ? 'under' : 'over';
  const reason = `The ${statistic === 'minRate' ? 'rate' : statistic} of "${measure}" is ${figure}, ${relation} its budget of ${isLower ? 'at least ' : ''}${amount(limit, unit)} (${samples}).`;
  const parts = (!met && 'kind' in series && series.byProcess) || [];
  const each = parts.map(({ process, mean }) => `${process} ${amount(mean, unit)}`);
  const byProcess = each.length > 0 ? ` By process: ${listed(each, 4)}.` : '';
  const judged = verdict(budgetName(budget), met, reason + byProcess, series.samples);
  return { ...judged, stage, place: { line: budget.line }, found: met || isLower ? undefined : { value, unit } };
}

/** A timing that is not complete comes of a check that did not pass, and its budgets are listed as left out. */
export function judgeBudgets(
  run: PassContext,
  budgets: readonly Budget[],
  timings: readonly (Timing | Quantity)[],
  stage: string,
  missingFrom: (measure: string) => Missing | undefined = () => undefined,
): void {
  for (const budget of budgets) {
    const timing = timings.find(({ name }) => name === budget.measure);
    if (timing) timing.budgets = { ...timing.budgets, [budget.statistic]: budget.limit };
    const missing = missingFrom(budget.measure);
    const lack = `${quote(budget.measure)} lacks samples, so it is not within its budget.`;
    if (missing) run.outcome.checks.push(budgetCheck(budget, stage, missing.status, `${lack} ${missing.reason}`));
    else if (timing?.complete) run.outcome.checks.push(judgeBudget(budget, timing, stage));
    else leaveOut(run, budgetName(budget), 'its samples are not complete');
  }
}
