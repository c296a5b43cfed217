import { setTimeout as sleep } from 'node:timers/promises';
import type { Listen } from '../../rig/ports/listener.js';
import type { LaunchedApp } from './launched-app.js';

const interval = 10;

/** The tap is in the helper that never waits for an app, since macOS turns off one that is slow. */
export const macListener =
  ({ system: { ask }, main, journal }: LaunchedApp): Listen =>
  async (onEvent) => {
    journal.defer(() => ask('stopTap'));
    await ask('startTap', main.pid);
    const trouble = new AbortController();
    let isStopped = false;
    const take = async (): Promise<void> => {
      for (const event of await ask('takeTapped')) onEvent(event);
    };
    const polling = (async () => {
      for (; !isStopped; await sleep(interval)) await take();
      await take();
      await ask('stopTap');
    })().catch((error: unknown) => trouble.abort(error));
    return {
      broken: trouble.signal,
      stop() {
        isStopped = true;
        return polling;
      },
    };
  };
