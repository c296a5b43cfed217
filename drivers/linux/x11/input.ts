import { now } from '../../../rig/base/clock.js';
import { failed } from '../../../rig/base/fault.js';
import { quote } from '../../../rig/base/words.js';
import type { Point, Size } from '../../../rig/model/geometry.js';
import { type Chord, type Modifier, parseChord } from '../../../rig/model/keys.js';
import { sameBirth } from '../../../rig/model/processes.js';
import type { AppWindow } from '../../../rig/model/windows.js';
import {
  type Click,
  Covered,
  type Direction,
  type Grip,
  type Input,
  type PlacedClick,
  type PointerTarget,
  type PostedAt,
} from '../../../rig/ports/input.js';
import type { Connection } from './connection.js';
import type { Keymap, Stroke } from './keymap.js';
import { sendProtocol, takesProtocol } from './protocols.js';
import type { WindowTracker } from './windows.js';
import { screen } from './xvfb.js';

/** Each toolkit counts clicks itself. Chromium's and Java's time is the longest, and Tk's distance. */
const doubleClick = { time: 520, distance: 12 };
/** GTK 3, and so Firefox, holds a press against the last but one, wherever the last was. */
const tripleClick = { time: 820, distance: 5 };
/** Where the pointer raises no tooltip. */
const outOfTheWay = { x: screen.width - 1, y: screen.height - 1 };
/** Milliseconds. Chromium takes two presses with the same time for no double click. */
const betweenClicks = 2;
const buttons = { left: 1, right: 3 };
const wheelButtons: Record<Direction, number> = { up: 4, down: 5, left: 6, right: 7 };

/**
 * Real input through XTEST, which goes wherever the focus or the pointer is. So each input is checked and sent
 * while the server is grabbed: no other client can move the focus in between.
 */
export class GuardedInput implements Input {
  /** A field of one line in Qt takes no notice of Ctrl+End. */
  readonly editingKeys: Input['editingKeys'] = {
    selectAll: parseChord('Ctrl+A'),
    toEnd: [parseChord('Ctrl+End'), parseChord('End')],
  };
  readonly tabDoubt = undefined;
  /** The last two, newest first. */
  private presses: (Point & { at: number })[] = [];

  constructor(
    private readonly x: Connection,
    private readonly tracker: WindowTracker,
    private readonly keymap: Keymap,
  ) {
    this.movePointer(outOfTheWay);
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
    const { xtest } = this.x;
    return this.whileGrabbed(async () => {
      if ((await this.tracker.focused()) === undefined) {
        // A window that has just closed takes the focus with it.
        const front = this.tracker.front();
        if (front) this.tracker.focus(front);
        if ((await this.tracker.focused()) === undefined)
          throw failed('No window of the app has the keyboard focus, so no key was sent. Click a window first.');
      }
      for (const stroke of strokes) {
        this.send(xtest.KeyPress, stroke);
        this.send(xtest.KeyRelease, stroke.toReversed());
      }
    });
  }

  click(target: PointerTarget, { button = 'left', count = 1, modifiers }: Click = {}): Promise<PostedAt> {
    return this.at(target, 'clicked', modifiers, () => {
      for (let click = 0; click < count; click += 1) {
        this.tap(buttons[button], click * betweenClicks);
        this.notePress(target);
      }
    });
  }

  hover(target: PointerTarget, modifiers?: readonly Modifier[]): Promise<PostedAt> {
    return this.at(target, 'pointed at', modifiers, () => {});
  }

  scroll(target: PointerTarget, direction: Direction, modifiers?: readonly Modifier[]): Promise<PostedAt> {
    return this.at(target, 'scrolled', modifiers, () => this.tap(wheelButtons[direction]));
  }

