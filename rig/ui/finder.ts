import { LRUCache } from 'lru-cache';
import { chainOf, type ElementSelector } from '../model/selectors.js';
import type { AppWindow } from '../model/windows.js';
import { DeferredConfirmations } from './deferred-confirmations.js';
import { ElementCache } from './element-cache.js';
import type { EngineFor, Match } from './match.js';
import type { Seen } from './seen.js';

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

  /** A match in one window is evidence when another gives no answer, so a search may stand if it has the matches `needed`. */
  async search(
    selector: ElementSelector,
    place: string,
    windows: readonly AppWindow[],
    needed: number | 'all',
    signal?: AbortSignal,
  ): Promise<Match[]> {
    const search = await this.engineFor(selector).search(selector, windows, signal);
    const { matches, doubt } = search;
    this.cache.store(selector, place, windows, search);
    if (matches.length > 0) this.seen.addSelector(selector);
    const isCounted = needed === 'all' || chainOf(selector).some(({ nth }) => nth !== undefined);
    if (doubt && (isCounted || matches.length < needed)) throw doubt;
    this.hasSearched = true;
    return matches;
  }
}
