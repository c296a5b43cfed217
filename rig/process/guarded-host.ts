import { resolve } from 'node:path';
import { asFault, type Fault } from '../base/fault.js';
import { type CleanupOutcome, cleanupAfter } from './cleanup.js';
import { descendantsOf, stopProcesses } from './family.js';
import { Host, ownIdentity } from './host.js';
import { Journal } from './journal.js';
import type { System } from './system.js';
import { WatchdogChannel } from './watchdog-channel.js';

export interface GuardedHost {
  host: Host;
  /** Aborts if the watchdog dies or stops, since nothing would clean up after a kill any more. */
  unguarded: AbortSignal;
  /** Undoes all that is left, ends the watchdog, and says how this and every earlier undoing went. */
  close(): Promise<CleanupOutcome>;
}

/** A host whose changes are undone even if this process is killed. `entry` is a script that serves as watchdog. */
export async function startGuardedHost(system: System, entry: string): Promise<GuardedHost> {
  const journalFile = Journal.newFile(resolve(system.stateFolder));
  const watchdog = new WatchdogChannel(entry, journalFile);

  /** The orphans that it has adopted would have no tie to the rig once it is gone, so they go first. */
  async function killWatchdog(): Promise<void> {
    const { processes } = system;
    try {
      const found = watchdog.pid === undefined ? undefined : await processes.find(watchdog.pid);
      if (found?.parent === process.pid) await stopProcesses(processes, () => descendantsOf(processes, found));
    } finally {
      await watchdog.kill();
    }
  }

  try {
    await watchdog.requireAnswer();
    const host = new Host(system, await ownIdentity(system), journalFile, {
      identity: await ownIdentity(system, watchdog.pid ?? 0),
      spawn: watchdog.spawn,
      endingOf: (pid) => watchdog.endingOf(pid),
      readHeap: (target) => watchdog.readHeap(target),
      requireAnswer: () => watchdog.requireAnswer(),
    });
    const close = async (): Promise<CleanupOutcome> => {
      const faults: Fault[] = [];
      const hasLeftSome = (await host.close()).length > 0;
      await watchdog.finish().catch((error: unknown) => {
        // It has only failed at what the rig could not undo either.
        if (!(hasLeftSome && watchdog.status === 1)) faults.push(asFault(error));
      });
      await killWatchdog().catch((error: unknown) => faults.push(asFault(error)));
      return cleanupAfter([...host.journal.faults, ...faults]);
    };
    return { host, unguarded: watchdog.lost, close };
  } catch (error) {
    // Nothing has been changed yet, and the first error says more.
    await killWatchdog().catch(() => {});
    throw error;
  }
}
