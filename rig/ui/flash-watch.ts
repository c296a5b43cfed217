// What shows between two looks is still in the frames.

import { after, now } from '../base/clock.js';
import { type Arrival, Arrivals } from '../checks/arrivals.js';
import { intersect, moved, type Rect, union } from '../model/geometry.js';
import { atOrigin } from '../model/image.js';
import { drawnTextOf, type ElementSelector } from '../model/selectors.js';
import type { TextTest } from '../model/text.js';
import { placeOnScreen } from './drawing.js';
import type { Scene, Scope } from './scene.js';
import type { Replay, ScreenHistory } from './screen-history.js';

const mostReadings = 40;
const feedInterval = 50;

/** A match that was drawn, or may have been. */
export type Flash = { is: 'drawn' | 'possible'; at: number } | { is: 'unknown' };

type Reading = 'drawn' | 'possible' | 'illegible' | 'other';

/** Whether any text that is drawn so would be a match. */
const asksOnlyForText = ({ text, ocr, within, showing, ...rest }: ElementSelector): boolean =>
  Object.values(rest).every((value) => value === undefined);

/** Where on the screen a selector looks. Undefined while its container is not there. */
async function regionOf(
  scene: Scene,
  { within }: ElementSelector,
  scope: Scope,
  screen: Rect,
): Promise<Rect | undefined> {
  if (!within) return scope.window?.bounds ?? screen;
  const containers = await scene.search(within, scope, 0);
  const places = await Promise.all(containers.map((match) => placeOnScreen(scene, match)));
  return places.reduce((all, place) => (place ? union(all, place) : all), undefined);
}

/** Follows the frames while a selector is looked for again and again. */
export class FlashWatch {
  private readonly arrivals: Arrivals;
  private readonly looks: { from: number; until: number }[] = [];
  private hasAllFrames = true;
  private stopTimer = (): void => {};

  private constructor(
    private readonly scene: Scene,
    private readonly selector: ElementSelector,
    private readonly screen: ScreenHistory,
    private readonly replay: Replay,
  ) {
    this.arrivals = new Arrivals(replay.before, now());
    this.follow();
  }

  /** Undefined without frames. */
  static async start(scene: Scene, selector: ElementSelector, scope: Scope): Promise<FlashWatch | undefined> {
    const { screen } = scene.pixels;
    const region = screen && (await regionOf(scene, selector, scope, screen.frames.screen));
    if (!screen || !region) return undefined;
    screen.record();
    const replay = screen.replay(region, Math.max(now(), screen.lastDrawnAt + 1));
    return replay && new FlashWatch(scene, selector, screen, replay);
  }

  /** Whether all that was drawn stayed until a look could see it. */
  get wasSteady(): boolean {
    this.catchUp();
    return this.hasAllFrames && !this.arrivals.hasChangedTwice;
  }

  /** For a look that has just been answered. */
  noteLook(askedAt: number): void {
    this.looks.push({ from: askedAt, until: now() });
  }

  stop(): void {
    this.stopTimer();
  }

  /** Of a selector that no look has found, up to a time. */
  async flashUntil(end: number): Promise<Flash | undefined> {
    await this.screen.frames.flush();
    this.catchUp();
    this.stop();
    const { selector, arrivals, looks } = this;
    const text = selector.ocr ?? drawnTextOf(selector);
    const gone = arrivals.all.filter(({ from, until }) => from <= end && until < Infinity);
    const wasMissed = ({ from, until }: Arrival): boolean =>
      !looks.some((look) => look.from >= from && look.until <= until);
    const missed = gone.filter(wasMissed);
    const isWhole = this.hasAllFrames && (arrivals.isComplete || missed.length === 0);
    if (!text || !this.scene.pixels.finds.canRead) {
      const stranger = missed.find((word) => !arrivals.isFamiliar(word));
      if (stranger) return { is: 'possible', at: stranger.from };
      return isWhole ? undefined : { is: 'unknown' };
    }
    // The tree may not tell of a text however long that shows. But it alone knows the role and the state.
    const isSure = asksOnlyForText(selector);
    const others = isSure ? gone.filter((one) => !wasMissed(one)) : [];
    const illegible: Arrival[] = [];
    const legible: Arrival[] = [];
    for (const arrival of [...missed, ...others].slice(0, mostReadings)) {
      const reading = await this.read(text, arrival);
      if (reading === 'drawn' || reading === 'possible') return { is: isSure ? reading : 'possible', at: arrival.from };
      if (reading) (reading === 'illegible' ? illegible : legible).push(arrival);
    }
    // Text that fades is illegible only on its way.
    const unread = illegible.find(
      (word) => !arrivals.isFamiliar(word) && !legible.some(({ bounds }) => intersect(bounds, word.bounds)),
    );
    if (unread) return { is: 'possible', at: unread.from };
    return isWhole && missed.length <= mostReadings ? undefined : { is: 'unknown' };
  }

  /** Takes in what is drawn, before the history drops it. */
  private follow(): void {
    this.catchUp();
    this.stopTimer = after(feedInterval, () => this.follow());
  }

  private catchUp(): void {
    this.hasAllFrames &&= this.replay.feed(this.arrivals);
  }

  /** Undefined if it is no text after all. */
  private async read(ocr: TextTest, { image, bounds }: Arrival): Promise<Reading | undefined> {
    const { finds } = this.scene.pixels;
    const picture = { image: atOrigin(image), density: 1 };
    const isThere = (one: { bounds: Rect }): boolean => intersect(moved(one.bounds, image), bounds) !== undefined;
    const doubts = (await finds.of({ ocr }, picture)).filter(isThere).map(({ doubt }) => doubt);
    if (doubts.includes(undefined)) return 'drawn';
    if (doubts.length > 0) return doubts.every((doubt) => doubt === 'illegible') ? 'illegible' : 'possible';
    return (await finds.linesIn(picture)).some(isThere) ? 'other' : undefined;
  }
}
