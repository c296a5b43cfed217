import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from 'simple-statistics';
import { now } from '../base/deadline.js';
import type { Step } from '../model/plan.js';
import type { StepContext } from './context.js';
import type { Stage } from './run-steps.js';

/** Leaves the app alone, and measures what it does all the same. Only the system is asked, never the app. */
export async function idle(
  duration: number,
  step: Step,
  stage: Stage,
  { session, deadline }: StepContext,
): Promise<void> {
  const { system } = session.run.host;
  const app = session.launched;
  const before = await system.activity(app.owner.pid);
  const start = now();
  await sleep(duration, undefined, { signal: deadline.signal });
  const after = await system.activity(app.owner.pid);
  const elapsed = now() - start;
  // Only then is it known that the PID was the app's all along.
  await app.require();
  const wakeups = sum(Object.entries(after.wakeups).map(([thread, times]) => times - (before.wakeups[thread] ?? 0)));
  stage.onMeasure(`${step.measure}.cpu`, (100 * (after.cpuMs - before.cpuMs)) / elapsed);
  stage.onMeasure(`${step.measure}.wakeups`, (1000 * wakeups) / elapsed);
}
