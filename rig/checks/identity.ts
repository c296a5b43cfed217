import { listed, quote } from '../base/words.js';
import type { Verdict } from '../model/result.js';
import { describeText, matchesWhole, type TextTest } from '../model/text.js';
import { fault, shown, verdict } from './verdict.js';

const isCommit = (text: string): boolean => /^[\da-f]{7,64}$/i.test(text);

/** A short commit hash stands for the long one. A build number that begins like another does not. */
function isSame(fields: readonly string[], a: string, b: string): boolean {
  if (!fields.some((field) => /rev|sha|commit/i.test(field)) || !isCommit(a) || !isCommit(b)) return a === b;
  const length = Math.min(a.length, b.length);
  return a.slice(0, length).toLowerCase() === b.slice(0, length).toLowerCase();
}

const shortName = (field: string): string => field.replace(/^app\./, '');
const told = ({ source, value }: Statement): string => `${source} says ${quote(value)}`;

export function judgeRequired(fields: readonly string[], statements: readonly Statement[]): Verdict {
  const missing = fields.filter((field) => !statements.some((one) => one.field === field));
  const names = (all: readonly string[]): string => listed(all.map(shortName), 20);
  const reason =
    missing.length > 0 ? `The build does not give its ${names(missing)}.` : `The build gives its ${names(fields)}.`;
  return verdict('required fields', missing.length === 0, reason, statements);
}

export function judgeAgreement(fields: readonly string[], statements: readonly Statement[]): Verdict {
  const subject = fields.map(shortName).join(' and ');
  const name = `${subject} agreement`;
  const found = statements.filter(({ field }) => fields.includes(field));
  const missing = fields.find((field) => !found.some((one) => one.field === field));
  if (missing) return fault(name, `The build does not give its ${shortName(missing)}.`);
  if (found.length < 2) return fault(name, `Only ${found.map(told)}, so nothing confirms the ${subject}.`);
  const agrees = found.every((a) => found.every((b) => isSame(fields, a.value, b.value)));
  return agrees
    ? shown(name, `${listed(found.map(({ source }) => source))} agree on ${quote(found[0]?.value ?? '')}.`, found)
    : fault(name, `The ${subject} differs: ${listed(found.map(told))}.`);
}

/** Every source that gives the field must give this. */
export function judgeExpected(field: string, test: TextTest, statements: readonly Statement[]): Verdict {
  const [name, wanted] = [`expected ${shortName(field)}`, describeText(test, {})];
  const found = statements.filter((one) => one.field === field);
  const others = found.filter(
    ({ value }) => !('literal' in test ? isSame([field], test.literal, value) : matchesWhole(test, value, {})),
  );
  const seen = found.length === 0 ? 'the build does not give it' : listed(others.map(told));
  return seen
    ? fault(name, `The ${shortName(field)} must be ${wanted}, but ${seen}.`)
    : shown(name, `The ${shortName(field)} is ${quote(found[0]?.value ?? '')}, as expected.`, found);
}

export function judgeArchitectures(wanted: readonly string[], found: readonly string[]): Verdict {
  const missing = wanted.filter((name) => !found.includes(name));
  const has = `The executable has code for ${listed(found) || 'no architecture'}`;
  const lacks = missing.length > 0 ? `, and lacks ${listed(missing)}` : '';
  return verdict('architectures', missing.length === 0, `${has}${lacks}.`, found);
}

/** One thing that a build says of itself. */
export interface Statement {
  /** Such as `manifest.revision`. */
  field: string;
  value: string;
  /** Where it says so, for messages. */
  source: string;
}
