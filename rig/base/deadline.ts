import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { Fault } from './fault.js';
import { duration } from './words.js';

/** Milliseconds on the machine's monotonic clock, so readings from two processes compare. */
export const now = (): number => Number(process.hrtime.bigint()) / 1e6;

/** What a time-out will say. A probe may rewrite it as it learns more. */
export interface Awaited {
  /** A clause that "within 5 s" completes, such as `Escape did not close "panel"`. */
  unmet: string;
  status?: Fault['status'];
  /** A sentence on what was last seen. */
  seen?: string;
  explain?: () => Promise<string>;
}

type Awaiting = Awaited | (() => Awaited);
type Pause = (milliseconds: number) => Promise<unknown>;

const longestPause = 25;

/** A time limit, an abort signal and a note of what is being waited for. */
export class Deadline {
  private awaited: Awaiting = { unmet: 'The work did not finish' };
  private readonly controller = new AbortController();
  readonly signal: AbortSignal = this.controller.signal;

  /** A time-out carries this as its hint. */
  hint?: string;

  private readonly startedAt = now();
  private readonly waiting = new Set<(reason: unknown) => void>();

  private constructor(readonly limit: number) {}

  /** Runs work that hands its slow parts to `race` and `poll`. The work itself is never abandoned. */
  static async within<T>(
    limit: number,
    parent: AbortSignal | undefined,
    work: (deadline: Deadline) => Promise<T>,
  ): Promise<T> {
    parent?.throwIfAborted();
    const deadline = new Deadline(limit);
    const follow = (): void => deadline.abort(parent?.reason);
    const timer = setTimeout(() => deadline.abort(deadline.timeOut()), limit);
    parent?.addEventListener('abort', follow);
    try {
      return await work(deadline);
    } finally {
      clearTimeout(timer);
      parent?.removeEventListener('abort', follow);
    }
  }

  get elapsed(): number {
    return now() - this.startedAt;
  }

  /** Stops waiting for `work` when time is up. */
  race<T>(work: Promise<T>, awaited?: Awaiting): Promise<T> {
    if (awaited) this.awaited = awaited;
    return new Promise((resolve, reject) => {
      if (this.signal.aborted) reject(this.signal.reason);
      this.waiting.add(reject);
      work.then(resolve, reject).then(() => this.waiting.delete(reject));
    });
  }

  /** Repeats `probe` until it finds something. The interval grows with the wait, and stays near 1% of it. */
  async poll<T>(
    awaited: Awaiting,
    probe: (elapsed: number) => Promise<T | undefined | false>,
    pause: Pause = sleep,
  ): Promise<T> {
    const start = now();
    for (;;) {
      this.signal.throwIfAborted();
      const askedAt = now();
      const found = await this.race(probe(askedAt - start), awaited);
      if (found !== undefined && found !== false) return found;
      const rest = Math.min(Math.max((now() - start) / 100, 1), longestPause) - (now() - askedAt);
      // A probe that waited for a busy app has paused enough. Never pausing is slower: questions delay the app's keys.
      await (rest > 0.5 ? pause(rest) : setImmediate());
    }
  }

  private abort(reason: unknown): void {
    this.controller.abort(reason);
    for (const reject of this.waiting) reject(this.signal.reason);
  }

  private timeOut(): Fault {
    const {
      unmet,
      status = 'failed',
      seen,
      explain,
    } = typeof this.awaited === 'function' ? this.awaited() : this.awaited;
    const fault = new Fault(status, [`${unmet} within ${duration(this.limit)}.`, seen].filter(Boolean).join(' '));
    return Object.assign(fault, { explain, hint: this.hint });
  }
}

/** The result of `work`, or a failure that says what was unmet. */
export const inTime = <T>(limit: number, unmet: string, work: Promise<T>): Promise<T> =>
  Deadline.within(limit, undefined, (deadline) => deadline.race(work, { unmet }));
