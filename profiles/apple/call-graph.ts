// The call tree that sample and malloc_history print.
import type { Report } from './report.js';

export interface Call {
  /** Samples, or live blocks. */
  count: number;
  label: string;
  callees: Call[];
}

/** Gives the roots. */
export function callGraphOf({ text, lacks }: Report): Call[] {
  const start = text.search(/^Call graph:/m);
  if (start < 0) throw lacks('call graph');
  const length = text.slice(start).search(/^(?:Total number in stack|Sort by top of stack|Binary Images:)/m);
  if (length < 0) throw lacks('end to its call graph');
  const roots: Call[] = [];
  const callers: { depth: number; call: Call }[] = [];
  for (const [, indent = '', count, label = ''] of text
    .slice(start, start + length)
    .matchAll(/^([ +!:|]+)(\d+) (.+)$/gm)) {
    const call = { count: Number(count), label, callees: [] };
    while ((callers.at(-1)?.depth ?? -1) >= indent.length) callers.pop();
    (callers.at(-1)?.call.callees ?? roots).push(call);
    callers.push({ depth: indent.length, call });
  }
  return roots;
}

interface Place {
  name: string;
  binary?: string;
  /** In the binary. It is printed only where there is no symbol. */
  offset?: number;
  file?: string;
  line?: number;
}

/** Reads `name  (in binary) + 28  [0x1020]  file.c:9`. A thread's label has only a name. */
export function placeOf(label: string): Place {
  const [, name = label, binary] = /^(.*?) {2}(?:\(in (.*?)\)(?= [+ ]|$))?/.exec(label) ?? [];
  const [, file, line] = /\] {2}(\S.*):(\d+)\s*$/.exec(label) ?? [];
  const offset = /load address 0x[\da-f]+ \+ (0x[\da-f]+)/.exec(label)?.[1];
  return { name, binary, offset: offset ? Number(offset) : undefined, file, line: Number(line) || undefined };
}
