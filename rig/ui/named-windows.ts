import type { Deadline, Probe } from '../base/deadline.js';
import { unlessFault } from '../base/fault.js';
import { listed, quote } from '../base/words.js';
import type { ElementSelector, WindowSelector } from '../model/selectors.js';
import { describeText, type Variables } from '../model/text.js';
import type { AppWindow } from '../model/windows.js';
import type { Claim } from './deferred-confirmations.js';
import { describeSelector, describeWindow } from './describe.js';
import type { Finder } from './finder.js';
import { type Match, outlineMatches } from './match.js';
import { noteAmbiguity, type Wording } from './until.js';

/** The windows that a plan has names for. */
export class NamedWindows {
  constructor(
    private readonly scene: {
      allWindows(): Promise<AppWindow[]>;
      confirm<T>(deadline: Deadline, label: string, search: Probe<T>): Promise<T>;
      until<T>(deadline: Deadline, wording: Wording, probe: Probe<T>): Promise<T>;
    },
    private readonly finder: Finder,
    private readonly selectors: Readonly<Record<string, WindowSelector>>,
    private readonly variables: () => Variables,
  ) {}

  /**
   * Those that answer to a name. Given a deadline, it takes the cache's word for a window in which `has` has never
   * matched, and confirms that off the clock.
   */
  async among(name: string, windows: readonly AppWindow[], deadline?: Deadline): Promise<AppWindow[]> {
    const { has } = this.selectors[name] ?? {};
    const candidates = this.alike(name, windows);
    if (!has) return candidates;
    const { finder } = this;
    const qualifies = async (window: AppWindow): Promise<boolean> => {
      const search = (): Promise<Match[]> => finder.search(has, window.id, [window], 1);
      const { matches, covered, known } = await finder.cache.look(has, window.id, [window]);
      if (matches.length > 0 && !has.within) return true;
      if (!deadline || !covered || known.length > 0) return (await search()).length > 0;
      const claim: Claim = { selector: has, place: window.id, windows: [window], goal: 'none' };
      if (finder.deferred.add(claim, finder.isMeasured)) return false;
      return (await this.scene.confirm(deadline, quote(name), search)).length > 0;
    };
    const verdicts = await Promise.all(candidates.map(qualifies));
    return candidates.filter((_, index) => verdicts[index]);
  }

  /** Waits until exactly one window answers to a name. One that is minimised shows no contents, so they are not asked. */
  async one(
    name: string,
    deadline: Deadline,
    wording?: Wording,
    minimized?: () => Promise<AppWindow[]>,
  ): Promise<AppWindow> {
    const { goal = `the window ${quote(name)}`, unmet = `No window matched ${quote(name)}`, unread } = wording ?? {};
    const awaited: Wording = { goal, unmet, unread, explain: () => this.explain(name) };
    return this.scene.until(deadline, awaited, async () => {
      const windows = await this.scene.allWindows();
      const cached = await this.among(name, windows, deadline);
      const shown = cached.length === 1 ? cached : await this.among(name, windows);
      const found = shown.length === 0 && minimized ? this.alike(name, await minimized()) : shown;
      const ambiguous = found.length > 1;
      awaited.unmet = ambiguous ? `${quote(name)} matches several windows, and did not narrow to one` : unmet;
      noteAmbiguity(awaited, ambiguous);
      awaited.seen = ambiguous ? `It matches ${listed(found.map(describeWindow))}. Narrow its selector.` : undefined;
      if (!ambiguous) deadline.note(`saw ${found[0] ? describeWindow(found[0]) : 'no such window'}`);
      return !ambiguous && found[0];
    });
  }

  /** The windows that only a name's `has` tells from one that it means. */
  async toldByContents(name: string): Promise<{ has: ElementSelector; window: AppWindow }[]> {
    const { has } = this.selectors[name] ?? {};
    return has ? this.alike(name, await this.scene.allWindows()).map((window) => ({ has, window })) : [];
  }

  hasTitle(name: string): boolean {
    return this.selectors[name]?.title !== undefined;
  }

  /** Whether a name can be told only with the app's help. */
  asksApp(name: string): boolean {
    return this.selectors[name]?.has !== undefined;
  }

  /** The names that mean this window by its title and size alone. */
  namesByOutline(window: AppWindow): string[] {
    return Object.keys(this.selectors).filter((name) => !this.asksApp(name) && this.couldMean(name, window));
  }

  /** All the names that mean this window. */
  async namesOf(window: AppWindow): Promise<string[]> {
    const names: string[] = [];
    for (const name of Object.keys(this.selectors).filter((one) => this.couldMean(one, window)))
      if ((await this.among(name, [window]).catch(unlessFault))?.length) names.push(name);
    return names;
  }

  async explain(name: string, among?: readonly AppWindow[]): Promise<string> {
    const { title, has } = this.selectors[name] ?? {};
    const windows = among ?? (await this.scene.allWindows());
    const alike = this.alike(name, windows);
    if (title && alike.length === 0) {
      const squeezed = windows.map((window) => ({ ...window, title: window.title.replace(/\s+/g, ' ').trim() }));
      const hint =
        this.alike(name, squeezed).length > 0 ? " A window's title differs from that only in its spaces." : '';
      return `${quote(name)} must have the title ${describeText(title, this.variables())}.${hint}`;
    }
    if (!has || alike.length === 0) return '';
    return `${quote(name)} must have ${describeSelector(has, this.variables())}. ${await this.finder.engineFor(has).describeNearest(has, alike)}`;
  }

  private couldMean(name: string, window: AppWindow): boolean {
    try {
      return this.alike(name, [window]).length > 0;
    } catch (error) {
      return unlessFault(error) ?? false;
    }
  }

  private alike(name: string, windows: readonly AppWindow[]): AppWindow[] {
    return windows.filter((window) => outlineMatches(this.selectors[name] ?? {}, window, this.variables()));
  }
}
