import { spawn } from 'node:child_process';
import { once } from 'node:events';
import test from 'ava';
import { allPids, readStat } from '../../../dist/drivers/linux/proc.js';

test("the list of processes has the first one and a new one, and none of the kernel's threads", async (t) => {
  const child = spawn('sleep', ['60']);
  t.teardown(() => child.kill());
  await once(child, 'spawn');
  const pids = allPids();
  t.deepEqual(
    [1, process.pid, child.pid].filter((pid) => !pids.includes(pid)),
    [],
  );
  const isKernelThread = (pid) => readStat(pid)?.parent === 2 && readStat(2).name === 'kthreadd';
  // The kernel's list of them may skip one while another ends.
  t.true([pids, allPids(), allPids()].some((list) => !list.some(isKernelThread)));
});
