// What a line may say although it was read otherwise.
import escapeRegExp from 'escape-string-regexp';
import { union } from '../model/geometry.js';
import { likelyCharacters, plain, type ReadCharacter, type TextLine, textOf } from '../model/reading.js';
import { fitsTokens, tokensIn } from '../model/tokens.js';

/** A match takes `enough` confidence in each character. To rule a text out, the reader must be `sure`. */
export const enough = 0.6;
export const sure = 0.9;
/** They stand for a character and a space that are not sure. */
const [anything, maybeSpace] = ['\ufffd', '\ue000'];
/** Many fonts draw these alike. */
const lookAlikes = ['Il1|', 'O0o', '-_', '.,'];

const alike = (character: string): string => lookAlikes.find((group) => group.includes(character)) ?? character;

export const masked = ({ text, confidence }: ReadCharacter): string =>
  confidence >= sure ? plain(text) : text === ' ' ? maybeSpace : anything;

/** The same pattern with each of its plain characters rewritten. Escapes, classes and counts stay as they are. */
const rewritten = ({ source, flags }: RegExp, rewrite: (character: string) => string): RegExp =>
  new RegExp(
    source.replace(
      /\\(?:u[\da-f]{4}|x[\da-f]{2}|k<\w+>|.)|\[(?:\\.|[^\]\\])*\]|\{[\d,]+\}|\(\?<\w+>|([^|.^$*+?()])/gis,
      (whole, one?: string) => (one === undefined ? whole : rewrite(one)),
    ),
    flags,
  );

/** For lines that have been through `plain`. */
export const plainPattern = (pattern: RegExp): RegExp =>
  rewritten(pattern, (one) => (plain(one) === one ? one : `(?:${escapeRegExp(plain(one))})`));

/** Also matches what only looks like its characters. */
export const loosePattern = (pattern: RegExp): RegExp =>
  rewritten(pattern, (one) => (alike(one) === one ? one : `[${alike(one)}]`));

/** Where a reading of `wanted` that starts at a place of a masked line can end. */
function endsFrom(start: number, wanted: string, text: string): number[] {
  const isUnsure = (at: number): boolean => text[at] === anything || text[at] === maybeSpace;
  let places = [start];
  for (let index = 0; index < wanted.length && places.length > 0; index += 1) {
    const character = wanted.charAt(index);
    // What is not sure may not be there at all.
    const skipped = index === 0 ? places : places.flatMap((at) => [at, ...(isUnsure(at) ? [at + 1] : [])]);
    const read = skipped.filter(
      (at) =>
        at < text.length &&
        (character === ' '
          ? text[at] === ' ' || text[at] === maybeSpace
          : text[at] === anything || alike(character).includes(text.charAt(at))),
    );
    // Two equal letters may be read as one, and a space or the stops at the end as nothing.
    const mayBeMissed =
      index > 0 &&
      /\D/.test(character) &&
      (character === ' ' || character === wanted[index - 1] || /^[.,:]+$/.test(wanted.slice(index)));
    places = [...new Set([...read.map((at) => at + 1), ...(mayBeMissed ? places : [])])];
  }
  return places;
}

/** Where a masked line may have a text: each start and end. */
export function misreadingsIn(text: string, wanted: string): [number, number][] {
  return Array.from({ length: text.length }, (_, start) =>
    endsFrom(start, wanted, text).flatMap((end): [number, number][] =>
      fitsTokens(wanted, text, start, end) ? [[start, end]] : [],
    ),
  ).flat();
}

/** An icon is read as some character that is not sure, and that alone is no sign of a text. */
export function resembles(wanted: string, characters: readonly ReadCharacter[]): boolean {
  const read = characters.map(({ text, alternative = '' }) => plain(text + alternative)).join('');
  const offered = [...read].map(alike).join('').toLowerCase();
  const letters = [...wanted.toLowerCase().replaceAll(' ', '')];
  return letters.filter((letter) => offered.includes(letter)).length >= letters.length / 2;
}

/** The line with each one change that its reader half expects. */
export function otherReadings(line: TextLine): ReadCharacter[][] {
  const likely = new Set(likelyCharacters(line));
  return line.characters
    .filter(({ confidence }) => confidence < sure)
    .flatMap((unsure) =>
      ['', ...alike(unsure.text), unsure.alternative ?? ''].map((text) =>
        line.characters.flatMap((one) => (one === unsure ? [{ ...one, text }] : likely.has(one) ? [one] : [])),
      ),
    );
}

/** Whether a line is mostly unread, and has room for a text of this length. */
export function isIllegible({ bounds, characters }: TextLine, length: number): boolean {
  const letters = characters.filter(({ text }) => text !== ' ');
  const isWideEnough = bounds.width >= Math.max(2, 0.3 * length) * bounds.height;
  const expected = Math.max(letters.length, bounds.width / bounds.height / 2);
  return isWideEnough && letters.filter(({ confidence }) => confidence >= enough).length < expected / 2;
}

/** The line that a person would go on with: close by on the right, or else right below. */
function goesOnIn({ bounds: a }: TextLine, { bounds: b }: TextLine): boolean {
  const both = union(a, b);
  const [across, down] = [both.width - a.width - b.width, both.height - a.height - b.height];
  return down < -a.height / 2 ? b.x > a.x && across < 3 * a.height : b.y > a.y && down < a.height && across < 0;
}

/** Whether a text starts at the end of a line, and the rest of it follows in the next ones. */
export function runsOn(wanted: string, line: TextLine, lines: readonly TextLine[], isFirst = true): boolean {
  const text = plain(textOf(line));
  if (!isFirst && tokensIn(text, wanted)[0]?.[0] === 0) return true;
  return [...wanted.matchAll(/ /g)].some(({ index }) => {
    const start = wanted.slice(0, index);
    const endsSo = text === start || (isFirst && text.endsWith(` ${start}`));
    return endsSo && lines.some((next) => goesOnIn(line, next) && runsOn(wanted.slice(index + 1), next, lines, false));
  });
}

/** Whether a search finds something that starts in a line and ends in one of the next two. */
export function findsAcross(
  find: (text: string) => [number, number][],
  line: TextLine,
  lines: readonly TextLine[],
): boolean {
  const own = plain(textOf(line));
  const goesOn = (text: string, last: TextLine, more: number): boolean =>
    lines.some((next) => {
      const joined = goesOnIn(last, next) && `${text} ${plain(textOf(next))}`;
      if (!joined) return false;
      return (
        find(joined).some(([start, end]) => start < own.length && end > own.length + 1) ||
        (more > 0 && goesOn(joined, next, more - 1))
      );
    });
  return goesOn(own, line, 1);
}

/** Whether a line may be this very text, however either was misread. */
export function mayRead(line: TextLine, earlier: string): boolean {
  const [wanted, text] = [plain(earlier), line.characters.map(masked).join('')];
  const isNoise = (part: string): boolean => [...part].every((one) => [anything, maybeSpace, ' '].includes(one));
  return (
    wanted === plain(textOf(line)) ||
    isIllegible(line, wanted.length) ||
    misreadingsIn(text, wanted).some(([start, end]) => isNoise(text.slice(0, start) + text.slice(end)))
  );
}
