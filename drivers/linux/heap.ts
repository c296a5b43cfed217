import { closeSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pollFor } from '../../rig/base/deadline.js';
import { blocked, errorCode, type Fault } from '../../rig/base/fault.js';
import type { ProcessIdentity } from '../../rig/model/processes.js';
import { signalProcess } from '../../rig/process/family.js';
import type { LiveHeap } from '../../rig/process/system.js';
import { tunables, walkHeap } from './malloc.js';
import { countersOf, procFile, procTable } from './proc.js';

const attempts = 10;
const stopLimit = 5000;
/** A toolkit makes thousands before its first window. With this few, a process of some size gets its memory elsewhere. */
const fewestBlocks = 100;
const someSize = 4 * 1024 ** 2;

const unseen = (why: string): Fault => blocked(`The rig cannot see its allocator: ${why}.`);

function heapRange(pid: number): [start: number, end: number] {
  const maps = readFileSync(`/proc/${pid}/maps`, 'utf8');
  const other = /\/\S*lib(jemalloc|tcmalloc|mimalloc|snmalloc|hoard|asan|clang_rt\.asan|scudo)\S*$/m.exec(maps)?.[0];
  if (other) throw unseen(`it uses ${basename(other)}`);
  if (!/\/libc(\.so\.6|-2\.\d+\.so)/.test(maps)) throw unseen('it does not load glibc');
  const ranges = [...maps.matchAll(/^([\da-f]+)-([\da-f]+) .* \[heap\]$/gm)];
  if (ranges.length === 0) return [0, 0];
  return [Number.parseInt(ranges[0]?.[1] ?? '', 16), Number.parseInt(ranges.at(-1)?.[2] ?? '', 16)];
}

const isStopped = (pid: number): boolean =>
  readdirSync(`/proc/${pid}/task`).every((task) => !/\) [^TtZX] [^)]*$/.test(procFile(pid, `task/${task}/stat`) ?? ''));

async function walkStopped(target: ProcessIdentity, memory: number): Promise<LiveHeap | undefined> {
  await signalProcess(procTable, target, 'SIGSTOP');
  try {
    await pollFor(stopLimit, 'The app did not pause for a sample', async () => isStopped(target.pid));
    const [start, end] = heapRange(target.pid);
    return walkHeap((into, offset) => readSync(memory, into, 0, into.length, start + offset), end - start);
  } finally {
    await signalProcess(procTable, target, 'SIGCONT');
  }
}

function openMemory(pid: number): number {
  try {
    return openSync(`/proc/${pid}/mem`, 'r');
  } catch (error) {
    if (!['EACCES', 'EPERM'].includes(errorCode(error) ?? '')) throw error;
    throw blocked(
      'This user may not read its memory. kernel.yama.ptrace_scope must be 0 or 1, and it must not be setuid, sandboxed or turn off dumping.',
    );
  }
}

/** Pauses a process and counts its live malloc blocks. It runs no code there, and keeps none of their contents. */
export async function readLiveHeap(target: ProcessIdentity): Promise<LiveHeap> {
  const memory = openMemory(target.pid);
  try {
    const { footprintBytes } = await countersOf(target.pid);
    const [start, end] = heapRange(target.pid);
    const isElsewhere = footprintBytes > end - start + someSize;
    if (isElsewhere && start === end) throw unseen("it has nothing in glibc's heap");
    const environment = (await procTable.environment(target.pid)).join();
    if (!tunables.every((setting) => environment.includes(setting)))
      throw unseen('GLIBC_TUNABLES is not in its environment. A wrapper must pass that variable on');
    for (let attempt = 1; attempt <= attempts; attempt += 1) {
      const heap = await walkStopped(target, memory);
      if (heap && heap.nodes < fewestBlocks && isElsewhere)
        throw unseen(`glibc's heap holds only ${heap.nodes} of its blocks`);
      if (heap) return heap;
      await sleep(5 * attempt);
    }
    throw unseen('its heap does not have the layout of 64-bit glibc');
  } finally {
    closeSync(memory);
  }
}
