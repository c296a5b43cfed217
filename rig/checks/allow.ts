// The plan's `allow`, which is the only way to accept a finding.

import { redact } from '../base/redact.js';
import { quote } from '../base/words.js';
import type { Allowance } from '../model/plan.js';
import type { Verdict } from '../model/result.js';
import type { Check } from '../model/scenarios-file.js';
import type { TextTest } from '../model/text.js';
import { containsTokens } from '../model/tokens.js';
import { allowed, warning } from './verdict.js';

const singular = (name: string): string => name.toLowerCase().replace(/(?<=ss)es$|s$/, '');

/** A name may be given without its line, which changes as the plan is edited. */
const isAbout = ({ check }: Allowance, { name }: Pick<Check, 'name'>): boolean =>
  [name, name.replace(/( on|,) line \d+$/, '')].some((one) => singular(one) === singular(check));

/** The reason has been redacted, and the plan has not. */
const says = (reason: string, text: TextTest): boolean =>
  containsTokens(text, reason, {}) ||
  ('literal' in text && containsTokens({ literal: redact(text.literal) }, reason, {}));

function accepts(entry: Allowance, finding: Verdict): boolean {
  const { text, upTo } = entry;
  const { reason, found } = finding;
  return (
    isAbout(entry, finding) &&
    (!text || says(reason, text)) &&
    (!upTo || (found?.unit === upTo.unit && found.value <= upTo.value))
  );
}

/** The verdict as it stands under these entries. */
export function underAllow<V extends Verdict>(entries: readonly Allowance[], verdict: V): V {
  const isFinding = verdict.status !== 'passed' || verdict.warning;
  const entry = isFinding && entries.find((one) => accepts(one, verdict));
  return entry ? allowed(verdict, entry) : verdict;
}

/** A warning, unless the entry has accepted one of these checks. */
export function unusedAllowance(entry: Allowance, checks: readonly Check[]): Verdict | undefined {
  const { check, because, line } = entry;
  const own = checks.filter((one) => isAbout(entry, one));
  if (own.some(({ allowed: by }) => by?.line === line && by.because === because)) return undefined;
  const advice = own.some(({ status }) => status !== 'passed')
    ? 'That check found something else or more, or its pass could not go on.'
    : 'If the finding is gone, remove the entry.';
  const reason = `The entry for ${quote(check)} under "allow", on line ${line}, accepted nothing. ${advice}`;
  return { ...warning(`allow on line ${line}`, reason), place: { line } };
}
