import { now, sleep } from '../../rig/base/clock.js';
import { type Ending, type ProcessIdentity, sameBirth } from '../../rig/model/processes.js';
import type { Launch } from '../../rig/ports/desktop.js';
import { findCrashReport } from './crash-report.js';
import type { MacSystem } from './system.js';

/** A process leaves the process table first, and its end is told once the kernel has taken it apart. */
const longestTeardown = 3000;

/** How the launched process has ended, by the kernel's word. Of its helpers, only a crash report tells. */
export async function watchEnding(
  { ask, mac }: MacSystem,
  main: ProcessIdentity,
  since: number,
): Promise<Pick<Launch, 'endingOf' | 'crashReport'>> {
  await ask('watchEnding', main.pid);
  let known: Ending | undefined;
  async function endingOf(gone = main): Promise<Ending> {
    if (!sameBirth(gone, main)) return {};
    for (const start = now(); !known && now() - start < longestTeardown; ) {
      const ending = await ask('endingOf', main.pid);
      if (ending === 'running') await sleep(5);
      else known = ending ?? {};
    }
    return known ?? {};
  }
  return {
    endingOf,
    async crashReport(gone = main, goneAt, signal) {
      // No report follows an exit, so none is waited for.
      if ((await endingOf(gone)).status !== undefined) return undefined;
      return findCrashReport(mac, gone, { since, goneAt }, signal);
    },
  };
}
