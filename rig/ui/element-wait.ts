import { now } from '../base/clock.js';
import type { ElementSelector } from '../model/selectors.js';
import type { AppWindow } from '../model/windows.js';
import type { CachedLook } from './element-cache.js';
import type { Finder, Goal } from './finder.js';
import { meets } from './finder.js';
import type { Match } from './match.js';
import type { WaitHistory } from './wait-history.js';
export interface Sighting {
  matches: Match[];
  /** When this was so. */
  at: number;
  /** Only the cache says that nothing else matches. */
  isCached?: boolean;
}

export interface Query {
  selector: ElementSelector;
  /** Names the set of windows. */
  place: string;
  goal: Goal;
  /** The selector with its variables filled in, and its place. */
  label: string;
}

interface RunningSearch {
  stop: AbortController;
  /** Set once it has ended. */
  result?: Promise<Sighting>;
}

/** Any element can come to hold some text, so no earlier cycle shows that none does now. */
const isAboutContents = ({ text, value, within, ...rest }: ElementSelector): boolean =>
  text !== undefined ||
  value !== undefined ||
  JSON.stringify(rest).includes('${') ||
  (within !== undefined && isAboutContents(within));

/** One wait for a selector. It decides for each look whether the cache will do, or the app must be searched. */
export class ElementWait {
  private readonly history: WaitHistory;
  private recent?: CachedLook;
  private known: string[] = [];
  private windows: readonly AppWindow[] = [];
  private hasLost = false;
  private beside?: RunningSearch;

  constructor(
    private readonly finder: Finder,
    private readonly query: Query,
    private readonly limit: number,
  ) {
    this.history = finder.historyOf(query.goal, query.selector, query.place);
    this.recent = finder.recentLook(query.label);
  }

  async look(windows: readonly AppWindow[], elapsed: number): Promise<Sighting> {
    const { finder, history } = this;
    const { selector, place, goal, label } = this.query;
    const cached = this.recent ?? (await finder.look(selector, place, windows, label));
    const { matches, at, known, covered } = cached;
    [this.recent, this.known, this.windows] = [undefined, known, windows];
    this.hasLost ||= cached.hasLost;
    const suffices = meets(goal, matches);
    if (suffices && (goal === 'some' || known.length > 0)) {
      history.noteWait(elapsed);
      // A window that is new to the cache is never taken on trust.
      if (!covered) history.noteSearch(false);
      return { matches, at, isCached: goal !== 'some' };
    }
    if (!suffices && goal === 'none') return cached;
    if (matches.length > 0 || known.length === 0 || !covered) return this.search(windows);

    // What is awaited usually comes where it came before.
    const patience = Math.min(history.patience(finder.policy.sparesApp), this.limit / 2);
    if (elapsed < patience && !this.hasLost) return cached;
    return goal === 'some' ? (this.searchBeside(windows) ?? cached) : this.search(windows);
  }

  /**
   * Holds a cached sighting to a search, or leaves that to a later cycle.
   * `ask` repeats a search until it is answered. The sighting keeps its time if the search agrees.
   */
  async confirm(
    sighting: Sighting,
    ask: (search: (windows: readonly AppWindow[]) => Promise<Sighting>) => Promise<Sighting>,
  ): Promise<Sighting | undefined> {
    const { finder } = this;
    const { selector, place, goal } = this.query;
    if (!sighting.isCached) return sighting;
    const couldTrust = this.history.isReliable && !(goal === 'none' && isAboutContents(selector));
    if (couldTrust && !finder.policy.confirms) {
      finder.leaveUnconfirmed(selector, place, this.windows);
      return sighting;
    }
    const search = (): Promise<Sighting> => ask((windows) => this.search(windows));
    // Other searches are part of every cycle, or of the first ones, and so of their time.
    const { matches } = await (couldTrust ? finder.stopwatch.offTheClock(search) : search());
    if (meets(goal, matches)) return { matches, at: sighting.at };
    finder.wasContradicted = true;
    return undefined;
  }

  /** Stops a search that is no longer needed. */
  end(): void {
    this.beside?.stop.abort();
    this.beside = undefined;
  }

  private async search(windows: readonly AppWindow[], signal?: AbortSignal): Promise<Sighting> {
    const { selector, place, goal } = this.query;
    const matches = await this.finder.search(selector, place, windows, goal === 'some' ? 1 : 'all', signal);
    const isKnown = matches.every(({ ref }) => this.known.includes(ref));
    if (!isKnown || meets(goal, matches)) this.history.noteSearch(isKnown);
    const earliest = matches.reduce((least, { seenAt }) => Math.min(least, seenAt), now());
    return { matches, at: goal === 'some' ? earliest : now() };
  }

  /** Searches while the cached elements are still watched, so that a search never delays their time. */
  private searchBeside(windows: readonly AppWindow[]): Promise<Sighting> | undefined {
    const result = this.beside?.result;
    if (result) this.beside = undefined;
    if (result || this.beside) return result;
    const beside: RunningSearch = { stop: new AbortController() };
    const search = this.search(windows, beside.stop.signal);
    const keep = (): void => {
      beside.result = search;
    };
    search.then(keep, keep);
    this.beside = beside;
    return undefined;
  }
}
