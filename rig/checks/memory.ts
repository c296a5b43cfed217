import { sum } from 'simple-statistics';
import { count, grouped, listed, size } from '../base/words.js';
import { judgedRate, shareOfGrowth } from '../model/growth.js';
import type { Growth, ProcessMemory } from '../model/metrics-file.js';
import type { MemorySettings } from '../model/plan.js';
import type { Verdict } from '../model/result.js';
import type { LeakCount } from '../ports/instruments.js';
import { riseBetweenFewDrops, trendOf } from './trend.js';
import { fault, shown, undecided, verdict, warning } from './verdict.js';

/** Pools come and go by a few threads; one more every twenty cycles is no pool. */
export const mostThreadsPerCycle = 0.05;
/** Healthy apps carry system leaks, and gain a few once. One more every ten cycles comes of the cycles. */
const mostLeaksPerCycle = 0.1;

const helperHeapCheck = 'helper heap growth';
export const unreadHeapCheck = 'memory sample';

function whatGrew(heap: Growth): string {
  const { grew = [] } = heap;
  const rates = grew.map(({ bytesPerCycle }) => bytesPerCycle);
  const most = grew.filter(({ bytesPerCycle }) => bytesPerCycle >= (grew[0]?.bytesPerCycle ?? 0) / 10);
  const each = most.map(
    ({ name, countPerCycle, bytesPerCycle }) =>
      `${name}: +${countPerCycle} (${shareOfGrowth(bytesPerCycle, rates, judgedRate(heap))} of the growth)`,
  );
  return each.length > 0 ? `\nWhat grew, a cycle: ${listed(each, 4)}.` : '';
}

/** Also notes in the series what it was judged by. `helper` names a process that does not own the windows. */
export function judgeHeapGrowth(heap: Growth, limit: number, helper?: string): Verdict {
  const { perCycle, latePerCycle, shape } = trendOf(heap.samples, limit);
  // What the heap frees steadily hides as much of a leak.
  const detectable = limit + Math.max(0, -perCycle);
  Object.assign(heap, { limit, detectable: Math.round(detectable) });
  const [name, subject] = helper ? [helperHeapCheck, `The live heap of ${helper}`] : ['heap growth', 'The live heap'];
  if (shape === 'late') heap.latePerCycle = latePerCycle;
  const value = shape === 'late' ? latePerCycle : perCycle;
  const rate = `${size(value)} a cycle`;
  const seen = `The smallest leak that this many cycles can detect is ${size(detectable)} a cycle.`;
  const rise = riseBetweenFewDrops(heap.samples);
  if (shape === 'flat' && rise > limit)
    return warning(
      name,
      `${subject} changes by ${rate} on the whole, but rises by ${size(rise)} in most cycles, over its limit of ${size(limit)}. It dropped too seldom to tell whether that is freed in batches, or is a leak that a drop has hidden. To decide, run three times as many cycles.`,
    );
  if (shape === 'flat')
    return shown(name, `${subject} changes by ${rate}, within its limit of ${size(limit)}. ${seen}`, heap.samples);
  if (shape === 'levelled')
    return shown(name, `${subject} grew by ${rate} and then levelled off, as a cache does. ${seen}`, heap.samples);
  const when = shape === 'late' ? ' in the last quarter of the cycles' : '';
  const reason = `${subject} grows by ${rate}${when}, over its limit of ${size(limit)}.${whatGrew(heap)}`;
  return { ...fault(name, reason), found: { value, unit: 'B' } };
}

/** One line for all that passed. */
export function helperHeapsWithin(
  heaps: readonly { process: ProcessMemory; heap: Growth }[],
  limit: number,
): Verdict[] {
  const names = listed(
    heaps.map(({ process }) => process.process),
    4,
  );
  const detectable = Math.max(...heaps.map(({ heap }) => heap.detectable ?? limit));
  const reason = `The live heap of ${names} has no sustained growth over its limit of ${size(limit)} a cycle. The smallest leak that this many cycles can detect is ${size(detectable)} a cycle.`;
  return heaps.length > 0 ? [shown('helper heaps', reason, heaps)] : [];
}

export const tooBrief = 'It ran for too few of the cycles.';

/** Only a limit that the plan has written for it makes a heap a prerequisite. A helper's short life is no missing tool. */
export function unreadHeaps(processes: readonly ProcessMemory[], writes: MemorySettings['writes']): Verdict[] {
  const unread = processes.filter(({ unreadHeap }) => unreadHeap !== undefined);
  const required = unread.find(({ ownsWindows, unreadHeap }) =>
    ownsWindows ? writes.heapPerCycle || writes.heapTotal : writes.heapPerCycle && unreadHeap !== tooBrief,
  );
  const first = required ?? unread[0];
  if (!first) return [];
  const names = listed(
    unread.map(({ process }) => process),
    4,
  );
  const outcome = required ? 'The plan has a limit for it.' : 'Only the footprint shows a leak there.';
  const reason = `the live heap of ${names}. ${outcome}\n${first.process}: ${first.unreadHeap}`;
  return [undecided(unreadHeapCheck, required !== undefined, reason)];
}

