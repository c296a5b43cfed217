import { now, sleep } from '../../rig/base/clock.js';
import { blocked, failed } from '../../rig/base/fault.js';
import { quote } from '../../rig/base/words.js';
import type { ElementRef } from '../../rig/model/elements.js';
import type { Point, Size } from '../../rig/model/geometry.js';
import { type Chord, type Modifier, modifiersOf, parseChord } from '../../rig/model/keys.js';
import { keyPause } from '../../rig/model/platform.js';
import { isRunning, type ProcessIdentity } from '../../rig/model/processes.js';
import type { AppWindow, ShowState } from '../../rig/model/windows.js';
import type {
  Click,
  Direction,
  Grip,
  HeldKey,
  Input,
  Later,
  PlacedClick,
  PointerTarget,
  PostedAt,
} from '../../rig/ports/input.js';
import type { Focus } from './focus.js';
import { recordHeld } from './held.js';
import type { LaunchedApp } from './launched-app.js';
import { constants } from './native/constants.js';
import type { Spot } from './native/screen.js';
import { troubleWithKeys, troubleWithPointer } from './self-check.js';
import type { WindowStates } from './window-states.js';
import { numberOf, type Windows } from './windows.js';

const hotkeyAdvice =
  'If this is a global hotkey, it may not see keys that are posted to the app. Use "statusItem" or "url" instead.';

const menuAdvice = 'The item may be disabled: macOS does not tell that while its menu is closed.';

/** Whether a menu item is likely to have this chord. */
const isMenuShortcut = ({ modifiers, key }: Chord): boolean =>
  modifiers.some((modifier) => modifier !== 'Shift') || ('name' in key && /^F\d/.test(key.name));

const afterPause: Later = (milliseconds, post) => sleep(milliseconds).then(post);

/** Notches for one target that are closer than this are one turn of the wheel. */
const longestNotchGap = 500;

type Kind = 'shortcut' | 'keys' | 'pointer' | 'menu' | 'other';

/** Keys are posted to the app's PID. Every input first checks that no other app has taken the focus. */
export class MacInput implements Input {
  readonly editingKeys: Input['editingKeys'] = { selectAll: parseChord('Cmd+A'), toEnd: [parseChord('Cmd+Down')] };
  private readonly used = new Set<Kind>();
  private readonly heldModifiers = new Set<Modifier>();
  private last: Kind = 'other';
  /** The error with which the app answered the last accessibility action. */
  private refusal?: number;
  private lastKeyTaker?: ProcessIdentity;
  private shortcutAt = -Infinity;
  private lastGrip?: Grip;
  private lastNotch?: { target: PointerTarget; at: PostedAt };

  constructor(
    private readonly app: LaunchedApp,
    private readonly windows: Windows,
    private readonly focus: Focus,
    private readonly states: WindowStates,
  ) {}

  async press(...chords: Chord[]): Promise<PostedAt> {
    const [first] = chords;
    if (first && 'modifier' in first.key) {
      const { pressedAt, release } = await this.hold(first);
      await release();
      return pressedAt;
    }
    this.note(chords.length === 1 && chords[0]?.modifiers.length ? 'shortcut' : 'keys');
    const postedAt = await this.paced(chords, afterPause, (pid, chord) => this.app.ask('press', pid, [chord]));
    if (chords.some(isMenuShortcut)) this.shortcutAt = postedAt;
    return postedAt;
  }

  /** Modifiers go down for the whole desktop, as for the pointer. Any other key does only for the app. */
  async hold(chord: Chord): Promise<HeldKey> {
    const { ask, journal } = this.app;
    this.note('shortcut');
    const owner = await this.keyboardOwner();
    const held = { modifiers: modifiersOf(chord).filter((one) => !this.heldModifiers.has(one)), isLasting: true };
    const hasKey = !('modifier' in chord.key);
    const pid = await this.livePid(owner);
    this.lastKeyTaker = owner;
    const hold = recordHeld(journal, held);
    const pressedAt = await hold.during(async () => {
      const at = await ask('holdModifiers', held.modifiers);
      return hasKey ? ask('keyDown', pid, chord) : at;
    });
    for (const modifier of held.modifiers) this.heldModifiers.add(modifier);
    const release = async (): Promise<PostedAt> => {
      const postedAt = now();
      for (const modifier of held.modifiers) this.heldModifiers.delete(modifier);
      try {
        if (hasKey && (await isRunning(this.app.system.processes, owner))) await ask('keyUp', pid, chord);
      } finally {
        await ask('release', held).then(hold.forget, hold.release);
      }
      return postedAt;
    };
    let released: Promise<PostedAt> | undefined;
    return { pressedAt, release: () => (released ??= release()) };
  }

