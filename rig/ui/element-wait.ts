import { now } from '../base/clock.js';
import type { ElementSelector } from '../model/selectors.js';
import type { AppWindow } from '../model/windows.js';
import type { CachedLook } from './element-cache.js';
import type { Finder, Heeds } from './finder.js';
import type { Match } from './match.js';

/** How many matches a wait is for. */
export type Goal = 'some' | 'none' | 'one';

export const meets = (goal: Goal, { length }: readonly Match[]): boolean =>
  goal === 'some' ? length > 0 : length === (goal === 'one' ? 1 : 0);

export interface Found {
  matches: Match[];
  /** When this was so. */
  at: number;
  /** Only the cache says so. */
  isCached?: boolean;
  /** A search found it after the cached elements had been watched in vain, so it may have been so for a while. */
  isLate?: boolean;
}

export interface Query {
  stepId: string;
  selector: ElementSelector;
  /** Names the set of windows. */
  place: string;
  goal: Goal;
  /** Whether a cached element could have left the place that it was found in, which only a search shows. */
  mayMove: boolean;
}

/** How long a cached element is watched for at least, before a search is started. A tool would record that search. */
const leastPatience = { usual: 4, measured: 250 };

/** Any element can come to hold some text, so no earlier cycle shows that none does now. */
const isAboutContents = (selector: ElementSelector): boolean =>
  selector.text !== undefined || selector.value !== undefined || JSON.stringify(selector).includes('${');

/** One wait for a selector. It decides for each look whether the cache will do, or the app must be searched. */
export class ElementWait {
  private readonly key: string;
  private readonly patience: number = 0;
  private readonly stop = new AbortController();
  private first?: CachedLook;
  private latest?: CachedLook & { windows: readonly AppWindow[]; elapsed: number };
  private hasLost = false;
  private hasHeldBack = false;
  /** A search that runs beside the looks at the cache. */
  private beside?: { result: Promise<Found>; hasEnded?: boolean };

  constructor(
    private readonly finder: Finder,
    private readonly query: Query,
    limit: number,
  ) {
    this.key = JSON.stringify(query);
    const lastWait = finder.lastWaits.get(this.key);
    // A search keeps the app from drawing, so it is not started while the element is still due.
    if (lastWait !== undefined)
      this.patience = Math.min(limit / 2, 2 * lastWait + leastPatience[finder.isMeasured ? 'measured' : 'usual']);
  }

  async look(windows: readonly AppWindow[], elapsed: number): Promise<Found> {
    const { selector, place, goal, mayMove } = this.query;
    const cached = await this.finder.cache.look(selector, place, windows);
    const { matches, at, known, covered } = cached;
    this.first ??= cached;
    this.latest = { ...cached, windows, elapsed };
    this.hasLost ||= cached.hasLost;
    const isLate = this.hasHeldBack;
    if (meets(goal, matches) && (known.length > 0 || this.hasLost))
      return { matches, at, isCached: true, isLate: isLate && !this.knew(matches) };
    const isStillThere = goal === 'none' && matches.length > 0;
    if (isStillThere && !mayMove) return cached;
    if (!isStillThere && (matches.length > 0 || known.length === 0 || !covered)) return this.search(windows);
    if (elapsed < this.patience && !this.hasLost) {
      this.hasHeldBack = true;
      return cached;
    }
    const found = await (goal === 'one' ? this.search(windows) : this.searchBeside(windows));
    return found ? { ...found, isLate } : cached;
  }

  /** Takes what has met the goal. Says whether a search must yet confirm it. */
  settle({ matches, isCached }: Found): boolean {
    const { finder, key } = this;
    const { selector, place, goal, mayMove } = this.query;
    const { windows = [], elapsed = 0, covered } = this.latest ?? {};
    const wasKnown = isCached && covered && this.knew(matches);
    if (wasKnown) finder.lastWaits.set(key, elapsed);
    else finder.lastWaits.delete(key);
    if (!isCached || selector.within) return isCached === true;
    if (goal === 'some') return mayMove && !finder.isMeasured;
    if (!wasKnown || (goal === 'none' && isAboutContents(selector))) return true;
    return !finder.deferred.add({ selector, place, windows, goal }, finder.isMeasured);
  }

  /** Stops a search that is no longer needed. */
  end(): void {
    this.stop.abort();
  }

  async search(windows: readonly AppWindow[], signal?: AbortSignal): Promise<Found> {
    const { selector, place, goal } = this.query;
    const believed = this.latest?.matches ?? [];
    // One that has matched has not gone by becoming unreadable.
    const heeds: Heeds = (found, refs) =>
      goal === 'none' ? refs.some((ref) => this.first?.known.includes(ref)) : found.length === 0;
    const matches = await this.finder.search(selector, place, windows, goal === 'some' ? 1 : 'all', { signal, heeds });
    const moved = believed.filter(({ ref }) => !matches.some((match) => match.ref === ref));
    this.finder.cache.forget(selector, place, moved);
    const earliest = matches.reduce((least, { seenAt }) => Math.min(least, seenAt), now());
    return { matches, at: goal === 'some' ? earliest : now() };
  }

  private knew(matches: readonly Match[]): boolean {
    return matches.every(({ ref }) => this.first?.known.includes(ref));
  }

  /** Searches while the cached elements are still watched, so that a search never delays their time. */
  private searchBeside(windows: readonly AppWindow[]): Promise<Found> | undefined {
    const running = this.beside;
    if (running?.hasEnded) this.beside = undefined;
    if (running) return running.hasEnded ? running.result : undefined;
    const beside = { result: this.search(windows, this.stop.signal), hasEnded: false };
    const noteEnd = (): void => {
      beside.hasEnded = true;
    };
    beside.result.then(noteEnd, noteEnd);
    this.beside = beside;
    return undefined;
  }
}
