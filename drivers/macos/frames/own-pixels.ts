import { intersect, type Rect, sameRect, union } from '../../../rig/model/geometry.js';
import { blankImage, crop, fill, type Image, type Patch, paste } from '../../../rig/model/image.js';

export interface FrameWindow {
  rect: Rect;
  isOwn: boolean;
  isPrivate: boolean;
}

interface Frame {
  at: number;
  /** Front to back. */
  windows: readonly FrameWindow[];
  changes: readonly Image[];
}

/** What an app draws in a panel's place has fewer of the panel's pixels than this. */
const mostKept = 0.95;

const same = (a: FrameWindow, b: FrameWindow | undefined): boolean =>
  a.isOwn === b?.isOwn && a.isPrivate === b.isPrivate && sameRect(a.rect, b.rect);

const missingFrom = (others: readonly FrameWindow[], windows: readonly FrameWindow[]): FrameWindow[] =>
  windows.filter((window) => !others.some((other) => same(window, other)));

/**
 * Blacks out all but the app's windows, and those of them that are private. The capture leaves out the apps that were there before it, but it may hold
 * the wallpaper and the Dock, and for a moment an app that came later.
 */
export class OwnPixels {
  private readonly captured: Image;
  /** What was captured before the app had a window. */
  private readonly desktop: Image;
  private hasShown = false;
  /** The windows of the last frame, back to front. */
  private listed: FrameWindow[] = [];
  /** Where a private window was before the list changed, and when that was known. Its pixels may still be there. */
  private lingering: { rect: Rect; since: number; look: Image }[] = [];
  /** What was captured before the private windows came. */
  private beneath?: Image;

  constructor(screen: Rect) {
    this.captured = blankImage(screen);
    this.desktop = blankImage(screen);
  }

  get hasLingeringMasks(): boolean {
    return this.lingering.length > 0;
  }

  /** The frame's windows were listed no later than `listedBy`. */
  patchesOf({ at, windows, changes }: Frame, listedBy: number): Patch[] {
    const before = this.listed;
    this.listed = windows
      .flatMap((window) => {
        const rect = intersect(window.rect, this.captured);
        return rect ? [{ ...window, rect }] : [];
      })
      .reverse();
    this.hasShown ||= this.listed.some((layer) => layer.isOwn);
    const hasPrivate = (windows: readonly FrameWindow[]): boolean => windows.some(({ isPrivate }) => isPrivate);
    if (hasPrivate(this.listed) && !hasPrivate(before) && !this.hasLingeringMasks) this.beneath = crop(this.captured);
    // The list is newer than the pixels, so a window that has just left it may still be in them.
    if (before.length !== this.listed.length || !before.every((window, index) => same(window, this.listed[index])))
      for (const { rect, isPrivate } of before)
        if (isPrivate) this.lingering.push({ rect, since: listedBy, look: crop(this.captured, rect) });
    paste(this.captured, changes);
    if (!this.hasShown) {
      paste(this.desktop, changes);
      return [];
    }
    const gone = missingFrom(this.listed, before);
    const layers = [...gone.filter((layer) => layer.isOwn), ...this.listed];
    const uncovered = [...missingFrom(before, this.listed), ...gone.filter((layer) => !layer.isOwn)];
    return [...changes, ...uncovered.map(({ rect }) => rect)].map((changed) => this.patchOf(at, changed, layers));
  }

  /** Lifts the masks that have done their work, now that the pixels hold all that was drawn by this time. */
  unmask(drawnBy: number, at: number): Patch[] {
    const lifted = this.lingering.filter(({ since, look }) => since <= drawnBy && !this.stillShows(look));
    this.lingering = this.lingering.filter((mask) => !lifted.includes(mask));
    return lifted.map(({ rect }) => this.patchOf(at, rect, this.listed));
  }

  /** A stream may trail the list of windows by any time. */
  private stillShows(look: Image): boolean {
    const [now, beneath] = [this.captured, this.beneath ?? this.desktop].map((image) => crop(image, look).pixels);
    let [own, kept] = [0, 0];
    look.pixels.forEach((pixel, index) => {
      if (pixel === beneath?.[index]) return;
      own += 1;
      if (pixel === now?.[index]) kept += 1;
    });
    return kept > mostKept * own;
  }

  private patchOf(at: number, changed: Rect, layers: readonly FrameWindow[]): Patch {
    // A change can move the ends of what is drawn in a row, so the whole width of its windows is taken.
    const area = layers
      .filter(({ rect, isOwn }) => isOwn && intersect(rect, changed))
      .reduce((wide, { rect }) => union(wide, { ...changed, x: rect.x, width: rect.width }), changed);
    const image = blankImage(area);
    for (const { rect, isOwn, isPrivate } of layers) {
      const shared = intersect(rect, area);
      if (!shared) continue;
      if (!isOwn || isPrivate) fill(image, shared, 0);
      else for (let y = shared.y; y < shared.y + shared.height; y += 1) paste(image, [this.drawnRow(rect, y)]);
    }
    for (const { rect } of this.lingering) fill(image, rect, 0);
    return { ...image, at };
  }

  /** A row of a window, less the desktop at its ends: in a round corner, or all through one that is not drawn. */
  private drawnRow({ x, width }: Rect, y: number): Image {
    const { pixels } = this.captured;
    const desktop = this.desktop.pixels;
    const row = y * this.captured.width;
    let [start, end] = [row + x, row + x + width];
    while (start < end && pixels[start] === desktop[start]) start += 1;
    while (end > start && pixels[end - 1] === desktop[end - 1]) end -= 1;
    return { x: start - row, y, width: end - start, height: 1, pixels: pixels.subarray(start, end) };
  }
}
