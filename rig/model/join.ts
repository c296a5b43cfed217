import type { Rect } from './geometry.js';

export interface Outline {
  title: string;
  bounds: Rect;
}

export type Likeness = (a: Outline, b: Outline) => boolean;

const near = (a: number, b: number): boolean => Math.abs(a - b) <= 1;

export const sameTitle: Likeness = (a, b) => a.title === b.title;
export const sameSize: Likeness = ({ bounds: a }, { bounds: b }) => near(a.width, b.width) && near(a.height, b.height);
export const sameFrame: Likeness = (a, b) =>
  sameSize(a, b) && near(a.bounds.x, b.bounds.x) && near(a.bounds.y, b.bounds.y);

/**
 * Finds the accessibility window that is `window`. A pair counts only if it is unique on both sides;
 * the first test that gives one decides.
 */
export function joinWindow<Accessible extends Outline>(
  window: Outline,
  onScreen: readonly Outline[],
  accessible: readonly Accessible[],
  tests: readonly Likeness[],
): Accessible | 'ambiguous' | undefined {
  let ambiguous = false;
  for (const alike of tests) {
    const [candidate, ...rivals] = accessible.filter((other) => alike(window, other));
    if (!candidate) continue;
    if (rivals.length === 0 && onScreen.filter((other) => alike(other, candidate)).length === 1) return candidate;
    ambiguous = true;
  }
  return ambiguous ? 'ambiguous' : undefined;
}
