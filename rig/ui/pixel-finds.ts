import { blocked } from '../base/fault.js';
import { getOrInsert } from '../base/maps.js';
import { listed, quote } from '../base/words.js';
import { loadImage } from '../checks/image-file.js';
import { findImage, type ImageFind } from '../checks/image-match.js';
import { mayRead } from '../checks/misreadings.js';
import { findText, type TextFind } from '../checks/text-match.js';
import type { Stopwatch } from '../events/stopwatch.js';
import { centreOf, holds, inflate, intersect, type Rect, scaled } from '../model/geometry.js';
import type { Image } from '../model/image.js';
import { plain, type TextLine, textOf } from '../model/reading.js';
import type { ElementSelector } from '../model/selectors.js';
import { expand, type TextTest, type Variables } from '../model/text.js';
import { spaced } from '../model/tokens.js';
import type { TextReader } from '../ports/text-reader.js';
import { ChangedRows } from './changed-rows.js';

/** In points: more than half the height of a large line. */
const textReach = 24;

/** A picture to search. With a `window`, what was found in that before is made use of. */
export interface Searched {
  image: Image;
  density: number;
  window?: { id: string };
}

/** A place that matches, or with a `doubt`, may. In points from the picture's top left. */
export interface Find {
  bounds: Rect;
  /** All of the line that a text is in, or the image again. */
  whole: Rect;
  text?: string;
  doubt?: TextFind['doubt'] | 'covered';
}

const recognisedBy = <Thing extends { bounds: Rect }>(
  rows: ChangedRows<Thing>,
  { image, density, window }: Searched,
): Promise<Thing[]> => (window ? rows.inWindow(window.id, image, density) : rows.inPicture(image, density));

/** Row by row, and in each from the left. */
export function inReadingOrder<Thing extends { bounds: Rect }>(things: readonly Thing[]): Thing[] {
  const rows: Thing[][] = [];
  for (const thing of things.toSorted((a, b) => a.bounds.y - b.bounds.y)) {
    const row = rows.at(-1);
    const { y = -Infinity, height = 0 } = row?.[0]?.bounds ?? {};
    if (row && thing.bounds.y < y + height / 2) row.push(thing);
    else rows.push([thing]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.bounds.x - b.bounds.x));
}

/** What `ocr` and `image` find in one picture. */
export class PixelFinds {
  private readonly text: ChangedRows<TextLine>;
  private alphabet?: ReadonlySet<string>;
  private readonly images = new Map<string, Promise<ChangedRows<ImageFind>>>();

  constructor(
    private readonly reader: TextReader,
    private readonly directory: string,
    private readonly variables: () => Variables,
    private readonly stopwatch: Stopwatch,
  ) {
    this.text = new ChangedRows(
      (picture, density) => stopwatch.offClock('pixels', () => reader.read(picture, density)),
      (density) => textReach * density,
    );
  }

  /** Whether text recognition is installed. */
  get canRead(): boolean {
    return this.reader.prerequisite().met;
  }

  /** In pixels. */
  async linesIn(picture: Searched): Promise<TextLine[]> {
    return inReadingOrder(await recognisedBy(this.text, picture));
  }

  /** What was read in the latest picture of a window. */
  lastRead({ id }: { id: string }): TextLine[] {
    return this.text.latest(id);
  }

  /** Whether something else has taken the place of what was found. Undefined if no text is there. */
  async hasChanged(selector: ElementSelector, { text, whole }: Find, picture: Searched): Promise<boolean | undefined> {
    if (text === undefined)
      return !(await this.of(selector, picture)).some(({ bounds }) => holds(bounds, centreOf(whole)));
    const place = scaled(whole, picture.density);
    const lines = (await this.linesIn(picture)).filter(({ bounds }) =>
      intersect(bounds, inflate(place, -place.height / 3)),
    );
    return lines.length === 0 ? undefined : !lines.some((line) => mayRead(line, text));
  }

  async of({ ocr, image }: ElementSelector, picture: Searched): Promise<Find[]> {
    const inPoints = (rect: Rect): Rect => scaled(rect, 1 / picture.density);
    if (ocr) {
      await this.requireReadable(ocr);
      const finds = findText(ocr, await this.linesIn(picture), this.variables());
      return finds.map(({ bounds, line, doubt }) => ({
        bounds: inPoints(bounds),
        whole: inPoints(line.bounds),
        text: textOf(line),
        doubt,
      }));
    }
    const all = await recognisedBy(await this.rowsFor(image?.literal ?? ''), picture);
    // One that is there at its own size was cut at this density.
    const finds = all.some(({ isMatch, isScaled }) => isMatch && !isScaled)
      ? all.filter(({ isScaled }) => !isScaled)
      : all;
    return inReadingOrder(finds).map(({ bounds, isMatch }) => ({
      bounds: inPoints(bounds),
      whole: inPoints(bounds),
      doubt: isMatch ? undefined : 'nearly',
    }));
  }

  private rowsFor(name: string): Promise<ChangedRows<ImageFind>> {
    const load = async (): Promise<ChangedRows<ImageFind>> => {
      const image = await loadImage(this.directory, name);
      return new ChangedRows(
        (picture, density) => this.stopwatch.offClock('pixels', () => findImage(image, picture, density)),
        () => 3 * image.height,
      );
    };
    return getOrInsert(this.images, name, () => this.stopwatch.offClock('pixels', load));
  }

  /** A text with a character that the reader does not know would always be absent. */
  private async requireReadable(test: TextTest): Promise<void> {
    this.alphabet ??= await this.stopwatch.offClock('pixels', () => this.reader.start());
    const { alphabet } = this;
    const wanted = plain(spaced(expand('literal' in test ? test.literal : test.pattern, this.variables())));
    const unknown = [...new Set(wanted)].filter((character) => character > '~' && !alphabet.has(character));
    if (unknown.length > 0)
      throw blocked(
        `Text recognition does not know ${listed(unknown.map(quote))}. Look for a part of the text without that, or for an "image" of it.`,
      );
  }
}
