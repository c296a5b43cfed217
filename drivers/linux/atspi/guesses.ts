import type { ElementRef } from '../../../rig/model/elements.js';
import { bottomOf, centreOf, type Rect } from '../../../rig/model/geometry.js';
import type { Calls } from './calls.js';
import type { Containers } from './containers.js';
import { isRole } from './roles.js';
import type { Toolkit } from './toolkit.js';
import type { Views } from './views.js';

interface List {
  ref: ElementRef;
  count: number;
  box: Rect;
  view: Rect;
}

/** These give no position for a row that is out of sight. */
export const needsGuesses = ({ isGtk3, isSwing }: Toolkit): boolean => isGtk3 || isSwing;

/** Guesses at which children are in view. */
export async function* guessesAt(
  calls: Calls,
  containers: Containers,
  views: Views,
  list: List,
): AsyncIterable<number> {
  const { ref, count, box, view } = list;
  // Only a tree view has a hit test of its own. Any other container would go through all its children.
  if (isRole(containers.get(ref)?.role, 'table', 'treeTable')) {
    const { x, y } = centreOf(view);
    for (const height of [y, bottomOf(view) - 1, view.y + 1]) {
      const hit = await calls.childAtPoint(ref, { x, y: height });
      const index = hit ? await calls.indexInParent(hit) : undefined;
      if (index !== undefined) yield index;
    }
  }
  // A list in a viewport has a box of its full length. One that scrolls its own contents has not.
  const pane = containers.parentOf(ref);
  const { current, most } =
    pane && isRole(containers.get(pane)?.role, 'scrollPane') ? await views.scrollingOf(pane) : { current: 0, most: 0 };
  const perPixel = count / (box.height + most);
  const middle = Math.floor((current + centreOf(view).y - box.y) * perPixel);
  // Rows of different heights put the guess off, so the next ones go outwards, half a view at a time.
  const step = Math.max(Math.floor((view.height * perPixel) / 2), 1);
  for (let distance = 0; distance < count; distance += step) yield* [middle + distance, middle - distance - step];
}
