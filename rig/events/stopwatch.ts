import { now } from '../base/clock.js';
import { Deadline, type Outer } from '../base/deadline.js';
import type { OffClockWork } from './events.js';
import { EventLog } from './log.js';

/** Keeps the rig's own work out of the app's time. */
export class Stopwatch {
  private deadline?: Deadline;
  /** Works that overlap make one span. */
  private span?: { work: OffClockWork; from: number; running: number };

  constructor(readonly log = new EventLog()) {}

  /** Runs work under a time-out that stands still while the rig is off the clock. */
  within<T>(limit: number, parent: Outer | AbortSignal, work: (deadline: Deadline) => Promise<T>): Promise<T> {
    // One step may run inside another, to dismiss a window.
    const outer = this.deadline;
    return Deadline.within(limit, parent, (deadline) => {
      this.deadline = deadline;
      deadline.onLate = (by, before) => this.span ?? this.log.add({ type: 'late', by, before });
      return work(deadline).finally(() => {
        this.deadline = outer;
      });
    });
  }

  /** Does work that counts neither in `cycle` nor against the step's time-out. If it asks the app, it needs a limit of its own. */
  async offClock<T>(work: OffClockWork, run: () => Promise<T>): Promise<T> {
    this.span ??= { work, from: now(), running: 0 };
    const { span, deadline } = this;
    span.running += 1;
    try {
      return await (deadline ? deadline.excluding(run) : run());
    } finally {
      if (--span.running === 0) {
        this.span = undefined;
        this.log.add({ type: 'off-clock', work: span.work, from: span.from });
      }
    }
  }
}
