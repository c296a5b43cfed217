import type { Rect } from '../../../rig/model/geometry.js';
import { blankImage, type Image } from '../../../rig/model/image.js';

/** The pixels that these points cover. Neighbouring points share none, so a patch fits in beside any other. */
export function pixelsUnder({ x, y, width, height }: Rect, scale: number): Rect {
  const [left, top] = [Math.round(x * scale), Math.round(y * scale)];
  return {
    x: left,
    y: top,
    width: Math.round((x + width) * scale) - left,
    height: Math.round((y + height) * scale) - top,
  };
}

/** One pixel a point, each the mean of those that it covers. It must be done before the next frame is read over them. */
export function shrink({ pixels, ...source }: Image, points: Rect, scale: number): Image {
  if (scale === 1) return { ...source, pixels };
  const image = blankImage(points);
  const edges = (start: number, length: number, origin: number): Int32Array =>
    Int32Array.from({ length: length + 1 }, (_, index) => Math.round((start + index) * scale) - origin);
  const columns = edges(points.x, points.width, source.x);
  const rows = edges(points.y, points.height, source.y);
  for (let y = 0; y < points.height; y += 1) {
    const top = rows[y] ?? 0;
    const bottom = rows[y + 1] ?? 0;
    for (let x = 0; x < points.width; x += 1) {
      const left = columns[x] ?? 0;
      const right = columns[x + 1] ?? 0;
      let redAndBlue = 0;
      let green = 0;
      for (let row = top; row < bottom; row += 1)
        for (let column = left; column < right; column += 1) {
          const pixel = pixels[row * source.width + column] ?? 0;
          redAndBlue += pixel & 0xff00ff;
          green += pixel & 0xff00;
        }
      const count = (bottom - top) * (right - left);
      image.pixels[y * points.width + x] =
        (((redAndBlue >> 16) / count) << 16) | ((green / count) & 0xff00) | ((redAndBlue & 0xffff) / count);
    }
  }
  return image;
}
