import type { Stopwatch } from '../base/clock.js';
import type { Deadline } from '../base/deadline.js';
import { count, listed, quote } from '../base/words.js';
import type { ElementSelector, WindowSelector } from '../model/selectors.js';
import { isOfPixels } from '../model/selectors.js';
import type { Variables } from '../model/text.js';
import type { AppWindow } from '../model/windows.js';
import type { Accessibility } from '../ports/accessibility.js';
import type { Driver } from '../ports/driver.js';
import { accessibilityOf } from '../ports/driver.js';
import { AccessibilityEngine } from './accessibility-engine.js';
import { describeSelector } from './describe.js';
import type { Sighting } from './element-wait.js';
import { ElementWait } from './element-wait.js';
import { Engine } from './engine.js';
import type { Goal } from './finder.js';
import { Finder, meets } from './finder.js';
import type { Match } from './match.js';
import { NamedWindows } from './named-windows.js';
import type { PixelMeans } from './pixel-engine.js';
import { PixelEngine } from './pixel-engine.js';
import type { Probe, Wording } from './until.js';
import { until } from './until.js';

/** What a time-out says when nothing matched, for a selector that the user did not write. */
export type Miss = Pick<Wording, 'unmet' | 'seen'>;

/** Where to look for elements: in one window, or in all that the app has at the time. */
export interface Scope {
  name: string;
  window?: AppWindow;
}

export const anywhere: Scope = { name: '' };

/** A sighting that has stopped the clock, and may rest on the cache until it is confirmed. */
export interface FirstSighting {
  at: number;
  confirm(deadline: Deadline): Promise<Sighting>;
}

/** One launched app as a plan sees it: named windows and selected elements, awaited under a deadline. */
export class Scene {
  readonly finder: Finder;
  readonly named: NamedWindows;
  readonly pixels: PixelEngine;
  /** The window with which the app became ready. A plan need not name it. */
  firstWindow?: string;
  /** The windows in which a step has found what it awaited. */
  readonly awaitedWindows = new Set<string>();
  /** All of the app's windows as they were last seen, for a trace, which must not ask on the clock. */
  lastListed: readonly AppWindow[] = [];

  constructor(
    readonly driver: Driver,
    selectors: Readonly<Record<string, WindowSelector>>,
    private readonly currentVariables: () => Variables,
    stopwatch: Stopwatch,
    means: PixelMeans,
  ) {
    const tree = new AccessibilityEngine(driver, currentVariables);
    this.pixels = new PixelEngine(driver, tree, currentVariables, stopwatch, means);
    this.finder = new Finder(new Engine(tree, this.pixels), stopwatch);
    this.named = new NamedWindows(driver.windows, this.finder, selectors, currentVariables);
  }

  get variables(): Variables {
    return this.currentVariables();
  }

  get engine(): Engine {
    return this.finder.engine;
  }

  get accessibility(): Accessibility {
    return accessibilityOf(this.driver);
  }

  until<T>(deadline: Deadline, wording: Wording, probe: Probe<T>): Promise<T> {
    return until(this.driver.windows, deadline, wording, probe);
  }

  /** The app's windows, less its menus and tooltips. */
  async windows(): Promise<AppWindow[]> {
    return (await this.list()).filter(({ transient }) => !transient);
  }

  /** The window that a step without `in` means: the focused one, or else the one in front. */
  async frontWindow(): Promise<AppWindow | undefined> {
    const [windows, focused] = await Promise.all([this.list(), this.driver.windows.focused()]);
    return windows.find(({ id }) => id === focused) ?? windows.findLast(({ transient }) => !transient);
  }

  /** The window that a step is about. */
  async windowOf(scope: Scope, deadline: Deadline): Promise<AppWindow> {
    const wording = { goal: 'a window', unmet: 'The app showed no window' };
    return scope.window ?? this.until(deadline, wording, () => this.frontWindow());
  }

  /** One fresh look. */
  async search(selector: ElementSelector, scope: Scope, needed: number | 'all'): Promise<Match[]> {
    return this.finder.search(selector, scope.name, await this.windowsIn(scope), needed);
  }

  async searchOutOfSight(
    selector: ElementSelector,
    scope: Scope,
    signal?: AbortSignal,
    reach?: 'nearby' | 'all',
  ): Promise<Match[]> {
    if (selector.showing || isOfPixels(selector)) return [];
    return this.engine.tree.searchOutOfSight(selector, await this.windowsIn(scope), signal, reach);
  }

  /** Waits until a selector matches something. */
  async present(selector: ElementSelector, scope: Scope, deadline: Deadline, wording: Wording): Promise<Sighting> {
    const awaited = { ...wording, explain: () => this.explainMiss(selector, scope) };
    return (await this.sight(selector, scope, deadline, awaited, 'some')).confirm(deadline);
  }

