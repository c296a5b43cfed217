import { sum } from 'simple-statistics';
import { type AppProcess, birthOf } from '../model/processes.js';
import type { Activity } from '../process/system.js';

type Readings = ReadonlyMap<AppProcess, Activity>;

const none: Activity = { cpuMs: 0, childCpuMs: 0, wakeups: {} };

/** What each process has done between two readings, by its name. */
export function activityBetween(
  before: Readings,
  after: Readings,
): Record<'cpuMs' | 'wakeups', Record<string, number>> {
  const earlier = new Map([...before].map(([process, activity]) => [birthOf(process), activity]));
  const [cpuMs, wakeups]: [Record<string, number>, Record<string, number>] = [{}, {}];
  let collectedMs = 0;
  for (const [process, activity] of after) {
    const start = earlier.get(birthOf(process)) ?? none;
    earlier.delete(birthOf(process));
    cpuMs[process.name] = (cpuMs[process.name] ?? 0) + Math.max(0, activity.cpuMs - start.cpuMs);
    wakeups[process.name] =
      (wakeups[process.name] ?? 0) +
      sum(Object.entries(activity.wakeups).map(([thread, times]) => times - (start.wakeups[thread] ?? 0)));
    collectedMs += Math.max(0, activity.childCpuMs - start.childCpuMs);
  }
  // A parent is told all of a child's time as it collects it, also what was spent before the first reading.
  const endedMs = collectedMs - sum([...earlier.values()].map((gone) => gone.cpuMs + gone.childCpuMs));
  return { cpuMs: endedMs > 0 ? { ...cpuMs, 'helpers that have ended': endedMs } : cpuMs, wakeups };
}
