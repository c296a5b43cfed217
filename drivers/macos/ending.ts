import { now, sleep } from '../../rig/base/clock.js';
import { getOrInsert } from '../../rig/base/maps.js';
import { birthOf, type Ending, type ProcessIdentity, sameBirth } from '../../rig/model/processes.js';
import type { Launch } from '../../rig/ports/desktop.js';
import type { EndingWatch, System } from '../../rig/process/system.js';
import { findCrashReport } from './crash-report.js';
import type { Ask } from './helper.js';
import type { Mac } from './mac.js';

/** A process leaves the process table first, and its end is told once the kernel has taken it apart. */
const longestTeardown = 3000;

/** Has the kernel tell how processes end. It tells once, so all who ask about one process share a watch. */
export function endingWatcher(ask: Ask): (target: ProcessIdentity) => EndingWatch {
  const watches = new Map<string, EndingWatch>();
  return (target) =>
    getOrInsert(watches, birthOf(target), () => {
      // A helper that is lost fails the next question too.
      ask('watchEnding', target.pid).catch(() => {});
      let known: Ending | undefined;
      return {
        async read() {
          for (const start = now(); !known && now() - start < longestTeardown; await sleep(5)) {
            const ending = await ask('endingOf', target.pid);
            if (ending === 'running') continue;
            known = ending;
            break;
          }
          return known;
        },
        close: () => watches.delete(birthOf(target)),
      };
    });
}

/** How the launched process has ended, by the kernel's word or else by a crash report. */
export function watchLaunch(
  { watchEnding, mac }: Pick<System, 'watchEnding'> & { mac: Mac },
  main: ProcessIdentity,
  since: number,
): Pick<Launch, 'endingOf' | 'crashReport'> {
  const watch = watchEnding?.(main);
  const endingOf = async (gone = main): Promise<Ending> => (sameBirth(gone, main) && (await watch?.read())) || {};
  return {
    endingOf,
    async crashReport(gone = main, goneAt, signal) {
      // No report follows an exit, so none is waited for.
      if ((await endingOf(gone)).status !== undefined) return undefined;
      return findCrashReport(mac, gone, { since, goneAt }, signal);
    },
  };
}
