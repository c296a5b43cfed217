import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Ending } from '../../rig/model/processes.js';
import type { System } from '../../rig/process/system.js';
import { readLiveHeap } from './heap.js';
import { becomeSubreaper, reap, tagChildren, watchEnding } from './libc.js';
import { activityOf, allPids, countersOf, procTable, readStat } from './proc.js';
import { watchChildren } from './short-lived.js';

export const linuxSystem = (): System => ({
  platform: 'linux',
  processes: procTable,
  counters: countersOf,
  activity: activityOf,
  watchEnding: ({ pid }) => watchEnding(pid),
  watchChildren,
  readHeap: readLiveHeap,
  stateFolder: join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'apprig'),
  tagChildren,
  adoptOrphans() {
    becomeSubreaper();
    return (spawned) => {
      const endings = new Map<number, Ending>();
      for (const pid of allPids()) {
        const ending = !spawned.has(pid) && readStat(pid)?.parent === process.pid && reap(pid);
        if (ending) endings.set(pid, ending);
      }
      return endings;
    };
  },
});
