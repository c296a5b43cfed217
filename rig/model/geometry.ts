export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point, Size {}

export const centreOf = ({ x, y, width, height }: Rect): Point => ({ x: x + width / 2, y: y + height / 2 });

export interface Size {
  width: number;
  height: number;
}

export const areaOf = ({ width, height }: Size): number => width * height;

/** Undefined when they do not overlap. */
export function intersect(a: Rect, b: Rect): Rect | undefined {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [width, height] = [Math.min(a.x + a.width, b.x + b.width) - x, Math.min(a.y + a.height, b.y + b.height) - y];
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** The smallest rectangle that holds both. */
export function union(a: Rect | undefined, b: Rect): Rect {
  if (!a) return b;
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return { x, y, width: Math.max(rightOf(a), rightOf(b)) - x, height: Math.max(bottomOf(a), bottomOf(b)) - y };
}

/** Larger by a margin on each side, and rounded outwards to whole points. */
export function inflate({ x, y, width, height }: Rect, margin: number): Rect {
  const [left, top] = [Math.floor(x - margin), Math.floor(y - margin)];
  return { x: left, y: top, width: Math.ceil(x + width + margin) - left, height: Math.ceil(y + height + margin) - top };
}

export const sameRect = (a: Rect, b: Rect): boolean =>
  a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;

export const scaled = ({ x, y, width, height }: Rect, factor: number): Rect => ({
  x: x * factor,
  y: y * factor,
  width: width * factor,
  height: height * factor,
});

export const holds = ({ x, y, width, height }: Rect, point: Point): boolean =>
  point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;

export const moved = (rect: Rect, by: Point): Rect => ({ ...rect, x: rect.x + by.x, y: rect.y + by.y });

export const isEmpty = ({ width, height }: Rect): boolean => width <= 0 || height <= 0;
export const bottomOf = ({ y, height }: Rect): number => y + height;
const rightOf = ({ x, width }: Rect): number => x + width;

/** What all of them cover. It is empty if they only touch. */
export function overlapOf(...boxes: [Rect, ...Rect[]]): Rect {
  const [x, y] = [Math.max(...boxes.map((box) => box.x)), Math.max(...boxes.map((box) => box.y))];
  return { x, y, width: Math.min(...boxes.map(rightOf)) - x, height: Math.min(...boxes.map(bottomOf)) - y };
}

export const isWithin = (inner: Rect, outer: Rect): boolean =>
  inner.x >= outer.x && inner.y >= outer.y && rightOf(inner) <= rightOf(outer) && bottomOf(inner) <= bottomOf(outer);

/** The part of a table in which its cells are seen: they scroll away behind its headers. */
export function besideHeaders(table: Rect, top?: Rect, left?: Rect): Rect {
  const x = left && !isEmpty(left) ? Math.max(table.x, rightOf(left)) : table.x;
  const y = top && !isEmpty(top) ? Math.max(table.y, bottomOf(top)) : table.y;
  return { x, y, width: rightOf(table) - x, height: bottomOf(table) - y };
}