function totalOf(
  { baseline, final }: Growth,
  { percent = Infinity, bytes = Infinity }: MemorySettings['heapTotal'],
): [met: boolean, words: string] {
  const [grown, allowed] = [final - baseline, Math.min(bytes, (baseline * percent) / 100)];
  const limit = allowed === bytes ? size(bytes) : `${percent}%`;
  const change = `went from ${size(baseline)} to ${size(final)} (${grown < 0 ? '' : '+'}${((100 * grown) / baseline).toFixed(1)}%)`;
  return [grown <= allowed, `${change}, ${grown <= allowed ? 'within' : 'over'} its limit of ${limit}.`];
}

export function judgeHeapTotal(heap: Growth, limit: MemorySettings['heapTotal']): Verdict {
  const [met, words] = totalOf(heap, limit);
  const judged = verdict(
    'total heap growth',
    met,
    `In all, the live heap ${words}${met ? '' : whatGrew(heap)}`,
    heap.samples,
  );
  return { ...judged, found: { value: heap.final - heap.baseline, unit: 'B' } };
}

/** Each helper that starts takes some, so in an app that has any, only a trend can fail. */
export function judgeDescriptors({ baseline, final, perCycle, samples }: Growth, hasHelpers: boolean): Verdict {
  if (final <= baseline)
    return shown('descriptor growth', `Open descriptors returned to their baseline of ${baseline}.`, samples);
  const grew = `Open descriptors grew from ${baseline} to ${final}, by ${perCycle} a cycle, and did not return.`;
  return hasHelpers && trendOf(samples, mostThreadsPerCycle).shape !== 'sustained'
    ? warning('descriptor growth', `${grew} A helper may account for that.`)
    : { ...fault('descriptor growth', grew), found: { value: perCycle, unit: '' } };
}

export function judgeThreads({ baseline, final, samples }: Growth): Verdict {
  const { shape, perCycle, latePerCycle } = trendOf(samples, mostThreadsPerCycle);
  const grows = (shape === 'sustained' || shape === 'late') && final > baseline;
  const rate = Number((shape === 'late' ? latePerCycle : perCycle).toFixed(2));
  const reason = `Threads went from ${baseline} to ${final}, ${grows ? `and keep growing by ${rate} a cycle` : `with no sustained growth over ${mostThreadsPerCycle} a cycle`}.`;
  return { ...verdict('thread growth', !grows, reason, samples), found: { value: rate, unit: '' } };
}

/** `cycle` is how many of the measured cycles came before it. */
export type LeakScan = LeakCount & { cycle: number };

/**
 * One leaked connection of the system's is about 90 blocks, so no total tells a single event from a leak in each cycle.
 * Growth must therefore be over the limit also without the stretch between two scans in which most was added.
 */
function keepsLeaking(
  scans: readonly LeakScan[],
  figure: 'count' | 'bytes',
  isOver: (added: number, cycles: number) => boolean,
): boolean {
  const stretches = scans.slice(1).map((scan, index) => ({
    added: scan[figure] - (scans[index]?.[figure] ?? 0),
    cycles: scan.cycle - (scans[index]?.cycle ?? 0),
  }));
  const others = stretches.toSorted((a, b) => b.added - a.added).slice(1);
  return [stretches, others].every((some) =>
    isOver(sum(some.map(({ added }) => added)), sum(some.map(({ cycles }) => cycles))),
  );
}

export function judgeLeaks(scans: readonly LeakScan[], bytesPerCycle: number): Verdict {
  const [before, after] = [scans[0], scans.at(-1)];
  if (!before || !after) return shown('leaks', 'leaks did not run.', scans);
  const isLeaking =
    keepsLeaking(scans, 'count', (added, cycles) => added >= Math.max(1, Math.floor(mostLeaksPerCycle * cycles))) ||
    keepsLeaking(scans, 'bytes', (added, cycles) => added > bytesPerCycle * cycles);
  const hasGrown = after.count > before.count;
  const bytes = after.bytes - before.bytes;
  const restricted = scans.some((scan) => scan.restricted);
  const between = scans.slice(1, -1).map((scan) => `${grouped(scan.count)} after ${count(scan.cycle, 'cycle')}`);
  const reason = [
    `leaks found ${count(before.count, 'leak')} before the cycles and ${grouped(after.count)} after${bytes > 0 ? `, ${size(bytes)} more` : ''}.`,
    hasGrown && `It found ${between.join(' and ')}${isLeaking ? '' : ', so they do not keep coming with the cycles'}.`,
    restricted && 'It warned that the app is not debuggable, so its count may be wrong. app.copy: true makes it so.',
  ]
    .filter(Boolean)
    .join(' ');
  return !isLeaking && (restricted || hasGrown)
    ? warning('leaks', reason)
    : verdict('leaks', !isLeaking, reason, scans);
}