  /** The X server ends with the launch, however the rig does, so nothing can stay down. */
  async grip(from: PointerTarget, modifiers: readonly Modifier[] = []): Promise<Grip> {
    const { xtest } = this.x;
    const held = this.keymap.forModifiers(modifiers);
    let isDown = true;
    const pressedAt = await this.at(from, 'dragged', [], () => {
      this.send(xtest.KeyPress, held);
      this.send(xtest.ButtonPress, [buttons.left]);
      this.notePress(from);
    });
    const release = (): void => {
      isDown = false;
      this.send(xtest.ButtonRelease, [buttons.left]);
      this.send(xtest.KeyRelease, held.toReversed());
    };
    return {
      pressedAt,
      moveTo: (point) => this.whileGrabbed(async () => this.movePointer(point)),
      drop: (target) => this.at(target, 'dropped on', [], release),
      cancel: async () => {
        if (!isDown) return;
        this.movePointer(from);
        release();
        this.x.flush();
      },
    };
  }

  async close(window: AppWindow): Promise<PostedAt> {
    const { xid } = this.tracker.require(window);
    if (!(await takesProtocol(this.x, xid, 'WM_DELETE_WINDOW')))
      throw failed(
        `${quote(window.title)} does not accept close requests, so a window manager would give it no close button. Close it with a key or one of its own buttons.`,
      );
    const postedAt = now();
    sendProtocol(this.x, xid, 'WM_DELETE_WINDOW', [0]);
    return postedAt;
  }

  async hitTest({ owner, windows, ...point }: PointerTarget, verb?: string): Promise<void> {
    const [x, y] = [Math.floor(point.x), Math.floor(point.y)];
    const { root, query } = this.x;
    const isOnScreen = x >= 0 && y >= 0 && x < screen.width && y < screen.height;
    const top = isOnScreen ? await query('TranslateCoordinates', root, root, x, y) : undefined;
    const hit = top && (await this.tracker.windows()).find(({ xid }) => xid === top.child);
    if (hit && (windows?.includes(hit.id) ?? sameBirth(hit.owner, owner))) return;
    // A tooltip stays for as long as the pointer rests where the last input left it.
    if (hit?.transient) {
      this.movePointer(outOfTheWay);
      this.x.flush();
    }
    const by = hit ? ` ${hit.transient ? 'A menu or tooltip' : `The window ${quote(hit.title)}`} is on top there.` : '';
    throw new Covered(
      'blocked',
      `The element is covered or off screen at ${x}, ${y}${verb ? `, so it was not ${verb}` : ''}.${by}`,
    );
  }

  restBefore(input: Chord | PlacedClick): number {
    if ('key' in input) return 0;
    const restAfter = (age: number, { time, distance }: typeof doubleClick): number => {
      const press = this.presses[age];
      const isNear = press && Math.max(Math.abs(press.x - input.x), Math.abs(press.y - input.y)) <= distance;
      return isNear ? press.at + time - now() : 0;
    };
    // For the second press of a double click, the last press so far is the last but one.
    return Math.max(
      restAfter(0, { ...doubleClick, distance: input.doubleClickDistance ?? doubleClick.distance }),
      restAfter(1, tripleClick),
      input.count === 2 ? restAfter(0, tripleClick) : 0,
    );
  }

  private notePress({ x, y }: Point): void {
    this.presses = [{ x, y, at: now() }, ...this.presses.slice(0, 1)];
  }

  /** Moves the pointer to a target that is on top, and acts there with the modifiers down. */
  private at(
    target: PointerTarget,
    verb: string,
    modifiers: readonly Modifier[] = [],
    act: () => void,
  ): Promise<PostedAt> {
    const { xtest } = this.x;
    const held = this.keymap.forModifiers(modifiers);
    return this.whileGrabbed(async () => {
      await this.hitTest(target, verb);
      this.send(xtest.KeyPress, held);
      this.movePointer(target);
      act();
      this.send(xtest.KeyRelease, held.toReversed());
    });
  }

  private tap(button: number, delay = 0): void {
    const { xtest, root } = this.x;
    xtest.FakeInput(xtest.ButtonPress, button, delay, root, 0, 0);
    this.send(xtest.ButtonRelease, [button]);
  }

  private send(event: number, codes: readonly number[]): void {
    for (const code of codes) this.x.xtest.FakeInput(event, code, 0, this.x.root, 0, 0);
  }

  private movePointer({ x, y }: Point): void {
    this.x.xtest.FakeInput(this.x.xtest.MotionNotify, 0, 0, this.x.root, Math.floor(x), Math.floor(y));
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
