// Growth of something that a garbage collector, a pool or a helper's start moves by far more than a cycle does.
import { max, median, min } from 'simple-statistics';
import { climbsAtEnd, type Reading } from './trend.js';

/** With six, two steps up or down leave the median of the rises between them alone. */
const stretches = 6;

export interface SteadyGrowth {
  perCycle: number;
  /** How much higher the true rate would have to be for growth at the limit to fail. */
  doubt: number;
  /** `unclear`: the cycles were too few to tell. */
  shape: 'flat' | 'sustained' | 'levelled' | 'unclear';
  /** For `unclear`, how many times as many cycles would tell. */
  factorNeeded: number;
}

/** The most that values fall from an earlier high. */
function largestDrop(values: readonly number[]): number {
  let high = -Infinity;
  return max(
    values.map((value) => {
      high = Math.max(high, value);
      return high - value;
    }),
  );
}

function measure(readings: readonly Reading[]) {
  // A single reading from the middle of a frame is no tooth.
  const values = readings
    .slice(2)
    .map((_, index) => median(readings.slice(index, index + 3).map(({ value }) => value)));
  const length = Math.floor(values.length / stretches);
  const kept = values.slice(-length * stretches);
  const parts = Array.from({ length: stretches }, (_, index) => kept.slice(index * length, (index + 1) * length));
  const cycles = (length * ((readings.at(-1)?.cycle ?? 0) - (readings[0]?.cycle ?? 0))) / (readings.length - 1);
  const floors = parts.map((part) => min(part));
  const rateOfLast = (steps: number): number =>
    ((floors.at(-1) ?? 0) - (floors.at(-1 - steps) ?? 0)) / (steps * cycles);
  const rises = floors.slice(1).map((floor, index) => (floor - (floors[index] ?? floor)) / cycles);
  const [, low = 0, middle = 0, high = 0] = rises.toSorted((a, b) => a - b);
  // Where each stretch has a collection, its lowest reading is what was live. Otherwise it may hold a tooth of garbage.
  const tooth = largestDrop(values);
  const garbage = parts.every((part) => largestDrop(part) >= tooth / 2) ? 0 : tooth;
  const [overall, hidden] = [rateOfLast(stretches - 1), garbage / ((stretches - 1) * cycles)];
  return {
    perCycle: Math.min(middle, overall),
    // What all but one of the stretches show, and what the whole shows less a tooth.
    least: Math.min(low, overall - hidden),
    most: Math.min(high, overall) + hidden,
    late: rateOfLast(2),
    // The floors do not show what is taken within the last stretch.
    sinceThen: ((values.at(-1) ?? 0) - tooth - (floors.at(-3) ?? 0)) / (3 * cycles),
    lateDoubt: garbage / (2 * cycles),
  };
}

/** How fast the lowest readings rise. A step does not count, and nor does what is collected again. */
export const steadyRate = (readings: readonly Reading[]): number => measure(readings).perCycle;

export function steadyGrowthOf(readings: readonly Reading[], limit: number): SteadyGrowth {
  const { perCycle, least, most, late, lateDoubt, sinceThen } = measure(readings);
  const shapeOf = (): SteadyGrowth['shape'] => {
    if (most <= limit) return climbsAtEnd(readings, limit) ? 'unclear' : 'flat';
    if (Math.max(late + lateDoubt, sinceThen) <= limit && !climbsAtEnd(readings, limit)) return 'levelled';
    return least > limit && late > limit ? 'sustained' : 'unclear';
  };
  const factorNeeded = Math.min(10, Math.max(2, (most - least) / Math.abs(perCycle - limit) || 0));
  return { perCycle, doubt: perCycle - least, shape: shapeOf(), factorNeeded };
}
