// Turns the samples of a memory pass into series: of each process, and of the whole app.
import { sum } from 'simple-statistics';
import type { Grower, Growth } from '../model/metrics-file.js';
import { kindOf } from '../model/process-names.js';
import { type AppProcess, sameBirth, type Zombie } from '../model/processes.js';
import type { Counters, LiveHeap } from '../process/system.js';
import { steadyRate } from './steady-growth.js';
import { growthRate, type Reading, slopeOf } from './trend.js';

export interface ProcessSample extends Counters {
  process: AppProcess;
  heap?: LiveHeap;
  /** What it holds in the display server. */
  display?: { bytes: number; resources: number };
}

/** The first process owns the windows. */
export interface AppSample {
  processes: ProcessSample[];
  zombies: Zombie[];
}

/** `first` and `last` follow a cool-down. Those `during` the cycles do not, so only they make a trend. */
export interface Observations<Sample> {
  first: Sample;
  /** `cycle` is how many had run, warm-up included. */
  during: { cycle: number; sample: Sample }[];
  last: Sample;
}

const mostGrowers = 10;
const mostHeld = 100;
export const fewestSamples = 8;
const rounded = (value: number): number => Math.round(value * 100) / 100 + 0;

/** A part of each sample. Undefined unless there are enough for a trend. What has ended must have been in half of them. */
function partOf<Sample, Part>(
  { first, during, last }: Observations<Sample>,
  read: (sample: Sample) => Part | undefined,
): Observations<Part> | undefined {
  const taken = during.flatMap(({ cycle, sample }) => {
    const part = read(sample);
    return part === undefined ? [] : [{ cycle, sample: part }];
  });
  const lasted = taken.length >= during.length / 2;
  const [start, end] = [read(first) ?? taken[0]?.sample, read(last) ?? (lasted ? taken.at(-1)?.sample : undefined)];
  return start === undefined || end === undefined || taken.length < fewestSamples
    ? undefined
    : { first: start, during: taken, last: end };
}

function growthOf<Sample>(
  scenario: string,
  name: string,
  observations: Observations<Sample>,
  read: (sample: Sample) => number | undefined,
  rateOf: (readings: readonly Reading[]) => number = growthRate,
): Growth[] {
  const values = partOf(observations, read);
  if (!values) return [];
  const samples = values.during.map(({ cycle, sample: value }) => ({ cycle, value }));
  return [{ scenario, name, perCycle: rounded(rateOf(samples)), baseline: values.first, final: values.last, samples }];
}

