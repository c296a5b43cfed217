import { median } from '../measure.js';
import { truthOf } from './truth.js';

/** The app logs a frame before it reaches the screen, so however busy the host, only rounding makes the rig's earlier. */
const earlyBy = 50;

const told = ({ name, code, reason }) => `${name}${code ? ` (${code})` : ''}: ${reason.split('\n')[0]}`;
const rounded = (times) => times.map((time) => (Number.isFinite(time) ? Math.round(time) : 'never')).join(', ');

function isExplained({ name, code, reason }, { fault }, truth) {
  if (truth.budgets.some(({ measure, isOver }) => isOver !== 'no' && name.startsWith(`${measure} `))) return true;
  if (truth.fault === 'no') return false;
  return (
    fault.explains.includes(name) || fault.explains.includes(code) || Boolean(fault.says && reason.includes(fault.says))
  );
}

function wrongNumber(timings, truth, lateBy) {
  for (const [measure, times] of Object.entries(truth.times)) {
    const timing = timings.find(({ name, complete }) => name === `${measure}.frame` && complete);
    const samples = timing ? [...timing.warmup, ...timing.samples] : [];
    if (samples.length === 0 || samples.length !== times.length) continue;
    // The first window of an app that could not start is all that there is to time.
    if (measure === 'launch' && truth.fault === 'surely' && times.includes(Infinity)) continue;
    const errors = samples.map((sample, index) => sample - times[index]);
    // The app cannot time the start of its own process.
    const isLate = measure !== 'launch' && median(errors) > lateBy;
    if (isLate || errors.some((error) => error < -earlyBy))
      return `${timing.name} is ${rounded(samples)} ms, and the app's log gives ${rounded(times)}`;
  }
  return undefined;
}

/** Holds a run's result to the app's log. A frame time may be later than the log's by `lateBy` at the median. */
export function score(app, log, result, lateBy) {
  const truth = truthOf(app, log);
  const checks = [result, ...(result.scenarios ?? [])].flatMap((part) => part.checks ?? []);
  const reasons = (status) =>
    checks
      .filter((check) => check.status === status)
      .map(told)
      .join(' | ') || result.reason;
  const explained = checks.filter((check) => isExplained(check, app, truth));
  const isFaulty = truth.fault === 'surely' || truth.budgets.some(({ isOver }) => isOver === 'surely');

  if (result.status === 'blocked') return { outcome: 'blocked', why: reasons('blocked') };
  if (truth.isBroken || !['passed', 'failed'].includes(result.status))
    return { outcome: 'broken app', why: reasons('failed') ?? 'its log is empty, or tells of a bug' };
  if (result.status === 'failed' && !explained.some(({ status }) => status === 'failed'))
    return { outcome: isFaulty ? 'wrong reason' : 'false failure', why: reasons('failed') };
  const isWarnedOf = app.fault?.mayWarn && explained.some(({ warning }) => warning);
  if (result.status === 'passed' && isFaulty && !isWarnedOf) {
    const { launch, open } = truth.times;
    return {
      outcome: 'false pass',
      why: `it drew its launches after ${rounded(launch)} and its openings after ${rounded(open)} ms`,
    };
  }
  const why = wrongNumber(result.metrics.timings, truth, lateBy);
  return { outcome: why ? 'wrong number' : 'right', why };
}
