import { now, sleep } from '../base/clock.js';
import { isRunning, type ProcessIdentity, type ProcessTable, sameBirth } from '../model/processes.js';
import type { Launch } from '../ports/desktop.js';
import { signalProcess, stopProcesses, withDescendants } from '../process/family.js';

const wrapperWait = 200;
/** As long as a main loop may be away. */
const quitWait = 5000;

/** Sends the app TERM, and KILL if that does not end it. Then it says how long it waited. */
export async function terminate(
  processes: ProcessTable,
  launch: Launch,
  owner: ProcessIdentity,
): Promise<{ killedAfter?: number }> {
  // Only a parent learns how a process ends, and a wrapper may not pass that on. Without one, the rig is the parent.
  const members = await launch.processes();
  const wrappers = members.filter((one) =>
    withDescendants(members, [one]).some((inner) => inner !== one && sameBirth(inner, owner)),
  );
  for (const wrapper of wrappers) await signalProcess(processes, wrapper, 'SIGTERM');
  const anyLives = async (): Promise<boolean> =>
    (await Promise.all(wrappers.map((one) => isRunning(processes, one)))).includes(true);
  for (const start = now(); now() - start < wrapperWait && (await anyLives()); ) await sleep(2);
  const find = async () => {
    const current = await processes.find(owner.pid);
    return current && sameBirth(current, owner) ? [current] : [];
  };
  const start = now();
  await stopProcesses(processes, find, quitWait);
  return now() - start > quitWait ? { killedAfter: quitWait } : {};
}
