// The network often mistakes the case of a letter such as W, which has one shape in both. Its height tells.
import type { Image } from '../../rig/model/image.js';
import type { ReadCharacter } from '../../rig/model/reading.js';

/** Mends the first letter of each word, where the line has both short and tall characters to hold it to. */
export function withCapitalsTold(characters: readonly ReadCharacter[], { width, pixels }: Image): ReadCharacter[] {
  const topOf = ({ from, to }: ReadCharacter): number =>
    Math.floor(pixels.findIndex((pixel, at) => at % width >= from && at % width < to && (pixel & 255) < 150) / width);
  const usualTop = (kind: RegExp): number | undefined => {
    const tops = characters.filter(({ text }) => kind.test(text)).map(topOf);
    return tops.sort((a, b) => a - b)[tops.length >> 1];
  };
  const [short, tall] = [usualTop(/[aemnr]/), usualTop(/[\dbdhklABD-NPRT]/)];
  if (short === undefined || tall === undefined || short - tall < 2) return [...characters];
  return characters.map((character, index) => {
    const before = characters[index - 1];
    const startsWord = !before || (before.text === ' ' && before.confidence >= 0.5);
    if (!startsWord || !/[cosuvwxz]/i.test(character.text)) return character;
    const height = (short - topOf(character)) / (short - tall);
    if (height >= 0.65) return { ...character, text: character.text.toUpperCase() };
    return height <= 0.25 ? { ...character, text: character.text.toLowerCase() } : character;
  });
}
