import { basename } from 'node:path';
import { sum } from 'simple-statistics';
import { failed } from '../../rig/base/fault.js';
import { getOrInsert } from '../../rig/base/maps.js';
import { quote } from '../../rig/base/words.js';
import type { LiveAllocations } from '../../rig/ports/instruments.js';
import { type Call, callGraphOf, placeOf } from './call-graph.js';
import { type Frame, known } from './frame.js';
import { bytesOf, openReport, type Report, size } from './report.js';

interface Stack {
  count: number;
  bytes: number;
  /** Innermost first. */
  frames: Frame[];
}

export interface MallocHistory {
  /** `-q` leaves out the header that names it. */
  pid?: number;
  liveNodes: number;
  liveBytes: number;
  /** False for a call tree, whose sizes are rounded to three digits. */
  exact: boolean;
  /** The figures are of the moment when most was allocated, and not of the present. */
  highWaterMark: boolean;
  /** Largest first. */
  stacks: Stack[];
}

type Listing = Pick<MallocHistory, 'liveBytes' | 'exact' | 'stacks'>;

const sized = new RegExp(String.raw`^\((${size})(?: bytes?)?\) (.*)$`);
const listRow = /^ *(\d+) calls? for (\d+) bytes?: *(.*)$/;
/** Looser than a row, so that a damaged first row is refused and not skipped. */
const listStart = /^.*\bcalls? for \d+ bytes?:/m;

const isAllocator = (frame?: Frame): boolean => /^(libsystem_malloc|MallocStackLogging)/.test(frame?.image ?? '');
const isThreadStart = (frame?: Frame): boolean => /^(start|start_wqthread|thread_start)$/.test(frame?.function ?? '');

/** A call has no size where its regions hold no dirty page. */
function sizeAndPlace({ label }: Call): { bytes: number; place: string } {
  const [, printed = '0', place = label] = sized.exec(label) ?? [];
  return { bytes: bytesOf(printed), place };
}

/** Nothing but its stacks says that a tree was printed with `-invert`. */
function isInverted(stacks: readonly Stack[]): boolean {
  const fitting = (inner: number, outer: number): number =>
    stacks.filter(({ frames }) => isAllocator(frames.at(inner)) || isThreadStart(frames.at(outer))).length;
  return fitting(-1, 0) > fitting(0, -1);
}

function readCallTree(report: Report): Listing {
  const roots = callGraphOf(report);
  if (roots.length > 0 && !roots.some(({ label }) => sized.test(label))) throw report.lacks('sizes in its call graph');
  const bytesIn = (calls: readonly Call[]): number => sum(calls.map((call) => sizeAndPlace(call).bytes));
  const stacks: Stack[] = [];
  const visit = (call: Call, callers: Frame[]): void => {
    const { bytes, place } = sizeAndPlace(call);
    const { name, binary: image, offset, file, line } = placeOf(place);
    const frames = image === undefined ? callers : [{ function: known(name), image, offset, file, line }, ...callers];
    const count = call.count - sum(call.callees.map((callee) => callee.count));
    if (count < 0) throw failed(`The malloc_history report does not add up at ${quote(name)}.`);
    if (count > 0) stacks.push({ count, bytes: Math.max(0, bytes - bytesIn(call.callees)), frames });
    for (const callee of call.callees) visit(callee, frames);
  };
  for (const root of roots) visit(root, []);
  return {
    liveBytes: bytesIn(roots),
    exact: false,
    stacks: isInverted(stacks) ? stacks.map((stack) => ({ ...stack, frames: stack.frames.toReversed() })) : stacks,
  };
}

/** Reads `0x1020 (image) name  file.c:9`. Older versions print only the name. */
function listedFrame(printed: string): Frame {
  const [, address, image, call = printed] = /^(0x[\da-f]+)(?: \((.*?)\)(?: |$)|$)(.*)$/.exec(printed) ?? [];
  const [, name = call, file, line] = /^(.*?) +(\S+\.\w+):(\d+)$/.exec(call) ?? [];
  return {
    function: /^0x[\da-f]+\b/.test(name) ? undefined : known(name),
    image: known(image),
    address: known(image) ? undefined : address,
    file,
    line: Number(line) || undefined,
  };
}

/** The list has no total, so only what follows it shows that it is whole. */
function readList({ text, lacks }: Report): Listing {
  const list = text.slice(text.search(listStart));
  const end = list.search(/^ *Binary Images:/m);
  if (end < 0) throw lacks('"Binary Images" after its list, so it may be cut short');
  const rows = list.slice(0, end).split('\n');
  const stacks = rows
    .filter((row) => row.trim() !== '')
    .map((row) => {
      const [, count, bytes, calls] = listRow.exec(row) ?? [];
      if (calls === undefined) throw failed(`The malloc_history report has a line that is no stack: ${quote(row)}.`);
      const printed = calls.split(/ \|(?![|=(])/).map((call) => call.trim());
      const frames = printed.filter((call) => call && !/^thread_[\da-f]+$/.test(call)).map(listedFrame);
      return { count: Number(count), bytes: Number(bytes), frames: frames.reverse() };
    });
  return { liveBytes: sum(stacks.map(({ bytes }) => bytes)), exact: true, stacks };
}

/** Without the allocator's own frames and the threads, many stacks are the same. */
function merged(stacks: readonly Stack[]): Stack[] {
  const byFrames = new Map<string, Stack>();
  for (const stack of stacks) {
    const frames = stack.frames.filter((frame) => !isAllocator(frame));
    const total = getOrInsert(byFrames, JSON.stringify(frames), () => ({ count: 0, bytes: 0, frames }));
    total.count += stack.count;
    total.bytes += stack.bytes;
  }
  return [...byFrames.values()].sort((a, b) => b.bytes - a.bytes);
}

function readListing(report: Report): Listing {
  if (/^(VM_)?(ALLOC|FREE) +0x/m.test(report.text))
    throw failed('This malloc_history report lists events. Use -callTree, -allBySize or -allByCount.');
  const listing = listStart.test(report.text) ? readList(report) : readCallTree(report);
  if (listing.stacks.length === 0) throw report.lacks('allocation with a stack');
  return listing;
}

/** Reads `malloc_history` with `-callTree`, `-allBySize` or `-allByCount`. */
export function parseMallocHistory(output: string): MallocHistory {
  const report = openReport(output, 'malloc_history');
  const { liveBytes, exact, stacks } = readListing(report);
  return {
    pid: /^Process: .*\[\d+\] *$/m.test(report.text) ? report.pid() : undefined,
    liveNodes: sum(stacks.map(({ count }) => count)),
    liveBytes,
    exact,
    highWaterMark: /^High water mark /m.test(report.text),
    stacks: merged(stacks),
  };
}

/** The same for a run, which must know whose report it is and which frames are the app's. */
export function parseLiveAllocations(output: string, executable: string): { pid: number; live: LiveAllocations[] } {
  const report = openReport(output, 'malloc_history');
  // In the list of images, a plus marks those that are not the system's.
  const images = [...report.text.matchAll(/^ *0x[\da-f]+ - +0x[\da-f]+ \+.*?> (\/.*)$/gm)];
  const own = new Set([executable, ...images.map(([, path = '']) => path)].map((path) => basename(path.trimEnd())));
  const live = readListing(report).stacks.map(({ count, bytes, frames }) => ({
    count,
    bytes,
    frames: frames
      .filter((frame) => !isAllocator(frame))
      .map(({ function: name, image = '', file, line }) => ({
        function: name,
        file,
        line,
        library: image,
        own: own.has(image),
      })),
  }));
  return { pid: report.pid(), live };
}
