import { areaOf, intersect, type Rect } from '../model/geometry.js';
import { faint, type Image, isFlat, type Patch, update } from '../model/image.js';
import type { DrawnAt } from './drawn-area.js';

/** A spinner behind a window that is still see-through covers less of it than this. */
const leastShare = 0.25;

/**
 * Decides in which frame a new window was drawn. The window system may first fill it with one colour, or leave in it
 * what was behind, so it is the first frame that has covered much of it and left its contents not plain.
 */
export class DrawnWindow {
  drawn?: DrawnAt;
  /** When it was first filled, if it has only ever been one colour. */
  flatSince?: number;
  /** When it was first painted, if that has covered little of it. */
  partlyAt?: number;
  /** A mask of what has been painted, and its area. */
  private readonly mask: Uint8Array;
  private covered = 0;
  private hasChanged = false;

  /** `contents` leaves out what the system draws, such as a title bar. `image` is kept up to date. */
  constructor(
    private readonly image: Image,
    private readonly contents: Rect,
    private readonly shownAt: number | undefined,
  ) {
    this.mask = new Uint8Array(areaOf(image));
  }

  add(patch: Patch): void {
    const { image, shownAt } = this;
    if (this.drawn?.isClear) return;
    const changed = update(image, patch, faint);
    if (shownAt !== undefined && patch.at < shownAt) return;
    // Once the window is known to be there, what is repainted is its own, also if it looks like what was behind.
    const parts = shownAt === undefined ? [changed] : (patch.painted ?? [patch]);
    const painted = parts.flatMap((part) => (part && intersect(part, image)) || []);
    if (painted.length === 0) return;
    for (const part of painted) this.cover(part);
    this.hasChanged ||= changed !== undefined;
    const isMuch = this.covered >= leastShare * this.mask.length;
    if (!isMuch && shownAt === undefined) return;
    if (isFlat(image, this.contents)) this.flatSince ??= patch.at;
    else if (!isMuch) this.partlyAt ??= this.hasChanged ? patch.at : undefined;
    else if (this.hasChanged) this.drawn = { at: patch.at, isClear: true };
    else this.drawn ??= { at: patch.at, isClear: false };
  }

  private cover({ x, y, width, height }: Rect): void {
    const { mask, image } = this;
    for (let row = 0; row < height && this.covered < leastShare * mask.length; row += 1) {
      const start = (y + row - image.y) * image.width + x - image.x;
      for (let index = start; index < start + width; index += 1) this.covered += 1 - (mask[index] ?? 1);
      mask.fill(1, start, start + width);
    }
  }
}
