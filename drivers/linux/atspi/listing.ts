// Lists a container's children. Of a long one that scrolls, it takes those in view.

import { mapInBatches } from '../../../rig/base/batches.js';
import { Unanswered } from '../../../rig/base/fault.js';
import { memoized } from '../../../rig/base/maps.js';
import type { ElementRef } from '../../../rig/model/elements.js';
import { bottomOf, centreOf, isEmpty, overlapOf, type Rect } from '../../../rig/model/geometry.js';
import { Gone, type ListingOptions, requireSearchable, unlessUnreadable } from '../../../rig/ports/accessibility.js';
import { indicesOf, type Place, type Span, spanInView } from './long-list.js';
import type { Grid, Toolkit } from './toolkit.js';
import { readSight, scrollingOf, viewInside } from './views.js';

export const mostInShortList = 64;
/** What is cheap to get on each side of the view. */
const nearbyRows = 100;
const mostNearby = 400;

interface List extends ListingOptions {
  toolkit: Toolkit;
  ref: ElementRef;
  count: number;
}

export async function childrenOf(toolkit: Toolkit, ref: ElementRef, options?: ListingOptions): Promise<ElementRef[]> {
  const { calls, containers } = toolkit;
  if (toolkit.isLeaf?.(ref)) return [];
  // The states come second: they tell whether a count of none was that of a destroyed container.
  const [told, has] = await Promise.all([calls.childCount(ref), calls.states(ref)]);
  const count = has && (told ?? (await calls.children(ref))?.length);
  if (!has || (count === undefined && !(await calls.exists(ref)))) throw new Gone();
  if (!count) {
    const unlisted = (await toolkit.unlistedChildren?.(ref, has)) ?? [];
    containers.adopt(ref, unlisted);
    return unlisted;
  }
  const role = await containers.roleOf(ref);
  const scrolls = (await toolkit.scrolls(ref, role, count, has)) || containers.get(ref)?.scrolls === true;
  const isLong = count > mostInShortList;
  containers.set(ref, { role, scrolls, isLong, isFocusable: has('focusable') });
  const list = { ...options, toolkit, ref, count };
  if (!isLong || !(scrolls || containers.isScrolled(ref)) || list.outOfSight === 'all') return allChildren(list);
  const grid = await toolkit.gridOf?.(ref, role).catch(unlessUnreadable);
  return (grid && (await bySearch(list, grid))) ?? oneByOne(list);
}

export async function allChildren({ toolkit, ref, count, signal }: List): Promise<ElementRef[]> {
  requireSearchable(count);
  const children = await toolkit.listChildren(ref, count, signal);
  // A container that was destroyed a moment ago may still answer, with no children.
  if (!children?.length && !(await toolkit.calls.exists(ref))) throw new Gone();
  if (!children) throw new Unanswered('The app does not list the children of one of its elements.', 'blocked');
  toolkit.containers.adopt(ref, children);
  return children;
}

/** Whether a parent still lists an element. A long list is asked for just the one child. */
export async function isListed({ calls, containers }: Toolkit, ref: ElementRef, parent: ElementRef): Promise<boolean> {
  if (!containers.get(parent)?.isLong) return (await calls.children(parent))?.includes(ref) === true;
  const [index = -1, count = 0] = await Promise.all([calls.indexInParent(ref), calls.childCount(parent)]);
  return index >= 0 && index < count && (await calls.childAt(parent, index)) === ref;
}

async function bySearch(list: List, grid: Grid): Promise<ElementRef[] | undefined> {
  const { toolkit, ref, count, outOfSight, signal } = list;
  const { columns, mayFilter = false } = grid;
  const [told, around] = await Promise.all([toolkit.boxOf(ref), viewInside(toolkit, ref)]);
  if (!told || !around) return undefined;
  const box = await toolkit.placeInView(ref, told, around.box);
  const view = overlapOf(box, around.box);
  const headers = grid.hasColumnHeaders ? columns : 0;

  const childAt = memoized(async (index: number) => {
    signal?.throwIfAborted();
    const child = await toolkit.childAt(ref, index);
    if (child) toolkit.containers.adopt(ref, [child]);
    return child;
  });
  const sightAt = memoized(async (index: number) => {
    const child = await childAt(index);
    return child ? readSight(toolkit, child) : undefined;
  });
  const placeOf = async (index: number): Promise<Place> => {
    const sight = index < headers ? undefined : await sightAt(index);
    if (sight?.box || !grid.placesOnlyInView) return sight?.box ?? 'hidden';
    // What shows without a box of its own is somewhere in the view.
    return sight?.is === 'showing' ? view : (sight?.is ?? 'hidden');
  };
  const lastInView = toolkit.containers.lastInView.of(ref);
  async function* guesses(): AsyncIterable<number> {
    yield lastInView.index ?? headers;
    if (grid.placesOnlyInView) yield* guessesAt(list, box, view);
  }
  const span = isEmpty(view)
    ? { first: 0, last: -1 }
    : await spanInView({ count, columns, view, mayFilter, placeOf, guesses });
  if (!span) return undefined;
  lastInView.index = span.first;

  // A row's header has no place of its own.
  const first = grid.hasRowHeaders ? span.first - (span.first % columns) : span.first;
  const inView = indicesOf({ first, last: span.last });
  const wanted = outOfSight ? indicesOf(widened(span, count, columns)) : inView;
  const sights = await mapInBatches(inView, sightAt, signal);
  const leftOut = new Set(inView.filter((_, at) => !outOfSight && sights[at] && sights[at].is !== 'showing'));
  const indices = [...new Set([...indicesOf({ first: 0, last: headers - 1 }), ...wanted])];
  const kept = indices.filter((index) => !leftOut.has(index));
  return (await mapInBatches(kept, childAt, signal)).filter((child) => child !== undefined);
}

/** Guesses at which children are in view. */
async function* guessesAt({ toolkit, ref, count }: List, box: Rect, view: Rect): AsyncIterable<number> {
  const { calls, containers } = toolkit;
  // Only a table has a hit test of its own. Any other container would go through all its children.
  if (containers.is(ref, 'table', 'treeTable')) {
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
    pane && containers.is(pane, 'scrollPane') ? await scrollingOf(toolkit, pane) : { current: 0, most: 0 };
  const perPixel = count / (box.height + most);
  const middle = Math.floor((current + centreOf(view).y - box.y) * perPixel);
  // Rows of different heights put the guess off, so the next ones go outwards, half a view at a time.
  const step = Math.max(Math.floor((view.height * perPixel) / 2), 1);
  for (let distance = 0; distance < count; distance += step) yield* [middle + distance, middle - distance - step];
}

/** Where the order says nothing, any child may be the one in view. One that has gone is left to the walk. */
async function oneByOne(list: List): Promise<ElementRef[]> {
  const all = await allChildren(list);
  const sights = await mapInBatches(all, (child) => readSight(list.toolkit, child), list.signal);
  const firstShowing = sights.findIndex((sight) => sight?.is === 'showing');
  const start = Math.max(firstShowing, 0);
  const near = widened({ first: start, last: start }, list.count, 1);
  return all.filter((_, index) => {
    const is = sights[index]?.is ?? 'showing';
    return is === 'showing' || (list.outOfSight && is === 'outOfSight' && index >= near.first && index <= near.last);
  });
}

function widened({ first, last }: Span, count: number, columns: number): Span {
  const more = Math.min(nearbyRows * columns, mostNearby);
  return { first: Math.max(first - more, 0), last: Math.min(last + more, count - 1) };
}
