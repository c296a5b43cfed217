// Which call stacks hold more as the cycles go on.
import { amount, size } from '../base/words.js';
import type { AllocationSite, StackFrame } from '../model/metrics-file.js';
import type { LiveAllocations } from '../ports/instruments.js';

const mostSites = 3;
const mostOwnFrames = 6;
const mostLibraryFrames = 7;
const leastShare = 0.1;

/** What was live after a cycle, or after one of its steps. */
export interface Snapshot {
  cycle: number;
  step?: AllocationSite['keptAfter'];
  live: readonly LiveAllocations[];
}

/**
 * The innermost calls say what was allocated, and the outermost what the app asked for. Between them comes one frame
 * of each further library, since an app that a distribution ships may keep most of its code among the system's.
 */
function tellingCalls(calls: readonly StackFrame[]): StackFrame[] {
  if (calls.length <= mostLibraryFrames) return [...calls];
  const firstOfEach = [...new Set(calls.map(({ library }) => library))].map((wanted) => {
    const first = calls.findIndex(({ library }) => library === wanted);
    const named = calls.findIndex((call) => call.library === wanted && call.function);
    const isSameRun = named >= 0 && calls.slice(first, named).every(({ library }) => library === wanted);
    return isSameRun ? named : first;
  });
  const chosen = new Set([calls.length - 1]);
  for (const index of [0, ...firstOfEach, ...calls.keys()]) if (chosen.size < mostLibraryFrames) chosen.add(index);
  return calls.filter((_, index) => chosen.has(index));
}

/** The library calls that led from the app's code to the allocation, and then the app's own frames. */
function shortened(frames: readonly StackFrame[]): StackFrame[] {
  const firstOwn = frames.findIndex(({ own }) => own);
  const calls = tellingCalls(firstOwn < 0 ? frames : frames.slice(0, firstOwn));
  // A compiler may split a function, and then it seems to call itself.
  const own = frames.filter(
    (frame, index) => frame.own && (!frame.function || frame.function !== frames[index - 1]?.function),
  );
  return [...calls, ...own.slice(0, mostOwnFrames)];
}

interface Series {
  frames: StackFrame[];
  bytes: number[];
  counts: number[];
}

function seriesOf(snapshots: readonly Snapshot[]): Series[] {
  const all = new Map<string, Series>();
  for (const [index, { live }] of snapshots.entries()) {
    for (const { frames: whole, bytes, count } of live) {
      const frames = shortened(whole);
      const key = JSON.stringify(frames);
      const series = all.get(key) ?? { frames, bytes: snapshots.map(() => 0), counts: snapshots.map(() => 0) };
      all.set(key, series);
      series.bytes[index] = (series.bytes[index] ?? 0) + bytes;
      series.counts[index] = (series.counts[index] ?? 0) + count;
    }
  }
  return [...all.values()];
}

const risesOf = (values: readonly number[]): number[] =>
  values.slice(1).map((value, index) => value - (values[index] ?? 0));
const rounded = (value: number): number => Number(value.toPrecision(3));

/** Those that never shrank between cycles, most first. One that grew only once counts only if none kept on. */
export function growingSites(snapshots: readonly Snapshot[]): AllocationSite[] {
  const cycles = (snapshots.at(-1)?.cycle ?? 0) - (snapshots[0]?.cycle ?? 0);
  const perCycle = (values: readonly number[]): number => rounded(((values.at(-1) ?? 0) - (values[0] ?? 0)) / cycles);
  const growing = seriesOf(snapshots).flatMap(({ frames, bytes, counts }) => {
    const rises = risesOf(bytes.filter((_, index) => !snapshots[index]?.step));
    if (rises.some((rise) => rise < 0) || perCycle(bytes) <= 0) return [];
    const byStep = risesOf(bytes).map((rise, index) => ({ rise, step: snapshots[index + 1]?.step }));
    const [most] = byStep.filter(({ rise, step }) => step && rise > 0).sort((a, b) => b.rise - a.rise);
    const site = { bytesPerCycle: perCycle(bytes), callsPerCycle: perCycle(counts), frames, keptAfter: most?.step };
    return [{ site, keptOn: rises.filter((rise) => rise > 0).length > 1 }];
  });
  const sites = (growing.some(({ keptOn }) => keptOn) ? growing.filter(({ keptOn }) => keptOn) : growing)
    .map(({ site }) => site)
    .sort((a, b) => b.bytesPerCycle - a.bytesPerCycle);
  return sites.filter((site) => site.bytesPerCycle >= leastShare * (sites[0]?.bytesPerCycle ?? 0)).slice(0, mostSites);
}

function describeFrame({ function: name = '?', file, line, library }: StackFrame): string {
  const short = name.length > 100 ? `${name.slice(0, 100)}…` : name;
  return `${short} (${file ? [file, line].filter(Boolean).join(':') : library})`;
}

export function describeSites(sites: readonly AllocationSite[]): string[] {
  const lines = sites.flatMap(({ bytesPerCycle, callsPerCycle, frames, keptAfter }) => {
    // The check has given the rate. One from this launch, and without the allocator's overhead, would differ from it.
    const each = `a cycle for ${size(bytesPerCycle / callsPerCycle)}`;
    const calls = callsPerCycle === 1 ? `1 call ${each}` : `${amount(callsPerCycle, '')} calls ${each} each`;
    const step = keptAfter ? `, kept after step ${keptAfter.step} (line ${keptAfter.line})` : '';
    const through = [...new Set(frames.filter(({ own }) => !own).map(describeFrame))].reverse();
    return [
      `${callsPerCycle > 0 ? calls : 'Blocks that keep getting larger'}${step}:`,
      ...frames.filter(({ own }) => own).map((frame) => `  at ${describeFrame(frame)}`),
      ...(through.length > 0 ? [`  through ${through.join(' > ')}`] : []),
    ];
  });
  const own = sites[0]?.frames.find((frame) => frame.own);
  return own && !own.line
    ? [...lines, `For functions and lines, build ${own.library} and its own libraries with -g, and do not strip them.`]
    : lines;
}
