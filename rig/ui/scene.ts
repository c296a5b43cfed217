import type { Awaited, Deadline } from '../base/deadline.js';
import { Unanswered } from '../base/fault.js';
import { listed, quote } from '../base/words.js';
import type { ElementSelector, WindowSelector } from '../model/selectors.js';
import { describeText, type Variables } from '../model/text.js';
import type { AppWindow } from '../model/windows.js';
import type { Driver } from '../ports/driver.js';
import { accessibilityOf } from '../ports/driver.js';
import {
  describedFacts,
  describeElement,
  describeNearest,
  describeSelector,
  describeStranger,
  describeWindow,
} from './describe.js';
import { Finder, type Match } from './finder.js';
import { type Goal, Lookout, meets, type Sighting } from './lookout.js';
import { outlineMatches } from './match.js';

/** Where to look for elements: in one window, or in all that the app has at the time. */
export interface Scope {
  name: string;
  window?: AppWindow;
}

export const anywhere: Scope = { name: '' };

/** What a time-out says. Where `unmet` tells what was seen, `unread` stands in for it while the app has not answered. */
export type Wording = Pick<Awaited, 'unmet'> & { unread?: string };

/** One launched app as a plan sees it: named windows and selected elements, awaited under a deadline. */
export class Scene {
  readonly finder: Finder;
  readonly lookout: Lookout;
  /** The window with which the app became ready. A plan need not name it. */
  firstWindow?: string;

  constructor(
    readonly driver: Driver,
    private readonly selectors: Readonly<Record<string, WindowSelector>>,
    private readonly currentVariables: () => Variables,
  ) {
    this.finder = new Finder(driver, currentVariables);
    this.lookout = new Lookout(this.finder, currentVariables);
  }

  get variables(): Variables {
    return this.currentVariables();
  }

  /** Polls a probe. One that the app leaves unanswered is tried again, and explains the time-out. */
  until<T>(
    deadline: Deadline,
    awaited: Awaited & Wording,
    probe: (elapsed: number) => Promise<T | undefined | false>,
  ): Promise<T> {
    let excuse: Unanswered | undefined;
    let isRead = false;
    const attempt = async (elapsed: number): Promise<T | undefined | false> => {
      try {
        const found = await probe(elapsed);
        [excuse, isRead] = [undefined, true];
        return found;
      } catch (error) {
        if (!(error instanceof Unanswered)) throw error;
        excuse = error;
        return undefined;
      }
    };
    const verdict = (): Awaited => {
      const unmet = (!isRead && awaited.unread) || awaited.unmet;
      return excuse ? { unmet, status: excuse.status, seen: excuse.message } : { ...awaited, unmet };
    };
    return deadline.poll(verdict, attempt, (milliseconds) => this.driver.windows.pause(milliseconds));
  }

  /** With `remembered`, a window in which `has` has never matched is not searched again. */
  async windowsCalled(name: string, among: readonly AppWindow[], trust: 'fresh' | 'remembered'): Promise<AppWindow[]> {
    const selector = this.selectors[name] ?? {};
    const candidates = among.filter((window) => outlineMatches(selector, window, this.variables));
    const { has } = selector;
    if (!has) return candidates;
    const qualifies = async (window: AppWindow): Promise<boolean> => {
      const { matches, covered, remembered } = await this.finder.recall(has, window.id, [window]);
      if (matches.length > 0) return true;
      if (trust === 'remembered' && covered && remembered.length === 0) return false;
      return (await this.finder.search(has, window.id, [window])).length > 0;
    };
    const verdicts = await Promise.all(candidates.map(qualifies));
    return candidates.filter((_, index) => verdicts[index]);
  }

  /** Waits until exactly one window answers to a name. */
  window(
    name: string,
    deadline: Deadline,
    { unmet, unread }: Wording = { unmet: `No window matched ${quote(name)}` },
  ): Promise<AppWindow> {
    const awaited: Awaited & Wording = { unmet, unread, explain: () => this.explainWindow(name) };
    return this.until(deadline, awaited, async () => {
      const windows = await this.driver.windows.list();
      const remembered = await this.windowsCalled(name, windows, 'remembered');
      const found = remembered.length === 1 ? remembered : await this.windowsCalled(name, windows, 'fresh');
      const ambiguous = found.length > 1;
      awaited.unmet = ambiguous ? `The name ${quote(name)} did not come to mean one window` : unmet;
      awaited.status = ambiguous ? 'blocked' : 'failed';
      awaited.seen = ambiguous ? `It matches ${listed(found.map(describeWindow))}. Narrow its selector.` : undefined;
      return !ambiguous && found[0];
    });
  }

