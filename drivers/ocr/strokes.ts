// The network reads words, so it takes the 1 of "note1" for an l. Where it hesitates between those, the ink decides.
import type { Image } from '../../rig/model/image.js';
import type { ReadCharacter } from '../../rig/model/reading.js';

const strokes = /^[1lI]$/;

/** How much ink an upright stroke has on each side, in rows from one share of its height to another. */
function sidesOf(
  ink: Image,
  { from, to }: ReadCharacter,
): ((top: number, bottom: number) => [number, number]) | undefined {
  const at = (x: number, y: number): number => 1 - ((ink.pixels[y * ink.width + x] ?? 0) & 255) / 255;
  const columns = Array.from({ length: to - from }, (_, x) => from + x);
  const rows = Array.from({ length: ink.height }, (_, y) => y).filter((y) => columns.some((x) => at(x, y) > 0.3));
  if (!Number.isInteger(from) || !Number.isInteger(to) || rows.length < 6) return undefined;
  const part = (top: number, bottom: number): number[] =>
    rows.slice(Math.floor(top * rows.length), Math.ceil(bottom * rows.length));
  const stem = columns.filter((x) => part(0.5, 0.7).some((y) => at(x, y) > 0.2));
  const [left = from, right = to] = [stem[0], stem.at(-1)];
  const sum = (among: number[], ys: number[]): number =>
    among.reduce((all, x) => all + ys.reduce((one, y) => one + at(x, y), 0), 0);
  const width = sum(stem, part(0.5, 0.7)) / part(0.5, 0.7).length;
  // In squares of the stem's width.
  return (top, bottom) =>
    [columns.filter((x) => x < left), columns.filter((x) => x > right)].map(
      (side) => sum(side, part(top, bottom)) / width ** 2,
    ) as [number, number];
}

/** A 1 has a flag on the left alone, and no tail on the right alone. Undefined where the ink does not tell. */
function isOne(ink: Image, character: ReadCharacter): boolean | undefined {
  const sides = sidesOf(ink, character);
  if (!sides) return undefined;
  const [[flag, topRight], [footLeft, footRight]] = [sides(0, 0.45), sides(0.75, 1)];
  if (flag < 0.15) return false;
  if (flag < 0.4 || topRight > 0.3) return undefined;
  return footRight < 0.5 || footLeft > footRight / 3 ? true : undefined;
}

export const withStrokesTold = (characters: readonly ReadCharacter[], ink: Image): ReadCharacter[] =>
  characters.map((character, index) => {
    const { text, alternative = '', confidence } = character;
    const one = strokes.test(text) ? isOne(ink, character) : undefined;
    if (one === undefined) return character;
    const hesitates = confidence < 0.95 && strokes.test(alternative) && [text, alternative].includes('1');
    // The l of a typewriter has the same shape, so where the network is sure of an l that ends a word, both stand.
    const endsWord = !/[a-km-z]/i.test(characters[index + 1]?.text ?? '');
    if (!hesitates) return one && endsWord && text !== '1' ? { ...character, twin: '1' } : character;
    const [read, other] = one === (text === '1') ? [text, alternative] : [alternative, text];
    return { ...character, text: read, alternative: other, confidence: Math.max(confidence, 0.9) };
  });
