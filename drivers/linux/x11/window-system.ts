import type { ProcessIdentity } from '../../../rig/model/processes.js';
import type { AppWindow } from '../../../rig/model/windows.js';
import type { WindowSystem } from '../../../rig/ports/windows.js';
import { captureWindow } from './capture.js';
import type { Connection } from './connection.js';
import { pingWindow } from './ping.js';
import type { WindowTracker } from './windows.js';

/** The app's windows on the rig's own X server. */
export class XWindowSystem implements WindowSystem {
  readonly drawsTitleBars = false;

  constructor(
    private readonly x: Connection,
    private readonly tracker: WindowTracker,
  ) {}

  async list(): Promise<AppWindow[]> {
    return (await this.tracker.windows()).filter(
      ({ bounds }) => bounds.x + bounds.width > 0 && bounds.y + bounds.height > 0,
    );
  }

  pause(milliseconds: number): Promise<void> {
    return this.tracker.pause(milliseconds);
  }

  async focused(): Promise<string | undefined> {
    const { focus } = await this.x.ask<{ focus: number }>((done) => this.x.client.GetInputFocus(done));
    return (await this.tracker.containing(focus))?.id;
  }

  async takeFocus(window?: AppWindow): Promise<boolean> {
    await this.tracker.windows();
    // Each key checks for itself that the app has the focus.
    if (!window) return this.tracker.front() !== undefined;
    const wanted = this.tracker.require(window);
    if (wanted.unmanaged) return true;
    const focused = await this.tracker.focused();
    if (focused !== undefined && (await this.tracker.containing(focused)) === wanted) return true;
    this.x.client.RaiseWindow(wanted.xid);
    this.tracker.focus(wanted);
    return false;
  }

  async capture(window: AppWindow): Promise<Buffer> {
    return captureWindow(this.x, this.tracker.require(window));
  }

  async ping(process: ProcessIdentity): Promise<boolean> {
    for (const window of await this.tracker.ownedBy(process)) if (await pingWindow(this.x, window.xid)) return true;
    return false;
  }
}
