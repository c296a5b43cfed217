import { basename } from 'node:path';
import { failed } from '../../rig/base/fault.js';
import { quote } from '../../rig/base/words.js';
import type { AppProcess } from '../../rig/model/processes.js';
import { type FoldedStacks, foldedKey } from '../../rig/model/stacks.js';
import type { Findings } from '../../rig/ports/instruments.js';

export const scriptFields = 'comm,pid,period,ip,sym,dso';

/** Reads `perf script`: for each sample its thread's name, PID and period, then a line a frame with the leaf first, then an empty line. */
export async function readPerfScript(
  lines: AsyncIterable<string> | Iterable<string>,
  processes: readonly AppProcess[],
): Promise<Findings> {
  const byProcess = new Map<string, FoldedStacks>();
  const names = new Map(processes.toReversed().map(({ pid, name }) => [pid, name]));
  let [rows, totalWeight] = [0, 0];
  let sample: { process: string; period: number; frames: string[] } | undefined;
  for await (const line of lines) {
    const [, thread = '', pid, period] = /^(?!\t)(.*?) +(-?\d+) +(\d+) *$/.exec(line) ?? [];
    const [, symbol, library = ''] = /^\t *[\da-f]+ (.*?) \((\/.*|\[.*\]|inlined)\)$/.exec(line) ?? [];
    // A process that came and went between two looks is known only by its thread.
    if (pid && !sample)
      sample = { process: names.get(Number(pid)) ?? thread.trim(), period: Number(period), frames: [] };
    else if (symbol !== undefined && sample) {
      // A stripped library still says whose time it was, once for all its frames in a row.
      const isNamed = symbol !== '[unknown]';
      const frame = isNamed || !library.startsWith('/') ? symbol : `[${basename(library)}]`;
      if (isNamed || frame !== sample.frames.at(-1)) sample.frames.push(frame);
    } else if (line.trim() !== '') throw failed(`perf script wrote a line that cannot be read: ${quote(line)}`);
    else if (sample) {
      const key = foldedKey(sample.frames.length > 0 ? sample.frames : ['[unknown]']);
      const stacks = byProcess.get(sample.process) ?? new Map<string, number>();
      byProcess.set(sample.process, stacks.set(key, (stacks.get(key) ?? 0) + sample.period));
      rows += 1;
      totalWeight += sample.period;
      sample = undefined;
    }
  }
  if (sample) throw failed('The output of perf script is cut off.');
  // perf exits 0 after recording nothing, so only the count shows it.
  if (rows === 0)
    throw failed('The recording has no sample of the app. If the cycles hardly use the CPU, record more of them.');
  if ([...byProcess.values()].every((stacks) => stacks.size === 1 && stacks.has('[unknown]')))
    throw failed('No sample has a stack, so the profile names no function.');
  return { table: 'cpu-clock', rows, warnings: [], cpu: { totalWeight, weightUnit: 'ns', byProcess } };
}
