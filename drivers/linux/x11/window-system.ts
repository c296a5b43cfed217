import { getOrInsert } from '../../../rig/base/maps.js';
import type { Image } from '../../../rig/model/image.js';
import { birthOf, type ProcessIdentity } from '../../../rig/model/processes.js';
import type { AppWindow, ShowState } from '../../../rig/model/windows.js';
import type { WindowSystem } from '../../../rig/ports/windows.js';
import { captureWindow } from './capture.js';
import type { Connection } from './connection.js';
import { isTk, pingWindow } from './ping.js';
import type { WindowTracker, XWindow } from './windows.js';

/** The app's windows on the rig's own X server. */
export class XWindowSystem implements WindowSystem {
  readonly drawsTitleBars = false;
  private readonly usesTk = new Map<string, boolean>();

  constructor(
    private readonly x: Connection,
    private readonly tracker: WindowTracker,
  ) {}

  async list(): Promise<XWindow[]> {
    return (await this.tracker.windows()).filter(
      ({ bounds }) => bounds.x + bounds.width > 0 && bounds.y + bounds.height > 0,
    );
  }

  minimized(): Promise<XWindow[]> {
    return this.tracker.minimized();
  }

  async stateOf(window: AppWindow): Promise<ShowState> {
    await this.tracker.windows();
    return this.tracker.states.of(this.tracker.require(window, true).xid);
  }

  pause(milliseconds: number): Promise<void> {
    return this.tracker.pause(milliseconds);
  }

  async focused(): Promise<string | undefined> {
    return (await this.withFocus())?.id;
  }

  async takeFocus(window?: AppWindow): Promise<boolean> {
    await this.tracker.windows();
    const { keyboard } = this.tracker;
    // Until a window has taken the focus that it was offered, keys would go to another.
    const { offeredTo } = keyboard;
    if (offeredTo !== undefined && (await this.withFocus())?.xid !== offeredTo) return false;
    const wanted = window ? this.tracker.require(window) : this.tracker.front();
    // Each key checks for itself that the app has the focus, but cannot wait for a window to take an offer.
    if (!wanted || (!window && !keyboard.takesOffers(wanted.xid))) return wanted !== undefined;
    if (wanted.unmanaged || !keyboard.takesKeys(wanted.xid)) return true;
    const focused = await this.tracker.focused();
    if (focused !== undefined && (!window || (await this.tracker.containing(focused)) === wanted)) return true;
    this.x.client.RaiseWindow(wanted.xid);
    this.tracker.focus(wanted);
    return false;
  }

  async capture(window: AppWindow): Promise<Image> {
    return captureWindow(this.x, this.tracker.require(window));
  }

  async ping(process: ProcessIdentity): Promise<boolean> {
    const takesPings = getOrInsert(this.usesTk, birthOf(process), () => isTk(process.pid));
    for (const window of await this.tracker.ownedBy(process))
      if (await pingWindow(this.x, window.xid, takesPings)) return true;
    return false;
  }

  private async withFocus(): Promise<XWindow | undefined> {
    const { focus } = await this.x.query('GetInputFocus');
    return this.tracker.containing(focus);
  }
}
