import { now } from './clock.js';
import { count } from './words.js';

export interface CallLogEntry {
  /** From the start of the step. */
  atMs: number;
  message: string;
}

const keptAtEachEnd = 20;

/** What a step waited for, what it saw, and when. Of a long one, the start and the end are kept. */
export class CallLog {
  private readonly kept: CallLogEntry[] = [];
  private dropped = 0;

  constructor(private readonly startedAt: number) {}

  add(message: string, at = now()): void {
    if (this.kept.push({ atMs: at - this.startedAt, message }) <= 2 * keptAtEachEnd) return;
    this.kept.splice(keptAtEachEnd, 1);
    this.dropped += 1;
  }

  /** Ends the log of a step that failed. One that waited for nothing stays empty. */
  giveUp(): void {
    if (this.kept.length > 0) this.add('gave up');
  }

  get entries(): CallLogEntry[] {
    const entries = this.kept.map(({ atMs, message }) => ({ atMs: Math.round(10 * atMs) / 10, message }));
    const gap = { atMs: entries[keptAtEachEnd - 1]?.atMs ?? 0, message: `(${count(this.dropped, 'more line')})` };
    return this.dropped > 0 ? entries.toSpliced(keptAtEachEnd, 0, gap) : entries;
  }
}

export function callLogLines(callLog: readonly CallLogEntry[] | undefined): string[] {
  const times = callLog?.map(({ atMs }) => `${atMs.toFixed(1)} ms`) ?? [];
  const width = times.at(-1)?.length ?? 0;
  return callLog
    ? ['Call log:', ...callLog.map(({ message }, index) => `  ${times[index]?.padStart(width)}  ${message}`)]
    : [];
}
