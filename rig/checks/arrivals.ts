import { bottomOf, inflate, intersect, type Rect, sameRect } from '../model/geometry.js';
import { atOrigin, caretWidth, crop, faint, type Image, type Patch, update } from '../model/image.js';
import { type Strokes, textHeight, wordsIn } from './text-like.js';

const mostKept = 200;
const mostChanges = 1000;
const fadeTime = 500;
/** In points. Text is read only with some ground around it. */
const margin = 16;
/** How much of its line is kept on each side of a word. */
const lineReach = 240;

/** A word that was newly drawn. Its bounds are on the screen. */
export interface Arrival extends Strokes {
  from: number;
  until: number;
  /** The line that it is in. */
  image: Image;
}

type Shown = Strokes & { arrival?: Arrival };

/** Words of one shape are taken for one, so that a word that slides, or a counter, does not make hundreds. */
const shapeOf = ({ bounds: { width, height }, strokes }: Strokes): string => [width, height, strokes].join();

const isSame = (a: Strokes, b: Strokes): boolean => sameRect(a.bounds, b.bounds) && a.strokes === b.strokes;

function lineOf({ bounds }: Strokes, image: Image): Image {
  const line = { ...bounds, x: bounds.x - lineReach, width: bounds.width + 2 * lineReach };
  return crop(image, intersect(inflate(line, margin), image));
}

/** The words that come into a region of the frames, however briefly. */
export class Arrivals {
  /** False once there were more than are kept. */
  isComplete = true;
  /** Whether some place has changed twice, so that a look before and one after could both miss it. */
  hasChangedTwice = false;
  private readonly image: Image;
  private readonly byShape = new Map<string, Arrival>();
  private readonly changes: Rect[] = [];
  private first?: Strokes[];
  private shown: Shown[] = [];

  /** A word that is there at first counts too, from `start`, unless it was only fading out. */
  constructor(
    private readonly before: Image,
    private readonly start: number,
  ) {
    this.image = crop(before);
  }

  get all(): Arrival[] {
    return [...this.byShape.values()];
  }

  /** Whether a word may be one that was there at first or is now, while that was changing or moving. Not if it blinks. */
  isFamiliar(word: Strokes): boolean {
    const { bounds } = word;
    const isNear = (other: Rect): boolean =>
      other.width === bounds.width || intersect(inflate(other, bounds.height / 2), bounds) !== undefined;
    return [...(this.first ?? []), ...this.shown].some((other) => !isSame(other, word) && isNear(other.bounds));
  }

  add(patch: Patch): void {
    const changed = update(this.image, patch, 2 * faint);
    if (!changed || changed.width <= caretWidth) return;
    this.noteChange(changed);
    if (!this.first) {
      this.first = this.wordsOf(this.before);
      this.shown = this.first;
    }
    const isTouched = ({ bounds }: Strokes): boolean => intersect(inflate(bounds, 1), changed) !== undefined;
    const earlier = this.shown.filter(isTouched);
    const later = this.wordsOf(this.rowsAround(changed)).filter(isTouched);
    for (const word of earlier.filter((old) => !later.some((one) => isSame(one, old)))) {
      const hasStayed = patch.at > this.start + fadeTime && this.first.some((one) => one === word);
      const { arrival } = hasStayed ? this.arrive(word, this.start, this.before) : word;
      if (arrival) arrival.until = patch.at;
    }
    const current = later.map((word) => earlier.find((one) => isSame(one, word)) ?? this.arrive(word, patch.at));
    this.shown = [...this.shown.filter((word) => !isTouched(word)), ...current];
  }

  private arrive(word: Strokes, at: number, image = this.image): Shown {
    const shape = shapeOf(word);
    if (this.byShape.has(shape)) return word;
    this.isComplete &&= this.byShape.size < mostKept;
    if (!this.isComplete) return word;
    const arrival = { ...word, from: at, until: Infinity, image: lineOf(word, image) };
    this.byShape.set(shape, arrival);
    return { ...word, arrival };
  }

  private noteChange(changed: Rect): void {
    this.hasChangedTwice ||= this.changes.length >= mostChanges || this.changes.some((one) => intersect(one, changed));
    if (!this.hasChangedTwice) this.changes.push(changed);
  }

  /** Whole rows, so that no line is cut in two. */
  private rowsAround(part: Rect): Image {
    const { x, y, width } = this.image;
    const top = Math.max(part.y - textHeight.most, y);
    const bottom = Math.min(bottomOf(part) + textHeight.most, bottomOf(this.image));
    return crop(this.image, { x, y: top, width, height: bottom - top });
  }

  private wordsOf(image: Image): Strokes[] {
    return wordsIn(atOrigin(image)).map(({ bounds, strokes }) => ({
      bounds: { ...bounds, x: bounds.x + image.x, y: bounds.y + image.y },
      strokes,
    }));
  }
}
