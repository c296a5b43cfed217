import type { Image } from '../model/image.js';

/** Fewer lines than this may agree by chance. */
const fewestVotes = 3;

/** A hash of each row of pixels, or of each column. */
function linesOf({ width, height, pixels }: Image, axis: 'x' | 'y'): Int32Array {
  const lines = new Int32Array(axis === 'y' ? height : width);
  for (let y = 0; y < height; y += 1)
    for (let x = 0; x < width; x += 1) {
      const line = axis === 'y' ? y : x;
      lines[line] = Math.imul((lines[line] ?? 0) ^ (pixels[y * width + x] ?? 0), 0x01000193) + 1;
    }
  return lines;
}

/**
 * How far the contents have moved between two images of one region: 0 if they have not, and undefined if the
 * images have too little in common to tell. Each line that the first image has only once votes with its new place.
 */
export function shiftBetween(before: Image, after: Image, axis: 'x' | 'y'): number | undefined {
  const [old, fresh] = [linesOf(before, axis), linesOf(after, axis)];
  if (old.every((line, index) => line === fresh[index])) return 0;
  const places = new Map<number, number | undefined>();
  for (const [index, line] of old.entries()) places.set(line, places.has(line) ? undefined : index);
  const votes = new Map<number, number>();
  for (const [index, line] of fresh.entries()) {
    const place = places.get(line);
    if (place !== undefined && place !== index)
      votes.set(Math.abs(place - index), (votes.get(Math.abs(place - index)) ?? 0) + 1);
  }
  const [shift, most = 0] = [...votes].sort((a, b) => b[1] - a[1])[0] ?? [];
  if (most >= fewestVotes) return shift;
  // A highlight under the pointer changes one row.
  return old.filter((line, index) => line !== fresh[index]).length < old.length / 4 ? 0 : undefined;
}
