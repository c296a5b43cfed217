import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { sum } from 'simple-statistics';
import { errorCode, failed } from '../../rig/base/fault.js';
import { endingOfStatus, type ProcessInfo, type ProcessTable } from '../../rig/model/processes.js';
import type { Activity, Counters } from '../../rig/process/system.js';
import { cpuTimeOf, tagOf } from './libc.js';

/** A process may end, or be another user's, at any read. Every other error is real. */
export function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (['ENOENT', 'ESRCH', 'EACCES', 'EPERM'].includes(errorCode(error) ?? '')) return undefined;
    throw error;
  }
}

export const procFile = (pid: number, name: string): string | undefined =>
  unlessGone(() => readFileSync(`/proc/${pid}/${name}`, 'utf8'));
const threadsOf = (pid: number): string[] => unlessGone(() => readdirSync(`/proc/${pid}/task`)) ?? [];

/** They are most of /proc on a small host, and never an app's. In a container, process 2 is an ordinary one. */
function kernelThreads(): Set<string> {
  const starter = readStat(2);
  if (starter?.name !== 'kthreadd' || starter.parent !== 0) return new Set();
  return new Set(procFile(2, 'task/2/children')?.split(' '));
}

export function allPids(): number[] {
  const names = readdirSync('/proc');
  const kernels = kernelThreads();
  return names.flatMap((name) => (/^\d+$/.test(name) && !kernels.has(name) ? [Number(name)] : []));
}

interface Stat extends Omit<ProcessInfo, 'executable'> {
  name: string;
  zombie: boolean;
  /** A zombie's, as `wait` would give it. It reads as 0 where this user may not know. */
  exitStatus: number;
  cpuMs: number;
  childCpuMs: number;
}

const millisecondsPerTick = 10;

export function readStat(pid: number): Stat | undefined {
  const line = procFile(pid, 'stat');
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
    exitStatus: Number(fields[49]),
    cpuMs: millisecondsPerTick * (Number(fields[11]) + Number(fields[12])),
    childCpuMs: millisecondsPerTick * (Number(fields[13]) + Number(fields[14])),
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
  environment: async (pid) => procFile(pid, 'environ')?.split('\0') ?? [],
  hasTag: (pid, marker) => new RegExp(`^Max file locks +${tagOf(marker)} `, 'm').test(procFile(pid, 'limits') ?? ''),
  // It holds addresses that are drawn at random for each start.
  imageOf: (pid) => unlessGone(() => readFileSync(`/proc/${pid}/auxv`, 'hex')),
  commandLine: async (pid) => procFile(pid, 'cmdline')?.replaceAll('\0', ' ').trim() ?? '',
  threadNames: async (pid) => threadsOf(pid).flatMap((thread) => procFile(pid, `task/${thread}/comm`)?.trim() ?? []),
  zombies: async () =>
    allPids().flatMap((pid) => {
      const stat = readStat(pid);
      if (!stat?.zombie) return [];
      const { parent, started, name, exitStatus, cpuMs, childCpuMs } = stat;
      return [{ pid, parent, started, name, ending: endingOfStatus(exitStatus), cpuMs: cpuMs + childCpuMs }];
    }),
};

/** The footprint is the memory that only this process can give back: anonymous pages, in RAM or swapped out. */
export async function countersOf(pid: number): Promise<Counters> {
  const [status, rollup] = ['status', 'smaps_rollup'].map((file) => procFile(pid, file) ?? '');
  const total = (...names: string[]): number =>
    sum(
      names.map((name) => {
        const value = new RegExp(`^${name}:\\s+(\\d+)`, 'm').exec(`${status}${rollup}`)?.[1];
        if (value === undefined) throw failed(`The system gives no ${name} for the app.`);
        return Number(value);
      }),
    );
  // A sandboxed process withholds its parts of what is shared, and then counts with all of that.
  const shares = rollup?.includes('Pss_Anon')
    ? ['Pss_Anon', 'Pss_Shmem', 'SwapPss']
    : ['RssAnon', 'RssShmem', 'VmSwap'];
  return {
    footprintBytes: 1024 * total('RssAnon', 'VmSwap'),
    proportionalBytes: 1024 * total(...shares),
    threads: total('Threads'),
    descriptors: unlessGone(() => readdirSync(`/proc/${pid}/fd`).length),
  };
}

/** A thread gives up the CPU once for each time that it is woken. */
export async function activityOf(pid: number): Promise<Activity> {
  const wakeups = threadsOf(pid).flatMap((thread) => {
    const status = procFile(pid, `task/${thread}/status`);
    const times = /^voluntary_ctxt_switches:\s+(\d+)/m.exec(status ?? '')?.[1];
    return times === undefined ? [] : [[thread, Number(times)]];
  });
  if (wakeups.length === 0) throw failed('The system counts no wake-ups for the app.');
  return { cpuMs: cpuTimeOf(pid), childCpuMs: readStat(pid)?.childCpuMs ?? 0, wakeups: Object.fromEntries(wakeups) };
}
