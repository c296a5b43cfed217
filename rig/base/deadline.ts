import { setImmediate } from 'node:timers/promises';
import { CallLog } from './call-log.js';
import { after, now, sleep } from './clock.js';
import { type FailureCode, Fault } from './fault.js';
import { duration } from './words.js';

/** What a time-out will say. A probe may rewrite it as it learns more. */
export interface Awaited {
  /** What completes "waiting for" in the call log, such as `"panel" to close`. */
  goal?: string;
  /** A clause that "within 5 s" completes, such as `Escape did not close "panel"`. */
  unmet: string;
  status?: Fault['status'];
  code?: FailureCode;
  /** A sentence on what was last seen. */
  seen?: string;
  explain?: () => Promise<string>;
}

/** What a deadline runs within: it aborts with that, and adds to its call log. */
export type Outer = Pick<Deadline, 'signal' | 'log'>;

export type Probe<T> = (elapsed: number) => Promise<T | undefined | false>;

/** What a timer that comes late holds up. */
export type Delayed = 'input' | 'look';

type Awaiting = Awaited | (() => Awaited);
type Pause = (milliseconds: number) => Promise<unknown>;

const longestPause = 25;
const leastAllowance = 5000;
/** A timer on an idle host comes up to this late. */
const usualLateness = 2;
const unfinished: Awaited = { unmet: 'The work did not finish' };

const resolved = (awaited: Awaiting): Awaited => (typeof awaited === 'function' ? awaited() : awaited);

/** A time limit, an abort signal, and a log of what has been waited for. */
export class Deadline {
  private awaited: Awaiting = unfinished;
  private readonly controller = new AbortController();
  readonly signal: AbortSignal = this.controller.signal;

  /** A time-out carries this as its hint. */
  hint?: string;

  /** Runs before each probe, for what must be seen to during any wait. */
  beforeProbe?: (elapsed: number) => Promise<void>;

  /** Hears of each late timer that a measure includes. */
  onLate?: (by: number, before: Delayed) => void;

  /** When the last probe that found nothing was asked. */
  unmetAt = -Infinity;

  private lastNote?: string;
  private stopTimer = (): void => {};
  private excluded = 0;
  private exclusions = 0;
  private excludedSince = 0;
  private isOver = false;
  private readonly waiting = new Set<(reason: unknown) => void>();

  private constructor(
    readonly limit: number,
    readonly log = new CallLog(now()),
    private readonly startedAt = now(),
  ) {}

  /** Runs work that hands its slow parts to `race` and `poll`. The work itself is never abandoned. */
  static async within<T>(
    limit: number,
    outer: Outer | AbortSignal | undefined,
    work: (deadline: Deadline) => Promise<T>,
  ): Promise<T> {
    const parent = outer instanceof AbortSignal ? outer : outer?.signal;
    parent?.throwIfAborted();
    const deadline = new Deadline(limit, outer instanceof AbortSignal ? undefined : outer?.log);
    const follow = (): void => deadline.abort(parent?.reason);
    deadline.startTimer();
    parent?.addEventListener('abort', follow);
    try {
      return await work(deadline);
    } finally {
      deadline.isOver = true;
      deadline.stopTimer();
      parent?.removeEventListener('abort', follow);
    }
  }

  get elapsed(): number {
    return (this.exclusions > 0 ? this.excludedSince : now()) - this.startedAt - this.excluded;
  }

  /** Suspends the limit for work that has one of its own. */
  async excluding<T>(work: () => Promise<T>): Promise<T> {
    if (this.exclusions++ === 0) this.excludedSince = now();
    this.stopTimer();
    try {
      return await work();
    } finally {
      if (--this.exclusions === 0) {
        this.excluded += now() - this.excludedSince;
        if (!this.signal.aborted && !this.isOver) this.startTimer();
      }
    }
  }

  /** Adds to the call log, unless this wait has just said the same. */
  note(message: string | undefined): void {
    if (message === undefined || message === this.lastNote) return;
    this.lastNote = message;
    this.log.add(message);
  }

  /** Runs waits side by side. A time-out names the first that is still unmet, and one that fails ends the others. */
  async all<T>(waits: readonly ((deadline: Deadline) => Promise<T>)[]): Promise<T[]> {
    if (waits.length < 2) return Promise.all(waits.map((wait) => wait(this)));
    const pending = new Set<Deadline>();
    const results = waits.map(async (wait) => {
      const branch = new Deadline(this.limit, this.log, now() - this.elapsed);
      branch.beforeProbe = this.beforeProbe;
      branch.onLate = this.onLate;
      pending.add(branch);
      const result = await wait(branch);
      pending.delete(branch);
      return result;
    });
    try {
      return await this.race(Promise.all(results), () => ({
        ...resolved([...pending][0]?.awaited ?? unfinished),
        goal: undefined,
      }));
    } catch (error) {
      for (const branch of pending) branch.abort(error);
      throw error;
    }
  }

