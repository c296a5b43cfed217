// The .ips format of macOS 12 and later: one JSON document that says what kind of report it is, and then the report.
import { basename } from 'node:path';
import * as z from 'zod';
import { failed } from '../../../rig/base/fault.js';
import { quote } from '../../../rig/base/words.js';
import { type Frame, hex, known } from '../frame.js';
import { type Image, parseNotedBacktrace } from './backtrace.js';
import { type Crash, cutShort, explain, notACrash, severalReports, survived } from './crash.js';

const crashTypes = ['109', '309'];
const otherTypes: Record<string, string> = {
  142: 'a report of too many wake-ups',
  145: 'a report of too many disk writes',
  151: 'a report of a forced restart',
  202: 'a report of too much CPU time',
  206: 'a report of too much CPU time',
  210: 'a kernel panic',
  228: 'a hang report',
  288: 'a stackshot or spindump, as of a hang',
  298: 'a jetsam report, of processes that were ended for lack of memory',
  308: survived,
};

const text = z.string().optional();
const texts = z.array(z.string()).default([]);
const header = z.object({ bug_type: z.coerce.string().optional(), bundleID: text, os_version: text });

const identity = z.object({
  pid: z.number().optional(),
  exception: z.object({ type: z.string(), signal: text, subtype: text, message: text }),
  isSimulated: z.unknown().optional(),
  isNonFatal: z.unknown().optional(),
});

const frames = z.array(
  z.object({
    imageIndex: z.number().optional(),
    imageOffset: z.string().regex(/^\d+$/).optional(),
    symbol: text,
    sourceFile: text,
    sourceLine: z.number().optional(),
  }),
);

const contents = z.object({
  procName: text,
  cpuType: text,
  bundleInfo: z.object({ CFBundleIdentifier: text }).optional(),
  termination: z.object({ namespace: text, code: text, indicator: text, reasons: texts, details: texts }).optional(),
  exceptionReason: z.object({ name: text, composed_message: text }).optional(),
  asi: z.record(z.string(), texts).default({}),
  asiBacktraces: texts,
  lastExceptionBacktrace: frames.optional(),
  faultingThread: z.number().optional(),
  threads: z.array(
    z.object({ triggered: z.unknown().optional(), name: text, queue: text, frames: frames.default([]) }),
  ),
  usedImages: z.array(z.object({ name: text, path: text, base: z.int().catch(0), size: z.int().catch(0) })).default([]),
});

function parseJson(json: string): object {
  try {
    // These have 64 bits, which a number would round.
    return JSON.parse(json.replace(/("(?:imageOffset|code)"\s*:\s*)(-?\d+)/g, '$1"$2"'));
  } catch {
    throw failed("The crash report's JSON is cut short or malformed. Use the file as the system wrote it.");
  }
}

/** Each JSON object that starts a line. JSON.parse cannot tell where one ends, and other text may follow it. */
export function* documentsIn(report: string): Generator<object> {
  const opening = /^\{\s*"/gm;
  for (let start = opening.exec(report); start; start = opening.exec(report)) {
    const token = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}]/g;
    token.lastIndex = start.index;
    let depth = 0;
    do {
      const [found] = token.exec(report) ?? [];
      if (found === undefined) throw cutShort('its JSON has no end');
      if (found === '{') depth += 1;
      if (found === '}') depth -= 1;
    } while (depth > 0);
    opening.lastIndex = token.lastIndex;
    yield parseJson(report.slice(start.index, token.lastIndex));
  }
}

function shaped<T>(schema: z.ZodType<T>, document: unknown): T {
  const result = schema.safeParse(document);
  if (result.success) return result.data;
  throw failed(`The crash report's ${quote(result.error.issues[0]?.path.join('.') ?? '')} is missing or malformed.`);
}

export function requireCrashType(document: object): z.infer<typeof header> {
  const fields = shaped(header, document);
  const type = fields.bug_type;
  if (type === undefined || crashTypes.includes(type)) return fields;
  const kind = Object.hasOwn(otherTypes, type) ? otherTypes[type] : 'another kind of diagnostic report';
  throw notACrash(`${kind} (bug_type ${quote(type)})`);
}

