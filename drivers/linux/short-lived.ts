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
const longestBirth = 50;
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

  /** A PID is given out a moment before its process can be found. By PID, until when it is looked for. */
  const due = new Map<number, number>();

  function meet(pid: number, until: number): void {
    const stat = readStat(pid);
    if (stat || now() > until) due.delete(pid);
    if (!stat || children.size >= mostWatched || !(children.has(stat.parent) || isParent(stat.parent))) return;
    // A thread has a PID too, and cannot be watched.
    const watch = watchEnding(pid);
    if (watch) children.set(pid, { name: stat.name, seenAt: now(), watch });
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
    for (let pid = Math.max(last, latest - mostNew) + 1; pid <= latest; pid += 1) due.set(pid, now() + longestBirth);
    for (const [pid, until] of due) meet(pid, until);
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
