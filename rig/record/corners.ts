import type { Point } from '../model/geometry.js';

/** A hand strays this far from a straight way. */
const stray = 16;

function distanceFrom({ x, y }: Point, from: Point, to: Point): number {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const share = ((x - from.x) * across + (y - from.y) * down) / (across ** 2 + down ** 2 || 1);
  const along = Math.min(1, Math.max(0, share));
  return Math.hypot(x - from.x - along * across, y - from.y - along * down);
}

/** The few points of a way that it cannot do without (Douglas and Peucker). */
export function cornersOf(from: Point, way: readonly Point[], to: Point): Point[] {
  const distances = way.map((point) => distanceFrom(point, from, to));
  const index = distances.indexOf(distances.reduce((most, one) => Math.max(most, one), stray));
  const corner = way[index];
  if (!corner) return [];
  return [...cornersOf(from, way.slice(0, index), corner), corner, ...cornersOf(corner, way.slice(index + 1), to)];
}
