import { LRUCache } from 'lru-cache';
import { now } from '../base/clock.js';
import { Unanswerable, Unanswered } from '../base/fault.js';
import { quote } from '../base/words.js';
import type { Stopwatch } from '../events/stopwatch.js';
import { centreOf, holds, inflate, intersect, type Point, type Rect, scaled } from '../model/geometry.js';
import { isFlat, sameImage } from '../model/image.js';
import { textOf } from '../model/reading.js';
import { type ElementSelector, isOfPixels } from '../model/selectors.js';
import { describeText, type Variables } from '../model/text.js';
import type { AppWindow } from '../model/windows.js';
import type { Driver } from '../ports/driver.js';
import { Covered, type PointerTarget, pointWithin } from '../ports/input.js';
import type { TextReader } from '../ports/text-reader.js';
import { describeSelector } from './describe.js';
import type { Engine, Match, Search } from './match.js';
import { type Find, PixelFinds } from './pixel-finds.js';
import { describeDoubt, describePlace, describeRead } from './pixel-words.js';
import type { ScreenHistory } from './screen-history.js';
import { type Picture, WindowPictures } from './window-pictures.js';

/** How long a window of one colour is taken to be not yet drawn. */
const firstDrawing = 1000;

export interface PixelMeans {
  reader: TextReader;
  /** Where images are. */
  directory: string;
  /** Absent where frames cannot be had. */
  screen?: ScreenHistory;
}

export interface PixelMatch extends Match {
  selector: ElementSelector;
  find: Find;
  picture: Picture;
  /** The other places that matched in that picture, whatever `within` and `nth` said. */
  others: Rect[];
}

export const isPixelMatch = (match: Match): match is PixelMatch => 'find' in match;

/** Finds `ocr` and `image` in the pixels of the app's windows. */
export class PixelEngine implements Engine {
  readonly screen?: ScreenHistory;
  readonly pictures: WindowPictures;
  readonly finds: PixelFinds;
  /** When the latest picture that was searched was on screen. */
  lookedAt = -Infinity;
  /** Where each selector was last known to be, in each window. */
  private readonly places = new LRUCache<string, Rect[]>({ max: 500 });
  private readonly lastMatches = new LRUCache<string, { id: string; bounds: Rect }[]>({ max: 500 });
  /** For each window, when it was first seen blank. */
  private readonly blankSince = new LRUCache<string, number>({ max: 100 });

  /** `tree` finds the elements that a selector is `within`. */
  constructor(
    private readonly driver: Driver,
    private readonly tree: Engine,
    private readonly variables: () => Variables,
    stopwatch: Stopwatch,
    { reader, directory, screen }: PixelMeans,
  ) {
    this.screen = screen;
    this.pictures = new WindowPictures(driver.windows, screen, stopwatch);
    this.finds = new PixelFinds(reader, directory, variables, stopwatch);
  }

  async search(selector: ElementSelector, windows: readonly AppWindow[], signal?: AbortSignal): Promise<Search> {
    const label = describeSelector(selector, this.variables());
    const { areas, doubt: ofAreas } = await this.areasOf(selector, windows, signal);
    const all: PixelMatch[] = [];
    let doubt = ofAreas;
    for (const window of windows) {
      const own = areas?.filter(({ id }) => id === window.id).map(({ bounds }) => bounds);
      if (own?.length === 0) continue;
      const look = await this.searchWindow(selector, `${window.id} ${label}`, window, own).catch((error: unknown) => {
        if (error instanceof Unanswerable) return { found: [], trouble: `A window is left out. ${error.message}` };
        throw error;
      });
      all.push(...look.found);
      if (look.trouble)
        doubt ??= new Unanswered(`The rig cannot tell whether ${label} is there. ${look.trouble}`, 'blocked');
    }
    const matches = all.filter(({ find }) => !find.doubt);
    const errorOf = ({ find, window }: PixelMatch) => new Unanswered(describeDoubt(label, find, window), 'blocked');
    // Icons can look like text. They keep the rig neither from a match, nor from seeing one come or go elsewhere.
    const illegible = matches.length === 0 ? all.filter(({ find }) => find.doubt === 'illegible') : [];
    const wasMatch = ({ find, window }: PixelMatch): boolean =>
      this.lastMatches.get(label)?.some((one) => one.id === window.id && intersect(one.bounds, find.bounds)) === true;
    const unsure = all.find(({ find }) => find.doubt && find.doubt !== 'illegible') ?? illegible.find(wasMatch);
    if (unsure) doubt ??= errorOf(unsure);
    else
      this.lastMatches.set(
        label,
        matches.map(({ find, window }) => ({ id: window.id, bounds: find.bounds })),
      );
    const unreadable = illegible[0] && { refs: [], error: errorOf(illegible[0]) };
    return { matches: selector.nth ? matches.slice(selector.nth - 1, selector.nth) : matches, doubt, unreadable };
  }

