import type { Patch } from '../model/frames.js';
import type { Rect } from '../model/geometry.js';
import { areaOf, intersect } from '../model/geometry.js';

/** The most that one channel differs between two pixels. */
export function contrast(a: number, b: number): number {
  const red = ((a >> 16) & 255) - ((b >> 16) & 255);
  const green = ((a >> 8) & 255) - ((b >> 8) & 255);
  const blue = (a & 255) - (b & 255);
  return Math.max(Math.abs(red), Math.abs(green), Math.abs(blue));
}

/** Rounding varies a plain colour by less than this. */
export const faint = 4;

/** A change that is no wider is a text caret. */
export const caretWidth = 3;

/** The pixels of one region of the screen. */
export class Look {
  readonly pixels: Uint32Array;

  constructor(readonly rect: Rect) {
    this.pixels = new Uint32Array(areaOf(rect));
  }

  /** Copies in what a patch has of this region. */
  paste({ rect, pixels }: Pick<Patch, 'rect' | 'pixels'>): this {
    this.eachRow(rect, (to, from, length) => this.pixels.set(pixels.subarray(from, from + length), to));
    return this;
  }

  /** The same, telling of each pixel that changes by `least` or more. Gives the box around those. */
  update({ rect, pixels }: Patch, least: number, onChange?: (index: number, by: number) => void): Rect | undefined {
    const own = this.pixels;
    let [left, right, top, bottom] = [Infinity, -1, Infinity, -1];
    this.eachRow(rect, (to, from, length) => {
      const row = Math.floor(to / this.rect.width);
      for (let offset = 0; offset < length; offset += 1) {
        const before = own[to + offset] ?? 0;
        const after = pixels[from + offset] ?? 0;
        if (before === after) continue;
        own[to + offset] = after;
        const by = contrast(before, after);
        onChange?.(to + offset, by);
        if (by < least) continue;
        const column = to + offset - row * this.rect.width;
        if (column < left) left = column;
        if (column > right) right = column;
        if (row < top) top = row;
        bottom = row;
      }
    });
    return right < 0
      ? undefined
      : { x: this.rect.x + left, y: this.rect.y + top, width: right - left + 1, height: bottom - top + 1 };
  }

  /** Whether a part of it is all one colour. */
  isFlat(part = this.rect): boolean {
    let [first, isFlat]: [number | undefined, boolean] = [undefined, true];
    this.eachRow(part, (start, _, length) => {
      first ??= this.pixels[start] ?? 0;
      for (let index = start; isFlat && index < start + length; index += 1) {
        const pixel = this.pixels[index] ?? 0;
        isFlat = pixel === first || contrast(pixel, first) < 2 * faint;
      }
    });
    return isFlat;
  }

  /** For each row that both have: where it starts here, where it starts in the other, and its length. */
  private eachRow(other: Rect, visit: (own: number, theirs: number, length: number) => void): void {
    const { rect } = this;
    const { x, y, width, height } = intersect(rect, other) ?? { x: 0, y: 0, width: 0, height: 0 };
    for (let row = y; row < y + height; row += 1)
      visit((row - rect.y) * rect.width + x - rect.x, (row - other.y) * other.width + x - other.x, width);
  }
}
