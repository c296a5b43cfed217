import { intersect } from '../model/geometry.js';
import { caretWidth, contrast, faint, type Image, isFlat, type Patch, update } from '../model/image.js';

/** Text and edges jump by this much in one frame. A fade, such as the last step's focus ring, does not. */
const jump = 80;
const never = 0;
/** A tree that is no later than this behind the pixels needs no explaining. */
const usualLag = 120;

export interface AreaExpectation {
  /** Something must be there: a plain ground is not it. */
  appears?: boolean;
  /** All of it must be there, as typed text must. Otherwise half will do. */
  isWhole?: boolean;
  /** A caret may be all that shows it. */
  mayBeCaret?: boolean;
  /** When the app last said that it had not happened. */
  unmetAt: number;
}

export interface DrawnAt {
  at: number;
  /** Without this, a clearer frame may still come, and is worth a short wait. */
  isClear: boolean;
  /** The app denied the effect well after it. Either its tree lags, or this frame drew a placeholder. */
  isEarly?: true;
}

type Frame = { at: number; isCaret: boolean };

/**
 * Decides in which frame an effect on a part of the screen was drawn. Being repainted is not enough, and nor is the
 * first change: it is the frame by which most pixels that now differ from before the input had got their new look.
 */
export class DrawnArea {
  private readonly before: Uint32Array;
  private readonly times: number[] = [Number.NaN];
  /** For each pixel, as indices into `times`. */
  private readonly lastJump: Uint32Array;
  private readonly firstChange: Uint32Array;

  /** `image` is the area before the input, and is kept up to date. */
  constructor(
    private readonly image: Image,
    private readonly expected: AreaExpectation,
  ) {
    this.before = image.pixels.slice();
    this.lastJump = new Uint32Array(image.pixels.length);
    this.firstChange = new Uint32Array(image.pixels.length);
  }

  add(patch: Patch): void {
    if (!intersect(patch, this.image)) return;
    const frame = this.times.push(patch.at) - 1;
    update(this.image, patch, jump, (index, by) => {
      if (by >= jump) this.lastJump[index] = frame;
      if (by >= faint) this.firstChange[index] ||= frame;
    });
  }

  get drawn(): DrawnAt | undefined {
    const { appears, isWhole, mayBeCaret, unmetAt } = this.expected;
    if (this.times.length === 1 || (appears && isFlat(this.image))) return undefined;
    const early = (at: number): Pick<DrawnAt, 'isEarly'> => (at < unmetAt - usualLag ? { isEarly: true } : {});
    const most = this.frameOf(this.lastJump, jump / 2, isWhole ? 0.8 : 0.5);
    // A placeholder may share most of its pixels with what replaces it, as "Saving" does with "Saved".
    const later = most && early(most.at).isEarly && this.frameOf(this.lastJump, 0, 0.5, unmetAt - usualLag);
    const sharp = later && !later.isCaret ? later : most;
    if (sharp && !sharp.isCaret) return { at: sharp.at, isClear: sharp.at >= unmetAt, ...early(sharp.at) };
    const soft = this.frameOf(this.firstChange, faint, 0.5);
    return soft && (!soft.isCaret || mayBeCaret) ? { at: soft.at, isClear: false, ...early(soft.at) } : undefined;
  }

  /** Among the pixels that differ from before by `least`, the frame by which a share had theirs, from `since` on. */
  private frameOf(frames: Uint32Array, least: number, share: number, since = -Infinity): Frame | undefined {
    const { pixels, width } = this.image;
    const counts = new Uint32Array(this.times.length);
    const columns = new Uint8Array(width);
    let total = 0;
    for (let index = 0; index < frames.length; index += 1) {
      const frame = frames[index] ?? never;
      if (frame === never || (this.times[frame] ?? since) < since) continue;
      if (contrast(pixels[index] ?? 0, this.before[index] ?? 0) < least) continue;
      counts[frame] = (counts[frame] ?? 0) + 1;
      columns[index % width] = 1;
      total += 1;
    }
    let reached = 0;
    const frame = counts.findIndex((count) => {
      reached += count;
      return reached >= share * total;
    });
    const span = columns.lastIndexOf(1) - columns.indexOf(1) + 1;
    return total === 0 ? undefined : { at: this.times[frame] ?? Number.NaN, isCaret: span <= caretWidth };
  }
}
