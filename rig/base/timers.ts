import { median } from 'simple-statistics';
import { now, sleep } from './clock.js';

const interval = 10;
const tries = 9;

export const timerRemedy =
  'Run on a host that is not busy. On a Mac, also stop it from batching timers: sudo sysctl -w kern.timer.coalescing_enabled=0';

/** How many milliseconds late a short timer usually comes. */
export async function timerLateness(): Promise<number> {
  const delays: number[] = [];
  while (delays.length < tries) {
    const start = now();
    await sleep(interval);
    delays.push(Math.max(0, now() - start - interval));
  }
  return Math.round(10 * median(delays)) / 10;
}
