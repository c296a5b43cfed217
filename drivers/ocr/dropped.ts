// The network can drop a letter and still be sure, as of "Instal". Then the ink has more parts than the word has letters.
import type { Image } from '../../rig/model/image.js';
import type { ReadCharacter } from '../../rig/model/reading.js';

/** Each of these is one run of columns, or less where it touches the next. */
const inOnePiece = /^[A-Za-z\d.,:;()-]$/;

export function withDroppedDoubted(characters: readonly ReadCharacter[], ink: Image): ReadCharacter[] {
  const { width, height, pixels } = ink;
  const rows = Array.from({ length: height }, (_, y) => y);
  const hasInk = Array.from({ length: width }, (_, x) => rows.some((y) => ((pixels[y * width + x] ?? 0) & 255) < 205));
  const words: ReadCharacter[][] = [[]];
  for (const character of characters)
    if (character.text === ' ') words.push([character], []);
    else words.at(-1)?.push(character);
  return words.flatMap((word) => {
    const columns = hasInk.slice(Math.floor(word[0]?.from ?? 0), Math.ceil(word.at(-1)?.to ?? 0));
    const parts = columns.filter((isInk, x) => isInk && !columns[x - 1]).length;
    const hasMore = parts > word.length && word.every(({ text }) => inOnePiece.test(text));
    return hasMore ? word.map((one) => ({ ...one, confidence: Math.min(one.confidence, 0.55) })) : word;
  });
}
