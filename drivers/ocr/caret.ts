import { moved, type Rect, union } from '../../rig/model/geometry.js';
import { contrast, crop, type Image } from '../../rig/model/image.js';
import { type Outline, strongestInk } from './outline.js';

/** Leaves out a caret or a block cursor at either end: a solid bar that reaches above and below all of the text. */
export function withoutCaret(picture: Image, { bounds, ground }: Outline): Outline {
  if (ground === undefined) return { bounds };
  const line = crop(picture, bounds);
  const { width, height, pixels } = line;
  const least = 0.3 * strongestInk(line, ground);
  const isInk = (x: number, y: number): boolean => contrast(pixels[y * width + x] ?? ground, ground) >= least;
  const rows = Array.from({ length: height }, (_, y) => y);
  const isText = Array.from({ length: width }, (_, x) => !rows.every((y) => isInk(x, y)));
  let text: Rect | undefined;
  for (let x = isText.indexOf(true); x >= 0 && x <= isText.lastIndexOf(true); x += 1)
    for (const y of rows) if (isInk(x, y)) text = union(text, { x, y, width: 1, height: 1 });
  return { bounds: text && text.y > 0 && text.y + text.height < height ? moved(text, bounds) : bounds, ground };
}
