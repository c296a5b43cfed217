import { distance } from 'fastest-levenshtein';
import { redact, redactWritten, startOf } from './redact.js';

const longestQuote = 120;

const quoted = (text: string): string =>
  JSON.stringify(text.length > longestQuote ? `${text.slice(0, longestQuote)}…` : text);

/** Safe for any text, since it is redacted first. */
export const quote = (text: string): string => quoted(redact(startOf(text)));

/** For what the plan itself says. */
export const quoteWritten = (text: string): string => quoted(redactWritten(startOf(text)));

/** Loading a locale takes longer than checking a plan, and a small number needs none. */
export const grouped = (amount: number): string =>
  Number.isInteger(amount) && Math.abs(amount) < 1000 ? String(amount) : amount.toLocaleString('en-US');

export const count = (amount: number, noun: string, plural = `${noun}s`): string =>
  `${grouped(amount)} ${amount === 1 ? noun : plural}`;

export function listed(items: readonly string[], limit = 8): string {
  const rest = items.length - limit;
  return [...items.slice(0, limit), ...(rest > 0 ? [`and ${rest} more`] : [])].join(', ');
}

export function duration(milliseconds: number): string {
  const [amount, unit] = milliseconds >= 1000 ? [milliseconds / 1000, 's'] : [milliseconds, 'ms'];
  return `${Number(amount.toPrecision(3))} ${unit}`;
}

export function size(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(1, Math.abs(bytes))) / 10));
  const amount = bytes / 1024 ** power;
  return `${power === 0 || Math.abs(amount) >= 100 ? Math.round(amount) : Number(amount.toPrecision(3))} ${['B', 'KiB', 'MiB', 'GiB'][power]}`;
}

export function amount(value: number, unit: string): string {
  if (unit === 'ms') return value < 0 ? `-${duration(-value)}` : duration(value);
  if (unit === 'B') return size(value);
  const rounded = Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3));
  return `${rounded.toLocaleString('en-US', { maximumFractionDigits: 4 })}${unit}`;
}

const comparable = (text: string): string => text.slice(0, longestQuote).normalize('NFKC').toLowerCase();

/** Orders candidates by how little they differ from what was typed. */
export function byLikeness<T>(typed: string, candidates: readonly T[], nameOf: (candidate: T) => string): T[] {
  const wanted = comparable(typed);
  return candidates
    .map((candidate) => ({ candidate, edits: distance(wanted, comparable(nameOf(candidate))) }))
    .sort((a, b) => a.edits - b.edits)
    .map(({ candidate }) => candidate);
}

const lettersOf = (text: string): string => [...text].sort().join('');

/** In a short word, two changed letters make another word, unless they are only swapped. */
const isSlipFor = (typed: string, name: string): boolean =>
  (typed.length > 2 && name.startsWith(typed)) ||
  distance(typed, name) <= (typed.length > 4 || lettersOf(typed) === lettersOf(name) ? 2 : 1);

export function unknownName(kind: string, typed: string, valid: readonly string[]): string {
  const ranked = byLikeness(typed, valid, (name) => name);
  const [nearest] = ranked;
  const unknown = `Unknown ${kind} ${quote(typed)}.`;
  if (nearest === undefined) return `${unknown} No ${kind} is defined.`;
  if (isSlipFor(comparable(typed), comparable(nearest))) return `${unknown} Did you mean ${quote(nearest)}?`;
  return `${unknown} ${ranked.length > 1 ? 'The known ones are' : 'The only known one is'} ${listed(ranked.map(quote), 60)}.`;
}
