import { Deadline } from '../base/deadline.js';
import { cannotBePinged } from '../checks/health.js';
import type { SoftChecks } from '../checks/soft-checks.js';
import type { ProcessIdentity } from '../model/processes.js';
import type { Step } from '../model/steps.js';
import type { Driver } from '../ports/driver.js';
import { patienceAfter, type RunningApp } from './running-app.js';

/** Resolves true once the main loop of a process has answered, and false if there is no way to ask it. */
export const pingMainLoop = async ({ windows, accessibility }: Driver, process: ProcessIdentity): Promise<boolean> =>
  (await windows.ping(process)) || ((await accessibility.ping?.(process)) ?? false);

/** Asks the main loop of each process that has a window, and of the app's own. */
export async function requireResponsive(
  app: RunningApp,
  lastStep: Step | undefined,
  softChecks: SoftChecks,
  signal: AbortSignal,
): Promise<void> {
  const { scene, owner } = app;
  const unmet = 'The app hangs: its main loop did not answer';
  const ping = (process: ProcessIdentity) => (within: Deadline) =>
    scene.until(within, { goal: 'the main loop to answer', unmet, code: 'hang' }, async () => ({
      answered: await pingMainLoop(scene.driver, process),
    }));
  const answers = await Deadline.within(patienceAfter(lastStep), signal, async (deadline) => {
    const windows = await deadline.race(scene.windows(), { unmet, code: 'hang' });
    const owners = new Map([owner, ...windows.map((window) => window.owner)].map((one) => [one.pid, one]));
    return deadline.all([...owners.values()].map(ping));
  });
  // An app that has just gone cannot be asked either.
  await app.require();
  if (!answers.every(({ answered }) => answered)) softChecks.record(cannotBePinged());
}
