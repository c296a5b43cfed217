// The first frame of an effect may show a spinner or a skeleton. Its content is what stays.

import { now } from '../base/clock.js';
import { briefly } from '../base/deadline.js';
import { type Arrival, DrawnContent } from '../checks/drawn-content.js';
import { mayShowText } from '../checks/edges.js';
import { Cells } from '../checks/redrawn.js';
import { longestGap } from '../checks/transition.js';
import { imageAt } from '../model/clip.js';
import { areaOf, inflate, intersect, type Rect, sameRect } from '../model/geometry.js';
import { blankImage, type Image } from '../model/image.js';
import { briefQuiet, type FinalLook } from './final-look.js';
import type { Replay, ScreenHistory } from './screen-history.js';

/** Long enough for a spinner to go round and a clock to tick. */
export const round = 1100;
const locateInterval = 100;
const askLimit = 1000;

export interface Parts {
  /** Of all the elements in what is awaited, as one text. */
  names: string;
  /** Labels that may ask the person to wait, and whether one surely does, as "Searching…" does. */
  waitNotices: Rect[];
  isWaiting: boolean;
  /** The other labels. */
  texts: { place: Rect; length: number }[];
  /** Those that a placeholder may have too, such as Cancel. */
  buttons: Rect[];
  /** The few labels and the progress bar that stand around a wait notice. */
  headings: Rect[];
  /** A field that is drawn is content although it is empty. */
  fields: Rect[];
}

export interface ContentWait {
  /** The first frame that changed the region, after the input at `since`. */
  first: { at: number; region: Rect };
  since: number;
  finalLook: FinalLook;
  /** Undefined once it has no place any more. */
  locate(): Promise<Rect | undefined>;
  /** Resolves once the app is not busy. */
  ping(): Promise<unknown>;
  /** How long a look must stay that no earlier cycle has shown. */
  quiet(content: DrawnContent): number;
  /** What there is in the region, which now has this look. */
  partsIn(image: Image): Promise<Parts>;
  /** How long a motion is waited out beside content that is still, and how long without any. */
  patience: number;
  limit: number;
  /** Whether a motion that takes this share of the region can itself be the content. */
  mayMove(share: number): Promise<boolean>;
  signal: AbortSignal;
}

/** Where only a placeholder was drawn, `moving` is the share of the region that never came to rest. */
export type Content = Arrival | { moving: number };

interface Watched {
  region: Rect;
  replay: Replay;
  content: DrawnContent;
}

class ContentWaiter {
  private readonly start = now();
  private locatedAt = this.start;
  /** When the frames were last known to be complete. */
  private flushedAt = -Infinity;
  /** What moved in the latest round, and when that ended. */
  private lastRound: { cells?: Cells; at: number } = { at: this.start };
  /** As of the region's change at that time. */
  private read?: { parts: Parts; changedAt: number };

  constructor(
    private readonly screen: ScreenHistory,
    private readonly wait: ContentWait,
    private readonly firstImage: Image | undefined,
  ) {}

  async run(): Promise<Content> {
    const { screen, wait } = this;
    const { first, finalLook, limit } = wait;
    let watched = this.watch(first.region);
    while (watched?.replay.feed(watched.content)) {
      wait.signal.throwIfAborted();
      const { content } = watched;
      const quiet = Math.min(limit, finalLook.quietFor(content, wait.quiet));
      const stillAt = Math.max(first.at, content.changedAt) + quiet;
      const isStill = now() >= stillAt;
      const hasStayed = isStill && (quiet === 0 || this.flushedAt >= stillAt);
      const outcome = hasStayed
        ? await this.judgeStill(watched, quiet)
        : !isStill && (await this.judgeMotion(watched, quiet));
      if (outcome) return outcome;
      if (isStill && !hasStayed) await this.catchUp(quiet);
      else await screen.pause(isStill ? locateInterval : Math.min(stillAt - now(), locateInterval));
      if (screen.lastDrawnAt > this.locatedAt && (isStill || now() - this.locatedAt >= locateInterval))
        watched = await this.follow(watched);
    }
    return { at: first.at };
  }

  private watch(region: Rect): Watched | undefined {
    const { screen } = this;
    const { first, since, finalLook } = this.wait;
    const whole = screen.replay(region, since);
    // Of a large region, the history may no longer have the start. All that it shows now then counts as that frame's.
    const replay = whole ?? screen.replay(region, Infinity);
    if (!replay) return undefined;
    const content = new DrawnContent(whole ? replay.before : blankImage(replay.before), screen.frames.period);
    if (finalLook.restless) content.ignore(finalLook.restless);
    if (!whole) content.add({ ...replay.before, at: first.at });
    return { region, replay, content };
  }

  /** An element may grow with its content, or slide to its place. One whose app is too busy to say has stayed. */
  private async follow(watched: Watched): Promise<Watched | undefined> {
    const { locate, signal } = this.wait;
    this.locatedAt = now();
    const { place } = (await briefly(askLimit, signal, async () => ({ place: await locate() }))) ?? {
      place: watched.region,
    };
    const region = place && intersect(inflate(place, 0), this.screen.frames.screen);
    return region && (sameRect(region, watched.region) ? watched : this.watch(region));
  }

