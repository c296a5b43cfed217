import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCode, messageOf } from '../base/fault.js';
import { isRunning } from '../model/processes.js';
import type { System } from '../ports/system.js';
import { Host, ownIdentity } from './host.js';
import type { UndoRecord } from './journal.js';

export interface Recovery {
  journal: string;
  records: UndoRecord[];
  errors: string[];
}

/** Finds the journals that no rig or watchdog is left to replay, and with `apply` replays them. */
export async function recoverRuns(system: System, apply: boolean): Promise<Recovery[]> {
  const folder = join(system.stateFolder, 'journals');
  const names = await readdir(folder).catch((error: unknown) =>
    errorCode(error) === 'ENOENT' ? [] : Promise.reject(error),
  );
  const recoveries: Recovery[] = [];
  for (const file of names.filter((name) => name.endsWith('.json')).map((name) => join(folder, name))) {
    try {
      const { journal } = new Host(system, await ownIdentity(system), file);
      const live = await Promise.all(journal.guardians.map((guardian) => isRunning(system.processes, guardian)));
      if (!live.includes(true))
        recoveries.push({ journal: file, records: journal.records, errors: apply ? await journal.replay() : [] });
    } catch (error) {
      recoveries.push({ journal: file, records: [], errors: [`It cannot be read: ${messageOf(error)}`] });
    }
  }
  return recoveries;
}
