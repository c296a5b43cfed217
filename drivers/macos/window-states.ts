import { LRUCache } from 'lru-cache';
import { now } from '../../rig/base/clock.js';
import { failed, Unanswered } from '../../rig/base/fault.js';
import { quote } from '../../rig/base/words.js';
import type { ElementRef } from '../../rig/model/elements.js';
import { type Rect, sameRect } from '../../rig/model/geometry.js';
import { joinWindow, sameTitle } from '../../rig/model/join.js';
import type { AppWindow, ShowState } from '../../rig/model/windows.js';
import type { PostedAt } from '../../rig/ports/input.js';
import type { LaunchedApp } from './launched-app.js';
import { likenesses, type MacWindow, type Windows } from './windows.js';

interface Found {
  window: AppWindow;
  ref: ElementRef;
}

/** Minimises, zooms and restores windows through their accessibility attributes. */
export class WindowStates {
  /** The window server does not list a minimised window as on screen. */
  private readonly seen = new LRUCache<string, MacWindow>({ max: 200 });
  /** macOS does not say whether a window is zoomed. These are the frames that windows had before the rig zoomed them. */
  private readonly unzoomed = new LRUCache<string, Rect>({ max: 200 });

  constructor(
    private readonly app: LaunchedApp,
    private readonly windows: Windows,
  ) {}

  /** Call this with each list of windows. */
  notice(windows: readonly MacWindow[]): void {
    for (const window of windows) if (!window.transient) this.seen.set(window.id, window);
  }

  async minimized(): Promise<Found[]> {
    const onScreen = await this.windows.list();
    const gone = [...this.seen.values()].filter(({ id }) => !onScreen.some((window) => window.id === id));
    const found: Found[] = [];
    for (const pid of new Set(gone.map(({ owner }) => owner.pid)))
      for (const { ref, ...outline } of await this.app.ask('minimizedWindows', pid)) {
        const own = gone.filter(({ owner }) => owner.pid === pid);
        // It was last listed as it shrank into the Dock, so its title may be all that agrees.
        const window = joinWindow(outline, [outline], own, [...likenesses, sameTitle]);
        if (typeof window === 'object') found.push({ ref, window: { ...window, ...outline } });
      }
    return found;
  }

  async of(window: AppWindow): Promise<ShowState> {
    return this.stateOf(await this.find(window));
  }

  /** Each change is animated, and macOS ignores another meanwhile. So only one is made. */
  async set(asked: AppWindow, wanted: ShowState): Promise<PostedAt> {
    const found = await this.find(asked);
    const { window, ref } = found;
    const state = await this.stateOf(found);
    const title = quote(window.title);
    const isBack = wanted === 'normal' || (wanted === 'maximized' && this.isZoomed(window) && state === 'minimized');
    if ((state === 'minimized' || state === 'fullscreen') && !isBack)
      throw failed(`macOS does not make ${title} ${wanted} while it is ${state}. Make it normal first.`);
    const change = isBack ? state : wanted;
    if (change === 'maximized' && !isBack) this.unzoomed.set(window.id, window.bounds);
    const postedAt = now();
    if (change !== 'normal' && !(await this.app.ask('changeWindow', ref, change, !isBack)))
      throw failed(`The window ${title} cannot be ${wanted}.`);
    return postedAt;
  }

  private async stateOf({ window, ref }: Found): Promise<ShowState> {
    return (await this.app.ask('windowState', ref)) ?? (this.isZoomed(window) ? 'maximized' : 'normal');
  }

  private isZoomed({ id, bounds }: AppWindow): boolean {
    return !sameRect(this.unzoomed.get(id) ?? bounds, bounds);
  }

  private async find({ id, title }: AppWindow): Promise<Found> {
    const onScreen = await this.windows.list();
    const window = onScreen.find((one) => one.id === id);
    const ref = window && (await this.windows.surfaceOf(window, onScreen))?.ref;
    const found = window && ref ? { window, ref } : (await this.minimized()).find((one) => one.window.id === id);
    if (!found) throw new Unanswered(`The window ${quote(title)} does not tell its state.`);
    return found;
  }
}