  async recheck(_: ElementSelector, match: PixelMatch): Promise<'matches' | 'gone'> {
    return (await this.locate(match)) ? 'matches' : 'gone';
  }

  /** Pixels do not tell, so what was found in them counts as enabled. */
  readonly isEnabled = async (): Promise<boolean> => true;

  async stateOf(match: PixelMatch): Promise<string | undefined> {
    const pictures = await this.pictures.sharp(match.window);
    const changes: (boolean | undefined)[] = [];
    for (const picture of pictures) {
      this.lookedAt = picture.at;
      if (picture.covered.some((part) => intersect(part, match.find.bounds)))
        throw new Unanswered('Another window covers it.', 'blocked');
      changes.push(await this.finds.hasChanged(match.selector, match.find, picture));
    }
    if (changes.length === 0 || changes.includes(undefined)) return undefined;
    return changes.includes(false) ? 'as it was found' : 'changed';
  }

  async pointAt(match: PixelMatch, offset?: Point): Promise<PointerTarget> {
    const place = await this.locate(match);
    if (!place)
      throw new Covered(
        'blocked',
        `${describeSelector(match.selector, this.variables())} is no longer on screen, so the pointer did not go there.`,
      );
    const { x, y } = pointWithin(place.bounds, offset);
    const { bounds, owner, id } = place.window;
    return { x: bounds.x + x, y: bounds.y + y, owner, windows: [id] };
  }

  async boundsOf(match: PixelMatch): Promise<Rect | undefined> {
    return (await this.locate(match))?.bounds;
  }

  async describe({ find: { text, bounds }, window }: PixelMatch): Promise<string> {
    return `${text ? quote(text) : 'one'} ${describePlace(bounds, window)}`;
  }

  async describeNearest(selector: ElementSelector, windows: readonly AppWindow[]): Promise<string> {
    const { ocr, within } = selector;
    const { areas } = await this.areasOf(selector, windows);
    if (within && areas?.length === 0)
      return `Nothing matches its "within". ${await this.engineFor(within).describeNearest(within, windows)}`;
    if (!ocr) return 'Nothing on screen comes close to the image.';
    const texts = windows.flatMap((window) => this.finds.lastRead(window).map(textOf));
    return describeRead(describeText(ocr, this.variables()), texts.filter(Boolean));
  }

  engineFor(selector: ElementSelector): Engine {
    return isOfPixels(selector) ? this : this.tree;
  }

  /** Where a selector's `within` is. That of a text is its whole line. */
  private async areasOf(
    { within }: ElementSelector,
    windows: readonly AppWindow[],
    signal?: AbortSignal,
  ): Promise<{ areas?: { id: string; bounds: Rect }[]; doubt?: Search['doubt'] }> {
    if (!within) return {};
    const { matches, doubt } = await this.engineFor(within).search(within, windows, signal);
    const areas: { id: string; bounds: Rect }[] = [];
    for (const match of matches) {
      const bounds = isPixelMatch(match) ? match.find.whole : await this.tree.boundsOf(match);
      if (!bounds)
        return { areas, doubt: new Unanswered('The element that it is "within" has no place on screen.', 'blocked') };
      areas.push({ id: match.window.id, bounds });
    }
    return { areas, doubt };
  }

