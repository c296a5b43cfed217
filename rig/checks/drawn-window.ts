import type { Patch } from '../model/frames.js';
import type { Rect } from '../model/geometry.js';
import { areaOf, intersect, union } from '../model/geometry.js';
import type { DrawnAt } from './drawn-area.js';
import type { Look } from './look.js';
import { faint } from './look.js';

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
  private covered?: Rect;
  private hasChanged = false;

  /** `contents` leaves out what the system draws, such as a title bar. `look` is kept up to date. */
  constructor(
    private readonly look: Look,
    private readonly contents: Rect,
    private readonly shownAt: number | undefined,
  ) {}

  add(patch: Patch): void {
    const { look, shownAt } = this;
    if (this.drawn?.isClear) return;
    const changed = look.update(patch, faint);
    if (shownAt !== undefined && patch.at < shownAt) return;
    // Once the window is known to be there, what is repainted is its own, also if it looks like what was behind.
    const painted = shownAt === undefined ? changed : intersect(patch.rect, look.rect);
    if (!painted) return;
    this.covered = union(this.covered, painted);
    this.hasChanged ||= changed !== undefined;
    const isMuch = areaOf(this.covered) >= leastShare * areaOf(look.rect);
    if (!isMuch && shownAt === undefined) return;
    if (look.isFlat(this.contents)) this.flatSince ??= patch.at;
    else if (isMuch && this.hasChanged) this.drawn = { at: patch.at, isClear: true };
    else this.drawn ??= { at: patch.at, isClear: false };
  }
}
