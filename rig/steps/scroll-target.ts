// What the wheel is turned over.

import { ifAnswered } from '../base/fault.js';
import { centreOf, intersect, type Rect } from '../model/geometry.js';
import { isOfPixels } from '../model/selectors.js';
import type { AppWindow } from '../model/windows.js';
import type { Direction, PointerTarget } from '../ports/input.js';
import { type Spot, selectorOf } from '../schema/pointer.js';
import { placeOnScreen } from '../ui/drawing.js';
import type { Match } from '../ui/match.js';
import type { Scene } from '../ui/scene.js';
import { axisOf } from './scroll-area.js';

/** How far a list that the tree does not have is taken to reach from the pointer. */
const reach = 100;
/** From the edge of a place, which lies a little outside its element. */
const gutter = 5;

export interface View {
  /** The part of the screen whose contents move. */
  place: Rect;
  target: PointerTarget;
  /** Whether all of the list lies in that part. */
  isWhole: boolean;
}

export interface ScrollTarget {
  window: AppWindow;
  /** If the tree has it. */
  ref?: string;
  locate(direction: Direction): Promise<View | undefined>;
}

/** Whether a spot is only a point of a list, as a word in it is. */
export function isPoint(spot: Spot): boolean {
  const selector = selectorOf(spot);
  return spot.at !== undefined || selector === undefined || isOfPixels(selector);
}

/** A list that is known only by a point. What was found there scrolls away, and the pointer stays. */
export const listAt = (window: AppWindow, target: PointerTarget): ScrollTarget => ({
  window,
  async locate(direction) {
    const band =
      axisOf(direction) === 'y'
        ? { y: Math.floor(target.y) - reach, height: 2 * reach }
        : { x: Math.floor(target.x) - reach, width: 2 * reach };
    const place = intersect({ ...window.bounds, ...band }, window.bounds);
    return place && { place, target, isWhole: false };
  },
});

/**
 * An element, as far as those around it show it. With `avoidsControls`, a page is scrolled at its edge: spin buttons,
 * sliders and combo boxes would slide under the pointer, and take the wheel for a new value.
 */
export const listOf = (
  scene: Scene,
  [list, ...around]: readonly [Match, ...Match[]],
  avoidsControls: boolean,
): ScrollTarget => ({
  window: list.window,
  ref: list.ref,
  async locate(direction) {
    const [own, ...outer] = await Promise.all([list, ...around].map((match) => placeOnScreen(scene, match)));
    if (!own) return undefined;
    // A tab holds its page in the tree, and has only the size of its label.
    const place = outer.reduce<Rect>(
      (inner, box) => (box && box.width > inner.width / 2 && intersect(inner, box)) || inner,
      own,
    );
    const role = avoidsControls
      ? (await ifAnswered(scene.accessibility.read(list.ref, ['role'])))?.role.portable
      : undefined;
    const isPage =
      avoidsControls && role !== 'table' && role !== 'list' && role !== 'menu' && axisOf(direction) === 'y';
    const point = { ...centreOf(place), ...(isPage && { x: place.x + place.width - gutter }) };
    return { place, target: { ...point, owner: list.window.owner, windows: [list.window.id] }, isWhole: true };
  },
});
