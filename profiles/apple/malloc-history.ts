import { basename } from 'node:path';
import { sum } from 'simple-statistics';
import type { StackFrame } from '../../rig/model/metrics-file.js';
import type { LiveAllocations } from '../../rig/ports/instruments.js';
import { type Call, callGraphOf, placeOf } from './call-graph.js';
import { bytesOf, openReport, size } from './report.js';

const sized = new RegExp(String.raw`^\((${size})(?: bytes?)?\) (.*)$`);

/** Reads `malloc_history -callTree`. Its sizes are rounded to three digits. */
export function parseMallocHistory(output: string, executable: string): { pid: number; live: LiveAllocations[] } {
  const report = openReport(output, 'malloc_history');
  // In the list of images, a plus marks those that are not the system's.
  const images = [...report.text.matchAll(/^ *0x[\da-f]+ - +0x[\da-f]+ \+.*?> (\/.*)$/gm)];
  const own = new Set([executable, ...images.map(([, path = '']) => path)].map((path) => basename(path.trimEnd())));
  const live: LiveAllocations[] = [];
  const visit = ({ count, label, callees }: Call, callers: StackFrame[]): void => {
    const [, bytes, rest = ''] = sized.exec(label) ?? [];
    if (bytes === undefined) throw report.lacks('size for one of its calls');
    const { name, binary: library, file, line } = placeOf(rest);
    const isFrame = library !== undefined && !/^(libsystem_malloc|MallocStackLogging)/.test(library);
    const frame = isFrame && {
      function: name === '???' ? undefined : name,
      file,
      line,
      library,
      own: own.has(library),
    };
    const frames = frame ? [frame, ...callers] : callers;
    const itself = count - sum(callees.map((callee) => callee.count));
    if (itself > 0) live.push({ frames, count: itself, bytes: Math.round((bytesOf(bytes) * itself) / count) });
    for (const callee of callees) visit(callee, frames);
  };
  for (const root of callGraphOf(report)) visit(root, []);
  if (live.length === 0) throw report.lacks('allocation with a stack');
  return { pid: report.pid(), live };
}
