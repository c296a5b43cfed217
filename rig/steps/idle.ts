import { sum } from 'simple-statistics';
import { now, sleep } from '../base/clock.js';
import { duration } from '../base/words.js';
import { activityBetween } from '../checks/activity.js';
import * as values from '../schema/values.js';
import { checkStep } from './define.js';

/** Leaves the app alone, and measures what it does all the same. Meanwhile only the system is asked, never the app. */
export const idle = checkStep({
  kind: 'idle',
  keys: { idle: values.milliseconds },
  help: { idle: 'Measures CPU time and wake-ups for this long' },
  extraTime: (action) => action.idle,
  measures: (name) => [
    {
      name: `${name}.cpu`,
      kind: 'cpu',
      boundary: "CPU time of all of the app's processes while idle, as a share of one core",
    },
    {
      name: `${name}.wakeups`,
      kind: 'wakeups',
      boundary: "wake-ups of the threads of all of the app's processes while idle",
    },
  ],
  async run(action, { session, step, deadline, log, offClock }) {
    const before = await session.activity();
    const start = now();
    deadline.note(`leaving the app alone for ${duration(action.idle)}`);
    await sleep(action.idle, deadline.signal);
    const after = await session.activity();
    const elapsed = now() - start;
    // Only then is it known that the PID was the app's all along.
    await session.requireApp();
    const { cpuMs, wakeups } = activityBetween(before, after);
    for (const [name, amounts, scale] of [
      ['cpu', cpuMs, 100],
      ['wakeups', wakeups, 1000],
    ] as const) {
      const rates = Object.entries(amounts).map(([process, amount]) => [process, (scale * amount) / elapsed] as const);
      const value = sum(rates.map(([, rate]) => rate));
      log.add({ type: 'sample', name: `${step.measure}.${name}`, value, byProcess: Object.fromEntries(rates) });
    }
    // An app that is deadlocked is as quiet as can be.
    await offClock('health', () => session.requireResponsive(step));
  },
});
