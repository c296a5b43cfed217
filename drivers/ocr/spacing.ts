// A match must end where a word does. The network gives a real space odds of as little as 1 to 10, so its best guess
// would leave many out.

import type { Size } from '../../rig/model/geometry.js';
import type { Image } from '../../rig/model/image.js';
import type { ReadCharacter } from '../../rig/model/reading.js';

export interface Guess extends Omit<ReadCharacter, 'from' | 'to'> {
  /** Roughly its middle, from the left of the line. */
  at: number;
  /** How likely the network finds a space before it. */
  space: number;
}

type Gap = Record<'from' | 'to', number>;

function gapsIn({ width, height, pixels }: Image): Gap[] {
  const gaps: Gap[] = [];
  for (let x = 0; x < width; x += 1) {
    let isEmpty = true;
    for (let y = 0; y < height && isEmpty; y += 1) isEmpty = ((pixels[y * width + x] ?? 0) & 255) > 170;
    const last = gaps.at(-1);
    if (isEmpty && last?.to === x) last.to += 1;
    else if (isEmpty) gaps.push({ from: x, to: x + 1 });
  }
  return gaps;
}

const widthOf = ({ from, to }: Gap): number => to - from;

/** `gap` is in heights of the line. The weights come from labels in four fonts, and are softer than the best fit. */
function chanceOfSpace(gap: number, byNetwork: number, next: string): number {
  const odds = Math.log((byNetwork + 1e-4) / (1 - byNetwork + 1e-4));
  // Type of one width leaves room before a stop.
  const beforeStop = /[.,:;)]/.test(next) ? -3 : 0;
  const chance = 1 / (1 + Math.exp(-(2 * (odds + 2.5) + 6 * (gap - 0.3) + beforeStop)));
  // Where the ink has next to no gap, a space is never sure.
  return gap < 0.2 ? Math.min(chance, 0.85) : chance;
}

/** Gives each character its extent, and puts in the spaces. Without `ink`, the network alone decides. */
export function withSpaces(guesses: readonly Guess[], line: Size, ink: Image | undefined): ReadCharacter[] {
  const gaps = ink ? gapsIn(ink) : [];
  const characters: ReadCharacter[] = [];
  for (const [index, { at, space, ...guess }] of guesses.entries()) {
    const [before, last] = [guesses[index - 1], characters.at(-1)];
    let from = 0;
    if (before && last) {
      const middle = (before.at + at) / 2;
      const between = gaps.filter((gap) => gap.from + gap.to > 2 * before.at && gap.from + gap.to <= 2 * at);
      const [gap = { from: middle, to: middle }] = between.sort((a, b) => widthOf(b) - widthOf(a));
      const confidence = ink ? chanceOfSpace(widthOf(gap) / line.height, space, guess.text) : space;
      [last.to, from] = [gap.from, gap.to];
      if (confidence > 0.1) characters.push({ text: ' ', ...gap, confidence });
    }
    characters.push({ ...guess, from, to: line.width });
  }
  return characters;
}
