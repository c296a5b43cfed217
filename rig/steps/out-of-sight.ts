// Where an element lies that is scrolled out of sight.

import { briefly } from '../base/deadline.js';
import { ifAnswered } from '../base/fault.js';
import { centreOf, intersect, type Rect } from '../model/geometry.js';
import { asTarget, type ElementSelector } from '../model/selectors.js';
import type { Direction } from '../ports/input.js';
import type { Match } from '../ui/match.js';
import type { StepContext } from './context.js';
import { contentsOf } from './scroll-area.js';

const searchLimit = 10_000;
/** Toolkits give such a coordinate to what has no place. */
const nowhere = 2 ** 30;

export interface Way {
  direction: Direction;
  distance: number;
}

/** As far as the tree tells in time. */
export async function matchesOutOfSight(
  selector: ElementSelector,
  reach: 'nearby' | 'all',
  { scene, scope, deadline }: StepContext,
): Promise<Match[]> {
  const search = (signal: AbortSignal) => scene.searchOutOfSight(asTarget(selector), scope, signal, reach);
  return (await briefly(searchLimit, deadline.signal, search)) ?? [];
}

/** On the screen, or beyond its edges. */
export async function boxOf(match: Match): Promise<Rect | undefined> {
  const box = await ifAnswered(match.engine.boundsOf(match));
  if (!box || box.height <= 0 || Math.abs(box.y) > nowhere) return undefined;
  return { ...box, x: box.x + match.window.bounds.x, y: box.y + match.window.bounds.y };
}

/** For a row to which the toolkit gives no place: where it would be if all rows were as high as those that show. */
export async function likelyBoxOf({ inLineWith }: Match): Promise<Rect | undefined> {
  if (!inLineWith) return undefined;
  const [first, last] = await Promise.all([boxOf(inLineWith.first), boxOf(inLineWith.last)]);
  return first && last && { ...first, y: first.y + inLineWith.position * (last.y - first.y) };
}

/** From the middle of a view to that of a box, unless the box is well within it. */
export function wayTo(box: Rect | undefined, view: Rect): Way | undefined {
  if (!box) return undefined;
  const [from, to] = [centreOf(view), centreOf(box)];
  const isLevel = intersect({ ...box, x: view.x, width: view.width }, contentsOf(view, 'down'));
  if (!isLevel) return { direction: to.y > from.y ? 'down' : 'up', distance: Math.abs(to.y - from.y) };
  if (intersect(box, view)) return undefined;
  return { direction: to.x > from.x ? 'right' : 'left', distance: Math.abs(to.x - from.x) };
}
