// Text is made safe where it enters a message or a stored field, and before it is cut short or escaped.
/** Where a text comes from. A finished one holds our own words too. */
export type Origin = 'outside' | 'plan' | 'finished';

/** A stretch of a text, and what is written in its place. */
export interface Span {
  start: number;
  end: number;
  standIn: string;
  /** It is hidden also where it is a part of a public text. */
  isSure: boolean;
}

export interface SecretFinder {
  /** What results show in any case, such as the plan's names and the build's version. */
  readonly publicTexts: ReadonlySet<string>;
  readonly standIns: ReadonlySet<string>;
  /** Of two that are alike, the first names the stretch. */
  spansIn(text: string, origin: Origin): Span[];
}

/** One for each run under way in this process. Text is held to all of them, so no message need know its run. */
export const findersInForce = new Set<SecretFinder>();

function stays({ start, end, isSure }: Span, text: string, { publicTexts, standIns }: SecretFinder): boolean {
  const found = text.slice(start, end);
  if (publicTexts.has(found) || (!isSure && [...publicTexts].some((one) => one.includes(found)))) return true;
  // Text may come through twice.
  const opening = text.lastIndexOf('<', start);
  const closing = text.indexOf('>', end - 1);
  return opening >= 0 && standIns.has(text.slice(opening, closing + 1));
}

/** Spans that overlap go as one, so that replacing a part of a secret never leaves the rest of it. */
export function redactWith(finders: readonly SecretFinder[], text: string, origin: Origin): string {
  const spans = finders
    .flatMap((finder) => finder.spansIn(text, origin))
    .filter((span) => !finders.some((finder) => stays(span, text, finder)))
    .sort((a, b) => a.start - b.start || b.end - a.end);
  let cleaned = '';
  let done = 0;
  for (const { start, end, standIn } of spans) {
    if (start >= done) cleaned += text.slice(done, start) + standIn;
    done = Math.max(done, end);
  }
  return cleaned + text.slice(done);
}

/** For text from the app, a tool or the environment. `quote` and `messageOf` do this themselves. */
export const redact = (text: string): string => redactWith([...findersInForce], text, 'outside');

/** For what a plan says, and for a program's name. A plain word there stays, also if a variable has it as its value. */
export const redactWritten = (text: string): string => redactWith([...findersInForce], text, 'plan');

/** Far more than any message shows, so that a secret that starts in view is recognised. */
const longestSearched = 2000;

/** The start of a text that may be a whole document. */
export const startOf = (text: string): string =>
  text.length > longestSearched ? `${text.slice(0, longestSearched)}…` : text;

/** The same for its end, as of a tool's complaint. */
export const redactedEnd = (text: string, length: number): string =>
  redact(text.trim().slice(-length - longestSearched)).slice(-length);