  /** An app that is busy with its content draws nothing, and on a busy host frames come late. */
  private async catchUp(quiet: number): Promise<void> {
    const { ping, limit, signal } = this.wait;
    const askedAt = now();
    if (quiet > briefQuiet) await briefly(limit, signal, ping);
    if (now() - askedAt > longestGap) await this.screen.pause(longestGap);
    this.flushedAt = now();
    await briefly(askLimit, signal, () => this.screen.frames.flush());
  }

  private async partsOf({ content: { image, changedAt } }: Watched): Promise<Parts> {
    if (this.read?.changedAt !== changedAt) this.read = { parts: await this.wait.partsIn(image), changedAt };
    return this.read.parts;
  }

  private async hasContent(watched: Watched, moving: Cells): Promise<boolean> {
    const { waitNotices, buttons, headings, fields } = await this.partsOf(watched);
    const { content } = watched;
    const hasField = fields.some((field) => content.showsAnyIn(field, moving));
    return hasField || content.showsMoreThan(moving, [...waitNotices, ...buttons, ...headings]);
  }

  /** A look that has stayed is final, unless it lacks what should be there, or asks the person to wait. */
  private async judgeStill(watched: Watched, quiet: number): Promise<Content | undefined> {
    const { patience, limit, finalLook } = this.wait;
    const { content, replay } = watched;
    const waited = now() - this.start;
    const placeholder = waited < limit ? undefined : { moving: 0 };
    // It may rightly show less if the tree has something else there too.
    if (finalLook.hasLost(content) && (await this.partsOf(watched)).names === finalLook.names) return placeholder;
    if (finalLook.timesSeen === 1) finalLook.names = (await this.partsOf(watched)).names;
    const isBrief = quiet <= briefQuiet;
    if (quiet === 0 || (isBrief && content.look.hasFineDetail)) return this.conclude(content, quiet);
    const { changedAt } = content;
    const { waitNotices, isWaiting, texts } = await this.partsOf(watched);
    if (replay.feed(content) && content.changedAt !== changedAt) return undefined;
    const showsText = texts.some(({ place, length }) => mayShowText(content.image, place, length));
    if (texts.length > 0 && !showsText && !content.look.hasFineDetail) return placeholder;
    if (waitNotices.length === 0 || isBrief) return this.conclude(content, quiet);
    if (waited < Math.min(patience, limit)) return undefined;
    const isContent = !isWaiting || (await this.hasContent(watched, new Cells()));
    return isContent ? this.conclude(content, quiet) : placeholder;
  }

  /** Once a round, decides whether what keeps moving is worth more waiting. */
  private async judgeMotion(watched: Watched, quiet: number): Promise<Content | undefined> {
    const { content } = watched;
    const { patience, limit, mayMove, finalLook } = this.wait;
    const { cells: earlier, at } = this.lastRound;
    if (now() - at < Math.min(round, limit)) return undefined;
    const moving = content.movingSince(at);
    const cells = moving.widened();
    this.lastRound = { cells, at: now() };
    const waited = now() - this.start;
    // What has only just come may be the content.
    const isEndless = (patience <= round || earlier?.includes(moving)) && !moving.isEmpty;
    if (waited < Math.min(patience, limit) || (!isEndless && waited < limit + round + quiet)) return undefined;
    const share = moving.area / areaOf(content.image);
    // Where earlier cycles were still and had more, the motion stands in for that.
    const standsIn = !finalLook.restless && finalLook.isLacking(content);
    const isContent = !standsIn && ((await mayMove(share)) || (await this.hasContent(watched, cells)));
    if (!isContent) return waited < limit ? undefined : { moving: standsIn ? 0 : share };
    finalLook.restless = cells;
    content.ignore(cells);
    return this.conclude(content, quiet);
  }

  private conclude(content: DrawnContent, quiet: number): Arrival {
    const { first, finalLook } = this.wait;
    const { at = first.at, settledAt } = content.arrival ?? {};
    // The first frames of a transition are faint, and one frame may be painted in parts.
    const isFirst = at - first.at <= (settledAt === undefined ? this.screen.frames.period : longestGap);
    finalLook.isTransition ||= settledAt !== undefined;
    finalLook.learn(content, { quiet, delay: isFirst ? 0 : at - first.at, first: this.firstImage });
    return { at: isFirst ? first.at : at, settledAt };
  }
}

/** Waits until a region has its final look, and says when that came. */
export async function awaitContent(screen: ScreenHistory, wait: ContentWait): Promise<Content> {
  const { first, since, finalLook } = wait;
  const clip = screen.clip(first.region, since);
  const firstImage = clip && imageAt(clip, first.at + screen.frames.period / 4);
  // A window that is shown again may start with the pixels that it had, and then paint a placeholder over them.
  const looks = [firstImage, screen.current(first.region)];
  if (looks.every((image) => image && finalLook.isShownBy(image))) return { at: first.at };
  return new ContentWaiter(screen, wait, firstImage).run();
}
