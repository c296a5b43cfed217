import { fork } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { Deadline, inTime } from '../base/deadline.js';
import { Fault, failed, messageOf } from '../base/fault.js';
import { describeEnding, type Ending } from '../model/processes.js';
import type { System } from '../ports/system.js';
import { Host, ownIdentity, type Starter } from './host.js';
import { Journal } from './journal.js';
import type { ChildEvent } from './spawn.js';
import type { HeapReply, WatchdogMessage, WatchdogRequest } from './watchdog.js';

const watchdogLimit = 30_000;
const heapLimit = 120_000;
const mostOrphansRemembered = 1000;

export interface GuardedHost {
  host: Host;
  /** Aborts if the watchdog dies, since nothing would clean up after a kill any more. */
  unguarded: AbortSignal;
  /** Undoes all that is left, ends the watchdog, and returns the errors. */
  close(): Promise<string[]>;
}

/** A host whose changes are undone even if this process is killed. `entry` is a script that serves as watchdog. */
export async function startGuardedHost(system: System, entry: string): Promise<GuardedHost> {
  const journalFile = Journal.newFile(resolve(system.stateFolder));
  const child = fork(entry, [journalFile], {
    detached: true,
    execArgv: [],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const listeners = new Map<number, (event: ChildEvent) => void>();
  const heapReaders = new Map<number, (reply: HeapReply) => void>();
  const orphans = new Map<number, Ending>();
  const lost = new AbortController();
  let requests = 0;

  const exited = new Promise<Ending>((done) => {
    child.on('error', () => done({}));
    child.on('exit', (status, signal) => done({ status: status ?? undefined, signal: signal ?? undefined }));
  }).then((ending) => {
    lost.abort(failed(`The rig's watchdog ${describeEnding(ending)}.`));
    for (const report of listeners.values()) report({ type: 'not-started', message: 'the watchdog is gone' });
    return ending;
  });
  child.on('message', (message: WatchdogMessage) => {
    if ('event' in message) {
      listeners.get(message.id)?.(message.event);
      if (message.event.type === 'drained' || message.event.type === 'not-started') listeners.delete(message.id);
    } else if ('orphan' in message) {
      if (orphans.size >= mostOrphansRemembered) orphans.clear();
      orphans.set(message.orphan, message.ending);
    } else if ('id' in message) heapReaders.get(message.id)?.(message);
  });
  const release = (): void => {
    if (child.connected) child.disconnect();
    child.unref();
  };

  try {
    await inTime(watchdogLimit, 'The watchdog did not start', Promise.race([once(child, 'message'), exited]));
    lost.signal.throwIfAborted();
    const watchdog: Starter = {
      identity: await ownIdentity(system, child.pid),
      endingOf: (pid) => orphans.get(pid),
      async readHeap(heapOf) {
        const id = ++requests;
        const answered = new Promise<HeapReply>((done) => heapReaders.set(id, done));
        child.send({ id, heapOf } satisfies WatchdogRequest, () => {});
        const reply = await Deadline.within(heapLimit, lost.signal, (deadline) =>
          deadline.race(answered, { unmet: 'The heap was not read' }),
        ).finally(() => heapReaders.delete(id));
        if ('heap' in reply) return reply.heap;
        throw new Fault(reply.status, reply.reason);
      },
      spawn(command, report) {
        requests += 1;
        listeners.set(requests, report);
        child.send({ id: requests, command } satisfies WatchdogRequest, (error) => {
          if (error) report({ type: 'not-started', message: 'the watchdog is gone' });
        });
      },
    };
    const host = new Host(system, await ownIdentity(system), journalFile, watchdog);
    const close = async (): Promise<string[]> => {
      const errors = await host.journal.replay();
      release();
      try {
        const ending = await inTime(watchdogLimit, 'The watchdog did not finish', exited);
        if (ending.status !== 0 && errors.length === 0) errors.push(`The rig's watchdog ${describeEnding(ending)}.`);
      } catch (error) {
        errors.push(messageOf(error));
      }
      return errors;
    };
    return { host, unguarded: lost.signal, close };
  } catch (error) {
    release();
    throw error;
  }
}
