import { median } from 'simple-statistics';
import type { Build, Gain, MemoryChange } from '../model/comparison.js';
import type { Growth, MetricsFile } from '../model/metrics-file.js';

const mostGains = 10;
const leastBytesPerCycle = 64;
const leastShare = 0.01;

type Amounts = Map<string, number>;

export const largestGains = (gains: readonly Gain[]): Gain[] =>
  gains.toSorted((a, b) => b.after - b.before - (a.after - a.before)).slice(0, mostGains);

/** What gained at least `least`, by its median over the launches, most first. */
function gainsOf(before: readonly Amounts[], after: readonly Amounts[], least: number): Gain[] {
  const typical = (all: readonly Amounts[], name: string): number => median(all.map((one) => one.get(name) ?? 0));
  const gains = [...new Set(after.flatMap((one) => [...one.keys()]))]
    .map((name) => ({ name, before: typical(before, name), after: typical(after, name) }))
    .filter((gain) => gain.after - gain.before >= least);
  return largestGains(gains);
}

export function memoryChange(scenario: string, launches: Record<Build, readonly MetricsFile[]>): MemoryChange[] {
  const heapsOf = (all: readonly MetricsFile[]): Growth[] =>
    all.flatMap(({ growth }) => growth.filter((one) => one.scenario === scenario && one.name === 'heapBytes'));
  const [before, after] = [heapsOf(launches.before), heapsOf(launches.after)];
  if (before.length === 0 || after.length === 0) return [];
  const growing = ({ grew = [] }: Growth): Amounts => new Map(grew.map((one) => [one.name, one.bytesPerCycle]));
  const held = ({ held: kinds = [] }: Growth): Amounts => new Map(kinds.map((one) => [one.name, one.bytes]));
  // What is not among a launch's hundred largest holds under a hundredth of its heap.
  const leastHeld = leastShare * median(before.map(({ baseline }) => baseline));
  const gained = (amountsOf: typeof held, least: number): Gain[] =>
    gainsOf(before.map(amountsOf), after.map(amountsOf), least);
  return [{ scenario, growing: gained(growing, leastBytesPerCycle), held: gained(held, leastHeld) }];
}
