// Content is told by its edges, which a change of ground or colour leaves in place.
import type { Rect, Size } from '../model/geometry.js';
import type { Image } from '../model/image.js';

/** For each pixel, how much lighter the one to its right is. */
export interface Edges extends Size {
  steps: Int16Array;
}

/** A step of this much is plain to see. */
export const sharp = 32;
/** A smaller one is rounding, or a gradient. */
const visible = 8;

/** Text turns from light to dark this often within that many points. A bar, a box or a spinner does not. */
const fine = { turns: 6, within: 32, rows: 4 };
const longestSlide = 200;

const lumaOf = (pixel = 0): number =>
  (77 * ((pixel >> 16) & 255) + 150 * ((pixel >> 8) & 255) + 29 * (pixel & 255)) >> 8;

export const stepAt = ({ pixels, width }: Image, index: number): number =>
  (index + 1) % width === 0 ? 0 : lumaOf(pixels[index + 1]) - lumaOf(pixels[index]);

export const signOf = (step = 0): number => (Math.abs(step) < visible ? 0 : Math.sign(step));

export function edgesOf(image: Image): Edges {
  const steps = new Int16Array(image.pixels.length);
  for (let index = 0; index < steps.length; index += 1) steps[index] = stepAt(image, index);
  return { width: image.width, height: image.height, steps };
}

/** Whether an edge is part of a long upright line, such as a border. */
export function isInLine({ steps, width }: Edges, index: number): boolean {
  const goesOn = (rows: number): boolean => steps[index + rows * width] === steps[index];
  return (goesOn(7) && goesOn(13) && goesOn(23)) || (goesOn(-7) && goesOn(-13) && goesOn(-23));
}

/** Whether some of these edges, which are in order, are as close together as those of text. */
export function areFine({ steps, width }: Edges, indices: readonly number[]): boolean {
  const rows = new Set<number>();
  const turns: number[] = [];
  for (const index of indices) {
    if (signOf(steps[index]) === signOf(steps[turns.at(-1) ?? -1])) continue;
    turns.push(index);
    if (index - (turns.at(-fine.turns) ?? -Infinity) <= Math.min(fine.within, index % width))
      rows.add(Math.floor(index / width));
    if (rows.size >= fine.rows) return true;
  }
  return false;
}

/** Whether a box of an image turns from light to dark as often as a text of this length must, in any row. */
export function mayShowText(image: Image, box: Rect, length: number): boolean {
  const least = Math.min(fine.turns - 1, length);
  for (let y = box.y; y < box.y + box.height; y += 1) {
    const start = (y - image.y) * image.width + box.x - image.x;
    let turns = 0;
    let last = 0;
    for (let index = start; index < start + box.width - 1; index += 1) {
      const sign = signOf(stepAt(image, index));
      if (sign !== 0 && sign !== last) turns += 1;
      last = sign || last;
    }
    if (turns >= least) return true;
  }
  return false;
}

/** Whether nearly all of these edges are the straight ends of bars. */
export function areStraight({ steps, width }: Edges, indices: readonly number[]): boolean {
  const goesOn = (index: number): boolean => [-4, 4].some((rows) => steps[index + rows * width] === steps[index]);
  return indices.length > 0 && indices.filter(goesOn).length >= 0.7 * indices.length;
}

/** At most so many of them, evenly spread. */
export const someOf = <T>(all: readonly T[], most: number): T[] =>
  all.length <= most
    ? [...all]
    : Array.from({ length: most }, (_, nth) => all[Math.floor((nth * all.length) / most)] as T);

/** Whether these edges were there before too, all moved by the same way across or down. */
export function haveSlid(earlier: Int16Array, { steps, width, height }: Edges, indices: readonly number[]): boolean {
  const sample = someOf(indices, 64);
  const shares: number[] = [];
  for (const [unit, length] of [
    [1, width],
    [width, height],
  ] as const) {
    const reach = Math.min(longestSlide, length >> 1);
    for (let shift = -reach; shift <= reach; shift += 1) {
      // A move may end between two pixels.
      const wasAt = (index: number, by: number): boolean => signOf(earlier[index + by * unit]) === signOf(steps[index]);
      shares.push(sample.filter((index) => wasAt(index, shift) || wasAt(index, shift + 1)).length / sample.length);
    }
  }
  const byChance = shares.reduce((sum, share) => sum + share, 0) / shares.length;
  return sample.length >= 16 && Math.max(...shares) >= Math.max(0.8, byChance + 0.3);
}
