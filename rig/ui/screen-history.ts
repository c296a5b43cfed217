import { Wakeup } from '../base/wakeup.js';
import type { Clip } from '../model/clip.js';
import { inflate, intersect, type Rect } from '../model/geometry.js';
import { blankImage, type Image, type Patch, paste } from '../model/image.js';
import type { Frames, NoFrames } from '../ports/frames.js';
import { FrameSource } from './frame-source.js';

/** A maximised window may be painted whole several times as it opens. */
const mostScreens = 16;
const leastBytes = 48 * 1024 ** 2;

/** What looks for something in the frames, one patch at a time. */
export interface Detector {
  add(patch: Patch): void;
}

/** A region as it was at some time, and all that is drawn from then on. */
export interface Replay {
  before: Image;
  /** Hands over the patches that are new since the last call. False once some of those have been dropped. */
  feed(detector: Detector): boolean;
}

/** The app's part of the screen, and while a step is recorded, the latest patches that made it so. */
export class ScreenHistory {
  readonly frames: FrameSource;
  lastDrawnAt = -Infinity;
  /** The screen before the oldest patch that is kept. */
  private readonly base: Image;
  private readonly patches: Patch[] = [];
  /** How many patches have gone into `base`, and the time of the latest. */
  private merged = { count: 0, at: -Infinity };
  private bytes = 0;
  private isRecording = true;
  private readonly wakeup = new Wakeup();

  constructor(frames: Frames | NoFrames) {
    this.frames = new FrameSource(frames);
    this.base = blankImage(frames.screen);
    this.frames.listen((patch) => this.add(patch));
  }

  /** Keeps patches from now on, until `release`. A new history records already, for the launch. */
  record(): void {
    this.isRecording = true;
  }

  /** How many patches have come. */
  get count(): number {
    return this.merged.count + this.patches.length;
  }

  release(): void {
    while (this.patches.length > 0) this.mergeOldest();
    this.isRecording = false;
  }

  /** A region as it is now, black where it is off screen. Undefined if all of it is. */
  current(region: Rect): Image | undefined {
    return intersect(region, this.frames.screen) && this.paint(blankImage(region), this.count);
  }

  /** A region from a time until now. Undefined if it is off screen, or if what it was then is no longer known. */
  clip(region: Rect, since: number): Clip | undefined {
    const rect = intersect(inflate(region, 0), this.frames.screen);
    const start = this.countAt(since);
    if (!rect || start === undefined) return undefined;
    return { before: this.paint(blankImage(rect), start), patches: this.patches.slice(start - this.merged.count) };
  }

  /** The same, for a detector that also needs what is drawn later. */
  replay(region: Rect, since: number): Replay | undefined {
    const clip = this.clip(region, since);
    if (!clip) return undefined;
    let position = this.count - clip.patches.length;
    const feed = (detector: Detector): boolean => {
      if (position < this.merged.count) return false;
      for (const patch of this.patches.slice(position - this.merged.count)) detector.add(patch);
      position = this.count;
      return true;
    };
    return { before: clip.before, feed };
  }

  /** How many patches were drawn before a time. Undefined if the screen of that time is no longer known. */
  countAt(time: number): number | undefined {
    if (this.merged.at >= time) return undefined;
    const first = this.patches.findIndex(({ at }) => at >= time);
    return first < 0 ? this.count : this.merged.count + first;
  }

  /** Fills an image with the screen as it was after that many patches. */
  paint(image: Image, count: number): Image {
    return paste(image, [this.base, ...this.patches.slice(0, count - this.merged.count)]);
  }

  /** Resolves after this long, or sooner if something is drawn. */
  pause(milliseconds: number): Promise<void> {
    this.frames.poll();
    return this.wakeup.pause(milliseconds);
  }

  private add(patch: Patch): void {
    this.lastDrawnAt = Math.max(this.lastDrawnAt, patch.at);
    if (!this.isRecording) {
      this.merge(patch);
      return;
    }
    this.patches.push({ ...patch, pixels: patch.pixels.slice() });
    this.bytes += patch.pixels.byteLength;
    while (this.bytes > Math.max(leastBytes, mostScreens * this.base.pixels.byteLength)) this.mergeOldest();
    this.wakeup.wake();
  }

  private mergeOldest(): void {
    const oldest = this.patches.shift();
    if (!oldest) return;
    this.bytes -= oldest.pixels.byteLength;
    this.merge(oldest);
  }

  private merge(patch: Patch): void {
    paste(this.base, [patch]);
    this.merged = { count: this.merged.count + 1, at: Math.max(this.merged.at, patch.at) };
  }
}
