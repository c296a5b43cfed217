import type { Rect } from '../../../../../rig/model/geometry.js';
import { isPlaced } from '../../views.js';

/** GTK 3 gets positions from the X server, where they wrap around. */
export const coordinateRange = 2 ** 16;

/** Of the places that a wrapped position may stand for, the one whose top is nearest to `y`. */
export const nearest = (box: Rect, y: number): Rect =>
  isPlaced(box) ? { ...box, y: box.y + coordinateRange * Math.round((y - box.y) / coordinateRange) } : box;