  /** Waits until a selector seems to match nothing. */
  absent(selector: ElementSelector, scope: Scope, deadline: Deadline, wording: Wording): Promise<FirstSighting> {
    return this.sight(selector, scope, deadline, wording, 'none');
  }

  /** Waits until a selector matches exactly one element. `onMiss` follows each look that finds none. */
  async target(
    selector: ElementSelector,
    scope: Scope,
    deadline: Deadline,
    onMiss?: () => Promise<void>,
    miss?: Miss,
  ): Promise<Match> {
    const label = this.describe(selector, scope);
    let found: Match[] = [];
    const awaited: Wording = {
      goal: `exactly one ${label}`,
      unmet: `${label} was not seen to match exactly one element`,
      explain: () => (found.length > 1 ? this.explainRivals(found) : this.explainMiss(selector, scope)),
    };
    const first = await this.sight(
      selector,
      scope,
      deadline,
      awaited,
      'one',
      (matches) => {
        found = matches;
        if (found.length === 1) return;
        awaited.unmet =
          found.length > 1
            ? `${label} matches several elements, and did not narrow to one`
            : (miss?.unmet ?? `Nothing matched ${label}`);
        awaited.seen = found.length > 1 ? undefined : miss?.seen;
        awaited.status = found.length > 1 ? 'blocked' : 'failed';
      },
      onMiss,
    );
    return (await first.confirm(deadline)).matches[0] as Match;
  }

  /** A step has awaited a window only if it would have had fewer than the `least` matches without it. */
  noteAwaited(matches: readonly Match[], least: number): void {
    for (const id of new Set(matches.map(({ window }) => window.id)))
      if (matches.filter(({ window }) => window.id !== id).length < least) this.awaitedWindows.add(id);
  }

  describe(selector: ElementSelector, scope: Scope): string {
    return describeSelector(selector, this.variables) + (scope.window ? ` in ${quote(scope.name)}` : '');
  }

  /** Says what is scrolled out of sight, since a plan that counts or awaits it can include it. */
  async explainOutOfSight(selector: ElementSelector, scope: Scope): Promise<string> {
    const { length: found } = await this.searchOutOfSight(selector, scope);
    if (found === 0) return '';
    return `${found === 1 ? 'A match is' : 'Matches are'} scrolled out of sight. Scroll there first, or add "showing: any".`;
  }

  private async sight(
    selector: ElementSelector,
    scope: Scope,
    deadline: Deadline,
    wording: Wording,
    goal: Goal,
    onLook?: (matches: Match[]) => void,
    onMiss?: () => Promise<void>,
  ): Promise<FirstSighting> {
    const query = { selector, place: scope.name, goal, label: this.describe(selector, scope) };
    const wait = new ElementWait(this.finder, query, deadline.limit);
    const noted = (within: Deadline, sighting: Sighting): Sighting => {
      const { matches, isCached } = sighting;
      onLook?.(matches);
      within.note(`saw ${count(matches.length, 'match', 'matches')}${isCached ? ' among the cached elements' : ''}`);
      return sighting;
    };
    const first = await this.until(deadline, wording, async (elapsed) => {
      const sighting = noted(deadline, await wait.look(await this.windowsIn(scope), elapsed));
      if (sighting.matches.length === 0) await onMiss?.();
      return meets(goal, sighting.matches) && sighting;
    }).finally(() => wait.end());

    const confirm = async (later: Deadline): Promise<Sighting> => {
      const confirming = {
        goal: 'a search to confirm that',
        unmet: `The app did not answer a search for ${query.label}`,
      };
      const sighting = await wait.confirm(first, (search) =>
        this.until(later, confirming, async () => noted(later, await search(await this.windowsIn(scope)))),
      );
      if (!sighting) return (await this.sight(selector, scope, later, wording, goal, onLook, onMiss)).confirm(later);
      this.noteAwaited(sighting.matches, 1);
      return sighting;
    };
    return { at: first.at, confirm };
  }

  private async list(): Promise<AppWindow[]> {
    const windows = await this.driver.windows.list();
    this.lastListed = windows;
    return windows;
  }

  private async windowsIn({ window }: Scope): Promise<AppWindow[]> {
    const all = await this.list();
    return window ? all.filter(({ id }) => id === window.id) : all;
  }

  async explainMiss(selector: ElementSelector, scope: Scope): Promise<string> {
    const nearest = await this.engine.describeNearest(selector, await this.windowsIn(scope));
    return [nearest, await this.explainOutOfSight(selector, scope)].filter(Boolean).join('\n');
  }

  private async explainRivals(rivals: readonly Match[]): Promise<string> {
    const described = await Promise.all(rivals.slice(0, 50).map((rival) => this.engine.describe(rival)));
    const all = described.map((one, index) => `(${index + 1}) ${one}`);
    return `It matches ${rivals.length}: ${listed(all, 5)}. Tell them apart with name, within or focused, or take one by its number with nth.`;
  }
}