  /** AppKit sleeps on the app's main thread when one menu shortcut follows another closely, even a different one. */
  restBefore(input: Chord | PlacedClick): number {
    return 'key' in input && isMenuShortcut(input) ? this.shortcutAt + this.app.system.mac.shortcutRest - now() : 0;
  }

  get tabDoubt(): string | undefined {
    return this.app.tabDoubt;
  }

  async type(text: string, later: Later): Promise<{ postedAt: PostedAt; sent: number }> {
    this.note('keys');
    const postedAt = await this.paced([...text], later, (pid, character) => this.app.ask('type', pid, character));
    return { postedAt, sent: text.length };
  }

  /** An element's point has been tested as it was found. */
  async hitTest(target: PointerTarget): Promise<void> {
    if (target.windows) await this.app.ask('hitTest', await this.spotOf(target));
  }

  async click(target: PointerTarget, click: Click = {}): Promise<PostedAt> {
    await this.beforeOtherInput('pointer');
    const spot = await this.spotOf(target);
    return this.holding(click.modifiers ?? [], () => this.app.ask('click', spot, click));
  }

  async hover(target: PointerTarget, modifiers: readonly Modifier[] = []): Promise<PostedAt> {
    await this.beforeOtherInput('pointer');
    const spot = await this.spotOf(target);
    return this.holding(modifiers, () => this.app.ask('hover', spot, modifiers));
  }

  async grip(target: PointerTarget, { modifiers = [], button }: Click = {}): Promise<Grip> {
    const { ask, journal } = this.app;
    await this.beforeOtherInput('pointer');
    const spot = await this.spotOf(target);
    const held = { modifiers, button, pressed: spot };
    const hold = recordHeld(journal, held);
    const pressedAt = await hold.during(() => ask('grip', spot, held));
    let isDown = true;
    const letGo = async (release: Promise<PostedAt>): Promise<PostedAt> => {
      const postedAt = await release;
      isDown = false;
      await hold.forget();
      return postedAt;
    };
    this.lastGrip = {
      pressedAt,
      moveTo: ({ x, y }) => ask('dragTo', { x, y }),
      drop: async (onto) => letGo(ask('drop', await this.spotOf(onto))),
      // The helper that pressed may be lost, and the journal has another.
      cancel: async () => void (isDown && (await letGo(ask('release', held)).catch(hold.release))),
    };
    return this.lastGrip;
  }

  async scroll(target: PointerTarget, direction: Direction, modifiers: readonly Modifier[] = []): Promise<PostedAt> {
    const isFirst = this.lastNotch?.target !== target || now() - this.lastNotch.at > longestNotchGap;
    // It is the app that says who has the focus, and while it moves a question would cost it frames.
    if (isFirst) await this.beforeOtherInput('pointer');
    const spot = await this.spotOf(target);
    const at = await this.holding(modifiers, () => this.app.ask('turnWheel', spot, direction, modifiers, isFirst));
    this.lastNotch = { target, at };
    return at;
  }

  async close(window: AppWindow): Promise<PostedAt> {
    await this.beforeOtherInput();
    const button = await this.app.ask('closeButton', await this.rootOf(window, 'closed'));
    if (!button) throw failed(`The window ${quote(window.title)} has no close button.`);
    if (!button.isEnabled) throw failed(`The close button of the window ${quote(window.title)} is disabled.`);
    return this.pressElement(button.ref);
  }

  async invoke(element: ElementRef): Promise<PostedAt> {
    await this.beforeOtherInput();
    if ((await this.app.ask('requirePressable', element)) === 'AXMenuItem') this.note('menu');
    return this.pressElement(element);
  }

  async isEnabledWhenOpen(item: ElementRef): Promise<boolean> {
    await this.beforeOtherInput();
    return this.app.ask('isEnabledWhenOpen', item);
  }

  async openUrl(url: string): Promise<PostedAt> {
    await this.beforeOtherInput();
    return this.app.openUrl(url);
  }

  async resize(window: AppWindow, size: Size): Promise<PostedAt> {
    await this.beforeOtherInput();
    const root = await this.rootOf(window, 'resized');
    return this.timed(() => this.app.ask('resize', root, size));
  }

