// Finds values that an app or a tool has altered. Only letters and digits are compared, and in one case.
import type { Span } from '../base/redact.js';

export type Label = Pick<Span, 'standIn' | 'isSure'>;

/** Fewer letters in a row would be found in ordinary text. */
const shortestPart = 8;
const shortestWhole = 6;

/** Every character keeps its place. */
export function lowerCase(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase();
}

/** A text's letters and digits, and where each stands. */
function lettersOf(text: string): { letters: string; places: number[] } {
  let letters = '';
  const places: number[] = [];
  for (const { 0: run, index } of lowerCase(text).matchAll(/[\p{L}\p{N}]+/gu)) {
    letters += run;
    for (let offset = 0; offset < run.length; offset += 1) places.push(index + offset);
  }
  return { letters, places };
}

export const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);

/** Within a longer text, a value may start at any of the three bytes of a group. */
function inBase64(value: string): string[] {
  const inner = [0, 1, 2].map((lead) => {
    const bytes = Buffer.from(' '.repeat(lead) + value);
    return bytes.toString('base64').slice(Math.ceil((4 * lead) / 3), Math.floor((4 * bytes.length) / 3));
  });
  return [Buffer.from(value).toString('base64'), ...inner];
}

function formsOf(value: string): string[] {
  const inQuery = new URLSearchParams({ '': value }).toString();
  // A half of a surrogate pair cannot be encoded.
  const whole = Buffer.from(value).toString();
  const inUrls = [inQuery, encodeURIComponent(whole), encodeURI(whole)];
  return [value, value.normalize('NFC'), value.normalize('NFD'), escaped(value), ...inUrls, ...inBase64(value)];
}

export class AlteredText {
  private readonly wholes = new Map<string, Label>();
  private readonly parts = new Map<string, Label>();

  /** `inParts` also finds what is left of it when it is cut or split. */
  add(value: string, label: Label, inParts: boolean): void {
    for (const form of new Set(formsOf(value))) {
      const letters = lowerCase(form).replace(/[^\p{L}\p{N}]+/gu, '');
      if (inParts && letters.length >= shortestPart)
        for (let end = shortestPart; end <= letters.length; end += 1)
          this.addPart(letters.slice(end - shortestPart, end), label);
      else if (letters.length >= (inParts ? shortestWhole : shortestPart)) this.wholes.set(letters, label);
    }
  }

  spansIn(text: string): Span[] {
    const { letters, places } = lettersOf(text);
    const spans: Span[] = [];
    const add = (first: number, length: number, label: Label): number =>
      spans.push({ ...label, start: places[first] ?? 0, end: (places[first + length - 1] ?? 0) + 1 });
    for (const [whole, label] of this.wholes)
      for (let at = letters.indexOf(whole); at >= 0; at = letters.indexOf(whole, at + 1)) add(at, whole.length, label);
    for (let at = 0; at + shortestPart <= letters.length; at += 1) {
      const label = this.parts.get(letters.slice(at, at + shortestPart));
      if (label) add(at, shortestPart, label);
    }
    return spans;
  }

  private addPart(part: string, label: Label): void {
    if (!this.parts.get(part)?.isSure) this.parts.set(part, label);
  }
}
