import { ifAnswered } from '../base/fault.js';
import { inflate, intersect, type Rect, union } from '../model/geometry.js';
import { blankImage, crop, type Image, update } from '../model/image.js';
import { resize } from '../model/image-codec.js';
import type { WindowSystem } from '../ports/windows.js';

/** What is behind a window shows where that is transparent. */
function layOver(ground: Image, window: Image): Image {
  const { pixels } = crop(window, ground);
  return {
    ...ground,
    pixels: pixels.map((pixel, index) => (pixel >>> 24 < 128 ? (ground.pixels[index] ?? 0) : pixel)),
  };
}

/** The app's part of the screen, put together from captures of its windows. */
export class CapturedScreen {
  private readonly shown: Image;
  private covered: Rect[] = [];

  constructor(
    screen: Rect,
    private readonly windows: WindowSystem,
  ) {
    this.shown = blankImage(screen);
  }

  /** Gives what has changed since the last time. While a window moves or closes, nothing is known to have. */
  async look(): Promise<Image | undefined> {
    const images = await ifAnswered(this.captureAll());
    if (!images) return undefined;
    const area = [...this.covered, ...images].reduce<Rect | undefined>(union, undefined);
    const region = area && intersect(area, this.shown);
    this.covered = images.map(({ pixels: _, ...rect }) => rect);
    const changed = region && update(this.shown, images.reduce(layOver, blankImage(region)), 1);
    return changed && crop(this.shown, changed);
  }

  private async captureAll(): Promise<Image[]> {
    const capturing = (await this.windows.list()).map(async (window): Promise<Image[]> => {
      if (await window.isPrivate?.()) return [];
      const bounds = inflate(window.bounds, 0);
      const { pixels } = await resize(await this.windows.capture(window), bounds);
      return [{ ...bounds, pixels }];
    });
    return (await Promise.all(capturing)).flat();
  }
}
