import { LRUCache } from 'lru-cache';
import { inflate, intersect, type Rect, sameRect, union } from '../model/geometry.js';
import { blankImage, type Image } from '../model/image.js';
import type { AppWindow } from '../model/windows.js';
import type { ScreenHistory } from '../ui/screen-history.js';

const tileSize = 32;
/** Every line of text crosses one of these rows. */
const rowStep = 3;
/** A tile that has differed this often after one step holds a counter, a caret or an animation. */
const mostSurprises = 3;

export interface ScreenChange {
  /** Around all that differs. */
  area: Rect;
  /** Whether any of it is in a place that does not change all the time. */
  isSurprise: boolean;
  /** Says that the windows have been read as they are now. */
  markRead(): void;
}

interface AfterStep {
  hashes: Uint32Array;
  changes: Uint8Array;
}

/** Tells where the screen looks as it has not when the windows were read: neither last, nor after the same step. */
export class ScreenChanges {
  private readonly steps = new LRUCache<string, AfterStep>({ max: 500 });
  private readonly columns: number;
  private lastRead: Uint32Array;
  private latest?: { count: number; image: Image; hashes: Uint32Array };

  constructor(private readonly screen: ScreenHistory) {
    const { width, height } = screen.frames.screen;
    this.columns = Math.ceil(width / tileSize);
    this.lastRead = new Uint32Array(this.columns * Math.ceil(height / tileSize));
  }

  after(stepId: string, windows: readonly AppWindow[]): ScreenChange | undefined {
    const hashes = this.hashesOf(windows);
    if (!hashes) return undefined;
    const { lastRead } = this;
    const step = this.steps.get(stepId) ?? { hashes: lastRead, changes: new Uint8Array(hashes.length) };
    const changed: number[] = [];
    hashes.forEach((hash, tile) => {
      if (hash !== 0 && hash !== lastRead[tile] && hash !== step.hashes[tile]) changed.push(tile);
    });
    const area = changed.map((tile) => this.rectOf(tile)).reduce<Rect | undefined>(union, undefined);
    if (!area) {
      this.steps.set(stepId, { ...step, hashes });
      return undefined;
    }
    const timesChanged = (tile: number): number => step.changes[tile] ?? 0;
    const markRead = (): void => {
      for (const tile of changed) step.changes[tile] = Math.min(timesChanged(tile) + 1, mostSurprises);
      this.steps.set(stepId, { ...step, hashes });
      this.lastRead = hashes;
    };
    return { area, isSurprise: changed.some((tile) => timesChanged(tile) < mostSurprises), markRead };
  }

  private rectOf(tile: number): Rect {
    const { x, y } = this.screen.frames.screen;
    const column = tile % this.columns;
    const row = (tile - column) / this.columns;
    return { x: x + column * tileSize, y: y + row * tileSize, width: tileSize, height: tileSize };
  }

  /** Zero for a tile that is far from every window. */
  private hashesOf(windows: readonly AppWindow[]): Uint32Array | undefined {
    const { screen, latest, columns } = this;
    const whole = screen.frames.screen;
    const parts = windows.flatMap(({ bounds }) => intersect(inflate(bounds, 0), whole) ?? []);
    const rect = parts.reduce<Rect | undefined>(union, undefined);
    if (!rect) return undefined;
    // The same memory is used again, so that no garbage is left to be collected on the clock.
    const spare = latest && sameRect(latest.image, rect) ? latest : undefined;
    if (spare?.count === screen.count) return spare.hashes;
    const image = screen.paint(spare?.image ?? blankImage(rect), screen.count);
    const { pixels, width, height } = image;
    const left = rect.x - whole.x;
    const hashes = new Uint32Array(this.lastRead.length);
    for (let y = 0; y < height; y += rowStep) {
      const firstInRow = Math.floor((rect.y - whole.y + y) / tileSize) * columns;
      for (let x = 0; x < width; x += 1) {
        const tile = firstInRow + Math.floor((left + x) / tileSize);
        hashes[tile] = Math.imul(hashes[tile] ?? 0, 16_777_619) + ((pixels[y * width + x] ?? 0) | 0xff000000);
      }
    }
    this.latest = { count: screen.count, image, hashes };
    return hashes;
  }
}
