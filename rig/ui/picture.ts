import { unlessUnanswerable } from '../base/fault.js';
import { inflate, intersect, type Rect, union } from '../model/geometry.js';
import { blankImage, crop, fill, type Image, opaque, paste } from '../model/image.js';
import { fromSharp, toSharp } from '../model/image-codec.js';
import type { Driver } from '../ports/driver.js';

const groundOf = (rect: Rect): Image => fill(blankImage(rect), rect, 0x808080);

/** Windows as they are placed on screen, back to front, over a plain ground. */
export async function pngOfWindows(windows: readonly Image[], longestSide?: number): Promise<Buffer> {
  const rects: readonly Rect[] = windows;
  const placed = paste(groundOf(rects.reduce(union)), windows);
  return (await toSharp(opaque(placed)))
    .resize(longestSide, longestSide, { fit: 'inside', withoutEnlargement: true })
    .removeAlpha()
    .png()
    .toBuffer();
}

/** The same of the app's windows as they are now, from captures. Undefined when it has none. */
export async function pictureOfWindows(driver: Driver): Promise<Buffer | undefined> {
  const images: Image[] = [];
  for (const window of await driver.windows.list()) {
    const bounds = inflate(window.bounds, 0);
    // A window without a frame would melt into the one behind it, so its outermost pixels are left as ground.
    images.push(groundOf(bounds));
    const inside = intersect(inflate(bounds, -1), bounds);
    const image = inside && (await driver.windows.capture(window).catch(unlessUnanswerable));
    if (!inside || !image) continue;
    const capture = (await toSharp(image)).flatten({ background: '#808080' });
    // A capture has more pixels than points on a dense display.
    const { pixels } = await fromSharp(capture.resize(bounds.width, bounds.height, { fit: 'fill' }));
    images.push(crop({ ...bounds, pixels }, inside));
  }
  return images.length > 0 ? pngOfWindows(images) : undefined;
}
