import { setImmediate } from 'node:timers/promises';
import { areaOf, intersect, type Point, type Rect } from '../model/geometry.js';
import { contrast, type Image } from '../model/image.js';

export const leastSide = 4;
export const leastRange = 16;

/**
 * How far any one spot may differ, as a share of the image's range of colours. An average would let a pause sign pass
 * for a play sign on the same large button. Edges are drawn differently at another density, so that allows more.
 */
const tolerance = { same: 0.1, scaled: 0.22, nearly: 0.35 };

export interface ImageFind {
  bounds: Rect;
  /** Otherwise it only comes close, as it would under a highlight. */
  isMatch: boolean;
  /** At half or twice the image's size. */
  isScaled: boolean;
  difference: number;
}

const isOpaque = (pixel: number): boolean => pixel >>> 24 >= 250;
const phases: Point[] = [0, 1].flatMap((y) => [0, 1].map((x) => ({ x, y })));

/** Half the size, from the pixel `start` on. A pixel is as transparent as the most transparent of its four. */
export function halved({ width: stride, height: rows, pixels: source }: Image, start: Point = { x: 0, y: 0 }): Image {
  const [width, height] = [(stride - start.x) >> 1, (rows - start.y) >> 1];
  const pixels = new Uint32Array(width * height);
  for (let y = 0; y < height; y += 1)
    for (let x = 0; x < width; x += 1) {
      const at = (2 * y + start.y) * stride + 2 * x + start.x;
      const a = source[at] ?? 0;
      const b = source[at + 1] ?? 0;
      const c = source[at + stride] ?? 0;
      const d = source[at + stride + 1] ?? 0;
      const redAndBlue = (((a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff)) >> 2) & 0xff00ff;
      const green = (((a & 0xff00) + (b & 0xff00) + (c & 0xff00) + (d & 0xff00)) >> 2) & 0xff00;
      pixels[y * width + x] = (a & b & c & d & 0xff000000) | redAndBlue | green;
    }
  return { x: 0, y: 0, width, height, pixels };
}

/** A pixel blurred with its eight neighbours, which takes out the differences of anti-aliasing. */
function blurredAt(pixels: Uint32Array, stride: number, at: number): number {
  let [redAndBlue, green] = [0, 0];
  for (let y = -1; y <= 1; y += 1)
    for (let x = -1; x <= 1; x += 1) {
      const pixel = pixels[at + y * stride + x] ?? 0;
      const weight = (x === 0 ? 2 : 1) * (y === 0 ? 2 : 1);
      redAndBlue += weight * (pixel & 0xff00ff);
      green += weight * (pixel & 0xff00);
    }
  return ((redAndBlue >> 4) & 0xff00ff) | ((green >> 4) & 0xff00);
}

interface Spot extends Point {
  colour: number;
}

/** The blurred pixels that have only opaque neighbours. The two that differ most come first, to refuse a place early. */
function spotsOf({ width, height, pixels }: Image): Spot[] {
  const spots: Spot[] = [];
  for (let y = 1; y < height - 1; y += 1)
    for (let x = 1; x < width - 1; x += 1) {
      const at = y * width + x;
      if ([at - width, at, at + width].every((middle) => pixels.subarray(middle - 1, middle + 2).every(isOpaque)))
        spots.push({ x, y, colour: blurredAt(pixels, width, at) });
    }
  const furthestFrom = ({ colour }: Spot): Spot =>
    spots.reduce((most, one) => (contrast(one.colour, colour) > contrast(most.colour, colour) ? one : most));
  const first = spots[0] && furthestFrom(spots[0]);
  const spread = spots.filter((_, index) => index % 61 === 0);
  return first ? [first, furthestFrom(first), ...spread, ...spots] : [];
}

const rangeAmong = ([one, other]: readonly Spot[]): number => (one && other ? contrast(one.colour, other.colour) : 0);

export const rangeOf = (image: Image): number => rangeAmong(spotsOf(image));

/** Of places that overlap, the best. */
function bestOf(finds: readonly ImageFind[]): ImageFind[] {
  const best: ImageFind[] = [];
  const overlap = ({ bounds: a }: ImageFind, { bounds: b }: ImageFind): boolean =>
    areaOf(intersect(a, b) ?? { width: 0, height: 0 }) > Math.min(areaOf(a), areaOf(b)) / 2;
  for (const find of finds.toSorted((a, b) => Number(b.isMatch) - Number(a.isMatch) || a.difference - b.difference))
    if (!best.some((one) => overlap(one, find))) best.push(find);
  return best;
}

async function placesOf(image: Image, picture: Image, isScaled: boolean): Promise<ImageFind[]> {
  const spots = spotsOf(image);
  const range = rangeAmong(spots);
  if (range < leastRange) return [];
  const [limit, allowed] = [tolerance.nearly * range, tolerance[isScaled ? 'scaled' : 'same'] * range];
  const { width, height } = image;
  const finds: ImageFind[] = [];
  for (let y = 0; y + height <= picture.height; y += 1) {
    // Frames get their times on this thread.
    if (y % 8 === 7) await setImmediate();
    for (let x = 0; x + width <= picture.width; x += 1) {
      let worst = 0;
      for (const spot of spots) {
        const colour = blurredAt(picture.pixels, picture.width, (y + spot.y) * picture.width + x + spot.x);
        worst = Math.max(worst, contrast(colour, spot.colour));
        if (worst > limit) break;
      }
      if (worst <= limit)
        finds.push({ bounds: { x, y, width, height }, isMatch: worst <= allowed, isScaled, difference: worst / range });
    }
  }
  return finds;
}

/** Where a picture has an image, which may have been cut at one or at two pixels a point. */
export async function findImage(image: Image, picture: Image, density: number): Promise<ImageFind[]> {
  const finds = [await placesOf(image, picture, false)];
  for (const start of phases) {
    if (density < 2) finds.push(await placesOf(halved(image, start), picture, true));
    const doubled = ({ bounds: { x, y, width, height }, ...find }: ImageFind): ImageFind => ({
      ...find,
      bounds: { x: 2 * x + start.x, y: 2 * y + start.y, width: 2 * width, height: 2 * height },
    });
    finds.push((await placesOf(image, halved(picture, start), true)).map(doubled));
  }
  return bestOf(finds.flat());
}
