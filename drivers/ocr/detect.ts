import type { Rect } from '../../rig/model/geometry.js';
import type { Image } from '../../rig/model/image.js';
import { loadNetwork } from './network.js';

/** The network misses small text at one pixel a point, and its time grows with the pixels. */
const pixelsAPoint = 1.5;
const mostPixels = 4_000_000;
/** Its sides must be multiples of this. */
const stride = 32;
/** Lower than PP-OCR's own, since text that is not found would count as absent. */
const threshold = 0.2;

/** The box around each connected part of a map that is over the threshold. It uses the map up. */
function partsOf(map: Float32Array, width: number): Rect[] {
  const parts: Rect[] = [];
  for (let start = 0; start < map.length; start += 1) {
    if ((map[start] ?? 0) < threshold) continue;
    let [left, right, bottom] = [width, 0, 0];
    const pending = [start];
    for (let index = pending.pop(); index !== undefined; index = pending.pop()) {
      if ((map[index] ?? 0) < threshold) continue;
      map[index] = 0;
      const x = index % width;
      [left, right, bottom] = [Math.min(left, x), Math.max(right, x), Math.max(bottom, (index - x) / width)];
      pending.push(index - width, index + width, x > 0 ? index - 1 : -1, x < width - 1 ? index + 1 : -1);
    }
    const top = Math.floor(start / width);
    parts.push({ x: left, y: top, width: right - left + 1, height: bottom - top + 1 });
  }
  return parts.filter((part) => Math.min(part.width, part.height) >= 3);
}

/** Gives what finds the core of each line of text: a box that is smaller than the line on every side. */
export async function loadDetector(file: string): Promise<(picture: Image, density: number) => Promise<Rect[]>> {
  const network = await loadNetwork(file, { mean: [0.485, 0.456, 0.406], deviation: [0.229, 0.224, 0.225] });
  return async (picture, density) => {
    const scale = Math.min(pixelsAPoint / density, Math.sqrt(mostPixels / picture.pixels.length));
    const scaled = (side: number): number => Math.max(1, Math.round((side * scale) / stride)) * stride;
    const size = { width: scaled(picture.width), height: scaled(picture.height) };
    const [across, down] = [picture.width / size.width, picture.height / size.height];
    return partsOf(await network(picture, size), size.width).map(({ x, y, width, height }) => ({
      x: x * across,
      y: y * down,
      width: width * across,
      height: height * down,
    }));
  };
}
