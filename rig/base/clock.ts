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
