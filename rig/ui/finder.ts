import { LRUCache } from 'lru-cache';
import { chainOf, type ElementSelector } from '../model/selectors.js';
import type { AppWindow } from '../model/windows.js';
import { DeferredConfirmations } from './deferred-confirmations.js';
import { ElementCache } from './element-cache.js';
import type { EngineFor, Match } from './match.js';
import type { Seen } from './seen.js';

/** Whether the elements that could not be read keep a search from standing. */
export type Heeds = (matches: readonly Match[], unreadable: readonly string[]) => boolean;

/** Finds things through an engine and its cache. */
export class Finder {
  /** A tool is measuring the app, and would record each search. */
  isMeasured = false;
  /** Whether the app has answered a search. The first takes longer, and may come before it has a tree. */
  hasSearched = false;
  readonly cache = new ElementCache();
  readonly deferred: DeferredConfirmations;
  /** For each wait that a cached element ended when its step last ran, how long that took. */
  readonly lastWaits = new LRUCache<string, number>({ max: 10_000 });

  constructor(
    readonly engineFor: EngineFor,
    private readonly seen: Seen,
  ) {
    this.deferred = new DeferredConfirmations(engineFor, this.cache);
  }

  /**
   * A match in one window is evidence when another gives no answer, so a search may stand if it has the matches `needed`.
   * An element that cannot be read hides no other, so it matters only to `nth` and where the caller `heeds` it.
   */
  async search(
    selector: ElementSelector,
    place: string,
    windows: readonly AppWindow[],
    needed: number | 'all',
    { signal, heeds }: { signal?: AbortSignal; heeds?: Heeds } = {},
  ): Promise<Match[]> {
    const search = await this.engineFor(selector).search(selector, windows, signal);
    const { matches, doubt, unreadable } = search;
    this.cache.store(selector, place, windows, search);
    if (matches.length > 0) this.seen.addSelector(selector);
    const isNumbered = chainOf(selector).some(({ nth }) => nth !== undefined);
    const isShort = needed === 'all' || matches.length < needed;
    if (doubt && (isNumbered || isShort)) throw doubt;
    if (unreadable && (isNumbered || (isShort && heeds?.(matches, unreadable.refs)))) throw unreadable.error;
    this.hasSearched = true;
    return matches;
  }
}
