import type { Rect } from '../../../rig/model/geometry.js';
import { intersect, sameRect, union } from '../../../rig/model/geometry.js';
import type { Image, Patch } from '../../../rig/model/image.js';
import { blankImage, fill, paste } from '../../../rig/model/image.js';
import type { RecordedFrame } from './messages.js';

interface Layer {
  rect: Rect;
  isOwn: boolean;
}

const missingFrom = (others: readonly Layer[], layers: readonly Layer[]): Layer[] =>
  layers.filter(({ rect, isOwn }) => !others.some((other) => other.isOwn === isOwn && sameRect(other.rect, rect)));

/**
 * Blacks out all but the app's windows. The capture leaves out the apps that were there before it, but it may hold
 * the wallpaper and the Dock, and for a moment an app that came later.
 */
export class OwnPixels {
  private readonly captured: Image;
  /** What was captured before the app had a window. */
  private readonly desktop: Image;
  private hasShown = false;
  /** The windows of the last frame, back to front. */
  private listed: Layer[] = [];

  constructor(screen: Rect) {
    this.captured = blankImage(screen);
    this.desktop = blankImage(screen);
  }

  patchesOf({ at, windows, changes }: RecordedFrame, isOwn: (pid: number) => boolean): Patch[] {
    const before = this.listed;
    this.listed = windows
      .flatMap(({ pid, rect: whole }) => {
        const rect = intersect(whole, this.captured);
        return rect ? [{ rect, isOwn: isOwn(pid) }] : [];
      })
      .reverse();
    this.hasShown ||= this.listed.some((layer) => layer.isOwn);
    paste(this.captured, changes);
    if (!this.hasShown) {
      paste(this.desktop, changes);
      return [];
    }
    // The list is newer than the pixels, so a window that has just left it may still be in them.
    const gone = missingFrom(this.listed, before);
    const layers = [...gone.filter((layer) => layer.isOwn), ...this.listed];
    const uncovered = [...missingFrom(before, this.listed), ...gone.filter((layer) => !layer.isOwn)];
    return [...changes, ...uncovered.map(({ rect }) => rect)].map((changed) => this.patchOf(at, changed, layers));
  }

  private patchOf(at: number, changed: Rect, layers: readonly Layer[]): Patch {
    // A change can move the ends of what is drawn in a row, so the whole width of its windows is taken.
    const area = layers
      .filter(({ rect, isOwn }) => isOwn && intersect(rect, changed))
      .reduce((wide, { rect }) => union(wide, { ...changed, x: rect.x, width: rect.width }), changed);
    const image = blankImage(area);
    for (const { rect, isOwn } of layers) {
      const shared = intersect(rect, area);
      if (!shared) continue;
      if (!isOwn) fill(image, shared, 0);
      else for (let y = shared.y; y < shared.y + shared.height; y += 1) paste(image, [this.drawnRow(rect, y)]);
    }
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
