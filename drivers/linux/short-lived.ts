// Sees helpers that live for less than the time between two lists of processes.

import { closeSync, openSync, readSync } from 'node:fs';
import { now } from '../../rig/base/clock.js';
import { type Ending, endingOfStatus } from '../../rig/model/processes.js';
import type { ChildWatch, EndingWatch, ShortLived } from '../../rig/process/system.js';
import { watchEnding } from './libc.js';
import { readStat } from './proc.js';

/** A look is one small read, unless the host has started a process since. */
const lookInterval = 4;
/** One that is older has been in a list. */
const longestLife = 1000;
const mostNew = 200;
const mostWatched = 200;

interface Child {
  name: string;
  seenAt: number;
  watch: EndingWatch;
}

/** PIDs are given out in order, and the last field of /proc/loadavg is the latest. */
function latestPid(file: number, buffer: Buffer): number {
  const text = buffer.toString('latin1', 0, readSync(file, buffer, 0, buffer.length, 0));
  return Number(text.slice(text.lastIndexOf(' ')));
}

export function watchChildren(isParent: (pid: number) => boolean, onEnd: (child: ShortLived) => void): ChildWatch {
  const file = openSync('/proc/loadavg', 'r');
  const buffer = Buffer.alloc(128);
  const children = new Map<number, Child>();
  let last = latestPid(file, buffer);

  function meet(pid: number): void {
    // A thread has a PID too, and cannot be watched.
    const watch = watchEnding(pid);
    const stat = watch && readStat(pid);
    if (stat && (children.has(stat.parent) || isParent(stat.parent)))
      children.set(pid, { name: stat.name, seenAt: now(), watch });
    else watch?.close();
  }

  async function follow(pid: number, child: Child): Promise<void> {
    const stat = readStat(pid);
    // It has its parent's name until it runs its own program.
    child.name = stat?.name ?? child.name;
    if (stat && !stat.zombie && now() - child.seenAt < longestLife) return;
    children.delete(pid);
    const ending: Ending | undefined = stat?.zombie ? endingOfStatus(stat.exitStatus) : await child.watch.read();
    child.watch.close();
    if (ending) onEnd({ pid, name: child.name, ending });
  }

  const timer = setInterval(() => {
    const latest = latestPid(file, buffer);
    for (let pid = Math.max(last, latest - mostNew) + 1; pid <= latest && children.size < mostWatched; pid += 1)
      meet(pid);
    last = latest;
    // A process that cannot be read is left to the next list, which reports the trouble.
    for (const [pid, child] of children) follow(pid, child).catch(() => {});
  }, lookInterval).unref();

  return {
    close() {
      clearInterval(timer);
      closeSync(file);
      for (const { watch } of children.values()) watch.close();
      children.clear();
    },
  };
}
