import { summarise } from '../base/statistics.js';
import { timerRemedy } from '../base/timers.js';
import { amount, count, listed, quote } from '../base/words.js';
import { verdict } from '../checks/verdict.js';
import type { Missing } from '../events/events.js';
import type { Quantity, Timing } from '../model/metrics-file.js';
import { type Budget, budgetName } from '../model/plan.js';
import type { StagedVerdict, Verdict } from '../model/result.js';
import { leaveOut, type PassContext } from './context.js';
import type { SeriesTaker } from './series.js';

export function budgetCheck(budget: Budget, stage: string, status: Missing['status'], reason: string): StagedVerdict {
  return { name: budgetName(budget), stage, place: { line: budget.line }, status, reason };
}

/** What, other than the app, could have broken a budget. */
function disturbanceOf(
  { launcher, plan }: PassContext,
  { statistic, limit }: Budget,
  series: Timing | Quantity,
  taker: SeriesTaker | undefined,
): string | undefined {
  const isCount = 'kind' in series && ['gauge', 'counter'].includes(series.kind) && statistic !== 'minRate';
  if (launcher?.disturbance && !isCount) return 'this run was watched. Run it without --watch.';
  if (!taker || statistic === 'min' || statistic === 'minRate') return undefined;
  if ((summarise(taker.leastSamples)[statistic] ?? Infinity) > limit) return undefined;
  return plan.sharesProcess
    ? `the event loop that takes the times was held up for longer than the budget is missed by. Keep your own code idle during a step, or use "launch". ${timerRemedy}`
    : `apprig's timers came later than the budget is missed by. ${timerRemedy}`;
}

function judgeBudget(budget: Budget, series: Timing | Quantity, stage: string, disturbance?: string): StagedVerdict {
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
  const name = budgetName(budget);
  // A disturbance only ever makes a figure worse, so a budget that is met stands.
  const judged: Verdict =
    !met && disturbance
      ? { name, status: 'blocked', reason: `${reason}${byProcess} That may not be the app's doing: ${disturbance}` }
      : verdict(name, met, reason + byProcess, series.samples);
  return { ...judged, stage, place: { line: budget.line }, found: met || isLower ? undefined : { value, unit } };
}

/** A timing that is not complete comes of a check that did not pass, and its budgets are listed as left out. */
export function judgeBudgets(
  run: PassContext,
  budgets: readonly Budget[],
  timings: readonly (Timing | Quantity)[],
  stage: string,
  takerOf: (measure: string) => SeriesTaker | undefined = () => undefined,
): void {
  for (const budget of budgets) {
    const timing = timings.find(({ name }) => name === budget.measure);
    if (timing) timing.budgets = { ...timing.budgets, [budget.statistic]: budget.limit };
    const taker = takerOf(budget.measure);
    const missing = taker?.missing;
    const lack = `${quote(budget.measure)} lacks samples, so it is not within its budget.`;
    if (missing) run.outcome.checks.push(budgetCheck(budget, stage, missing.status, `${lack} ${missing.reason}`));
    else if (timing?.complete)
      run.outcome.checks.push(judgeBudget(budget, timing, stage, disturbanceOf(run, budget, timing, taker)));
    else leaveOut(run, budgetName(budget), 'its samples are not complete');
  }
}
