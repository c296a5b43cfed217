import { now } from '../base/clock.js';

export interface StillnessWait<T> {
  look(): Promise<T> | T;
  /** By default, whether they are not the same value. */
  differs?(earlier: T, later: T): Promise<boolean> | boolean;
  /** How long nothing must differ. */
  quiet: number;
  /** The same, until something first differs. */
  quietAtFirst?: number;
  /** Waits between two looks. It is told how much of the quiet is left. */
  pause(left: number): Promise<unknown>;
  /** It gives up after this long, but not before a second look, or before it has seen `leastChanges`. */
  limit?: number;
  leastChanges?: number;
  /** For a look that knows from when, and until when, it was so. Any other counts from its arrival. */
  spanOf?(look: T): { since: number; at: number };
}

export interface Stillness<T> {
  isStill: boolean;
  changes: number;
  last: T;
  previous: T;
}

/** Looks until nothing has differed for a while. Each look is held to the latest that differed, so a slow drift shows. */
export async function untilStill<T>(first: T, wait: StillnessWait<T>): Promise<Stillness<T>> {
  const { quiet, quietAtFirst = quiet, limit = Infinity, leastChanges = 0 } = wait;
  const { differs = (earlier, later) => earlier !== later, spanOf = () => ({ since: now(), at: now() }) } = wait;
  const start = now();
  const seen = { changes: 0, last: first, previous: first };
  let reference = first;
  let { since, at } = spanOf(first);
  const left = (): number => since + (seen.changes === 0 ? quietAtFirst : quiet) - at;
  while (left() > 0) {
    await wait.pause(Math.ceil(left()));
    seen.previous = seen.last;
    seen.last = await wait.look();
    const span = spanOf(seen.last);
    at = span.at;
    if (await differs(reference, seen.last)) {
      reference = seen.last;
      since = span.since;
      seen.changes += 1;
    }
    if (now() - start >= limit && seen.changes >= leastChanges) break;
  }
  return { ...seen, isStill: left() <= 0 };
}
