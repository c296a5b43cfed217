/** Where the core gets its time. */
export interface Clock {
  /** Milliseconds that never go back. */
  now(): number;
  /** Calls back after this long, unless the function that it gives is called first. */
  after(milliseconds: number, callback: () => void): () => void;
}

/** The machine's monotonic clock, so readings from two processes compare. */
const systemClock: Clock = {
  now: () => Number(process.hrtime.bigint()) / 1e6,
  after(milliseconds, callback) {
    const timer = setTimeout(callback, milliseconds);
    return () => clearTimeout(timer);
  },
};

let clock = systemClock;

/** Times from the core and from a driver are subtracted, so a process has one clock. */
export function useClock(other: Clock): void {
  clock = other;
}

export const now: Clock['now'] = () => clock.now();
export const after: Clock['after'] = (milliseconds, callback) => clock.after(milliseconds, callback);

/** Rejects with the signal's reason as soon as that aborts. */
export function sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => {
      cancel();
      reject(signal?.reason);
    };
    const cancel = after(Math.max(0, milliseconds), () => {
      signal?.removeEventListener('abort', abort);
      resolve();
    });
    signal?.addEventListener('abort', abort, { once: true });
  });
}

/** A clock that stands still while the rig does work that must not count as the app's. */
export class Stopwatch {
  private pausedFor = 0;
  private pauses = 0;
  private pausedAt = 0;

  get time(): number {
    return (this.pauses > 0 ? this.pausedAt : now()) - this.pausedFor;
  }

  /** Counts time after all, which turns out to have been the app's. */
  add(milliseconds: number): void {
    this.pausedFor -= milliseconds;
  }

  async offTheClock<T>(work: () => Promise<T>): Promise<T> {
    if (this.pauses++ === 0) this.pausedAt = now();
    try {
      return await work();
    } finally {
      if (--this.pauses === 0) this.pausedFor += now() - this.pausedAt;
    }
  }
}
