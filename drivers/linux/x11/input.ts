import { now } from '../../../rig/base/clock.js';
import { blocked, failed } from '../../../rig/base/fault.js';
import { quote } from '../../../rig/base/words.js';
import type { Size } from '../../../rig/model/geometry.js';
import type { Chord } from '../../../rig/model/keys.js';
import { parseChord } from '../../../rig/model/keys.js';
import { sameBirth } from '../../../rig/model/processes.js';
import type { AppWindow } from '../../../rig/model/windows.js';
import type { Direction, Input, PointerTarget, PostedAt } from '../../../rig/ports/input.js';
import type { Connection } from './connection.js';
import type { Keymap, Stroke } from './keymap.js';
import type { WindowTracker } from './windows.js';
import { screen } from './xvfb.js';

const leftButton = 1;
const wheelButtons: Record<Direction, number> = { up: 4, down: 5, left: 6, right: 7 };

/**
 * Real input through XTEST, which goes wherever the focus or the pointer is. So each input is checked and sent
 * while the server is grabbed: no other client can move the focus in between.
 */
export class GuardedInput implements Input {
  readonly editingKeys = { selectAll: parseChord('Ctrl+A'), toEnd: parseChord('Ctrl+End') };

  constructor(
    private readonly x: Connection,
    private readonly tracker: WindowTracker,
    private readonly keymap: Keymap,
  ) {
    // Out of the way, where it raises no tooltip.
    this.movePointer(screen.width - 1, screen.height - 1);
  }

  press(...chords: Chord[]): Promise<PostedAt> {
    return this.keys(chords.map((chord) => this.keymap.forChord(chord)));
  }

  async type(text: string): Promise<{ postedAt: PostedAt; sent: number }> {
    const { strokes, length } = this.keymap.forText(text);
    return { postedAt: await this.keys(strokes), sent: length };
  }

  async resize(window: AppWindow, { width, height }: Size): Promise<PostedAt> {
    const shown = this.tracker.require(window);
    // A window manager would hold it to these.
    const { min, max } = await this.tracker.sizeLimits(shown);
    if (width < min.width || height < min.height)
      throw failed(`${quote(window.title)} must be at least ${min.width}×${min.height}.`);
    if (width > max.width || height > max.height)
      throw failed(`${quote(window.title)} must be at most ${max.width}×${max.height}.`);
    this.x.client.ResizeWindow(shown.xid, width, height);
    const postedAt = now();
    this.x.flush();
    return postedAt;
  }

  private keys(strokes: readonly Stroke[]): Promise<PostedAt> {
    const { xtest, root } = this.x;
    return this.whileGrabbed(async () => {
      if ((await this.tracker.focused()) === undefined) {
        // A window that has just closed takes the focus with it.
        const front = this.tracker.front();
        if (front) this.tracker.focus(front);
        if ((await this.tracker.focused()) === undefined)
          throw failed('No window of the app has the keyboard focus, so no key was sent.');
      }
      for (const stroke of strokes) {
        for (const code of stroke) xtest.FakeInput(xtest.KeyPress, code, 0, root, 0, 0);
        for (const code of stroke.toReversed()) xtest.FakeInput(xtest.KeyRelease, code, 0, root, 0, 0);
      }
    });
  }

  click(target: PointerTarget): Promise<PostedAt> {
    return this.button(target, leftButton, 'clicked');
  }

  scroll(target: PointerTarget, direction: Direction): Promise<PostedAt> {
    return this.button(target, wheelButtons[direction], 'scrolled');
  }

  private button({ owner, windows, ...point }: PointerTarget, button: number, verb: string): Promise<PostedAt> {
    const [x, y] = [Math.floor(point.x), Math.floor(point.y)];
    const { xtest, root, client, ask } = this.x;
    return this.whileGrabbed(async () => {
      const onScreen = x >= 0 && y >= 0 && x < screen.width && y < screen.height;
      const { child } = await ask<{ child: number }>((done) => client.TranslateCoordinates(root, root, x, y, done));
      const hit = (await this.tracker.windows()).find(({ xid }) => xid === child);
      if (!onScreen || !hit || !(windows?.includes(hit.id) ?? sameBirth(hit.owner, owner)))
        throw blocked(`The element is covered or off screen at ${x}, ${y}, so it was not ${verb}.`);
      this.movePointer(x, y);
      xtest.FakeInput(xtest.ButtonPress, button, 0, root, 0, 0);
      xtest.FakeInput(xtest.ButtonRelease, button, 0, root, 0, 0);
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
