import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from 'simple-statistics';
import { now } from '../base/clock.js';
import { duration } from '../base/words.js';
import * as values from '../schema/values.js';
import { checkStep } from './define.js';
/** Leaves the app alone, and measures what it does all the same. Meanwhile only the system is asked, never the app. */
export const idle = checkStep({
  kind: 'idle',
  keys: { idle: values.milliseconds },
  help: { idle: 'Measures CPU time and wake-ups for this long' },
  extraTime: (action) => action.idle,
  measures: (name) => [
    { name: `${name}.cpu`, kind: 'cpu', boundary: "CPU time of the app's process while idle, as a share of one core" },
    { name: `${name}.wakeups`, kind: 'wakeups', boundary: "wake-ups of the app's threads while idle" },
  ],
  async run(action, { session, step, deadline, sample }) {
    const before = await session.activity();
    const start = now();
    deadline.note(`leaving the app alone for ${duration(action.idle)}`);
    await sleep(action.idle, undefined, { signal: deadline.signal });
    const after = await session.activity();
    const elapsed = now() - start;
    // Only then is it known that the PID was the app's all along.
    await session.requireApp();
    const wakeups = sum(Object.entries(after.wakeups).map(([thread, times]) => times - (before.wakeups[thread] ?? 0)));
    sample(`${step.measure}.cpu`, (100 * (after.cpuMs - before.cpuMs)) / elapsed);
    sample(`${step.measure}.wakeups`, (1000 * wakeups) / elapsed);
    // An app that is deadlocked is as quiet as can be.
    return () => session.requireResponsive();
  },
});
