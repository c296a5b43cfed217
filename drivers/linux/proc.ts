import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { errorCode, failed } from '../../rig/base/fault.js';
import type { ProcessInfo, ProcessTable } from '../../rig/model/processes.js';
import type { Activity, Counters } from '../../rig/ports/system.js';
import { cpuTimeOf } from './libc.js';

/** A process may end, or be another user's, at any read. Every other error is real. */
export function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (['ENOENT', 'ESRCH', 'EACCES', 'EPERM'].includes(errorCode(error) ?? '')) return undefined;
    throw error;
  }
}

export const allPids = (): number[] => readdirSync('/proc').map(Number).filter(Number.isInteger);

export function readStat(
  pid: number,
): (Omit<ProcessInfo, 'executable'> & { name: string; zombie: boolean }) | undefined {
  const line = unlessGone(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  if (!line) return undefined;
  // The name may hold spaces and brackets, so fields are counted from its end.
  const end = line.lastIndexOf(')');
  const fields = line.slice(end + 2).split(' ');
  return {
    pid,
    name: line.slice(line.indexOf('(') + 1, end),
    // A leader that has exited shows as a zombie while its other threads run on.
    zombie: /[ZX]/.test(fields[0] ?? '') && Number(fields[17]) <= 1,
    parent: Number(fields[1]),
    group: Number(fields[2]),
    started: Number(fields[19]),
  };
}

function findProcess(pid: number): ProcessInfo | undefined {
  const stat = readStat(pid);
  if (!stat || stat.zombie) return undefined;
  const { parent, group, started, name } = stat;
  // The link goes as a process starts to exit, before its windows do, so one that is dying no longer matches.
  const link = unlessGone(() => readlinkSync(`/proc/${pid}/exe`));
  return { pid, parent, group, started, executable: link?.replace(/ \(deleted\)$/, '') ?? `[${name}]` };
}

export const procTable: ProcessTable = {
  list: async () => allPids().flatMap((pid) => findProcess(pid) ?? []),
  find: async (pid) => findProcess(pid),
  environment: async (pid) => unlessGone(() => readFileSync(`/proc/${pid}/environ`, 'utf8'))?.split('\0') ?? [],
};

/** The footprint is the memory that only this process can give back: anonymous pages, in RAM or swapped out. */
export async function countersOf(pid: number): Promise<Counters> {
  const status = unlessGone(() => readFileSync(`/proc/${pid}/status`, 'utf8')) ?? '';
  const descriptors = unlessGone(() => readdirSync(`/proc/${pid}/fd`).length);
  if (descriptors === undefined) throw failed('The system lists no descriptors for the app.');
  const figure = (name: string): number => {
    const value = new RegExp(`^${name}:\\s+(\\d+)`, 'm').exec(status)?.[1];
    if (value === undefined) throw failed(`The system gives no ${name} for the app.`);
    return Number(value);
  };
  return {
    footprintBytes: 1024 * (figure('RssAnon') + figure('VmSwap')),
    threads: figure('Threads'),
    descriptors,
  };
}

/** A thread gives up the CPU once for each time that it is woken. */
export async function activityOf(pid: number): Promise<Activity> {
  const wakeups = (unlessGone(() => readdirSync(`/proc/${pid}/task`)) ?? []).flatMap((thread) => {
    const status = unlessGone(() => readFileSync(`/proc/${pid}/task/${thread}/status`, 'utf8'));
    const times = /^voluntary_ctxt_switches:\s+(\d+)/m.exec(status ?? '')?.[1];
    return times === undefined ? [] : [[thread, Number(times)]];
  });
  if (wakeups.length === 0) throw failed('The system counts no wake-ups for the app.');
  return { cpuMs: cpuTimeOf(pid), wakeups: Object.fromEntries(wakeups) };
}
