import { Deadline, type Outer, type Probe } from '../base/deadline.js';
import { blocked } from '../base/fault.js';
import { count, listed, quote } from '../base/words.js';
import type { Selection } from '../events/events.js';
import type { Stopwatch } from '../events/stopwatch.js';
import type { Point } from '../model/geometry.js';
import type { ProcessIdentity } from '../model/processes.js';
import { type ElementSelector, isOfPixels, type WindowSelector } from '../model/selectors.js';
import type { Step } from '../model/steps.js';
import type { Variables } from '../model/text.js';
import type { AppWindow } from '../model/windows.js';
import type { Accessibility } from '../ports/accessibility.js';
import type { Driver } from '../ports/driver.js';
import { AccessibilityEngine } from './accessibility-engine.js';
import { describeSelector } from './describe.js';
import { ElementWait, type Found, type Goal, meets } from './element-wait.js';
import { Finder } from './finder.js';
import { HeldInput } from './held-input.js';
import type { Match } from './match.js';
import { NamedWindows } from './named-windows.js';
import { PixelEngine, type PixelMeans } from './pixel-engine.js';
import { Seen } from './seen.js';
import { noteAmbiguity, until, type Wording } from './until.js';

/** What a time-out says when nothing matched, for a selector that the user did not write. */
export type Miss = Pick<Wording, 'unmet' | 'seen'>;

/** Where to look for elements: in one window, or in all that the app has at the time. */
export interface Scope {
  name: string;
  window?: AppWindow;
}

/** Each search goes through every window, and pairs it with its tree among all the others. */
const mostWindows = 100;

export const anywhere: Scope = { name: '' };

/** What has stopped the clock, and may rest on the cache until it is confirmed. */
export interface Unconfirmed extends Found {
  confirm(deadline: Deadline): Promise<Found>;
}

interface MatchWait {
  selector: ElementSelector;
  scope: Scope;
  wording: Wording;
  goal: Goal;
  onLook?(matches: Match[]): void;
  onMiss?(): Promise<void>;
}

/** One launched app as a plan sees it: named windows and selected elements, awaited under a deadline. */
export class Scene {
  readonly finder: Finder;
  readonly named: NamedWindows;
  readonly tree: AccessibilityEngine;
  readonly pixels: PixelEngine;
  /** All of the app's windows as they were last seen, for those that must not ask on the clock. */
  lastListed: readonly AppWindow[] = [];
  /** Where this step's input presses a button of the pointer, on the screen. */
  pressedAt?: Point;
  readonly held = new HeldInput();
  /** When the latest input had been sent. */
  lastInputAt = -Infinity;
  private stepId = '';

  constructor(
    readonly driver: Driver,
    selectors: Readonly<Record<string, WindowSelector>>,
    private readonly currentVariables: () => Variables,
    readonly stopwatch: Stopwatch,
    means: PixelMeans,
    seen = new Seen(),
  ) {
    this.tree = new AccessibilityEngine(driver, currentVariables, seen);
    this.pixels = new PixelEngine(driver, this.tree, currentVariables, stopwatch, means);
    this.finder = new Finder((selector) => this.pixels.engineFor(selector), seen);
    this.named = new NamedWindows(this, this.finder, selectors, currentVariables);
  }

  get variables(): Variables {
    return this.currentVariables();
  }

  get accessibility(): Accessibility {
    return this.driver.accessibility;
  }

  until<T>(deadline: Deadline, wording: Wording, probe: Probe<T>): Promise<T> {
    return until(this.driver.windows, deadline, wording, probe);
  }

  /** The same under a limit of its own. */
  untilWithin<T>(limit: number, outer: Outer | AbortSignal, wording: Wording, probe: Probe<T>): Promise<T> {
    return Deadline.within(limit, outer, (deadline) => this.until(deadline, wording, probe));
  }

  /** Searches off the clock, to confirm what has stopped it. That gets as long again as the step had. */
  confirm<T>(deadline: Deadline, label: string, search: Probe<T>): Promise<T> {
    const unmet = `The app did not answer a search for ${label}`;
    const wording: Wording = { goal: 'a search to confirm that', unmet, code: 'unanswered' };
    return this.stopwatch.offClock('search', () => this.untilWithin(deadline.limit, deadline, wording, search));
  }

