import test from 'ava';
import { useClock } from '../../../dist/rig/base/clock.js';
import { SoftChecks } from '../../../dist/rig/checks/soft-checks.js';
import { StallWatch } from '../../../dist/rig/listeners/stalls.js';
import { judgeBudgets } from '../../../dist/rig/run/budgets.js';
import { SeriesTaker } from '../../../dist/rig/run/series.js';

let time = 0;
useClock({ now: () => time, after: () => () => {} });

/** Judges one sample of 300 against a limit. For the last `held` ms of it, the event loop was held up. */
function judged(limit, { held = 0, disturbance, kind = 'duration' } = {}) {
  const stalls = new StallWatch(new SoftChecks());
  const taker = new SeriesTaker({ name: 'open', kind }, false);
  time += held;
  const sample = { name: 'open', value: 300, span: [time - 300, time] };
  taker.add(sample, { cycle: 1, isWarmup: false }, stalls.check(sample));
  stalls.onClose();
  const run = { plan: { sharesProcess: true }, launcher: { disturbance }, outcome: { checks: [] } };
  const budget = { measure: 'open', statistic: 'max', limit, unit: 'ms', line: 1 };
  judgeBudgets(run, [budget], [taker.result({ complete: true }, 1)], 'timing', () => taker);
  return run.outcome.checks[0];
}

for (const [title, limit, conditions, status, reason] of [
  ['that sound samples break', 250, {}, 'failed', /over its budget/],
  ['that a held-up event loop could have broken', 250, { held: 100 }, 'blocked', /event loop .* use "launch"/],
  ['that is missed by more than the loop was held up', 150, { held: 100 }, 'failed', /over its budget/],
  ['that is met although the loop was held up', 300, { held: 100 }, 'passed', /within its budget/],
  ['that a watched run breaks', 250, { disturbance: 'watched' }, 'blocked', /without --watch/],
  ['that a watched run meets', 300, { disturbance: 'watched' }, 'passed', /within its budget/],
  ['on a gauge, which watching does not change,', 250, { disturbance: 'watched', kind: 'gauge' }, 'failed', /over/],
])
  test(`a budget ${title} is ${status}`, (t) => {
    const check = judged(limit, conditions);
    t.is(check.status, status);
    t.regex(check.reason, reason);
  });
