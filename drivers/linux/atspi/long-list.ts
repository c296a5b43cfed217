// Finds the children of a long list that are in view, by asking about few of them.

import { bottomOf, type Rect } from '../../../rig/model/geometry.js';

/** Where a child is, from top to bottom. Some toolkits give no box for one that is out of sight. */
export type Place = Rect | 'outOfSight' | 'hidden';

/** A container that lays its children out in their order, row by row. */
export interface LongList {
  count: number;
  columns: number;
  /** The part of it that is in view. */
  view: Rect;
  /** A child that a filter hides may be given as out of sight. */
  mayFilter: boolean;
  placeOf(index: number): Promise<Place>;
  /** Children that are likely to be in view, the best first. */
  guesses(): AsyncIterable<number>;
}

/** Both ends count. It is empty where `last` is less than `first`. */
export interface Span {
  first: number;
  last: number;
}

type Side = 'above' | 'level' | 'below';

const askedAtOnce = 8;
/** How many children in a row may be out of view before the search stops, without and with a sign of a filter. */
const usualMisses = 16;
const missesUnderFilter = 128;

export const indicesOf = ({ first, last }: Span): number[] =>
  Array.from({ length: Math.max(last - first + 1, 0) }, (_, offset) => first + offset);

function sideOf(place: Place, view: Rect): Side | undefined {
  if (typeof place === 'string') return undefined;
  if (bottomOf(place) <= view.y) return 'above';
  return place.y >= bottomOf(view) ? 'below' : 'level';
}

/** Undefined when no child was found in view, although one may be. Only a look at each can tell then. */
export async function spanInView(list: LongList): Promise<Span | undefined> {
  const start = (await byGuessing(list, 1)) ?? (await byHalving(list)) ?? (await byGuessing(list, Infinity));
  if (typeof start !== 'number') return start;
  const [first, last] = await Promise.all([endOf(list, start, -1), endOf(list, start, 1)]);
  return { first, last };
}

async function byGuessing(list: LongList, most: number): Promise<number | undefined> {
  let tried = 0;
  for await (const index of list.guesses()) {
    if (index >= 0 && index < list.count && sideOf(await list.placeOf(index), list.view) === 'level') return index;
    if (++tried >= most) break;
  }
  return undefined;
}

/** A child in view, or an empty span where the view lies between two children. It needs their boxes. */
async function byHalving(list: LongList): Promise<number | Span | undefined> {
  const placedFrom = async (from: number, step: number): Promise<{ index: number; side: Side } | undefined> => {
    for (let index = from; Math.abs(index - from) < usualMisses + list.columns; index += step) {
      const place = index >= 0 && index < list.count ? await list.placeOf(index) : 'outOfSight';
      const side = sideOf(place, list.view);
      if (side) return { index, side };
      if (place === 'outOfSight') break;
    }
    return undefined;
  };
  const [top, high] = await Promise.all([placedFrom(0, 1), placedFrom(list.count - 1, -1)]);
  let low = top;
  if (!low || !high) return undefined;
  if (low.side === 'level' || high.side === 'level') return low.side === 'level' ? low.index : high.index;
  if (low.side === high.side) return low.side === 'below' ? emptyAt(0) : emptyAt(list.count);
  if (low.side === 'below') return undefined;
  for (let end = high.index; end - low.index > 1; ) {
    const middle: number = Math.floor((low.index + end) / 2);
    const found = await placedFrom(middle, 1);
    if (!found) return undefined;
    if (found.side === 'level') return found.index;
    if (found.side === 'above') low = found;
    else end = middle;
  }
  return emptyAt(low.index + 1);
}

const emptyAt = (index: number): Span => ({ first: index, last: index - 1 });

/** The last child that is level with the view, going up or down from one that is. */
async function endOf(list: LongList, start: number, step: 1 | -1): Promise<number> {
  const { view, count, columns, mayFilter } = list;
  let [end, misses, gap, spacing, isFiltered] = [start, 0, Infinity, 0, false];
  const allowedMisses = (): number => {
    // More is left up to the edge of the view than there is between two rows, and any later row may be what fills it.
    if (mayFilter && gap > spacing) return Infinity;
    return mayFilter && (isFiltered || gap > 0) ? missesUnderFilter : Math.max(usualMisses, 2 * columns);
  };
  for (let next = start; next >= 0 && next < count; next += step * askedAtOnce) {
    const indices = Array.from({ length: askedAtOnce }, (_, offset) => next + step * offset).filter(
      (index) => index >= 0 && index < count,
    );
    const places = await Promise.all(indices.map((index) => list.placeOf(index)));
    for (const [offset, place] of places.entries()) {
      const side = sideOf(place, view);
      if (side === (step > 0 ? 'below' : 'above')) return end;
      if (typeof place === 'string') {
        if (mayFilter || place === 'outOfSight') misses += 1;
        if (misses >= allowedMisses()) return end;
      } else if (side === 'level') {
        isFiltered ||= misses > 0;
        const left = step > 0 ? bottomOf(view) - bottomOf(place) : place.y - view.y;
        if (gap < Infinity) spacing = Math.max(spacing, gap - left - place.height);
        [end, misses, gap] = [next + step * offset, 0, Math.min(gap, left)];
      }
    }
  }
  return end;
}
