import { count, listed, size } from '../base/words.js';
import type { MemorySettings } from '../model/plan.js';
import { usualTotalGrowth } from '../model/plan.js';
import type { Check, Growth } from '../model/result.js';
import type { LeakCount } from '../ports/instruments.js';
import { trendOf } from './trend.js';

/** Pools come and go by a few threads; one more every twenty cycles is no pool. */
const mostThreadsPerCycle = 0.05;
/** Healthy apps carry system leaks, and gain a few once. One more every ten cycles comes of the cycles. */
const mostLeaksPerCycle = 0.1;

const check = (name: string, met: boolean, reason: string): Check => ({
  name,
  status: met ? 'passed' : 'failed',
  stage: 'memory',
  reason,
});

function whatGrew({ grew = [] }: Growth): string {
  const most = grew.filter(({ bytesPerCycle }) => bytesPerCycle >= (grew[0]?.bytesPerCycle ?? 0) / 10);
  const each = most.map(
    ({ name, countPerCycle, bytesPerCycle }) => `${name}: +${countPerCycle} (${size(bytesPerCycle)})`,
  );
  return each.length > 0 ? `\nWhat grew, a cycle: ${listed(each, 4)}.` : '';
}

export function judgeHeapGrowth(heap: Growth, limit: number): Check {
  const { perCycle, latePerCycle, shape } = trendOf(heap.samples, limit);
  const rate = `${size(shape === 'late' ? latePerCycle : perCycle)} a cycle`;
  if (shape === 'flat')
    return check('heap growth', true, `The live heap changes by ${rate}, within its limit of ${size(limit)}.`);
  if (shape === 'levelled')
    return check('heap growth', true, `The live heap grew by ${rate} and then levelled off, as a cache does.`);
  const when = shape === 'late' ? ' in the last quarter of the cycles' : '';
  return check(
    'heap growth',
    false,
    `The live heap grows by ${rate}${when}, over its limit of ${size(limit)}.${whatGrew(heap)}`,
  );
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

export function judgeHeapTotal(heap: Growth, limit: MemorySettings['heapTotal']): Check {
  const [met, words] = totalOf(heap, limit);
  return check('total heap growth', met, `In all, the live heap ${words}${met ? '' : whatGrew(heap)}`);
}

/** A footprint also holds graphics memory and free pages, so its growth is only a reason to look. */
export function judgeFootprint(footprint: Growth): Check {
  const [met, words] = totalOf(footprint, usualTotalGrowth);
  return {
    ...check('footprint growth', true, `The footprint ${words}${met ? '' : ' That is worth a look.'}`),
    ...(!met && { warning: true }),
  };
}

export function judgeDescriptors({ baseline, final, perCycle }: Growth): Check {
  const reason =
    final <= baseline
      ? `Open descriptors returned to their baseline of ${baseline}.`
      : `Open descriptors grew from ${baseline} to ${final}, by ${perCycle} a cycle, and did not return.`;
  return check('descriptor growth', final <= baseline, reason);
}

export function judgeThreads({ baseline, final, samples }: Growth): Check {
  const { shape, perCycle, latePerCycle } = trendOf(samples, mostThreadsPerCycle);
  const grows = (shape === 'sustained' || shape === 'late') && final > baseline;
  const rate = Number((shape === 'late' ? latePerCycle : perCycle).toFixed(2));
  return check(
    'thread growth',
    !grows,
    `Threads went from ${baseline} to ${final}, ${grows ? `and keep growing by ${rate} a cycle` : 'with no sustained growth'}.`,
  );
}

export function judgeLeaks(before: LeakCount, after: LeakCount, cycles: number, bytesPerCycle: number): Check {
  const [added, bytes] = [after.count - before.count, after.bytes - before.bytes];
  const met = added < mostLeaksPerCycle * cycles && bytes <= bytesPerCycle * cycles;
  const restricted = before.restricted || after.restricted;
  const found = `leaks found ${count(before.count, 'leak')} before the cycles and ${after.count.toLocaleString('en-US')} after${bytes > 0 ? `, ${size(bytes)} more` : ''}.`;
  const caveat = restricted
    ? ' It warned that the app is not debuggable, so its count may be wrong. app.copy: true makes it so.'
    : '';
  return { ...check('leaks', met, found + caveat), ...(met && (restricted || added > 0) && { warning: true }) };
}