  async move(window: AppWindow, topLeft: Point): Promise<PostedAt> {
    await this.beforeOtherInput();
    const root = await this.rootOf(window, 'moved');
    return this.timed(() => this.app.ask('move', root, topLeft));
  }

  async setState(window: AppWindow, state: ShowState): Promise<PostedAt> {
    await this.beforeOtherInput();
    return this.states.set(window, state);
  }

  async setValue(element: ElementRef, value: number): Promise<PostedAt> {
    await this.beforeOtherInput();
    return this.timed(() => this.app.ask('setValue', element, value));
  }

  async select(element: ElementRef, start: number, end: number): Promise<PostedAt> {
    await this.beforeOtherInput();
    return this.timed(() => this.app.ask('select', element, start, end - start));
  }

  /** Why the app may have ignored the last input. */
  advice(): string | undefined {
    if (this.refusal) return `The app refused the accessibility request, with error ${this.refusal}.`;
    return this.last === 'menu' ? menuAdvice : this.last === 'shortcut' ? hotkeyAdvice : undefined;
  }

  /** Why input of the kinds that were sent does not reach an app on this Mac. */
  async selfCheck(): Promise<string | undefined> {
    const { app, used, lastKeyTaker } = this;
    // The pointer is tried with a move, which would be a drag.
    await this.lastGrip?.cancel();
    const isThere = lastKeyTaker && (await isRunning(app.system.processes, lastKeyTaker));
    return (
      (used.has('pointer') ? await troubleWithPointer(app) : undefined) ??
      (isThere ? troubleWithKeys(app, lastKeyTaker.pid, used.has('keys')) : undefined)
    );
  }

  private note(kind: Kind): void {
    this.used.add(kind);
    this.last = kind;
    this.refusal = undefined;
  }

  /** No reply is awaited: an action that starts modal work reports a time-out, and has happened all the same. */
  private pressElement(element: ElementRef): PostedAt {
    const postedAt = now();
    this.timed(() => this.app.ask('pressElement', element)).catch(() => {});
    return postedAt;
  }

  /** For a request to the app's accessibility, which gives an error code. */
  private async timed(request: () => Promise<number>): Promise<PostedAt> {
    const postedAt = now();
    const code = await request();
    if (code !== constants.kAXErrorCannotComplete) this.refusal = code;
    return postedAt;
  }

  private async rootOf(window: AppWindow, verb: string): Promise<ElementRef> {
    const surface = await this.windows.surfaceOf(window, await this.windows.list());
    if (surface) return surface.ref;
    throw blocked(`The window ${quote(window.title)} offers no accessibility tree, so it cannot be ${verb}.`);
  }

  /** The helper presses and releases in one call, but may be killed in the middle of it. */
  private async holding(modifiers: readonly Modifier[], send: () => Promise<PostedAt>): Promise<PostedAt> {
    if (modifiers.length === 0) return send();
    const hold = recordHeld(this.app.journal, { modifiers });
    const postedAt = await hold.during(send);
    await hold.forget();
    return postedAt;
  }

  private async spotOf({ owner, x, y, windows }: PointerTarget): Promise<Spot> {
    return { pid: await this.livePid(owner), x, y, numbers: windows?.map(numberOf) };
  }

  /** Reports conflict on whether a burst loses keys, so none is sent. Gives the time of the first key. */
  private async paced<Key>(
    [first, ...rest]: readonly Key[],
    later: Later,
    post: (pid: number, key: Key) => Promise<PostedAt>,
  ): Promise<PostedAt> {
    const owner = await this.keyboardOwner();
    if (first === undefined) return now();
    this.lastKeyTaker = owner;
    const postedAt = await post(await this.livePid(owner), first);
    for (const key of rest) await later(keyPause.macos, async () => post(await this.livePid(owner), key));
    return postedAt;
  }

  /** The process that may be sent keys now. */
  private async keyboardOwner(): Promise<ProcessIdentity> {
    const { held, owner, window, windows } = await this.focus.confirm();
    if (!held && windows.length > 0)
      throw failed('No window of the app has the keyboard focus, so no key was sent. Click a window first.');
    return window ? this.windows.keyTaker(window) : owner;
  }

  private async beforeOtherInput(kind: 'pointer' | 'other' = 'other'): Promise<void> {
    this.note(kind);
    await this.focus.confirm();
  }

  private async livePid(owner: ProcessIdentity): Promise<number> {
    if (await isRunning(this.app.system.processes, owner)) return owner.pid;
    throw failed('The process that owned the window is gone, so no input was sent.');
  }
}
