import type { Rect } from '../model/geometry.js';

export const isEmpty = ({ width, height }: Rect): boolean => width <= 0 || height <= 0;
export const bottomOf = ({ y, height }: Rect): number => y + height;
const rightOf = ({ x, width }: Rect): number => x + width;

/** What all of them cover. It is empty if they only touch. */
export function overlapOf(...boxes: [Rect, ...Rect[]]): Rect {
  const [x, y] = [Math.max(...boxes.map((box) => box.x)), Math.max(...boxes.map((box) => box.y))];
  return { x, y, width: Math.min(...boxes.map(rightOf)) - x, height: Math.min(...boxes.map(bottomOf)) - y };
}

/** An element that is partly in view shows. */
export const isInView = (box: Rect, view: Rect): boolean => !isEmpty(overlapOf(box, view));

export const isWithin = (inner: Rect, outer: Rect): boolean =>
  inner.x >= outer.x && inner.y >= outer.y && rightOf(inner) <= rightOf(outer) && bottomOf(inner) <= bottomOf(outer);

/** The part of a table in which its cells are seen: they scroll away behind its headers. */
export function besideHeaders(table: Rect, top?: Rect, left?: Rect): Rect {
  const x = left && !isEmpty(left) ? Math.max(table.x, rightOf(left)) : table.x;
  const y = top && !isEmpty(top) ? Math.max(table.y, bottomOf(top)) : table.y;
  return { x, y, width: rightOf(table) - x, height: bottomOf(table) - y };
}
