import { createHash } from 'node:crypto';
import { intersect, type Rect } from './geometry.js';

/** A rectangle of pixels. One from the frames has its place on the screen, and a capture or a file is at 0, 0. */
export interface Image extends Rect {
  /** Row by row, each as 0xAARRGGBB. In the frames, alpha means nothing. */
  pixels: Uint32Array;
}

/** A part of the screen as it was drawn, one pixel a point. A frame may come as several. */
export interface Patch extends Image {
  /** By `now()`. */
  at: number;
  /** The parts of it that were painted, where that is not all. */
  painted?: readonly Rect[];
}

/** Rounding varies a plain colour by less than this. */
export const faint = 4;

/** A change that is no wider is a text caret. */
export const caretWidth = 3;

/** The most that one channel differs between two pixels. */
export function contrast(a: number, b: number): number {
  const red = ((a >> 16) & 255) - ((b >> 16) & 255);
  const green = ((a >> 8) & 255) - ((b >> 8) & 255);
  const blue = (a & 255) - (b & 255);
  return Math.max(Math.abs(red), Math.abs(green), Math.abs(blue));
}

/** For each row that both have: where it starts in the image, where it starts in the other, and its length. */
function eachRow(image: Rect, other: Rect, visit: (own: number, theirs: number, length: number) => void): void {
  const shared = intersect(image, other);
  if (!shared) return;
  const { x, y, width, height } = shared;
  for (let row = y; row < y + height; row += 1)
    visit((row - image.y) * image.width + x - image.x, (row - other.y) * other.width + x - other.x, width);
}

/** Black, and transparent. */
export function blankImage({ x, y, width, height }: Rect): Image {
  return { x, y, width, height, pixels: new Uint32Array(width * height) };
}

export function fill(image: Image, part: Rect, colour: number): Image {
  eachRow(image, part, (start, _, length) => image.pixels.fill(colour, start, start + length));
  return image;
}

/** Copies in what other images have of it, in their order. */
export function paste(image: Image, others: readonly Image[]): Image {
  for (const other of others)
    eachRow(image, other, (to, from, length) => image.pixels.set(other.pixels.subarray(from, from + length), to));
  return image;
}

/** A copy of a part, which keeps its place. It is blank where it reaches outside the image. */
export const crop = (image: Image, part: Rect = image): Image => paste(blankImage(part), [image]);

export const atOrigin = (image: Image): Image => ({ ...image, x: 0, y: 0 });

export const opaque = (image: Image): Image => ({ ...image, pixels: image.pixels.map((pixel) => pixel | 0xff000000) });

/** Pastes a patch, telling of each pixel that changes. Gives the box around those that change by `least` or more. */
export function update(
  image: Image,
  patch: Image,
  least: number,
  onChange?: (index: number, by: number) => void,
): Rect | undefined {
  const { pixels, width } = image;
  const { pixels: fresh } = patch;
  const box = { left: Infinity, right: -1, top: Infinity, bottom: -1 };
  eachRow(image, patch, (to, from, length) => {
    const row = Math.floor(to / width);
    for (let offset = 0; offset < length; offset += 1) {
      const before = pixels[to + offset] ?? 0;
      const after = fresh[from + offset] ?? 0;
      if (before === after) continue;
      pixels[to + offset] = after;
      const by = contrast(before, after);
      onChange?.(to + offset, by);
      if (by < least) continue;
      const column = to + offset - row * width;
      if (column < box.left) box.left = column;
      if (column > box.right) box.right = column;
      if (row < box.top) box.top = row;
      box.bottom = row;
    }
  });
  const { left, right, top, bottom } = box;
  if (right < 0) return undefined;
  return { x: image.x + left, y: image.y + top, width: right - left + 1, height: bottom - top + 1 };
}

/** Whether it is all one colour, in a part or as a whole. */
export function isFlat(image: Image, part: Rect = image): boolean {
  let first: number | undefined;
  let isSame = true;
  eachRow(image, part, (start, _, length) => {
    first ??= image.pixels[start] ?? 0;
    for (let index = start; isSame && index < start + length; index += 1) {
      const pixel = image.pixels[index] ?? 0;
      isSame = pixel === first || contrast(pixel, first) < 2 * faint;
    }
  });
  return isSame;
}

export const bytesOf = ({ pixels }: Image): Buffer => Buffer.from(pixels.buffer, pixels.byteOffset, pixels.byteLength);

export const sameSize = (a: Image, b: Image): boolean => a.width === b.width && a.height === b.height;

/** Whether two images have one size and the same pixels, in a part or as a whole. */
export function sameImage(a: Image, b: Image, part?: Rect): boolean {
  if (!sameSize(a, b)) return false;
  const first = bytesOf(a);
  const second = bytesOf(b);
  if (a === b || !part) return a === b || first.equals(second);
  let isSame = true;
  eachRow(a, part, (start, _, length) => {
    isSame &&= first.compare(second, 4 * start, 4 * (start + length), 4 * start, 4 * (start + length)) === 0;
  });
  return isSame;
}

export const fingerprintOf = ({ width, pixels }: Image): string =>
  createHash('sha1').update(`${width} `).update(pixels).digest('base64');
