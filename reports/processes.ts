// The table of an app's processes, as every format shows it.
import { amount } from '../rig/base/words.js';
import { judgedRate } from '../rig/model/growth.js';
import type { ProcessMemory } from '../rig/model/metrics-file.js';

const columns = { footprintShareBytes: 'B', heapBytes: 'B', descriptors: '', threads: '' };

export const processHeadings = ['Process', 'Footprint', 'a cycle', 'Live heap', 'a cycle', 'Descriptors', 'Threads'];

export function processRow({ process, growth }: ProcessMemory): string[] {
  const cells = Object.entries(columns).flatMap(([name, unit]) => {
    const series = growth.find((one) => one.name === name);
    const rate = series ? judgedRate(series) : 0;
    const both = series ? [amount(series.final, unit), `${rate > 0 ? '+' : ''}${amount(rate, unit)}`] : ['–', '–'];
    return both.slice(0, unit ? 2 : 1);
  });
  return [process, ...cells];
}

/** An app of one process needs no table. */
export const withHelpers = (all: readonly ProcessMemory[]): ProcessMemory[] =>
  all.filter((one) => all.some((other) => other !== one && other.scenario === one.scenario));
