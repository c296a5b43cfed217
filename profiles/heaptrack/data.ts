import { basename } from 'node:path';
import { failed } from '../../rig/base/fault.js';
import type { StackFrame } from '../../rig/model/metrics-file.js';
import type { LiveAllocations } from '../../rig/ports/instruments.js';

const formatVersion = 3;
const hex = (field = '0'): number => Number.parseInt(field, 16);
/** An app that is installed keeps its own libraries in a folder of its own. */
const isSystemLibrary = (path: string): boolean => /^(\/usr)?\/lib(64)?\/([^/]+$|[^/]+-linux-gnu)/.test(path);

/** The tables of what heaptrack_interpret writes. In each, entry 0 stands for none. */
class Tables {
  private readonly strings: (string | undefined)[] = [undefined];
  private readonly addresses: StackFrame[][] = [[]];
  private readonly traces: [address: number, caller: number][] = [[0, 0]];
  /** A size with a trace, and how many blocks of that are live. These count from 0. */
  readonly kinds: { size: number; trace: number; live: number }[] = [];

  constructor(private readonly executable: string) {}

  add(line: string): void {
    const fields = line.split(' ').slice(1);
    if (line[0] === 's') this.strings.push(fields.slice(1).join(' '));
    if (line[0] === 'i') this.addresses.push(this.framesAt(fields.slice(1).map(hex)));
    if (line[0] === 't') this.traces.push([hex(fields[0]), hex(fields[1])]);
    if (line[0] === 'a') this.kinds.push({ size: hex(fields[0]), trace: hex(fields[1]), live: 0 });
    if (line[0] === 'v' && hex(fields[1]) !== formatVersion)
      throw failed(
        `This heaptrack writes format ${hex(fields[1])}, and the rig reads ${formatVersion}: that of 1.3 to 1.5.`,
      );
  }

  live(): LiveAllocations[] {
    const byTrace = new Map<number, { count: number; bytes: number }>();
    for (const { size, trace, live } of this.kinds.filter((kind) => kind.live > 0)) {
      const { count = 0, bytes = 0 } = byTrace.get(trace) ?? {};
      byTrace.set(trace, { count: count + live, bytes: bytes + live * size });
    }
    return [...byTrace].map(([trace, amounts]) => ({ ...amounts, frames: this.stackOf(trace) }));
  }

  private stackOf(trace: number): StackFrame[] {
    const frames: StackFrame[] = [];
    for (let at = trace; at > 0; ) {
      const [address = 0, caller = 0] = this.traces[at] ?? [];
      frames.push(...(this.addresses[address] ?? []));
      // A caller is always written first, so a file that says otherwise cannot make this loop.
      at = caller < at ? caller : 0;
    }
    return frames;
  }

  /** After the module come a function, a file and a line, and the same for each function that it was inlined into. */
  private framesAt([module = 0, ...places]: number[]): StackFrame[] {
    const path = this.strings[module] ?? '?';
    const own = path === this.executable || (module > 0 && !isSystemLibrary(path));
    return Array.from({ length: Math.max(1, Math.ceil(places.length / 3)) }, (_, index) => {
      const [name = 0, file = 0, line] = places.slice(3 * index);
      const source = this.strings[file];
      return {
        ...{ function: this.strings[name], file: source && basename(source), line: line || undefined },
        library: basename(path),
        // A template of the standard library is compiled into the app, and is not its code.
        own: own && !source?.startsWith('/usr/include/') && this.strings[name] !== '_start',
      };
    });
  }
}

/** What was live at each of these times, which are in order and in milliseconds since heaptrack started. */
export async function readLiveAllocations(
  lines: AsyncIterable<string> | Iterable<string>,
  times: readonly number[],
  executable: string,
): Promise<LiveAllocations[][]> {
  const tables = new Tables(executable);
  const snapshots: LiveAllocations[][] = [];
  for await (const line of lines) {
    if (line[0] === '+' || line[0] === '-') {
      const kind = tables.kinds[hex(line.slice(2))];
      if (kind) kind.live += line[0] === '+' ? 1 : -1;
    } else if (line[0] === 'c') {
      while (hex(line.slice(2)) >= (times[snapshots.length] ?? Infinity)) snapshots.push(tables.live());
      if (snapshots.length === times.length) return snapshots;
    } else tables.add(line);
  }
  throw failed("heaptrack's recording ends before the cycles do.");
}
