import { readFile, stat } from 'node:fs/promises';
import type { Crash } from '../profiles/apple/crash/crash.js';
import { parseCrash } from '../profiles/apple/crash/parse.js';
import { describeFrame } from '../profiles/apple/frame.js';
import { hasAllClasses, parseHeap } from '../profiles/apple/heap.js';
import { parseLeaks } from '../profiles/apple/leaks.js';
import { type MallocHistory, parseMallocHistory } from '../profiles/apple/malloc-history.js';
import { parseSample } from '../profiles/apple/sample.js';
import { parseVmmap } from '../profiles/apple/vmmap.js';
import type { CpuFigures } from '../profiles/xctrace/figures.js';
import { judgeRecorderLog } from '../profiles/xctrace/recorder-log.js';
import { noStack } from '../profiles/xctrace/samples.js';
import { readSavedExport } from '../profiles/xctrace/saved.js';
import type { ExportSummary } from '../profiles/xctrace/summary.js';
import type { Toc } from '../profiles/xctrace/toc.js';
import { printable } from '../reports/text.js';
import { errorCode, Fault, InvalidInput, messageOf, type Status } from '../rig/base/fault.js';
import { count, duration, listed, unknownName } from '../rig/base/words.js';
import { heaviestFunctions } from '../rig/model/stacks.js';
import type { Interval } from '../rig/ports/instruments.js';
import type { Outcome } from './outcome.js';

/** The same findings, for `--json` and for a person. */
interface Reading {
  fields: object;
  lines: string[];
  /** What valid output of this kind usually shows, and this does not. */
  notMeasured?: string;
}

const time = (ns: number): string => duration(ns / 1e6);
const bytes = (amount: number): string => count(amount, 'byte');
const mebibytes = (amount: number): string => `${(amount / 2 ** 20).toFixed(1)} MiB`;

function top<T>(items: readonly T[], line: (item: T) => string, limit = 10): string[] {
  const rest = items.length > limit ? [`and ${count(items.length - limit, 'other')}`] : [];
  return [...items.slice(0, limit).map(line), ...rest].map((text) => `  ${text}`);
}

function cpuReading({ totalWeight, weightUnit, leaves }: CpuFigures): Reading {
  const functions = heaviestFunctions(leaves).map(({ name, self }) => ({ name, self }));
  const share = (weight: number): string => `${((100 * weight) / (totalWeight || 1)).toFixed(1)}%`.padStart(6);
  return {
    fields: { totalWeight, weightUnit, topLeaf: functions.find(({ name }) => name !== noStack)?.name, functions },
    lines: [
      `${weightUnit === 'ns' ? time(totalWeight) : count(totalWeight, 'cycle')} sampled, by leaf function:`,
      ...top(functions.slice(0, 10), ({ name, self }) => `${share(self)}  ${name}`),
    ],
  };
}

function intervalReading(intervals: readonly Interval[], unpaired = 0): Reading {
  const byName = new Map<string, { count: number; totalNs: number; maxNs: number }>();
  for (const { name, durationNs } of intervals) {
    const { count = 0, totalNs = 0, maxNs = 0 } = byName.get(name) ?? {};
    byName.set(name, { count: count + 1, totalNs: totalNs + durationNs, maxNs: Math.max(maxNs, durationNs) });
  }
  return {
    fields: { intervals: Object.fromEntries(byName), unpairedSignposts: unpaired },
    lines: [
      `${count(intervals.length, 'interval')}${unpaired > 0 ? `, and ${count(unpaired, 'unpaired event')}` : ''}`,
      ...top(
        [...byName].sort(([, a], [, b]) => b.totalNs - a.totalNs),
        ([name, { count, totalNs, maxNs }]) => `${name}: ${count}, ${time(totalNs)} in all, at most ${time(maxNs)}`,
      ),
    ],
  };
}

const emptyTable =
  'whether the app was recorded. A healthy app leaves this table empty, but that does not prove it. Read the time-profile table of the same trace too.';
const cutOffHeap =
  'the classes of the whole heap. The report is cut off after its totals, so those listed are only a part.';

