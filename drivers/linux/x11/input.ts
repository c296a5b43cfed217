import { now } from '../../../rig/base/deadline.js';
import { blocked, failed } from '../../../rig/base/fault.js';
import type { PostedAt } from '../../../rig/ports/driver.js';
import { type Connection, isProtocolError } from './connection.js';
import type { Stroke } from './keymap.js';
import type { WindowTracker, XWindow } from './windows.js';
import { screen } from './xvfb.js';

const leftButton = 1;

/**
 * Real input through XTEST, which goes wherever the focus or the pointer is. So each input is checked and sent
 * while the server is grabbed: no other client can move the focus in between.
 */
export class GuardedInput {
  constructor(
    private readonly x: Connection,
    private readonly tracker: WindowTracker,
  ) {
    // Out of the way, where it raises no tooltip.
    this.movePointer(screen.width - 1, screen.height - 1);
  }

  /** The X window with the focus, if any has it. Throws if that is not the app's. */
  async focused(): Promise<number | undefined> {
    const { focus } = await this.x.ask<{ focus: number }>((done) => this.x.client.GetInputFocus(done));
    if (focus <= 1 || focus === this.x.root) return undefined;
    try {
      if (await this.tracker.ownerOf(focus)) return focus;
    } catch (error) {
      if (isProtocolError(error)) return undefined;
      throw error;
    }
    throw blocked('A window of another process has the keyboard focus, so no key was sent.');
  }

  keys(strokes: readonly Stroke[]): Promise<PostedAt> {
    const { xtest, root } = this.x;
    return this.whileGrabbed(async () => {
      if ((await this.focused()) === undefined) {
        // A window that has just closed takes the focus with it.
        const front = this.tracker.front();
        if (front) this.tracker.focus(front);
        if ((await this.focused()) === undefined)
          throw failed('No window of the app has the keyboard focus, so no key was sent.');
      }
      for (const stroke of strokes) {
        for (const code of stroke) xtest.FakeInput(xtest.KeyPress, code, 0, root, 0, 0);
        for (const code of stroke.toReversed()) xtest.FakeInput(xtest.KeyRelease, code, 0, root, 0, 0);
      }
    });
  }

  /** Clicks a point of the screen, if `accepts` the app's window that is on top there. */
  click(x: number, y: number, accepts: (hit: XWindow) => boolean): Promise<PostedAt> {
    const { xtest, root, client, ask } = this.x;
    return this.whileGrabbed(async () => {
      const onScreen = x >= 0 && y >= 0 && x < screen.width && y < screen.height;
      const { child } = await ask<{ child: number }>((done) => client.TranslateCoordinates(root, root, x, y, done));
      const hit = (await this.tracker.windows()).find(({ xid }) => xid === child);
      if (!onScreen || !hit || !accepts(hit))
        throw blocked(`The element is covered or off screen at ${x}, ${y}, so it was not clicked.`);
      this.movePointer(x, y);
      xtest.FakeInput(xtest.ButtonPress, leftButton, 0, root, 0, 0);
      xtest.FakeInput(xtest.ButtonRelease, leftButton, 0, root, 0, 0);
    });
  }

  private movePointer(x: number, y: number): void {
    this.x.xtest.FakeInput(this.x.xtest.MotionNotify, 0, 0, this.x.root, x, y);
  }

  private async whileGrabbed(queueInput: () => Promise<void>): Promise<PostedAt> {
    this.x.client.GrabServer();
    try {
      await queueInput();
      return now();
    } finally {
      this.x.client.UngrabServer();
      this.x.flush();
    }
  }
}
