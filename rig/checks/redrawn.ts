import { inflate, intersect, type Rect, union } from '../model/geometry.js';
import { caretWidth, contrast, faint, type Image } from '../model/image.js';

/** In points. What changes by itself is noted by squares of this size, with their neighbours. */
const cell = 8;

/** Some of the squares of a window. */
export class Cells {
  private readonly marked = new Set<number>();

  get isEmpty(): boolean {
    return this.marked.size === 0;
  }

  get area(): number {
    return this.marked.size * cell * cell;
  }

  add(x: number, y: number): void {
    this.marked.add(Cells.keyOf(x, y));
  }

  has(x: number, y: number): boolean {
    return this.marked.has(Cells.keyOf(x, y));
  }

  addAll({ marked }: Cells): void {
    for (const key of marked) this.marked.add(key);
  }

  includes({ marked }: Cells): boolean {
    return [...marked].every((key) => this.marked.has(key));
  }

  /** With two squares more on every side, for the next digit of a clock or the rest of a spinner's turn. */
  widened(): Cells {
    const wider = new Cells();
    const steps = [-2, -1, 0, 1, 2];
    for (const key of this.marked) for (const y of steps) for (const x of steps) wider.marked.add(key + y * 8192 + x);
    return wider;
  }

  private static keyOf(x: number, y: number): number {
    return Math.floor(y / cell) * 8192 + Math.floor(x / cell);
  }
}

export interface Change {
  cells: Cells;
  /** In points. */
  bounds: Rect;
}

export interface Compared {
  /** These are in points from the top left of the pictures. */
  region: Rect;
  covered: readonly Rect[];
  ignored?: Cells;
  density: number;
}

/** How a region differs between two pictures of one size. A caret that blinks or moves is no change. */
export function changeBetween(
  before: Image,
  after: Image,
  { region, covered, ignored, density }: Compared,
): Change | undefined {
  const size = { x: 0, y: 0, width: before.width / density, height: before.height / density };
  const { x: left = 0, y: top = 0, width = 0, height = 0 } = intersect(inflate(region, 0), size) ?? {};
  const cells = new Cells();
  const columns = new Set<number>();
  let bounds: Rect | undefined;
  for (let row = top * density; row < (top + height) * density; row += 1) {
    const y = Math.floor(row / density);
    const hidden = covered.filter((part) => y >= part.y && y < part.y + part.height);
    let [first, last] = [-1, -1];
    for (let column = left * density; column < (left + width) * density; column += 1) {
      const [was = 0, is = 0] = [before.pixels[row * before.width + column], after.pixels[row * before.width + column]];
      if (was === is || contrast(was, is) < 2 * faint) continue;
      const x = Math.floor(column / density);
      if (ignored?.has(x, y) || hidden.some((part) => x >= part.x && x < part.x + part.width)) continue;
      cells.add(x, y);
      columns.add(x);
      [first, last] = [first < 0 ? x : first, x];
    }
    if (first >= 0) bounds = union(bounds, { x: first, y, width: last - first + 1, height: 1 });
  }
  const strokes = [...columns].filter((x) => !columns.has(x - 1));
  const isThin = (start: number): boolean =>
    Array.from({ length: caretWidth }, (_, x) => start + x + 1).some((x) => !columns.has(x));
  return bounds && (strokes.length > 2 || !strokes.every(isThin)) ? { cells, bounds } : undefined;
}
