import { asFault, type Fault, failed } from '../base/fault.js';
import { type Ending, isRunning, type ProcessIdentity } from '../model/processes.js';
import { descendantsOf, stopProcesses } from './family.js';
import { Host, ownIdentity } from './host.js';
import type { ChildEvent, Command } from './spawn.js';
import type { LiveHeap, System } from './system.js';

export type Question = { ping: true } | { heapOf: ProcessIdentity };
export type WatchdogRequest = Question | { command: Command };

type Reply = { heap?: LiveHeap } | { status: Fault['status']; reason: string };
export type WatchdogMessage = { orphan: number; ending: Ending } | ({ id: number } & (Reply | { event: ChildEvent }));

/**
 * The body of the watchdog process. It starts processes for the rig, so that they are its descendants,
 * and replays the journal when its channel to the rig closes, whatever closed it.
 */
export async function serveAsWatchdog(system: System, journalFile: string): Promise<never> {
  // A supervisor may signal every process of a job; this one must outlast the rig.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
  const tell = (message: WatchdogMessage): void => {
    if (process.connected) process.send?.(message, undefined, undefined, () => {});
  };

  const spawned = new Set<number>();
  const collectOrphans = system.adoptOrphans?.();
  process.on('SIGCHLD', () => {
    for (const [orphan, ending] of collectOrphans?.(spawned) ?? []) tell({ orphan, ending });
  });

  const self = await ownIdentity(system);
  const { starter } = new Host(system, self, journalFile);
  process.on('message', ({ id, ...request }: WatchdogRequest & { id: number }) => {
    if ('ping' in request) return tell({ id });
    if ('heapOf' in request) {
      starter.readHeap(request.heapOf).then(
        (heap) => tell({ id, heap }),
        async (error: unknown) => {
          const lives = await isRunning(system.processes, request.heapOf).catch(() => true);
          const { status, message } = lives ? asFault(error) : failed('The app ended while its heap was read.');
          tell({ id, status, reason: message });
        },
      );
      return;
    }
    let pid = 0;
    starter.spawn(request.command, (event) => {
      if (event.type === 'started') pid = event.pid;
      if (event.type === 'started') spawned.add(pid);
      if (event.type === 'ended') spawned.delete(pid);
      tell({ id, event });
    });
  });
  if (process.connected) await new Promise((resolve) => process.once('disconnect', resolve));

  const errors = await new Host(system, self, journalFile).close();
  if (collectOrphans) {
    await stopProcesses(system.processes, () => descendantsOf(system.processes, self));
    // Nothing waits for the children any more, and an init that does not reap would keep their zombies.
    collectOrphans(new Set());
  }
  await system.close?.();
  process.exit(errors.length > 0 ? 1 : 0);
}