  /** Asks about what `label` names until the app answers. `goal` is for the call log. */
  read<T>(deadline: Deadline, label: string, goal: string, ask: Probe<T>): Promise<T> {
    return this.until(deadline, { goal, unmet: `${label} could not be read` }, ask);
  }

  /** Waits until a process's main loop has taken all that was sent to it. */
  awaitAnswer(owner: ProcessIdentity, deadline: Deadline, wording: Wording): Promise<{ answered: boolean }> {
    return this.until(deadline, wording, async () => ({ answered: await this.driver.windows.ping(owner) }));
  }

  /** The waits from now on are this step's. */
  enterStep({ id }: Step): void {
    this.stepId = id;
    this.pressedAt = undefined;
  }

  /** Back to front, menus and tooltips included. */
  async allWindows(): Promise<AppWindow[]> {
    const windows = await this.driver.windows.list();
    if (windows.length > mostWindows)
      throw blocked(`The app has over ${count(mostWindows, 'window')} open, which is the rig's limit.`);
    const hasChanged = JSON.stringify(windows) !== JSON.stringify(this.lastListed);
    this.lastListed = windows;
    if (hasChanged) this.stopwatch.log.add({ type: 'windows', windows });
    return windows;
  }

  /** A window as it is now, unless it has closed. */
  async current({ id }: AppWindow): Promise<AppWindow | undefined> {
    return (await this.allWindows()).find((window) => window.id === id);
  }

  /** Lets go of the elements that the last cycle did not use. */
  tidy(): Promise<void> {
    return this.tree.keepOnly(this.finder.cache.tidy());
  }

  /** The app's windows, less its menus and tooltips. */
  async windows(): Promise<AppWindow[]> {
    return (await this.allWindows()).filter(({ transient }) => !transient);
  }

  /** The window that a step without `in` means: the focused one, or else the one in front. */
  async frontWindow(): Promise<AppWindow | undefined> {
    const [windows, focused] = await Promise.all([this.allWindows(), this.driver.windows.focused()]);
    return windows.find(({ id }) => id === focused) ?? windows.findLast(({ transient }) => !transient);
  }

  /** The window that a step is about. */
  async windowOf(scope: Scope, deadline: Deadline): Promise<AppWindow> {
    const wording = { goal: 'a window', unmet: 'The app showed no window' };
    return scope.window ?? this.until(deadline, wording, () => this.frontWindow());
  }

  /** The same for a step that can restore a window. */
  frontOrMinimized(deadline: Deadline): Promise<AppWindow> {
    const find = async () => (await this.frontWindow()) ?? (await this.driver.windows.minimized()).at(-1);
    return this.until(deadline, { goal: 'a window', unmet: 'The app showed no window' }, find);
  }

  /** One fresh look. */
  async search(selector: ElementSelector, scope: Scope, needed: number | 'all'): Promise<Match[]> {
    return this.finder.search(selector, scope.name, await this.windowsIn(scope), needed);
  }

  /** The same for a check of how many there are, which an element that cannot be read leaves open. */
  async count(selector: ElementSelector, scope: Scope, needed: number | 'all'): Promise<Match[]> {
    return this.finder.search(selector, scope.name, await this.windowsIn(scope), needed, { heeds: () => true });
  }

  async searchOutOfSight(
    selector: ElementSelector,
    scope: Scope,
    signal?: AbortSignal,
    reach?: 'nearby' | 'all',
  ): Promise<Match[]> {
    if (selector.showing || isOfPixels(selector)) return [];
    return this.tree.searchOutOfSight(selector, await this.windowsIn(scope), signal, reach);
  }

  /** Waits until a selector seems to match something. */
  present(selector: ElementSelector, scope: Scope, deadline: Deadline, wording: Wording): Promise<Unconfirmed> {
    const awaited = { ...wording, explain: () => this.explainMiss(selector, scope) };
    return this.awaitMatches({ selector, scope, wording: awaited, goal: 'some' }, deadline);
  }

