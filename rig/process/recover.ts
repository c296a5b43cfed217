import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCode, Fault, failed, messageOf } from '../base/fault.js';
import { isRunning } from '../model/processes.js';
import { type CleanupOutcome, cleanupAfter } from './cleanup.js';
import { Host, ownIdentity } from './host.js';
import { noStateFolder, type UndoRecord } from './journal.js';
import type { System } from './system.js';

export interface Recovery extends CleanupOutcome {
  journal: string;
  records: UndoRecord[];
}

/** Finds the journals that no rig or watchdog is left to replay, and with `apply` replays them. */
export async function recoverRuns(system: System, apply: boolean): Promise<Recovery[]> {
  const folder = join(system.stateFolder, 'journals');
  const names = await readdir(folder).catch((error: unknown) =>
    errorCode(error) === 'ENOENT' ? [] : Promise.reject(noStateFolder(system.stateFolder, error)),
  );
  const recoveries: Recovery[] = [];
  for (const file of names.filter((name) => name.endsWith('.json')).map((name) => join(folder, name))) {
    try {
      const { journal } = new Host(system, await ownIdentity(system), file);
      const live = await Promise.all(journal.guardians.map((guardian) => isRunning(system.processes, guardian)));
      if (live.includes(true)) continue;
      const { records } = journal;
      if (apply) await journal.replay();
      recoveries.push({ journal: file, records, ...cleanupAfter(journal.faults) });
    } catch (error) {
      const fault = error instanceof Fault ? error : failed(`It cannot be read: ${messageOf(error)}`);
      recoveries.push({ journal: file, records: [], ...cleanupAfter([fault]) });
    }
  }
  return recoveries;
}
