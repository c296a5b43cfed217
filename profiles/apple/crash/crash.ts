// What a crash report says, whatever its format.
import { type Fault, failed } from '../../../rig/base/fault.js';
import type { Frame } from '../frame.js';

export interface Crash {
  process?: string;
  pid?: number;
  bundleId?: string;
  os?: string;
  architecture?: string;
  /** The kernel's, such as `EXC_BAD_ACCESS`. */
  exception: string;
  signal?: string;
  /** Of an uncaught exception, such as `NSRangeException`. */
  exceptionName?: string;
  /** One statement a line, the most telling first. */
  reason?: string;
  /** The number of the thread at fault. */
  thread?: number;
  threadName?: string;
  queue?: string;
  /** Innermost first. Empty if the system could not take the stack. */
  frames: Frame[];
  /** Where an uncaught exception was thrown. */
  lastExceptionBacktrace?: Frame[];
}

/** The places in which a report may say why. */
export interface Causes {
  /** As printed, which may be `SIGKILL (Code Signature Invalid)`. */
  signal?: string;
  /** An uncaught exception's own words. */
  thrown?: string;
  /** What libraries noted before the end, such as a Swift fatal error. */
  notes: string[];
  /** Who ended the process and why, and then the details. */
  termination: string[];
  /** What the kernel adds, such as the bad address. */
  details: (string | undefined)[];
  frames: readonly Frame[];
}

/** These stand in many reports, whatever went wrong. */
const routine = /^(abort\(\) called|dyld\d? (mode|config:.*)|(Namespace )?SIGNAL\b.*)$/;

export function explain(causes: Causes): Pick<Crash, 'signal' | 'exceptionName' | 'reason'> {
  const { thrown, notes, termination, details, frames } = causes;
  const [, signal = causes.signal, remark] = /^(\w+) \((.*)\)$/.exec(causes.signal ?? '') ?? [];
  // An optimised Swift program traps without a message, and names the check in a frame instead.
  const trap = frames[0]?.function?.match(/^Swift runtime failure: .*/)?.[0];
  const lines = [thrown, trap, ...notes, remark, ...termination, ...details]
    .flatMap((text) => text?.split('\n') ?? [])
    .map((line) => line.trim())
    .filter(Boolean);
  const telling = lines.filter((line) => !routine.test(line));
  const fallback = lines.filter((line) => !line.startsWith('dyld')).slice(0, 1);
  const reason = [...new Set(telling.length > 0 ? telling : fallback)].join('\n') || undefined;
  return { signal, exceptionName: reason?.match(/uncaught exception '([^']+)'/)?.[1], reason };
}

export const cutShort = (how: string): Fault => failed(`The crash report is cut short: ${how}.`);

export const notACrash = (what: string): Fault => failed(`This is ${what}, not a crash report.`);

export const severalReports = (): Fault => failed('This text holds several reports, so it is ambiguous.');

export const survived = 'a report of a fault that did not end the process';
