import type { Rect } from './geometry.js';

/** A part of the screen as it was drawn, one pixel a point. A frame may come as several. */
export interface Patch {
  /** By `now()`. */
  at: number;
  rect: Rect;
  /** The parts of it that were painted, where that is not all. */
  painted?: readonly Rect[];
  /** Row by row, each as 0xAARRGGBB. Its alpha means nothing. */
  pixels: Uint32Array;
}
