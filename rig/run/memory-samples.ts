import { Fault } from '../base/fault.js';
import type { AppSample, ProcessSample } from '../checks/growth.js';
import { mostProcesses } from '../checks/whole-app.js';
import { birthOf, isRunning, type ProcessIdentity, sameBirth } from '../model/processes.js';
import type { LeakCount, MemorySampler } from '../ports/instruments.js';
import type { Session } from '../session/session.js';
import { jobFor } from './cycles.js';

/** Samples all of an app's processes, and remembers whose heap cannot be read. */
export class MemorySamples {
  /** Why, by `birthOf`. */
  readonly unreadHeaps = new Map<string, string>();

  constructor(
    private readonly sampler: MemorySampler,
    private readonly limit: number,
  ) {}

  async take(session: Session, withHeaps: boolean): Promise<AppSample> {
    const { launched, context } = session;
    // First, since reading a heap can add to a footprint.
    const counters = await launched.processes.readEach(({ pid }) => context.host.system.counters(pid));
    const { zombies } = launched.processes;
    const holdings = await launched.launch.displayHoldings?.();
    const processes: ProcessSample[] = [];
    for (const [process, own] of counters) {
      const readsHeap = withHeaps && processes.length < mostProcesses;
      const heap = readsHeap
        ? await this.ifReadable(session, process, () =>
            this.sampler.readHeap({ ...jobFor(session, this.limit), target: process }),
          )
        : undefined;
      processes.push({ ...own, process, heap, display: holdings?.get(process.pid) });
    }
    // Only then is it known that the PID was the app's all along.
    await launched.require();
    return { processes, zombies };
  }

  findLeaks(session: Session, when: 'before' | 'during' | 'after'): Promise<LeakCount | undefined> {
    const { owner } = session.launched;
    return this.ifReadable(session, owner, async () => this.sampler.findLeaks?.(jobFor(session, this.limit), when));
  }

  /** Spoilt evidence of the owner's heap fails. A helper may be the system's, on which a tool fails in ways of its own. */
  private async ifReadable<T>(
    { launched, context: { host }, signal }: Session,
    process: ProcessIdentity,
    read: () => Promise<T>,
  ): Promise<T | undefined> {
    if (this.unreadHeaps.has(birthOf(process))) return undefined;
    try {
      const result = await read();
      return (await isRunning(host.system.processes, process)) ? result : undefined;
    } catch (error) {
      const isOwner = sameBirth(process, launched.owner);
      if (signal.aborted || !(error instanceof Fault) || (isOwner && error.status === 'failed')) throw error;
      await host.starter.requireAnswer();
      if (await isRunning(host.system.processes, process)) this.unreadHeaps.set(birthOf(process), error.message);
      return undefined;
    }
  }
}