/** The classes or block sizes that grew, most bytes first. */
function growersOf({ first, during, last }: Observations<LiveHeap>): Grower[] {
  const byName = (heap: LiveHeap): Map<string, { count: number; bytes: number }> =>
    new Map(heap.kinds.map((kind) => [kind.name, kind]));
  const [before, tables] = [byName(first), during.map(({ cycle, sample }) => ({ cycle, kinds: byName(sample) }))];
  const perCycle = (name: string, key: 'count' | 'bytes'): number =>
    rounded(slopeOf(tables.map(({ cycle, kinds }) => ({ cycle, value: kinds.get(name)?.[key] ?? 0 }))));
  const cycles = (during.at(-1)?.cycle ?? 0) - (during[0]?.cycle ?? 0);
  return last.kinds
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

const shareOf = ({ proportionalBytes, display }: ProcessSample): number => proportionalBytes + (display?.bytes ?? 0);

/** None for a process that was there for too few samples. */
export function growthsOfProcess(scenario: string, app: Observations<AppSample>, process: AppProcess): Growth[] {
  const own = partOf(app, ({ processes }) => processes.find((one) => sameBirth(one.process, process)));
  if (!own) return [];
  // A platform may read heaps in only some of the samples.
  const heaps = partOf({ ...own, during: own.during.filter(({ sample }) => sample.heap) }, ({ heap }) => heap);
  const ofHeap = heaps && [
    ...growthOf(scenario, 'heapBytes', heaps, ({ bytes }) => bytes).map((growth) => ({
      ...growth,
      grew: growersOf(heaps),
      held: heaps.first.kinds.toSorted((a, b) => b.bytes - a.bytes).slice(0, mostHeld),
    })),
    ...growthOf(scenario, 'heapNodes', heaps, ({ nodes }) => nodes),
  ];
  return [
    ...(ofHeap ?? []),
    ...growthOf(scenario, 'footprintBytes', own, ({ footprintBytes }) => footprintBytes),
    ...growthOf(scenario, 'footprintShareBytes', own, shareOf, steadyRate),
    ...growthOf(scenario, 'descriptors', own, ({ descriptors }) => descriptors),
    ...growthOf(scenario, 'threads', own, ({ threads }) => threads),
  ];
}

/** Amounts, each under the name of what holds it. */
type Parts = (sample: AppSample) => [name: string, amount: number | undefined][];

/** Helpers of one kind count together, however many there are. */
const each =
  (read: (sample: ProcessSample) => number | undefined): Parts =>
  ({ processes }) =>
    processes.map((one) => [kindOf(one.process.name), read(one)]);

const totals = {
  totalFootprintBytes: (sample) => [
    ...each(({ proportionalBytes }) => proportionalBytes)(sample),
    ...each(({ display }) => display?.bytes)(sample).map(([name, bytes]): ReturnType<Parts>[number] => [
      `${name}'s pixmaps in the X server`,
      bytes,
    ]),
  ],
  processes: (sample) => [
    ...each(() => 1)(sample),
    ...sample.zombies.map(({ name }): ReturnType<Parts>[number] => [`zombies of ${name}`, 1]),
  ],
  totalDescriptors: each(({ descriptors }) => descriptors),
  totalThreads: each(({ threads }) => threads),
  displayResources: each(({ display }) => display?.resources),
} satisfies Record<string, Parts>;

export interface Total {
  growth: Growth;
  /** What grew, most first, each with its growth a cycle. */
  parts: [name: string, perCycle: number][];
}

export type Totals = Partial<Record<keyof typeof totals, Total>>;

function totalOf(parts: ReturnType<Parts>): number | undefined {
  const amounts = parts.flatMap(([, amount]) => amount ?? []);
  return amounts.length > 0 ? sum(amounts) : undefined;
}

export function totalsOf(scenario: string, app: Observations<AppSample>): Totals {
  const entries = Object.entries(totals).flatMap(([name, partsOf]: [string, Parts]) => {
    const [growth] = growthOf(scenario, name, app, (sample) => totalOf(partsOf(sample)), steadyRate);
    if (!growth) return [];
    const rateOf = (wanted: string): number =>
      steadyRate(
        app.during.map(({ cycle, sample }) => ({
          cycle,
          value: totalOf(partsOf(sample).filter(([part]) => part === wanted)) ?? 0,
        })),
      );
    const parts = [...new Set(partsOf(app.last).map(([part]) => part))]
      .map((part): Total['parts'][number] => [part, rateOf(part)])
      .filter(([, rate]) => rate > 0)
      .sort((a, b) => b[1] - a[1]);
    return [[name, { growth, parts }]];
  });
  return Object.fromEntries(entries);
}

/** The sum of the heaps that were read from the first sample to the last. */
export function totalHeapOf(scenario: string, app: Observations<AppSample>): Growth[] {
  const read = ({ processes }: AppSample): ProcessSample[] => processes.filter(({ heap }) => heap);
  const isIn = (sample: AppSample, { process }: ProcessSample): boolean =>
    read(sample).some((one) => sameBirth(one.process, process));
  return growthOf(scenario, 'totalHeapBytes', app, (sample) => {
    const lasting = read(sample).filter((one) => isIn(app.first, one) && isIn(app.last, one));
    return totalOf(lasting.map(({ process, heap }) => [process.name, heap?.bytes]));
  });
}
