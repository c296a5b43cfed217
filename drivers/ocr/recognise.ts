import { blankImage, contrast, fill, type Image, paste } from '../../rig/model/image.js';
import { plain, type ReadCharacter } from '../../rig/model/reading.js';
import { withCapitalsTold } from './capitals.js';
import { withDroppedDoubted } from './dropped.js';
import { loadNetwork } from './network.js';
import { strongestInk } from './outline.js';
import { type Guess, withSpaces } from './spacing.js';
import { withStrokesTold } from './strokes.js';
import { withoutUnderlines } from './underlines.js';

const networkHeight = 48;
/** The network gives one answer for this many columns. */
const columnsAStep = 8;
/** In heights of the text. The network was trained on lines with room around them. */
const padding = { across: 0.5, down: 0.25 };
/** In narrow type it drops letters, for want of steps to tell them apart. */
const stretch = 1.3;

/** Black on white at full contrast, whatever the colours were. */
function inkOf(line: Image, ground: number): Image {
  const strongest = strongestInk(line, ground);
  const grey = (pixel: number): number => 0x010101 * Math.round(255 - (255 * contrast(pixel, ground)) / strongest);
  return { ...line, pixels: line.pixels.map(grey) };
}

function padded(line: Image, across: number, down: number): Image {
  const { x, y, width, height } = line;
  const ground = blankImage({ x: x - across, y: y - down, width: width + 2 * across, height: height + 2 * down });
  return paste(fill(ground, ground, 0xffffff), [line]);
}

/** Gives what adds the chance of a character such as a full-width 7 to that of the plain one, in each step. */
function folderOf(alphabet: readonly string[]): (output: Float32Array) => Float32Array {
  const pairs = alphabet.flatMap((character, from) => {
    const to = plain(character) === character ? -1 : alphabet.indexOf(plain(character));
    return to < 0 ? [] : [[from + 1, to + 1] as const];
  });
  return (output) => {
    for (let start = 0; start < output.length; start += alphabet.length + 2)
      for (const [from, to] of pairs) {
        output[start + to] = (output[start + to] ?? 0) + (output[start + from] ?? 0);
        output[start + from] = 0;
      }
    return output;
  };
}

/** The two likeliest characters of one step. The first class is "nothing new", and the last is the space. */
function likeliest(step: Float32Array): [number, number] {
  let [best, second] = [1, 2];
  for (let index = 2; index < step.length - 1; index += 1) {
    const chance = step[index] ?? 0;
    if (chance > (step[best] ?? 0)) [best, second] = [index, best];
    else if (chance > (step[second] ?? 0)) second = index;
  }
  return [best, second];
}

/** The usual greedy decoding, which also keeps how sure each character is, and how likely a space is before it. */
function decode(output: Float32Array, alphabet: readonly string[], placeOf: (step: number) => number): Guess[] {
  const classes = alphabet.length + 2;
  const guesses: Guess[] = [];
  let [previous, space] = [0, 0];
  for (let index = 0; index < output.length / classes; index += 1) {
    const step = output.subarray(index * classes, (index + 1) * classes);
    const [best, second] = likeliest(step);
    const [confidence = 0, nothing = 0, gap = 0] = [step[best], step[0], step[classes - 1]];
    const last = guesses.at(-1);
    const guess = { text: alphabet[best - 1] ?? '', alternative: alphabet[second - 1], confidence };
    space = Math.max(space, gap);
    if (confidence < Math.max(nothing, gap)) previous = 0;
    else if (last && best === previous) Object.assign(last, confidence > last.confidence ? guess : {});
    else {
      guesses.push({ ...guess, at: placeOf(index), space });
      [previous, space] = [best, 0];
    }
  }
  return guesses;
}

/** Gives what reads one line, which is cut to its ink where it has a plain `ground`. */
export async function loadRecogniser(
  file: string,
  alphabet: readonly string[],
): Promise<(line: Image, ground: number | undefined) => Promise<ReadCharacter[]>> {
  const network = await loadNetwork(file, { mean: [0.5, 0.5, 0.5], deviation: [0.5, 0.5, 0.5] });
  const fold = folderOf(alphabet);
  return async (line, ground) => {
    const ink = ground === undefined ? undefined : withoutUnderlines(inkOf(line, ground));
    const across = ink ? Math.round(padding.across * line.height) : 0;
    const picture = ink ? padded(ink, across, Math.round(padding.down * line.height)) : line;
    const steps = Math.max(2, Math.round((stretch * picture.width * networkHeight) / picture.height / columnsAStep));
    const output = await network(picture, { width: steps * columnsAStep, height: networkHeight });
    const placeOf = (step: number): number => ((step + 0.5) * picture.width) / steps - across;
    const characters = withSpaces(decode(fold(output), alphabet, placeOf), line, ink);
    if (!ink) return characters;
    return [withStrokesTold, withCapitalsTold, withDroppedDoubted].reduce((read, mend) => mend(read, ink), characters);
  };
}
