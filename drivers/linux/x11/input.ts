import { now } from '../../../rig/base/clock.js';
import { failed } from '../../../rig/base/fault.js';
import { quote } from '../../../rig/base/words.js';
import { holds, type Point, type Size } from '../../../rig/model/geometry.js';
import { type Chord, type Modifier, parseChord } from '../../../rig/model/keys.js';
import { sameBirth } from '../../../rig/model/processes.js';
import type { AppWindow, ShowState } from '../../../rig/model/windows.js';
import {
  type Button,
  type Click,
  Covered,
  type Direction,
  type Grip,
  type HeldKey,
  type Input,
  type PlacedClick,
  type PointerTarget,
  type PostedAt,
} from '../../../rig/ports/input.js';
import type { Connection } from './connection.js';
import type { Keymap, Stroke } from './keymap.js';
import { sendProtocol, takesProtocol } from './protocols.js';
import type { WindowTracker } from './windows.js';

/** Each toolkit counts clicks itself. Chromium's and Java's time is the longest, and Tk's distance. */
const doubleClick = { time: 520, distance: 12 };
/** GTK 3, and so Firefox, holds a press against the last but one, wherever the last was. */
const tripleClick = { time: 820, distance: 5 };
/** Milliseconds. Chromium takes two presses with the same time for no double click. */
const betweenClicks = 2;
const buttons: Record<Button, number> = { left: 1, middle: 2, right: 3 };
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
  /** The key codes that stay down between steps, so that no other input presses or releases them. */
  private readonly held = new Set<number>();

  constructor(
    private readonly x: Connection,
    private readonly tracker: WindowTracker,
    private readonly keymap: Keymap,
  ) {
    this.moveOutOfTheWay();
  }

  press(...chords: Chord[]): Promise<PostedAt> {
    const { keymap } = this;
    return this.keys(() => this.strike(chords.flatMap((chord) => [...keymap.before(chord), keymap.forChord(chord)])));
  }

  async hold(chord: Chord): Promise<HeldKey> {
    const { keymap, held } = this;
    let codes: Stroke = [];
    const pressedAt = await this.keys(() => {
      this.strike(keymap.before(chord));
      codes = keymap.forChord(chord).filter((code) => !held.has(code));
      this.sendKeys('KeyPress', codes);
      for (const code of codes) held.add(code);
    });
    const release = async (): Promise<void> => {
      for (const code of codes) held.delete(code);
      this.sendKeys('KeyRelease', codes.splice(0));
    };
    return { pressedAt, release: () => this.whileGrabbed(release) };
  }

  async type(text: string): Promise<{ postedAt: PostedAt; sent: number }> {
    let sent = 0;
    const postedAt = await this.keys(() => {
      const { strokes, length } = this.keymap.forText(text);
      sent = length;
      this.strike(strokes);
    });
    return { postedAt, sent };
  }

  async resize(window: AppWindow, { width, height }: Size): Promise<PostedAt> {
    const shown = this.tracker.require(window);
    // A window manager would hold it to these.
    const { min, max } = await this.tracker.sizeLimits(shown);
    if (width < min.width || height < min.height)
      throw failed(`${quote(window.title)} must be at least ${min.width}×${min.height}.`);
    if (width > max.width || height > max.height)
      throw failed(`${quote(window.title)} must be at most ${max.width}×${max.height}.`);
    return this.configure(shown.xid, { width, height });
  }

  async move(window: AppWindow, { x, y }: Point): Promise<PostedAt> {
    return this.configure(this.tracker.require(window).xid, { x, y });
  }

  async setState(window: AppWindow, state: ShowState): Promise<PostedAt> {
    const known = this.tracker.require(window, true);
    const { max } = await this.tracker.sizeLimits(known);
    const { width, height } = this.x.screen.bounds;
    if ((state === 'maximized' || state === 'fullscreen') && (max.width < width || max.height < height))
      throw failed(`${quote(window.title)} must be at most ${max.width}×${max.height}, so it cannot fill the screen.`);
    const postedAt = now();
    this.tracker.states.set(known, state);
    return postedAt;
  }

  private configure(xid: number, shape: Point | Size): PostedAt {
    this.x.client.ConfigureWindow(xid, this.x.screen.toPixels(shape));
    const postedAt = now();
    this.x.flush();
    return postedAt;
  }

  private keys(send: () => void): Promise<PostedAt> {
    return this.whileGrabbed(async () => {
      if ((await this.tracker.focused()) === undefined) {
        // A window that has just closed takes the focus with it.
        const front = this.tracker.front();
        if (front) this.tracker.focus(front);
        if ((await this.tracker.focused()) === undefined)
          throw failed('No window of the app has the keyboard focus, so no key was sent. Click a window first.');
      }
      await this.keymap.update();
      send();
    });
  }

  private strike(strokes: readonly Stroke[]): void {
    for (const stroke of strokes) {
      this.sendKeys('KeyPress', stroke);
      this.sendKeys('KeyRelease', stroke);
    }
  }

  /** They come up in the opposite order. */
  private sendKeys(event: 'KeyPress' | 'KeyRelease', stroke: Stroke): void {
    const codes = stroke.filter((code) => !this.held.has(code));
    this.send(this.x.xtest[event], event === 'KeyPress' ? codes : codes.reverse());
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
  async grip(from: PointerTarget, { button = 'left', modifiers = [] }: Click = {}): Promise<Grip> {
    const { xtest } = this.x;
    let keys: Stroke = [];
    let isDown = true;
    const pressedAt = await this.at(from, 'pressed', [], () => {
      keys = this.keymap.forModifiers(modifiers);
      this.sendKeys('KeyPress', keys);
      this.send(xtest.ButtonPress, [buttons[button]]);
      this.notePress(from);
    });
    const release = (): void => {
      isDown = false;
      this.send(xtest.ButtonRelease, [buttons[button]]);
      this.sendKeys('KeyRelease', keys);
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
    const { root, query, screen } = this.x;
    const pixel = screen.pixelAt(point);
    const isOnScreen = holds(screen.bounds, point);
    const top = isOnScreen ? await query('TranslateCoordinates', root, root, pixel.x, pixel.y) : undefined;
    const hit = top && (await this.tracker.windows()).find(({ xid }) => xid === top.child);
    if (hit && (windows?.includes(hit.id) ?? sameBirth(hit.owner, owner))) return;
    // A tooltip stays for as long as the pointer rests where the last input left it.
    if (hit?.transient) {
      this.moveOutOfTheWay();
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
      (input.count ?? 1) > 1 ? restAfter(0, tripleClick) : 0,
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
    return this.whileGrabbed(async () => {
      await this.hitTest(target, verb);
      await this.keymap.update();
      const keys = this.keymap.forModifiers(modifiers);
      this.sendKeys('KeyPress', keys);
      this.movePointer(target);
      act();
      this.sendKeys('KeyRelease', keys);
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

  private movePointer(point: Point): void {
    const { x, y } = this.x.screen.pixelAt(point);
    this.x.xtest.FakeInput(this.x.xtest.MotionNotify, 0, 0, this.x.root, x, y);
  }

  /** To where it raises no tooltip. */
  private moveOutOfTheWay(): void {
    const { width, height } = this.x.screen.bounds;
    this.movePointer({ x: width - 1, y: height - 1 });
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
