import { LRUCache } from 'lru-cache';
import { now, sleep } from '../base/clock.js';
import { Unanswered } from '../base/fault.js';
import type { Stopwatch } from '../events/stopwatch.js';
import { inflate, intersect, moved, type Rect, sameRect, scaled } from '../model/geometry.js';
import { atOrigin, fill, fingerprintOf, type Image, sameImage } from '../model/image.js';
import { resize } from '../model/image-codec.js';
import { type AppWindow, requirePublic } from '../model/windows.js';
import type { WindowSystem } from '../ports/windows.js';
import type { ScreenHistory } from './screen-history.js';
import { untilStill } from './stillness.js';

/** What is on screen for less than a frame is a state on the way, such as a ground that is yet to get its text. */
const hold = 17;
const mostHolds = 3;
const mostCapturedBytes = 64 * 1024 ** 2;

export interface Picture {
  image: Image;
  /** Pixels a point. */
  density: number;
  window: AppWindow;
  /** What the app's other windows hide of it, in points from its top left. Those parts are blank. */
  covered: Rect[];
  /** From when, and until when, it is known to have looked so. */
  since: number;
  at: number;
  /** For one that comes from the frames, how many patches had come. */
  patches?: number;
}

type Place = Pick<Picture, 'window' | 'covered'>;

const samePlace = (a: Place, b: Place): boolean =>
  sameRect(a.window.bounds, b.window.bounds) && JSON.stringify(a.covered) === JSON.stringify(b.covered);

/** Fills a part with the colour beside its top left corner, which is most often the ground around it. */
function blank(image: Image, part: Rect): void {
  const { x, y } = part;
  fill(image, part, image.pixels[x > 0 ? y * image.width + x - 1 : (y - 1) * image.width] ?? 0);
}

/** At a fractional scale, a capture is enlarged to the next whole one. Bounds may lie between two pixels. */
async function atWholeDensity(image: Image, { width, height }: Rect): Promise<[Image, density: number]> {
  const nearest = Math.max(1, Math.round(image.width / width));
  if (Math.abs(image.width - nearest * width) <= 2 * nearest) return [image, nearest];
  const density = Math.ceil(image.width / width);
  return [await resize(image, { width: Math.round(density * width), height: Math.round(density * height) }), density];
}

/** How the app's windows look now: from the frames where it can, since a capture is slow. */
export class WindowPictures {
  /** That of captures, once one has been taken. */
  private density?: number;
  private readonly latest = new LRUCache<string, Picture>({ max: 8 });
  /** By the same window's pixels in the frames. */
  private readonly captures = new LRUCache<string, Image>({
    maxSize: mostCapturedBytes,
    sizeCalculation: ({ pixels }) => pixels.byteLength,
  });

  constructor(
    private readonly windows: WindowSystem,
    private readonly screen: ScreenHistory | undefined,
    private readonly stopwatch: Stopwatch,
  ) {}

  /** It may have fewer pixels than the display. Undefined once the window is gone. */
  async quick({ id }: AppWindow): Promise<Picture | undefined> {
    const [all] = await Promise.all([this.windows.list(), this.screen?.frames.flush()]);
    const [window, ...inFront] = all.slice(all.findIndex((one) => one.id === id));
    if (window?.id !== id) return undefined;
    await requirePublic(window);
    const bounds = inflate(window.bounds, 0);
    const covered = inFront
      .flatMap((front) => intersect(inflate(front.bounds, 0), bounds) ?? [])
      .map((part) => moved(part, { x: -bounds.x, y: -bounds.y }));
    const last = this.latest.get(id);
    const picture = this.fromFrames({ window, covered }, last) ?? (await this.capture({ window, covered }));
    if (picture && last && sameImage(last.image, picture.image))
      Object.assign(picture, { image: last.image, since: last.since });
    this.latest.set(id, picture);
    return picture;
  }

  /** One quick picture that has lasted a frame. Of a window that keeps changing, two that are a frame apart. */
  async steady(window: AppWindow): Promise<Picture[]> {
    const look = (): Promise<Picture | undefined> => this.quick(window);
    const { isStill, previous, last } = await untilStill(await look(), {
      look,
      differs: (earlier, later) => earlier?.image !== later?.image,
      // A window that has gone needs no holding.
      spanOf: (picture) => picture ?? { since: -Infinity, at: 0 },
      quiet: hold,
      limit: 0,
      leastChanges: mostHolds,
      pause: (left) => this.stopwatch.offClock('pixels', () => sleep(left)),
    });
    return (isStill ? [last] : [previous, last]).filter((picture) => picture !== undefined);
  }

  /** Steady pictures with all of the display's pixels. Frames have one a point, which is too few to read by. */
  async sharp(window: AppWindow): Promise<Picture[]> {
    const pictures = await this.steady(window);
    const frame = pictures.at(-1);
    if (frame?.patches === undefined || this.density === 1) return pictures;
    const key = fingerprintOf(frame.image);
    const known = this.captures.get(key);
    if (known && this.density) return [{ ...frame, image: known, density: this.density }];
    const capture = await this.capture(frame);
    if (capture?.density === 1) return pictures;
    // A frame comes a little after its pixels can be captured.
    await this.stopwatch.offClock('pixels', () => sleep(2 * hold));
    if (capture && (await this.quick(window))?.patches === frame.patches) this.captures.set(key, capture.image);
    return capture ? [capture] : [];
  }

  private fromFrames(place: Place, last: Picture | undefined): Picture | undefined {
    const { screen } = this;
    if (!screen) return undefined;
    const patches = screen.count;
    const at = now();
    const isInPlace = last !== undefined && samePlace(last, place);
    if (isInPlace && last.patches === patches) return { ...last, ...place, at };
    const bounds = inflate(place.window.bounds, 0);
    const shown = screen.current(bounds);
    if (!shown) return undefined;
    const image = atOrigin(shown);
    for (const part of place.covered) blank(image, part);
    return { ...place, image, density: 1, patches, at, since: isInPlace ? Math.min(at, screen.lastDrawnAt) : at };
  }

  private async capture({ window, covered }: Place): Promise<Picture | undefined> {
    try {
      const [image, density] = await this.stopwatch.offClock('pixels', async () =>
        atWholeDensity(await this.windows.capture(window), window.bounds),
      );
      this.density = density;
      for (const part of covered) blank(image, scaled(part, density));
      return { window, covered, image, density, since: now(), at: now() };
    } catch (error) {
      const current = (await this.windows.list()).find(({ id }) => id === window.id);
      if (current && sameRect(current.bounds, window.bounds)) throw error;
      if (current) throw new Unanswered('The window changed its size or place while it was captured.');
      return undefined;
    }
  }
}
