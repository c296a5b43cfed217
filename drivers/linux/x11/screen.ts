import type { Point, Rect, Size } from '../../../rig/model/geometry.js';

export const depth = 24;
const plainDpi = 96;

/** The rig's display. It has as many points at any scale, and only X itself counts in pixels. */
export class Screen {
  readonly bounds: Rect = { x: 0, y: 0, width: 1920, height: 1080 };

  /** `scale` is in pixels a point. */
  constructor(readonly scale = 1) {}

  get pixels(): Rect {
    return this.toPixels(this.bounds);
  }

  get dpi(): number {
    return Math.round(plainDpi * this.scale);
  }

  /** As an X server's argument. */
  get geometry(): string {
    return `${this.pixels.width}x${this.pixels.height}x${depth}`;
  }

  toPixels<Shape extends Point | Size>(shape: Shape): Shape {
    return rounded(shape, this.scale);
  }

  toPoints<Shape extends Point | Size>(shape: Shape): Shape {
    return rounded(shape, 1 / this.scale);
  }

  /** The pixel that a point lies in. */
  pixelAt({ x, y }: Point): Point {
    return { x: Math.floor(x * this.scale), y: Math.floor(y * this.scale) };
  }
}

/** For a shape that has nothing but its coordinates. */
export const rounded = <Shape extends Point | Size>(shape: Shape, factor: number): Shape => ({
  ...shape,
  ...Object.fromEntries(Object.entries(shape).map(([key, value]) => [key, Math.round(value * factor)])),
});
