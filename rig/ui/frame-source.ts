import { now } from '../base/clock.js';
import { blocked } from '../base/fault.js';
import type { Rect } from '../model/geometry.js';
import type { Patch } from '../model/image.js';
import type { Frames, NoFrames } from '../ports/frames.js';
import type { WindowSystem } from '../ports/windows.js';
import { CapturedScreen } from './captured-screen.js';

/** A stream that has given a frame this lately is alive. */
const lately = 1000;
const usualPeriod = 1000 / 60;

/**
 * The frames of a stream, for as long as that can be trusted. Without one, or once it has been caught missing
 * something, the screen is looked at whenever somebody waits. That still tells what was drawn, but not when.
 */
export class FrameSource {
  readonly screen: Rect;
  readonly period: number;
  /** Why the times of frames mean nothing. */
  trouble?: string;
  private stream?: Frames;
  private captured?: CapturedScreen;
  private listener?: (patch: Patch) => void;
  private lastAt?: number;
  private looking?: Promise<unknown>;

  constructor(frames: Frames | NoFrames) {
    this.screen = frames.screen;
    this.period = 'period' in frames ? frames.period : usualPeriod;
    if ('unavailable' in frames) this.trouble = frames.unavailable;
    else this.stream = frames;
  }

  /** Whether it is a stream that the system may fail to feed. */
  get mayMiss(): boolean {
    return this.stream?.restart !== undefined;
  }

  get remedy(): string {
    return this.stream?.remedy ?? '';
  }

  /** The stream starts before the app, and so before there are windows to capture. */
  useCaptures(windows: WindowSystem): void {
    this.captured = new CapturedScreen(this.screen, windows);
  }

  listen(listener: (patch: Patch) => void): void {
    this.listener = listener;
    this.stream?.listen((patch) => {
      this.lastAt = now();
      if (this.stream) listener(patch);
    });
  }

  async flush(): Promise<void> {
    if (this.trouble) await this.inTurn(() => this.look());
    else await this.stream?.flush();
  }

  /** For while a frame is waited for. Any error comes again with the flush that ends the wait. */
  poll(): void {
    if (this.trouble && !this.looking) this.flush().catch(() => {});
  }

  /** For before the lack of a frame is held against the app, or taken for rest. Says whether the stream has missed something. */
  async recheck(silence = lately): Promise<boolean> {
    const isAlive = now() - (this.lastAt ?? -Infinity) < silence;
    if (isAlive || !this.stream?.restart) return false;
    return this.inTurn(async () => !this.trouble && (await this.look()));
  }

  private async look(): Promise<boolean> {
    const { stream } = this;
    if (stream) {
      const hasMissed = await stream.restart?.();
      const silence = `The stream of frames went silent. ${this.remedy}`.trim();
      if (hasMissed !== false) this.trouble ??= silence;
      if (hasMissed !== undefined) return hasMissed;
      // A capture differs a little from a frame everywhere, so what was drawn since that frame cannot be told.
      if (this.lastAt !== undefined) throw blocked(silence, 'host');
      this.stream = undefined;
    }
    const change = await this.captured?.look();
    if (change) this.listener?.({ ...change, at: now() });
    return true;
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = Promise.resolve(this.looking).then(work);
    const looking: Promise<unknown> = result
      .catch(() => {})
      .then(() => {
        if (this.looking === looking) this.looking = undefined;
      });
    this.looking = looking;
    return result;
  }
}