  /** Waits until a selector seems to match nothing. */
  absent(
    selector: ElementSelector,
    scope: Scope,
    deadline: Deadline,
    wording: Wording,
    onLook?: MatchWait['onLook'],
  ): Promise<Unconfirmed> {
    return this.awaitMatches({ selector, scope, wording, goal: 'none', onLook }, deadline);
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
    const onLook = (matches: Match[]): void => {
      found = matches;
      if (found.length === 1) return;
      const isAmbiguous = found.length > 1;
      awaited.unmet = isAmbiguous
        ? `${label} matches several elements, and did not narrow to one`
        : (miss?.unmet ?? `Nothing matched ${label}`);
      awaited.seen = isAmbiguous ? undefined : miss?.seen;
      noteAmbiguity(awaited, isAmbiguous);
    };
    const first = await this.awaitMatches({ selector, scope, wording: awaited, goal: 'one', onLook, onMiss }, deadline);
    return (await first.confirm(deadline)).matches[0] as Match;
  }

  /** A step has found what it awaited in this window, which is therefore no surprise. */
  noteAwaited({ id }: AppWindow, selection?: Selection): void {
    this.stopwatch.log.add({ type: 'window-awaited', id, selection });
  }

  /** A step has awaited a window only if it would have had fewer than the `least` matches without it. */
  noteAwaitedAmong(selector: ElementSelector, matches: readonly Match[], least: number): void {
    const selection = { selector, matched: matches.map(({ ref }) => ref), least };
    for (const window of new Map(matches.map((match) => [match.window.id, match.window])).values())
      if (matches.filter((match) => match.window.id !== window.id).length < least) this.noteAwaited(window, selection);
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

  private async awaitMatches(request: MatchWait, deadline: Deadline, wasWrong = false): Promise<Unconfirmed> {
    const { selector, scope, wording, goal, onLook, onMiss } = request;
    const mayMove = selector.within !== undefined || (scope.window !== undefined && this.lastListed.length > 1);
    const query = { stepId: this.stepId, selector, place: scope.name, goal, mayMove };
    const wait = new ElementWait(this.finder, query, deadline.limit);
    const noted = (within: Deadline, found: Found): Found => {
      const { matches, isCached } = found;
      onLook?.(matches);
      within.note(`saw ${count(matches.length, 'match', 'matches')}${isCached ? ' among the cached elements' : ''}`);
      return found;
    };
    const first = await this.until(deadline, wording, async (elapsed) => {
      const found = noted(deadline, await wait.look(await this.windowsIn(scope), elapsed));
      if (found.matches.length === 0) await onMiss?.();
      return meets(goal, found.matches) && found;
    }).finally(() => wait.end());
    const confirm = async (later: Deadline): Promise<Found> => {
      const search = async (): Promise<Found> => noted(later, await wait.search(await this.windowsIn(scope)));
      // Once the cache has been wrong, searches count against the time-out, which must end this some time.
      const check = (): Promise<Found> =>
        wasWrong ? this.until(later, wording, search) : this.confirm(later, this.describe(selector, scope), search);
      const { matches } = wait.settle(first) ? await check() : first;
      if (!meets(goal, matches)) return (await this.awaitMatches(request, later, true)).confirm(later);
      this.noteAwaitedAmong(selector, matches, 1);
      return { ...first, matches };
    };
    return { ...first, confirm };
  }

  async windowsIn({ window }: Scope): Promise<AppWindow[]> {
    const all = await this.allWindows();
    return window ? all.filter(({ id }) => id === window.id) : all;
  }

  async explainMiss(selector: ElementSelector, scope: Scope): Promise<string> {
    const nearest = await this.finder.engineFor(selector).describeNearest(selector, await this.windowsIn(scope));
    return [nearest, await this.explainOutOfSight(selector, scope)].filter(Boolean).join('\n');
  }

  private async explainRivals(rivals: readonly Match[]): Promise<string> {
    const described = await Promise.all(rivals.slice(0, 50).map((rival) => rival.engine.describe(rival)));
    const all = described.map((one, index) => `(${index + 1}) ${one}`);
    return `It matches ${rivals.length}: ${listed(all, 5)}. Tell them apart with name, within or focused, or take one by its number with nth.`;
  }
}