  private async searchWindow(
    selector: ElementSelector,
    key: string,
    window: AppWindow,
    areas: readonly Rect[] | undefined,
  ): Promise<{ found: PixelMatch[]; trouble?: string }> {
    const sure = (found: readonly PixelMatch[]): PixelMatch[] => found.filter(({ find }) => !find.doubt);
    const look = async (): Promise<{ picture?: Picture; found: PixelMatch[]; isSteady: boolean }> => {
      const pictures = await this.pictures.sharp(window);
      const all: PixelMatch[][] = [];
      for (const picture of pictures) all.push(await this.matchesIn(selector, picture, areas));
      const [first = [], last = first] = all;
      const picture = pictures.at(-1);
      this.lookedAt = picture?.at ?? now();
      const isSteady = sure(first).length === sure(last).length;
      return {
        picture,
        isSteady,
        found: [...sure(last).slice(0, sure(first).length), ...all.flat().filter(({ find }) => find.doubt)],
      };
    };
    const before = this.places.get(key) ?? [];
    let { picture, found, isSteady } = await look();
    // An app that has wiped a place may be about to draw there again.
    if (picture && found.length < before.length && (await this.driver.windows.ping(window.owner)))
      ({ picture, found, isSteady } = await look());
    if (!picture) return { found };
    if (!isSteady) return { found, trouble: 'It comes and goes from one frame to the next.' };
    if (this.isYetToBeDrawn(picture)) return { found, trouble: 'A window has not been drawn yet.' };
    const { covered } = picture;
    const hidden =
      found.length < before.length && before.find((place) => covered.some((part) => intersect(part, place)));
    if (hidden)
      return {
        found: [...found, this.matchOf(selector, { bounds: hidden, whole: hidden, doubt: 'covered' }, picture)],
      };
    this.places.set(
      key,
      found.map(({ find }) => find.bounds),
    );
    return { found };
  }

  private async matchesIn(selector: ElementSelector, picture: Picture, areas?: readonly Rect[]): Promise<PixelMatch[]> {
    const finds = await this.finds.of(selector, picture);
    // A text that runs under another window may go on there.
    const isCut = ({ bounds: { x, y, width, height }, text }: Find): boolean =>
      text !== undefined &&
      picture.covered.some((part) => intersect(part, { x: x - height / 2, y, width: width + height, height }));
    const othersThan = (find: Find): Rect[] => finds.filter((one) => one !== find).map(({ bounds }) => bounds);
    return finds
      .filter(({ bounds }) => !areas || areas.some((area) => holds(area, centreOf(bounds))))
      .filter((find) => find.doubt !== 'illegible' || !isCut(find))
      .map((find) =>
        this.matchOf(selector, isCut(find) ? { ...find, doubt: 'covered' } : find, picture, othersThan(find)),
      );
  }

  private matchOf(selector: ElementSelector, find: Find, picture: Picture, others: Rect[] = []): PixelMatch {
    const { window, at: seenAt } = picture;
    const ref = `${window.id} ${find.bounds.x},${find.bounds.y}`;
    return { engine: this, ref, window, seenAt, selector, find, picture, others };
  }

  private isYetToBeDrawn({ window: { id }, image, at }: Picture): boolean {
    const since = this.blankSince.get(id) ?? at;
    const isBlank = at - since < firstDrawing && isFlat(image);
    this.blankSince.set(id, isBlank ? since : -Infinity);
    return isBlank;
  }

  /** Where a match is now. If its pixels have changed, as under the pointer, it is the nearest that matches or may. */
  private async locate(match: PixelMatch): Promise<{ bounds: Rect; window: AppWindow } | undefined> {
    const { selector, find, others, picture: then, window } = match;
    const picture = (await this.pictures.sharp(window)).at(-1);
    if (!picture) return undefined;
    if (sameImage(then.image, picture.image, inflate(scaled(find.bounds, picture.density), 0)))
      return { bounds: find.bounds, window: picture.window };
    const distanceTo = ({ bounds }: Find): number => Math.hypot(bounds.x - find.bounds.x, bounds.y - find.bounds.y);
    const [nearest] = (await this.finds.of(selector, picture))
      .filter((one) =>
        one.doubt
          ? one.doubt === 'nearly' && intersect(one.bounds, find.bounds)
          : !others.some((other) => intersect(other, one.bounds)),
      )
      .sort((a, b) => distanceTo(a) - distanceTo(b));
    return nearest && { bounds: nearest.bounds, window: picture.window };
  }
}