function tableReading({ cpu, intervals, unpairedSignposts, hangs, ...fields }: ExportSummary): Reading {
  const { table, rows, hitches, views, persistentBytes } = fields;
  const lines = [`${table ?? 'Track detail'}: ${count(rows, 'row')}`];
  if (hitches?.count) {
    const { totalNs, maxNs } = hitches;
    lines.push(`${count(hitches.count, 'hitch', 'hitches')}, ${time(totalNs)} in all, at most ${time(maxNs)}`);
  }
  if (views) lines.push(...top(views, (view) => `${view.name}: ${count(view.count, 'update')}, ${time(view.totalNs)}`));
  if (persistentBytes !== undefined) lines.push(`${bytes(persistentBytes)} persistent`);

  const parts: Reading[] = [{ fields, lines }];
  if (cpu) parts.push(cpuReading(cpu));
  if (intervals) parts.push(intervalReading(intervals, unpairedSignposts));
  if (hangs) {
    const maxNs = hangs.durationsNs.reduce((a, b) => Math.max(a, b), 0);
    const lines = rows > 0 ? [`${count(rows, 'hang')}, at most ${time(maxNs)}`] : [];
    parts.push({ fields: { hangs: { count: rows, maxNs } }, lines });
  }
  return {
    fields: Object.assign({}, ...parts.map(({ fields }) => fields)),
    lines: parts.flatMap(({ lines }) => lines),
    notMeasured: rows === 0 ? emptyTable : undefined,
  };
}

const tocLines = ({ durationSeconds, tables, schemas, details, targetPid }: Toc): string[] => [
  `Run 1${targetPid ? `, process ${targetPid}` : ''}: ${duration(durationSeconds * 1000)}, ${count(tables, 'table')}`,
  `  ${listed(schemas, 60)}`,
  ...top(details, ({ track, detail }) => `${track}: ${detail}`),
];

function crashLines(crash: Crash): string[] {
  const { process = 'The process', pid, os, exception, signal, exceptionName, reason, thread, frames } = crash;
  const cause = signal && signal !== exception ? `${exception} (${signal})` : exception;
  const names = [crash.threadName, crash.queue].filter(Boolean).join(', ');
  const stack = (title: string, listed: Crash['frames'] = []): string[] =>
    listed.length > 0 ? [`${title}, leaf first:`, ...top(listed, describeFrame, 100)] : [];
  return [
    `${process}${pid === undefined ? '' : ` (${pid})`} crashed with ${cause}${os ? ` on ${os}` : ''}`,
    ...(exceptionName ? [`Uncaught exception: ${exceptionName}`] : []),
    ...(reason?.split('\n') ?? []).map((line, index) => `${index === 0 ? 'Reason:' : '       '} ${line}`),
    ...stack('Last exception backtrace', crash.lastExceptionBacktrace),
    ...stack(`Thread ${thread}${names ? ` (${names})` : ''}`, frames),
  ];
}

const noCrashStack = 'the stack of the thread at fault. The system put none into the report.';

/** A large app has tens of thousands of stacks. */
function largestStacks(text: string): MallocHistory & { stackCount: number } {
  const { stacks, ...totals } = parseMallocHistory(text);
  return { ...totals, stackCount: stacks.length, stacks: stacks.slice(0, 20) };
}

function historyLines(history: ReturnType<typeof largestStacks>): string[] {
  const { pid, liveNodes, liveBytes, exact, highWaterMark, stackCount, stacks } = history;
  const sizeOf = (amount: number): string => `${exact ? '' : 'about '}${bytes(amount)}`;
  const total = `${count(liveNodes, 'live node')}, ${sizeOf(liveBytes)}${highWaterMark ? ' at the high water mark' : ''}`;
  return [
    `${pid === undefined ? '' : `Process ${pid}: `}${total}, from ${count(stackCount, 'stack')}. The largest, leaf first:`,
    ...stacks
      .slice(0, 5)
      .flatMap((stack) => [
        `${count(stack.count, 'node')}, ${sizeOf(stack.bytes)}`,
        ...top(stack.frames, describeFrame, 12),
      ]),
  ];
}

