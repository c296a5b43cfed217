import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '../base/clock.js';
import { errorCode } from '../base/fault.js';
import { listed } from '../base/words.js';
import {
  birthOf,
  isRunning,
  type ProcessIdentity,
  type ProcessInfo,
  type ProcessTable,
  sameBirth,
} from '../model/processes.js';

export const markerVariable = 'APPRIG_OWNER';

/** How to recognise a started process and all that came from it. It goes into the journal before the start. */
export interface Family {
  /** A random value of `APPRIG_OWNER` that the process inherits, and where the system can, its tag. */
  marker: string;
  /** The process that starts it. Nothing older can belong to the family. */
  starter: ProcessIdentity;
  /** Known only after the start. */
  root?: ProcessIdentity;
}

const killWait = 5000;

export function withDescendants(all: readonly ProcessInfo[], ancestors: readonly ProcessInfo[]): ProcessInfo[] {
  const members = new Set(ancestors);
  // A set also visits what is added while it is read.
  for (const member of members) for (const child of all) if (child.parent === member.pid) members.add(child);
  return [...members];
}

export async function descendantsOf(table: ProcessTable, ancestor: ProcessIdentity): Promise<ProcessInfo[]> {
  const all = await table.list();
  const itself = all.filter((info) => sameBirth(ancestor, info));
  return withDescendants(all, itself).slice(itself.length);
}

export async function familyMembers(table: ProcessTable, family: Family): Promise<ProcessInfo[]> {
  const { marker, starter, root } = family;
  const all = await table.list();
  const starterLives = all.some((info) => sameBirth(starter, info));
  // A group's number is ours only while we can tell that it has not gone to another leader.
  const leader = all.find(({ pid }) => pid === root?.pid);
  const groupIsOurs = leader ? sameBirth(leader, root) : starterLives;

  const belongs = async (info: ProcessInfo): Promise<boolean> => {
    if (info.started < (root ?? starter).started || sameBirth(starter, info)) return false;
    if (sameBirth(info, root) || (groupIsOurs && info.group === root?.pid)) return true;
    const mark = (await table.environment(info.pid)).find((entry) => entry.startsWith(`${markerVariable}=`));
    return mark ? mark === `${markerVariable}=${marker}` : table.hasTag?.(info.pid, marker) === true;
  };
  const verdicts = await Promise.all(all.map(belongs));
  return withDescendants(
    all,
    all.filter((_, index) => verdicts[index]),
  );
}

/** Signals a process only if it is still the one that was meant. */
export async function signalProcess(
  table: ProcessTable,
  target: ProcessIdentity,
  signal: NodeJS.Signals,
): Promise<void> {
  if (!(await isRunning(table, target))) return;
  try {
    process.kill(target.pid, signal);
  } catch (error) {
    if (errorCode(error) !== 'ESRCH') throw error;
  }
}

/** Sends TERM, then KILL to what is left after `politeWait`, and returns once nothing is left. */
export async function stopProcesses(
  table: ProcessTable,
  find: () => Promise<ProcessInfo[]>,
  politeWait = 2000,
): Promise<void> {
  const start = now();
  // Remembered, because a child whose parent dies first may lose every other tie to the family.
  const known = new Map<string, ProcessIdentity>();
  for (let round = 1; ; round += 1) {
    const fresh = (await find()).filter((info) => !known.has(birthOf(info)));
    for (const info of fresh) known.set(birthOf(info), info);
    const current = await Promise.all([...known.values()].map(({ pid }) => table.find(pid)));
    const alive = current.filter((info) => info !== undefined).filter((info) => known.has(birthOf(info)));
    // One that forked and died during this round may have left a child that only the next round sees.
    if (alive.length === 0 && fresh.length === 0) return;

    const waited = now() - start;
    if (waited > politeWait + killWait) {
      const names = alive.map(({ pid, executable }) => `${basename(executable)} (${pid})`);
      throw new Error(`These processes outlived SIGKILL: ${listed(names)}.`);
    }
    if (waited > politeWait) for (const info of alive) await signalProcess(table, info, 'SIGKILL');
    else for (const info of fresh) await signalProcess(table, info, 'SIGTERM');
    await sleep(Math.min(2 * round, 50));
  }
}
