import type { Stopwatch } from '../base/clock.js';
import { now } from '../base/clock.js';
import type { ElementSelector } from '../model/selectors.js';
import { chainOf } from '../model/selectors.js';
import type { Step } from '../model/steps.js';
import type { AppWindow } from '../model/windows.js';
import type { CachedLook } from './element-cache.js';
import { ElementCache } from './element-cache.js';
import type { Engine } from './engine.js';
import type { Match } from './match.js';
import { WaitHistory } from './wait-history.js';
/** How many matches a wait is for. */
export type Goal = 'some' | 'none' | 'one';

export const meets = (goal: Goal, { length }: readonly Match[]): boolean =>
  goal === 'some' ? length > 0 : length === (goal === 'one' ? 1 : 0);

export interface CachePolicy {
  /** Whether a search confirms that nothing else matches. Otherwise that is left to a later cycle. */
  confirms: boolean;
  /** A tool is measuring the app, so a search is put off for as long as can be. */
  sparesApp: boolean;
}

/** One step's effect is often the next one's precondition. Seen this recently, it is not asked of the app again. */
const moment = 2;

/** Finds things through an engine and its cache, and keeps account of what the cache has been believed for. */
export class Finder {
  policy: CachePolicy = { confirms: true, sparesApp: false };
  /** Whether a search has ever found what the cache had denied. */
  wasContradicted = false;
  /** Whether the app has answered a search. The first takes longer, and may come before it has a tree. */
  hasSearched = false;

  private readonly cache: ElementCache;
  /** Of which the cache alone has said that nothing else matches, since the policy last began to confirm. */
  private readonly unconfirmed = new Map<string, { selector: ElementSelector; place: string; windows: string[] }>();
  private readonly steps = new Map<Step | string, Map<string, WaitHistory>>();
  private histories = new Map<string, WaitHistory>();
  private last?: { key: string; look: CachedLook };

  constructor(
    readonly engine: Engine,
    readonly stopwatch: Stopwatch,
  ) {
    this.cache = new ElementCache(engine);
  }

  setPolicy(policy: CachePolicy): void {
    this.policy = policy;
    if (policy.confirms) this.unconfirmed.clear();
  }

  get hasUnconfirmed(): boolean {
    return this.unconfirmed.size > 0;
  }

  leaveUnconfirmed(selector: ElementSelector, place: string, windows: readonly AppWindow[]): void {
    this.unconfirmed.set(JSON.stringify([place, selector]), { selector, place, windows: windows.map(({ id }) => id) });
  }

  /** Whether something that the cache does not know now matches one of the selectors that are unconfirmed. */
  async findsUncachedMatch(open: readonly AppWindow[], signal: AbortSignal): Promise<boolean> {
    for (const { selector, place, windows: ids } of this.unconfirmed.values()) {
      const windows = open.filter(({ id }) => ids.includes(id));
      const { known } = await this.cache.look(selector, place, windows);
      const { matches, doubt } = await this.engine.search(selector, windows, signal);
      if (matches.some(({ ref }) => !known.includes(ref))) return true;
      if (doubt) throw doubt;
    }
    return false;
  }

  /** A line of a script is one step, also if what it types differs from cycle to cycle. */
  enterStep(step: Step): void {
    const key = step.file === undefined ? step : `${step.file}:${step.line} ${step.action.kind}`;
    this.histories = this.steps.get(key) ?? new Map();
    this.steps.set(key, this.histories);
  }

  historyOf(goal: Goal, selector: ElementSelector, place: string): WaitHistory {
    const key = JSON.stringify([goal, place, selector]);
    const history = this.histories.get(key) ?? new WaitHistory();
    this.histories.set(key, history);
    return history;
  }

  /** Call this as an input goes out: what was seen before it no longer counts. */
  forgetLastLook(): void {
    this.last = undefined;
  }

  /** With a `key`, the look may serve the next wait that has the same. */
  async look(
    selector: ElementSelector,
    place: string,
    windows: readonly AppWindow[],
    key?: string,
  ): Promise<CachedLook> {
    const look = await this.cache.look(selector, place, windows);
    if (key !== undefined) this.last = { key, look };
    return look;
  }

  recentLook(key: string): CachedLook | undefined {
    return this.last?.key === key && now() - this.last.look.at < moment ? this.last.look : undefined;
  }

  /** A match in one window is evidence when another gives no answer, so a search may stand if it has the matches `needed`. */
  async search(
    selector: ElementSelector,
    place: string,
    windows: readonly AppWindow[],
    needed: number | 'all',
    signal?: AbortSignal,
  ): Promise<Match[]> {
    const search = await this.engine.search(selector, windows, signal);
    const { matches, doubt } = search;
    this.cache.store(selector, place, windows, search);
    this.last = undefined;
    const isCounted = needed === 'all' || chainOf(selector).some(({ nth }) => nth !== undefined);
    if (doubt && (isCounted || matches.length < needed)) throw doubt;
    this.hasSearched = true;
    return matches;
  }

  tidy(): Promise<void> {
    return this.cache.tidy();
  }
}
