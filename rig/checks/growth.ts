import type { Grower, Growth } from '../model/result.js';
import type { MemorySample } from '../ports/instruments.js';
import { growthRate, slopeOf } from './trend.js';

export interface Checkpoint {
  /** How many cycles had run, warm-up included. */
  cycle: number;
  sample: MemorySample;
}

/** `first` and `last` follow a cool-down. Those `during` the cycles do not, so only they make a trend. */
export interface Observations {
  first: MemorySample;
  during: Checkpoint[];
  last: MemorySample;
}

const readers = {
  heapBytes: ({ heap }: MemorySample) => heap.bytes,
  heapNodes: ({ heap }: MemorySample) => heap.nodes,
  footprintBytes: ({ footprintBytes }: MemorySample) => footprintBytes,
  descriptors: ({ descriptors }: MemorySample) => descriptors,
  threads: ({ threads }: MemorySample) => threads,
};

export type Growths = Record<keyof typeof readers, Growth>;

const mostGrowers = 10;
const mostHeld = 100;
const rounded = (value: number): number => Math.round(value * 100) / 100 + 0;

/** The classes or block sizes that grew, most bytes first. */
function growersOf({ first, during, last }: Observations): Grower[] {
  const byName = ({ heap }: MemorySample): Map<string, { count: number; bytes: number }> =>
    new Map(heap.kinds.map((kind) => [kind.name, kind]));
  const [before, tables] = [byName(first), during.map(({ cycle, sample }) => ({ cycle, kinds: byName(sample) }))];
  const perCycle = (name: string, key: 'count' | 'bytes'): number =>
    rounded(slopeOf(tables.map(({ cycle, kinds }) => ({ cycle, value: kinds.get(name)?.[key] ?? 0 }))));
  const cycles = (during.at(-1)?.cycle ?? 0) - (during[0]?.cycle ?? 0);
  return last.heap.kinds
    .map(({ name, count, bytes }) => ({
      name,
      count: count - (before.get(name)?.count ?? 0),
      bytes: bytes - (before.get(name)?.bytes ?? 0),
    }))
    .filter(({ bytes }) => bytes > 0)
    .sort((a, b) => b.bytes - a.bytes)
    .slice(0, 5 * mostGrowers)
    .map(({ name, count, bytes }) => {
      const bytesPerCycle = perCycle(name, 'bytes');
      // What grew in one step, such as a buffer that moved to a larger block, has no slope.
      if (bytesPerCycle <= 0)
        return { name, countPerCycle: rounded(count / cycles), bytesPerCycle: rounded(bytes / cycles) };
      return { name, countPerCycle: perCycle(name, 'count'), bytesPerCycle };
    })
    .sort((a, b) => b.bytesPerCycle - a.bytesPerCycle)
    .slice(0, mostGrowers);
}

export function growthsOf(scenario: string, observations: Observations): Growths {
  const { first, during, last } = observations;
  const entries = Object.entries(readers).map(([name, read]): [string, Growth] => {
    const samples = during.map(({ cycle, sample }) => ({ cycle, value: read(sample) }));
    const kinds = name === 'heapBytes' && {
      grew: growersOf(observations),
      held: first.heap.kinds.toSorted((a, b) => b.bytes - a.bytes).slice(0, mostHeld),
    };
    const perCycle = rounded(growthRate(samples));
    return [name, { scenario, name, perCycle, baseline: read(first), final: read(last), ...kinds, samples }];
  });
  return Object.fromEntries(entries) as Growths;
}
