import { inflate, type Rect, type Size } from '../model/geometry.js';
import { blankImage, crop, fill, type Image } from '../model/image.js';
import { fromRgba, toRgba } from '../model/image-codec.js';

/** The mean luma of what is opaque, from 0 to 255, and why the image is no evidence if it is none. */
export function examine({ pixels }: Image): { luma: number; emptiness?: 'fully transparent' | 'blank' } {
  let opaque = 0;
  let total = 0;
  let least = 255;
  let most = 0;
  for (const pixel of pixels) {
    if (pixel >>> 24 < 128) continue;
    const luma = 0.299 * ((pixel >> 16) & 255) + 0.587 * ((pixel >> 8) & 255) + 0.114 * (pixel & 255);
    opaque += 1;
    total += luma;
    least = Math.min(least, luma);
    most = Math.max(most, luma);
  }
  // Rounded corners and dithering vary a plain colour by a little.
  return {
    luma: total / opaque,
    emptiness: opaque === 0 ? 'fully transparent' : most - least < 8 ? 'blank' : undefined,
  };
}

/** In points. A window's outline and its round corners lie within this. */
export const rim = 8;

/** The same, for what is under a title bar and inside the outline. `size` is the window's, in points. */
export function examineUnder(capture: Image, titleBar: number, size: Size): ReturnType<typeof examine> {
  const y = Math.ceil(((titleBar + 2) * capture.width) / size.width);
  const x = Math.ceil((rim * capture.width) / size.width);
  const width = Math.max(0, capture.width - 2 * x);
  return examine(crop(capture, { x, y, width, height: Math.max(0, capture.height - y - x) }));
}

export interface Difference {
  differing: number;
  compared: number;
  image: Image;
}

/** Compares two images of one size outside the masks, which are in pixels. Anti-aliasing does not count. */
export async function differenceOf(actual: Image, baseline: Image, masks: readonly Rect[]): Promise<Difference> {
  const { default: pixelmatch } = await import('pixelmatch');
  const masked = blankImage(actual);
  for (const mask of masks) fill(masked, inflate(mask, 0), 1);
  const ignoreMask = new Uint8Array(masked.pixels);
  const output = Buffer.alloc(actual.pixels.byteLength);
  const differing = pixelmatch(await toRgba(baseline), await toRgba(actual), output, actual.width, actual.height, {
    ignoreMask,
    threshold: 0.05,
  });
  const compared = ignoreMask.reduce((sum, isMasked) => sum + 1 - isMasked, 0);
  return { differing, compared, image: await fromRgba(output, actual) };
}
