import { basename } from 'node:path';
import { failed } from '../../rig/base/fault.js';
import { quote } from '../../rig/base/words.js';
import { type FoldedStacks, foldedKey } from '../../rig/model/stacks.js';
import type { Findings } from '../../rig/ports/instruments.js';

export const scriptFields = 'pid,period,ip,sym,dso';

/** Reads `perf script`: for each sample its PID and period, then a line a frame with the leaf first, then an empty line. */
export async function readPerfScript(lines: AsyncIterable<string> | Iterable<string>, pid: number): Promise<Findings> {
  const stacks: FoldedStacks = new Map();
  let [rows, totalWeight] = [0, 0];
  let sample: { pid: number; period: number; frames: string[] } | undefined;
  for await (const line of lines) {
    const head = /^ *(-?\d+) +(\d+) *$/.exec(line);
    const [, symbol, library = ''] = /^\t *[\da-f]+ (.*?) \((\/.*|\[.*\]|inlined)\)$/.exec(line) ?? [];
    if (head && !sample) sample = { pid: Number(head[1]), period: Number(head[2]), frames: [] };
    // A stripped library still says whose time it was.
    else if (symbol !== undefined && sample)
      sample.frames.push(symbol === '[unknown]' && library.startsWith('/') ? `[${basename(library)}]` : symbol);
    else if (line.trim() !== '') throw failed(`perf script wrote a line that cannot be read: ${quote(line)}`);
    else {
      if (sample?.pid === pid) {
        const key = foldedKey(sample.frames.length > 0 ? sample.frames : ['[unknown]']);
        stacks.set(key, (stacks.get(key) ?? 0) + sample.period);
        rows += 1;
        totalWeight += sample.period;
      }
      sample = undefined;
    }
  }
  if (sample) throw failed('The output of perf script is cut off.');
  // perf exits 0 after recording nothing, so only the count shows it.
  if (rows === 0)
    throw failed('The recording has no sample of the app. If the cycles hardly use the CPU, record more of them.');
  return { table: 'cpu-clock', rows, warnings: [], cpu: { totalWeight, weightUnit: 'ns', stacks } };
}