function open(report: string) {
  const documents = documentsIn(report);
  const first: object | undefined = documents.next().value;
  if (!first) throw failed('This is not a crash report: it has no "Exception Type" line, and is not JSON.');
  const head = requireCrashType(first);
  // Tools that take only one document are often given the report without its first line.
  const [body, ...others] = 'exception' in first ? [first, ...documents] : documents;
  if (!body && !head.bug_type) throw failed('This JSON is not a crash report: it has no "exception".');
  if (!body) throw cutShort('it has only its first line');
  if (others.length > 0) throw severalReports();
  const { pid, exception, isSimulated, isNonFatal } = shaped(identity, body);
  if (isSimulated || isNonFatal) throw notACrash(survived);
  return { head, body, pid, exception };
}

/** Whose crash it is. It asks no more of the report than that, since a run must not miss a crash over an odd stack. */
export function identifyCrash(report: string): { pid?: number; bundleId?: string; cause: string } {
  const { head, pid, exception } = open(report);
  return { pid, bundleId: head.bundleID, cause: exception.signal ?? exception.type };
}

function framesOf(listed: z.infer<typeof frames>, images: readonly Image[]): Frame[] {
  return listed.map(({ imageIndex, imageOffset, symbol, sourceFile, sourceLine }) => {
    const image = imageIndex === undefined ? undefined : images[imageIndex];
    if (imageIndex !== undefined && !image) throw failed(`The crash report does not list its image ${imageIndex}.`);
    const offset = imageOffset === undefined ? undefined : BigInt(imageOffset);
    const place = image?.name
      ? { image: image.name, offset: offset === undefined ? undefined : Number(offset) }
      : { address: offset === undefined ? undefined : hex((image?.start ?? 0n) + offset) };
    return { function: known(symbol), ...place, file: sourceFile, line: sourceLine || undefined };
  });
}

function terminationLines(termination: z.infer<typeof contents>['termination']): string[] {
  if (!termination) return [];
  const { namespace, code, indicator, reasons, details } = termination;
  const title = [namespace && `Namespace ${namespace},`, code && `Code ${code}`, indicator];
  return [title.filter(Boolean).join(' '), ...reasons, ...details];
}

export function parseIps(report: string): Crash {
  const { head, body, pid, exception } = open(report);
  const { threads, usedImages, exceptionReason, lastExceptionBacktrace, ...rest } = shaped(contents, body);
  const images = usedImages.map(({ name, path, base, size }) => ({
    name: known(name ?? (path && basename(path))),
    start: BigInt(base),
    end: BigInt(base) + BigInt(size) - 1n,
  }));
  const triggered = threads.findIndex((thread) => thread.triggered);
  const number = rest.faultingThread ?? (triggered < 0 ? undefined : triggered);
  const thread = number === undefined ? undefined : threads[number];
  if (number !== undefined && !thread && threads.length > 0)
    throw failed(`The crash report does not list thread ${number}, which it says is at fault.`);
  const stack = framesOf(thread?.frames ?? [], images);
  const explained = explain({
    signal: exception.signal,
    thrown: exceptionReason?.composed_message,
    notes: Object.values(rest.asi).flat(),
    termination: terminationLines(rest.termination),
    details: [exception.subtype, exception.message],
    frames: stack,
  });
  const printedBacktrace = rest.asiBacktraces[0]?.trim().split('\n');
  return {
    process: rest.procName,
    pid,
    bundleId: head.bundleID ?? rest.bundleInfo?.CFBundleIdentifier,
    os: head.os_version,
    architecture: rest.cpuType,
    exception: exception.type,
    ...explained,
    exceptionName: exceptionReason?.name ?? explained.exceptionName,
    thread: number,
    threadName: thread?.name,
    queue: thread?.queue,
    frames: stack,
    lastExceptionBacktrace: lastExceptionBacktrace
      ? framesOf(lastExceptionBacktrace, images)
      : printedBacktrace && parseNotedBacktrace(printedBacktrace, images),
  };
}
