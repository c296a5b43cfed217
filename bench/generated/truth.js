// What really happened, from the app's own log: a list of `{ at, event }`, with the time in milliseconds.
import { summarise } from '../../dist/rig/base/statistics.js';

const isInput = ({ event }) => ['open', 'close', 'quit'].includes(event);

/** The rig is known to watch the app for this long after the last input. It may rightly miss what comes later. */
const watchedFor = 250;

/** The time from each `from` to its `to`. It is infinite if the next `from` or the log's end came first. */
function spans(log, from, to) {
  const found = [];
  let start;
  for (const { at, event } of log) {
    if (event === from) {
      start = at;
      found.push(Infinity);
    } else if (event === to && found.at(-1) === Infinity) found[found.length - 1] = at - start;
  }
  return found;
}

/** `surely`, `maybe` or `no`. */
function faultIn(log, rounds) {
  const index = log.findIndex(({ event }) => event === 'fault');
  if (index < 0) return 'no';
  const before = log.slice(0, index);
  const isAfterSteps = rounds > 0 && before.filter(({ event }) => event === 'close').length === rounds;
  const isLate = isAfterSteps && log[index].at - before.findLast(isInput).at > watchedFor;
  return isLate ? 'maybe' : 'surely';
}

/** The app's clock starts later than the rig's and stops sooner, so a time near the limit decides nothing. */
function isOverBudget({ statistic, limit }, times, hasFault) {
  if (times.length === 0) return 'no';
  const time = summarise(times)[statistic];
  // A healthy app draws nothing only if the rig does not let it.
  if (time > 1.5 * limit && (hasFault || Number.isFinite(time))) return 'surely';
  return time > limit / 2 ? 'maybe' : 'no';
}

export function truthOf({ traits, fault }, log) {
  const times = { open: spans(log, 'open', 'drawn'), launch: spans(log, 'start', 'ready') };
  const measured = { open: times.open.slice(traits.warmup), launch: times.launch };
  const budgets = traits.budgets.map((budget) => ({
    measure: budget.measure,
    isOver: isOverBudget(budget, measured[budget.measure.split('.')[0]], fault !== undefined),
  }));
  const isBroken = log.length === 0 || log.some(({ event }) => event === 'bug');
  return { fault: faultIn(log, traits.warmup + traits.cycles), budgets, times, isBroken };
}