  /** The window that a step without `in` means: the focused one, or else the one in front. */
  async frontWindow(): Promise<AppWindow | undefined> {
    const [windows, focused] = await Promise.all([this.driver.windows.list(), this.driver.windows.focused()]);
    return windows.find(({ id }) => id === focused) ?? windows.findLast(({ transient }) => !transient);
  }

  /** The window that a step is about. */
  async windowOf(scope: Scope, deadline: Deadline): Promise<AppWindow> {
    return scope.window ?? this.until(deadline, { unmet: 'The app showed no window' }, () => this.frontWindow());
  }

  /** Says what each window shows that the plan has no name for, such as a crash alert. */
  async explainStrangers(): Promise<string> {
    const windows = (await this.driver.windows.list()).filter(({ transient }) => !transient);
    const names = Object.keys(this.selectors);
    // A selector with a variable that has no value yet means no window.
    const called = await Promise.all(names.map((name) => this.windowsCalled(name, windows, 'fresh').catch(() => [])));
    const known = [this.firstWindow, ...called.flat().map(({ id }) => id)];
    const strangers = windows.filter(({ id }) => !known.includes(id)).slice(0, 3);
    return (await Promise.all(strangers.map((window) => describeStranger(this.driver, window)))).join('\n');
  }

  async search(selector: ElementSelector, scope: Scope, answers?: 'all'): Promise<Match[]> {
    return this.finder.search(selector, scope.name, await this.windowsIn(scope), answers);
  }

  /** Waits until a selector matches something. */
  present(selector: ElementSelector, scope: Scope, deadline: Deadline, wording: Wording): Promise<Sighting> {
    const awaited = { ...wording, explain: () => this.explainElement(selector, scope) };
    return this.sight(selector, scope, deadline, awaited, 'some');
  }

  /** Waits until a selector matches nothing. */
  absent(selector: ElementSelector, scope: Scope, deadline: Deadline, wording: Wording): Promise<Sighting> {
    return this.sight(selector, scope, deadline, wording, 'none');
  }

  /** Waits until a selector matches exactly one element. */
  async target(selector: ElementSelector, scope: Scope, deadline: Deadline): Promise<Match> {
    const label = this.describe(selector, scope);
    const awaited: Awaited = { unmet: `Nothing matched ${label}` };
    let found: Match[] = [];
    awaited.explain = () => (found.length > 1 ? this.explainRivals(found) : this.explainElement(selector, scope));
    await this.sight(selector, scope, deadline, awaited, 'one', (matches) => {
      found = matches;
      awaited.unmet = found.length > 1 ? `${label} did not come to match just one element` : `Nothing matched ${label}`;
      awaited.status = found.length > 1 ? 'blocked' : 'failed';
    });
    return found[0] as Match;
  }

  describe(selector: ElementSelector, scope: Scope): string {
    return describeSelector(selector, this.variables) + (scope.window ? ` in ${quote(scope.name)}` : '');
  }

  async explainWindow(name: string, among?: readonly AppWindow[]): Promise<string> {
    const selector = this.selectors[name] ?? {};
    const alike = (among ?? (await this.driver.windows.list())).filter((window) =>
      outlineMatches(selector, window, this.variables),
    );
    if (selector.title && alike.length === 0)
      return `${quote(name)} must have the title ${describeText(selector.title, this.variables)}.`;
    if (!selector.has || alike.length === 0) return '';
    const nearest = await describeNearest(this.driver, alike, selector.has, this.variables);
    return `${quote(name)} must have ${describeSelector(selector.has, this.variables)}. ${nearest}`;
  }

  private sight(
    selector: ElementSelector,
    scope: Scope,
    deadline: Deadline,
    awaited: Awaited & Wording,
    goal: Goal,
    onLook?: (matches: Match[]) => void,
  ): Promise<Sighting> {
    const look = this.lookout.begin(selector, scope.name, goal, deadline.limit);
    return this.until(deadline, awaited, async (elapsed) => {
      const sighting = await look(await this.windowsIn(scope), elapsed);
      onLook?.(sighting.matches);
      return meets(goal, sighting.matches) && sighting;
    });
  }

  private async windowsIn({ window }: Scope): Promise<AppWindow[]> {
    const all = await this.driver.windows.list();
    return window ? all.filter(({ id }) => id === window.id) : all;
  }

  private async explainElement(selector: ElementSelector, scope: Scope): Promise<string> {
    return describeNearest(this.driver, await this.windowsIn(scope), selector, this.variables);
  }

  private async explainRivals(rivals: readonly Match[]): Promise<string> {
    const facts = await Promise.all(
      rivals.slice(0, 50).map(({ ref }) => accessibilityOf(this.driver).read(ref, describedFacts)),
    );
    const all = facts.map((one, index) => `(${index + 1}) ${describeElement(one ?? {})}`);
    return `It matches ${rivals.length}: ${listed(all, 5)}. Tell them apart with name, within or focused, or take one by its number with nth.`;
  }
}
