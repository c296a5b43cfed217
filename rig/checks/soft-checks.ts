import type { Verdict } from '../model/result.js';
/** Checks that do not end a pass when they fail. Each name has one verdict, however many cycles make it. */
export class SoftChecks {
  private readonly verdicts = new Map<string, Verdict>();

  get all(): Verdict[] {
    return [...this.verdicts.values()];
  }

  has(name: string): boolean {
    return this.verdicts.has(name);
  }

  /** A check that has failed keeps its first evidence, and is not made again. */
  isSettled(name: string): boolean {
    return (this.verdicts.get(name)?.status ?? 'passed') !== 'passed';
  }

  record(verdict: Verdict): void {
    const hidesWarning = verdict.status === 'passed' && this.verdicts.get(verdict.name)?.warning;
    if (!this.isSettled(verdict.name) && !hidesWarning) this.verdicts.set(verdict.name, verdict);
  }
}
