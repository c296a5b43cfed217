import { LRUCache } from 'lru-cache';
import { inflate, intersect, type Rect, union } from '../model/geometry.js';
import { crop, fingerprintOf, type Image, sameImage } from '../model/image.js';

type Recognise<Thing> = (picture: Image, density: number) => Promise<Thing[]>;

/** A word that is added beside a line changes the line. */
const surroundingsOf = ({ x, y, width, height }: Rect): Rect =>
  inflate({ x: x - 1.5 * height, y, width: width + 3 * height, height }, height / 4);

/** Recognises things in windows. It looks only at the rows that have changed, and at none that it has seen before. */
export class ChangedRows<Thing extends { bounds: Rect }> {
  private readonly windows = new LRUCache<string, { image: Image; things: Thing[] }>({ max: 8 });
  private readonly known = new LRUCache<string, Promise<Thing[]>>({ max: 500 });

  /** `reach` is how many pixels above and below a change a new thing can extend. */
  constructor(
    private readonly recognise: Recognise<Thing>,
    private readonly reach: (density: number) => number,
  ) {}

  latest(id: string): Thing[] {
    return this.windows.get(id)?.things ?? [];
  }

  /** All of a picture. */
  inPicture(picture: Image, density: number): Promise<Thing[]> {
    const key = `${density} ${fingerprintOf(picture)}`;
    const things = this.known.get(key) ?? this.recognise(picture, density);
    this.known.set(key, things);
    things.catch(() => this.known.delete(key));
    return things;
  }

  async inWindow(id: string, image: Image, density: number): Promise<Thing[]> {
    const last = this.windows.get(id);
    if (last?.image === image) return last.things;
    const isAsBefore = last?.image.width === image.width && last.image.height === image.height;
    const things = await (isAsBefore ? this.update(last, image, density) : this.inPicture(image, density));
    this.windows.set(id, { image, things });
    return things;
  }

  private async update(last: { image: Image; things: Thing[] }, image: Image, density: number): Promise<Thing[]> {
    const { width, height } = image;
    const hasChanged = ({ bounds }: Thing): boolean => !sameImage(last.image, image, surroundingsOf(bounds));
    const stale = last.things.filter(hasChanged);
    // Whole rows, so that no line is cut in two.
    const rows = Array.from({ length: height }, (_, y) => ({ x: 0, y, width, height: 1 }));
    const wanted = [...rows.filter((row) => !sameImage(last.image, image, row)), ...stale.map(({ bounds }) => bounds)];
    const bands: Rect[] = [];
    for (const part of wanted.sort((a, b) => a.y - b.y)) {
      const band = intersect(inflate({ ...part, x: 0, width }, this.reach(density)), { x: 0, y: 0, width, height });
      const above = bands.at(-1);
      if (band) bands.push(above && intersect(above, band) ? union(bands.pop(), band) : band);
    }
    const fresh: Thing[] = [];
    for (const band of bands) {
      const found = await this.inPicture(crop(image, band), density);
      fresh.push(
        ...found.map((one) => ({ ...one, bounds: { ...one.bounds, y: one.bounds.y + band.y } })).filter(hasChanged),
      );
    }
    const isReplaced = (thing: Thing): boolean =>
      stale.includes(thing) ||
      fresh.some(({ bounds }) => intersect(bounds, inflate(thing.bounds, -thing.bounds.height / 3)));
    return [...last.things.filter((thing) => !isReplaced(thing)), ...fresh];
  }
}
