import { sum } from 'simple-statistics';
import { type Awaited, Deadline } from '../base/deadline.js';
import { Fault, failed } from '../base/fault.js';
import { count, quote } from '../base/words.js';
import type { DeclaredMark } from '../model/marks.js';
import type { Verdict } from '../model/result.js';
import type { MarkLog } from '../process/mark-log.js';
import { describeValue } from './mark-match.js';
import { shown } from './verdict.js';

const mostMarks = 2_000_000;
const lineEndLimit = 1000;

interface Account extends DeclaredMark {
  /** The values since the last cycle ended. */
  values: number[];
  measured: number;
  latest?: number;
  baseline?: number;
}

const describeCount = ({ min, max }: DeclaredMark['perCycle']): string =>
  min === max ? String(min) : max === Infinity ? `${min} or more` : `${min} to ${max}`;

/** Holds the marks that a plan declares to their types and counts, cycle by cycle. */
export class MarkTally {
  private readonly accounts: Map<string, Account>;

  constructor(
    private readonly log: MarkLog,
    declared: readonly DeclaredMark[],
    private readonly signal: AbortSignal,
  ) {
    this.accounts = new Map(declared.map((mark) => [mark.name, { ...mark, values: [], measured: 0 }]));
    let taken = 0;
    log.listeners.add(({ name, value }, line) => {
      const account = this.accounts.get(name);
      if (!account) return;
      const mayBeNegative = account.kind === 'gauge';
      if (typeof value !== 'number' || !Number.isFinite(value) || (value < 0 && !mayBeNegative)) {
        const wanted = mayBeNegative ? 'a number' : 'a number of zero or more';
        throw failed(
          `In line ${line} of the marks, the "value" of ${quote(name)} is ${describeValue(value)}, not ${wanted}.`,
        );
      }
      if (++taken > mostMarks) throw failed(`The app reported over ${count(mostMarks, 'declared mark')} in one pass.`);
      account.values.push(value);
      account.latest = value;
    });
  }

  /** What came during the launch and `setup` belongs to no cycle. */
  beginCycles(): void {
    this.log.read();
    for (const account of this.accounts.values()) account.values = [];
  }

  beginMeasuring(): void {
    for (const account of this.accounts.values()) Object.assign(account, { measured: 0, baseline: account.latest });
  }

  /** Waits for a cycle's marks, which may trail its last effect, and gives them as samples. */
  async endCycle(onSample: (name: string, value: number) => void): Promise<void> {
    this.log.read();
    for (const account of this.accounts.values()) {
      const { name, perCycle } = account;
      const seen = (): string =>
        `There ${account.values.length === 1 ? 'was' : 'were'} ${account.values.length}, and the plan declares ${describeCount(perCycle)}.`;
      const unmet = `The cycle's ${quote(name)} marks did not all come`;
      await this.until(
        account.timeout,
        () => account.values.length >= perCycle.min,
        () => ({ unmet, seen: seen() }),
      );
      if (account.values.length > perCycle.max) throw failed(`The cycle had too many ${quote(name)} marks. ${seen()}`);
    }
    for (const account of this.accounts.values()) {
      const { name, kind, values, latest } = account;
      const samples = kind === 'duration' ? values : [kind === 'counter' ? sum(values) : latest];
      for (const sample of samples) if (sample !== undefined) onSample(name, sample);
      Object.assign(account, { values: [], measured: account.measured + values.length });
    }
  }

  async endCycles(): Promise<void> {
    await this.until(
      lineEndLimit,
      () => !this.log.isTorn,
      () => ({ unmet: 'The last mark is incomplete: the app did not end its line' }),
    );
    for (const { name, measured } of this.accounts.values())
      if (measured === 0) throw failed(`No ${quote(name)} mark came in the measured cycles.`);
  }

  async judgeGauges(): Promise<Verdict[]> {
    const checks: Verdict[] = [];
    for (const account of [...this.accounts.values()].filter(({ kind }) => kind === 'gauge')) {
      const { name, baseline } = account;
      const check = { name: `${name} gauge` };
      if (baseline === undefined) {
        const reason = `${quote(name)} has no baseline: it was not reported before the measured cycles. Give the scenario a "warmup".`;
        checks.push({ ...check, status: 'blocked', reason });
        continue;
      }
      const unmet = `${quote(name)} did not return to its baseline of ${baseline}`;
      try {
        await this.until(
          account.timeout,
          () => (account.better === 'higher' ? 1 : -1) * ((account.latest ?? Number.NaN) - baseline) >= 0,
          () => ({ unmet, seen: `It is at ${account.latest}.` }),
        );
        const how = account.latest === baseline ? 'returned to' : `ended at ${account.latest}, better than`;
        checks.push(
          shown(check.name, `${quote(name)} ${how} its baseline of ${baseline}.`, { length: account.measured }),
        );
      } catch (error) {
        if (this.signal.aborted || !(error instanceof Fault)) throw error;
        checks.push({ ...check, status: 'failed', reason: error.message });
      }
    }
    return checks;
  }

  private async until(limit: number, holds: () => boolean, awaited: () => Awaited): Promise<void> {
    const probe = async (): Promise<boolean> => {
      this.log.read();
      return holds();
    };
    if (!(await probe())) await Deadline.within(limit, this.signal, (deadline) => deadline.poll(awaited, probe));
  }
}