/** The text as the tool printed it, without what an editor, a web page or a terminal's log has made of it. */
async function readText(file: string): Promise<string> {
  const saved = await readFile(file);
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[saved.toString('hex', 0, 2)];
  return new TextDecoder(encoding)
    .decode(saved)
    .replace(/\r+\n?/g, '\n')
    .replaceAll('\u00a0', ' ')
    .replace(/\p{Cc}\[[\d;]*m/gu, '');
}

const report =
  <T extends object>(
    parse: (text: string) => T,
    describe: (fields: T) => string[],
    lackOf?: (fields: T) => string | undefined,
  ) =>
  async (file: string): Promise<Reading> => {
    const fields = parse(await readText(file));
    return { fields, lines: describe(fields), notMeasured: lackOf?.(fields) };
  };

const kinds: Record<string, (file: string) => Promise<Reading>> = {
  async xctrace(file) {
    const saved = await readSavedExport(file);
    return 'rows' in saved ? tableReading(saved) : { fields: saved, lines: tocLines(saved) };
  },
  'recorder-log': report(judgeRecorderLog, ({ warnings }) => [
    'The recording was completed and saved.',
    ...top(warnings, (warning) => `Warning: ${warning}`),
  ]),
  heap: report(
    parseHeap,
    ({ pid, liveNodes, liveBytes, exact, classes }) => [
      `Process ${pid}: ${count(liveNodes, 'live node')}, ${exact ? '' : 'about '}${bytes(liveBytes)}`,
      ...top(classes, (entry) => `${entry.name}: ${count(entry.count, 'node')}, ${bytes(entry.bytes)}`),
    ],
    (heap) => (hasAllClasses(heap) ? undefined : cutOffHeap),
  ),
  vmmap: report(parseVmmap, ({ pid, footprintBytes, peakFootprintBytes: peak }) => [
    `Process ${pid}: footprint ${mebibytes(footprintBytes)}${peak === undefined ? '' : `, peak ${mebibytes(peak)}`}`,
  ]),
  leaks: report(parseLeaks, ({ pid, leakCount, leakedBytes, restricted }) => [
    `Process ${pid}: ${count(leakCount, 'leak')}, ${bytes(leakedBytes)}`,
    ...(restricted ? ['Warning: the process is not debuggable, so leaks had restricted access to it.'] : []),
  ]),
  sample: report(parseSample, ({ pid, mainThreadSamples, heaviestStack }) => [
    `Process ${pid}: ${count(mainThreadSamples, 'sample')} of the main thread. Its heaviest stack, leaf first:`,
    ...top(heaviestStack, String, 30),
  ]),
  'malloc-history': report(largestStacks, historyLines),
  crash: report(parseCrash, crashLines, ({ frames }) => (frames.length > 0 ? undefined : noCrashStack)),
};

const whyUnreadable: Record<string, string> = { ENOENT: 'there is no such file', EACCES: 'permission is denied' };

async function judge(kind: string, file: string): Promise<Reading & { status: Status }> {
  const read = Object.hasOwn(kinds, kind) ? kinds[kind] : undefined;
  if (read === undefined) throw new InvalidInput(printable(unknownName('kind', kind, Object.keys(kinds))));
  const unreadable = (why: string): InvalidInput => new InvalidInput(printable(`Cannot read ${file}: ${why}.`));
  try {
    if ((await stat(file)).isDirectory()) {
      throw unreadable(`it is a folder${kind === 'xctrace' ? '. Export XML from a trace with `xctrace export`' : ''}`);
    }
    return { status: 'passed', ...(await read(file)) };
  } catch (error) {
    if (error instanceof Fault) {
      return { status: error.status, fields: { reason: error.message }, lines: error.message.split('\n') };
    }
    const code = errorCode(error);
    throw code === undefined ? error : unreadable(whyUnreadable[code] ?? messageOf(error));
  }
}

const verdicts = { passed: 'valid evidence', failed: 'not valid evidence', blocked: 'a prerequisite was missing' };

export async function execute(kind: string, file: string): Promise<Outcome> {
  const { status, fields, lines, notMeasured } = await judge(kind, file);
  const gaps = notMeasured ? [`Not measured: ${notMeasured}`] : [];
  const verdict = `${status.toUpperCase()}  ${file}: ${verdicts[status]}${notMeasured ? ', but for what was not measured' : ''}`;
  return {
    status,
    document: { status, kind, notMeasured, ...fields },
    lines: [...lines, ...gaps, verdict].map(printable),
  };
}
