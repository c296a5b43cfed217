import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '../../rig/base/deadline.js';
import { blocked, Fault, failed } from '../../rig/base/fault.js';
import { quote } from '../../rig/base/words.js';
import type { ElementFacts, ElementRef, Fact } from '../../rig/model/elements.js';
import type { Rect, Size } from '../../rig/model/geometry.js';
import { type Chord, parseChord } from '../../rig/model/keys.js';
import { isRunning, type ProcessIdentity } from '../../rig/model/processes.js';
import type { AppWindow } from '../../rig/model/windows.js';
import { unmetPrerequisites } from '../../rig/ports/desktop.js';
import type { Circumstance, Driver, PostedAt, StatusBar } from '../../rig/ports/driver.js';
import { Focus } from './focus.js';
import type { Ask } from './helper.js';
import { sessionPrerequisites } from './prerequisites.js';
import type { MacSystem } from './system.js';
import { type MacWindow, Windows } from './windows.js';

export interface LaunchedApp {
  main: ProcessIdentity;
  /** A helper of its own, since any of these calls may wait for the app. */
  ask: Ask;
  members(): Promise<ProcessIdentity[]>;
  capture(windowNumber: number): Promise<Buffer>;
  openUrl(url: string): Promise<PostedAt>;
}

const hotkeyAdvice =
  'If this is a global hotkey, it may not see keys that are posted to the app. Use "statusItem" or "url" instead.';

/** Windows through CoreGraphics, elements through Accessibility, and keys posted to the app's PID. */
export class MacDriver implements Driver {
  readonly drawsTitleBars = true;
  readonly editingKeys = { selectAll: parseChord('Cmd+A'), toEnd: parseChord('Cmd+Down') };
  readonly statusBar: StatusBar = {
    items: async () =>
      (await this.app.ask('statusItems', this.app.main.pid)).map((ref) => ({ ref, owner: this.app.main })),
    click: (item) => this.click(item.ref, item),
  };
  private readonly screen: Windows;
  private readonly focus: Focus;
  private lastInput: 'shortcut' | 'keys' | 'other' = 'other';

  constructor(
    private readonly system: MacSystem,
    private readonly app: LaunchedApp,
  ) {
    this.screen = new Windows(system.ask, app.ask, app.main, app.members);
    this.focus = new Focus(app.ask, this.screen, app.main);
  }

  async windows(): Promise<MacWindow[]> {
    const windows = await this.screen.list();
    this.focus.notice(windows);
    return windows;
  }

  pause(milliseconds: number): Promise<void> {
    return sleep(milliseconds);
  }

  async focusedWindow(): Promise<string | undefined> {
    const { held, window } = await this.focus.read();
    return held ? window?.id : undefined;
  }

  capture(window: AppWindow): Promise<Buffer> {
    return this.app.capture((window as MacWindow).number);
  }

  async rootOf(window: AppWindow): Promise<ElementRef | undefined> {
    return (await this.screen.surfaceOf(window, await this.windows()))?.ref;
  }

  childrenOf(element: ElementRef): Promise<ElementRef[]> {
    return this.app.ask('children', element);
  }

  read<Wanted extends Fact>(
    element: ElementRef,
    facts: readonly Wanted[],
  ): Promise<Pick<ElementFacts, Wanted> | undefined> {
    return this.app.ask('read', element, facts);
  }

  async boundsOf(element: ElementRef, { bounds }: AppWindow): Promise<Rect | undefined> {
    const frame = await this.app.ask('frame', element);
    return frame && { ...frame, x: frame.x - bounds.x, y: frame.y - bounds.y };
  }

  keepOnly(elements: ReadonlySet<ElementRef>): Promise<void> {
    return this.app.ask('keepOnly', [...elements, ...this.screen.roots()]);
  }

  menusOf(window: AppWindow | undefined): Promise<ElementRef | undefined> {
    return this.app.ask('menuBar', (window?.owner ?? this.app.main).pid);
  }

  takeFocus(window?: AppWindow): Promise<boolean> {
    return this.focus.take(window);
  }

  async focusElement(element: ElementRef): Promise<void> {
    await this.app.ask('focusElement', element);
  }

  async press(...chords: Chord[]): Promise<PostedAt> {
    this.lastInput = chords.length === 1 && chords[0]?.modifiers.length ? 'shortcut' : 'keys';
    return this.app.ask('press', await this.keyboardOwner(), chords);
  }

  async type(text: string): Promise<{ postedAt: PostedAt; sent: number }> {
    this.lastInput = 'keys';
    return { postedAt: await this.app.ask('type', await this.keyboardOwner(), text), sent: text.length };
  }

  async click(element: ElementRef, { owner }: Pick<AppWindow, 'owner'>): Promise<PostedAt> {
    await this.beforeOtherInput();
    return this.app.ask('click', await this.livePid(owner), element);
  }

  /** No reply is awaited: an action that starts modal work reports a time-out, and has happened all the same. */
  async invoke(element: ElementRef): Promise<PostedAt> {
    await this.beforeOtherInput();
    await this.app.ask('requirePressable', element);
    const postedAt = now();
    this.app.ask('pressElement', element).catch(() => {});
    return postedAt;
  }

  /** A closed menu lists its items, so only the last one is pressed. */
  async chooseMenu(element: ElementRef, _window: AppWindow | undefined, last: boolean): Promise<PostedAt> {
    return last ? this.invoke(element) : now();
  }

  async openUrl(url: string): Promise<PostedAt> {
    await this.beforeOtherInput();
    return this.app.openUrl(url);
  }

  async resize(window: AppWindow, size: Size): Promise<PostedAt> {
    await this.beforeOtherInput();
    const root = await this.rootOf(window);
    if (!root)
      throw blocked(`The window ${quote(window.title)} offers no accessibility tree, so it cannot be resized.`);
    const postedAt = now();
    await this.app.ask('resize', root, size);
    return postedAt;
  }

  async circumstance(): Promise<Circumstance | undefined> {
    const session = await this.system.ask('session');
    const missing = unmetPrerequisites(sessionPrerequisites(session));
    const stolen = await this.focus.confirm().then(
      () => undefined,
      (error: unknown) => (error instanceof Fault && error.status === 'blocked' ? error : undefined),
    );
    const obstacle = missing ?? stolen;
    if (obstacle) return { blocks: true, note: obstacle.message };
    const secure =
      this.lastInput !== 'other' && session.secureInput && 'Secure input is on, which may keep keys from the app.';
    const note = [this.lastInput === 'shortcut' && hotkeyAdvice, secure].filter(Boolean).join(' ');
    return note ? { blocks: false, note } : undefined;
  }

  /** The PID that may be sent keys now. */
  private async keyboardOwner(): Promise<number> {
    const { held, owner, windows } = await this.focus.confirm();
    if (!held && windows.length > 0) throw failed('No window of the app has the keyboard focus, so no key was sent.');
    return this.livePid(owner);
  }

  private async beforeOtherInput(): Promise<void> {
    this.lastInput = 'other';
    await this.focus.confirm();
  }

  private async livePid(owner: ProcessIdentity): Promise<number> {
    if (await isRunning(this.system.processes, owner)) return owner.pid;
    throw failed('The process that owned the window is gone, so no input was sent.');
  }
}