  /** Stops waiting for `work` when time is up. */
  race<T>(work: Promise<T>, awaited?: Awaiting): Promise<T> {
    if (awaited && awaited !== this.awaited) {
      this.awaited = awaited;
      const { goal } = resolved(awaited);
      this.note(goal && `waiting for ${goal}`);
    }
    return new Promise((resolve, reject) => {
      if (this.signal.aborted) reject(this.signal.reason);
      this.waiting.add(reject);
      work.then(resolve, reject).then(() => this.waiting.delete(reject));
    });
  }

  /** Repeats `probe` until it finds something. The interval grows with the wait, and stays near 1% of it. */
  async poll<T>(awaited: Awaiting, probe: Probe<T>, pause: Pause = sleep): Promise<T> {
    const start = now();
    let longestProbe = 0;
    let lateBy = 0;
    for (;;) {
      this.signal.throwIfAborted();
      if (this.beforeProbe) await this.race(this.beforeProbe(now() - start), awaited);
      const askedAt = now();
      const { lastNote } = this;
      const found = await this.race(probe(askedAt - start), awaited);
      if (found !== undefined && found !== false) {
        this.noteArrival(resolved(awaited), lastNote);
        if (lateBy > usualLateness) this.onLate?.(lateBy, 'look');
        return found;
      }
      this.unmetAt = askedAt;
      this.note(resolved(awaited).seen);
      // Probes whose work is excluded could go on for ever, as the reading of a window that never rests does.
      longestProbe = Math.max(longestProbe, now() - askedAt);
      if (now() - start - longestProbe > this.limit + Math.max(this.limit, leastAllowance)) throw this.timeOut();
      const rest = Math.min(Math.max((now() - start) / 100, 1), longestPause) - (now() - askedAt);
      // A probe that waited for a busy app has paused enough. Never pausing is slower: questions delay the app's keys.
      const dueAt = now() + rest;
      await (rest > 0.5 ? pause(rest) : setImmediate());
      lateBy = rest > 0.5 ? now() - dueAt : 0;
    }
  }

  /** Sleeps between two parts of an input. */
  async pause(milliseconds: number): Promise<void> {
    const dueAt = now() + milliseconds;
    await sleep(milliseconds, this.signal);
    if (now() - dueAt > usualLateness) this.onLate?.(now() - dueAt, 'input');
  }

  /** Ends a wait in the call log, unless its last probe has said what it saw. `earlier` was the last note before that. */
  private noteArrival({ goal }: Awaited, earlier: string | undefined): void {
    if (goal && (this.lastNote === earlier || this.lastNote === `waiting for ${goal}`)) this.note('saw that');
  }

  private startTimer(): void {
    this.stopTimer = after(this.limit - this.elapsed, () => this.abort(this.timeOut()));
  }

  private abort(reason: unknown): void {
    this.controller.abort(reason);
    for (const reject of this.waiting) reject(this.signal.reason);
  }

  private timeOut(): Fault {
    const { unmet, status = 'failed', code, seen, explain } = resolved(this.awaited);
    const fault = new Fault(status, [`${unmet} within ${duration(this.limit)}.`, seen].filter(Boolean).join(' '), code);
    return Object.assign(fault, { explain, hint: this.hint });
  }
}

/** The result of `work`, or a failure that says what was unmet. */
export const inTime = <T>(limit: number, unmet: string, work: Promise<T>): Promise<T> =>
  Deadline.within(limit, undefined, (deadline) => deadline.race(work, { unmet }));

/** What `probe` finds within a limit of its own, or a failure that says what was unmet. */
export const pollFor = <T>(limit: number, unmet: string, probe: Probe<T>, signal?: AbortSignal): Promise<T> =>
  Deadline.within(limit, signal, (deadline) => deadline.poll({ unmet }, probe));

/** For what a verdict can do without, or what is asked again. Only the signal's abort is thrown. */
export function briefly<T>(
  limit: number,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T | undefined> {
  const result = Deadline.within(limit, signal, (deadline) => deadline.race(work(deadline.signal)));
  return result.catch(() => void signal?.throwIfAborted());
}
