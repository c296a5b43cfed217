import type { Rect, Size } from '../model/geometry.js';
import type { Image } from '../model/image.js';
import { resize, toSharp } from '../model/image-codec.js';

const scale = 2;

/** Draws a numbered box around each element, on a picture that is enlarged to leave room for the numbers. */
export async function annotate(
  capture: Image,
  size: Size,
  elements: readonly { number: number; bounds?: Rect }[],
): Promise<Buffer> {
  const [width, height] = [Math.floor(size.width * scale), Math.floor(size.height * scale)];
  const taken = new Map<string, number>();
  const [boxes, tags]: [string[], string[]] = [[], []];
  for (const { number, bounds } of elements) {
    if (!bounds) continue;
    const [x, y, room] = [bounds.x * scale, bounds.y * scale, 6 + 9 * String(number).length];
    // A container and its first child often share a corner.
    const corner = `${Math.round(x / 16)} ${Math.round(y / 16)}`;
    const left = taken.get(corner) ?? Math.max(0, x);
    taken.set(corner, left + room + 1);
    boxes.push(
      `<rect x="${x}" y="${y}" width="${bounds.width * scale}" height="${bounds.height * scale}" fill="none" stroke="#d6006e"/>`,
    );
    tags.push(
      `<rect x="${left}" y="${y}" width="${room}" height="17" fill="#d6006e"/><text x="${left + 3}" y="${y + 14}" fill="#fff">${number}</text>`,
    );
  }
  const drawing = `<svg width="${width}" height="${height}" font-family="sans-serif" font-size="14">${boxes.join('')}${tags.join('')}</svg>`;
  return (await toSharp(await resize(capture, { width, height })))
    .composite([{ input: Buffer.from(drawing) }])
    .png()
    .toBuffer();
}
