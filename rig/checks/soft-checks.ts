import type { Allowance } from '../model/plan.js';
import type { Verdict } from '../model/result.js';
import type { Check } from '../model/scenarios-file.js';
import { underAllow } from './allow.js';

/** How much a verdict has to tell. */
export const gravityOf = ({ status, warning, notMeasured }: Omit<Check, 'stage'>): number =>
  ({ passed: warning ? 2 : notMeasured ? 1 : 0, blocked: 3, failed: 4 })[status];

/** What the plan has accepted stands beside the check's other findings. */
export const keyOf = ({ name, allowed }: Omit<Check, 'stage'>): string =>
  allowed ? JSON.stringify([name, allowed]) : name;

/** Checks that do not end a pass when they fail. Each name has one verdict, however many cycles make it. */
export class SoftChecks {
  private readonly verdicts = new Map<string, Verdict>();

  constructor(private readonly allow: readonly Allowance[] = []) {}

  get all(): Verdict[] {
    return [...this.verdicts.values()];
  }

  has(name: string): boolean {
    return this.all.some((verdict) => verdict.name === name);
  }

  /** A check that has not passed keeps its first evidence, and is not made again. */
  isSettled(name: string): boolean {
    return (this.verdicts.get(name)?.status ?? 'passed') !== 'passed';
  }

  /** Records a finding only if the plan accepts it. A check that sums up several findings offers each one first. */
  accept(finding: Verdict): boolean {
    const verdict = underAllow(this.allow, finding);
    if (verdict.allowed && !this.verdicts.has(keyOf(verdict))) this.verdicts.set(keyOf(verdict), verdict);
    return verdict.allowed !== undefined;
  }

  record(verdict: Verdict): void {
    if (this.accept(verdict)) return;
    const known = this.verdicts.get(verdict.name);
    // Of those that pass with nothing to tell, the latest stands.
    if (!known || gravityOf(known) < Math.max(1, gravityOf(verdict))) this.verdicts.set(verdict.name, verdict);
  }
}
