import x11, { type Property, type XEvent } from 'x11';
import { blocked, failed } from '../../../rig/base/fault.js';
import { Wakeup } from '../../../rig/base/wakeup.js';
import { quote } from '../../../rig/base/words.js';
import type { Rect, Size } from '../../../rig/model/geometry.js';
import { type ProcessIdentity, sameBirth } from '../../../rig/model/processes.js';
import type { AppWindow } from '../../../rig/model/windows.js';
import { type Connection, ifGone } from './connection.js';
import { Focus } from './focus.js';
import { clientPid } from './holdings.js';
import { WindowStates } from './window-states.js';

export interface XWindow extends AppWindow {
  xid: number;
  /** Its bounds as X has them. */
  pixels: Rect;
  /** Override-redirect: it places itself, and takes keys by a grab rather than by the focus. */
  unmanaged: boolean;
}

const popupTypes = ['DROPDOWN_MENU', 'POPUP_MENU', 'MENU', 'TOOLTIP', 'COMBO', 'DND'] as const;
const sizeHints = { min: { flag: 16, offset: 20 }, max: { flag: 32, offset: 28 } };
const decorationsHint = { flag: 2, offset: 8 };

const refusesDecorations = ({ data }: Property): boolean =>
  data.length >= decorationsHint.offset + 4 &&
  (data.readUInt32LE(0) & decorationsHint.flag) !== 0 &&
  data.readUInt32LE(decorationsHint.offset) === 0;

/**
 * Follows the app's top-level windows by their events, and does what apps need of a window manager: it gives the
 * focus to the newest window that takes it, and grants their requests. A real one would add about 8 ms to each opening.
 */
export class WindowTracker {
  readonly keyboard: Focus;
  readonly states: WindowStates;

  /** Every window seen and not yet destroyed. */
  private readonly known = new Map<number, XWindow>();
  /** Back to front. */
  private shown: XWindow[] = [];
  private serial = 0;
  private handled = Promise.resolve();
  private readonly wakeup = new Wakeup();

  constructor(
    private readonly x: Connection,
    /** The process with this PID, if it belongs to the app. */
    private readonly appProcess: (pid: number) => Promise<ProcessIdentity | undefined>,
  ) {
    this.keyboard = new Focus(x);
    this.states = new WindowStates(x);
    // Qt returns a ping only to those who select the second.
    x.client.ChangeWindowAttributes(x.root, {
      eventMask: x11.eventMask.SubstructureNotify | x11.eventMask.StructureNotify,
    });
    x.client.on('event', (event: XEvent) => {
      if (!('wid' in event || event.name === 'ConfigureNotify')) return;
      this.handled = this.handled.then(() => this.handle(event).catch(ifGone));
      // Any other error reaches the next caller of `windows`.
      this.handled.catch(() => {});
    });
  }

  async windows(): Promise<XWindow[]> {
    await this.handled;
    this.x.requireOpen();
    return this.shown.map((window) => ({ ...window }));
  }

  async minimized(): Promise<XWindow[]> {
    await this.handled;
    return [...this.known.values()].filter((window) => this.isMinimized(window)).map((window) => ({ ...window }));
  }

  pause(milliseconds: number): Promise<void> {
    return this.wakeup.pause(milliseconds);
  }

  /** Throws if the window is no longer on screen, or where it may be minimised, no longer exists. */
  require({ id, title }: AppWindow, mayBeMinimized = false): XWindow {
    const window = (mayBeMinimized ? [...this.known.values()] : this.shown).find((one) => one.id === id);
    if (!window) throw failed(`The window ${quote(title)} closed unexpectedly.`);
    return window;
  }

  /** The windows of a process that have been shown and still exist, those on screen first. */
  async ownedBy(process: ProcessIdentity): Promise<XWindow[]> {
    await this.handled;
    return [...new Set([...this.shown, ...this.known.values()])].filter(({ owner }) => sameBirth(owner, process));
  }

  /** The X window with the focus, if any has it. Throws if that is not the app's. */
  async focused(): Promise<number | undefined> {
    const { focus } = await this.x.query('GetInputFocus');
    if (focus <= 1 || focus === this.x.root) return undefined;
    const isOurs = await this.ownerOf(focus).then(Boolean, ifGone);
    if (isOurs === false) throw blocked('A window of another process has the keyboard focus, so no key was sent.');
    return isOurs ? focus : undefined;
  }

  /** The app's shown window that is, or contains, this X window. */
  async containing(xid: number): Promise<XWindow | undefined> {
    const window = this.shown.find((one) => one.xid === xid);
    if (window || xid <= 1 || xid === this.x.root) return window;
    const { parent } = await this.x.query('QueryTree', xid);
    return this.containing(parent);
  }

  /** The app's process that made this X window, by the server's own record of the connection. */
  async ownerOf(xid: number): Promise<ProcessIdentity | undefined> {
    const known = this.known.get(xid);
    if (known) return known.owner;
    const ids = await this.x.ask<{ value: number[] }[]>((done) =>
      this.x.resource.QueryClientIds([{ client: xid, mask: clientPid }], done),
    );
    const pid = ids[0]?.value[0];
    return pid === undefined ? undefined : this.appProcess(pid);
  }

  async sizeLimits({ xid }: XWindow): Promise<Record<'min' | 'max', Size>> {
    const { data } = await this.property(xid, this.x.atoms.WM_NORMAL_HINTS);
    const limit = ({ flag, offset }: (typeof sizeHints)['min'], otherwise: number): Size =>
      data.length >= offset + 8 && data.readUInt32LE(0) & flag
        ? this.x.screen.toPoints({ width: data.readInt32LE(offset), height: data.readInt32LE(offset + 4) })
        : { width: otherwise, height: otherwise };
    return { min: limit(sizeHints.min, 1), max: limit(sizeHints.max, Infinity) };
  }

  /** The window that keys should go to. */
  front(): XWindow | undefined {
    const managed = this.shown.filter(({ unmanaged }) => !unmanaged);
    const takers = managed.filter(({ xid }) => this.keyboard.takesKeys(xid));
    return takers.findLast(({ xid }) => !this.keyboard.isPassive(xid)) ?? takers.at(-1) ?? managed.at(-1);
  }

  focus({ xid }: XWindow): void {
    this.keyboard.give(xid);
  }

  private isMinimized(window: XWindow): boolean {
    return this.states.of(window.xid) === 'minimized' && !this.shown.includes(window);
  }

  private activate(window: XWindow): void {
    // It gets the focus as it is shown.
    if (this.isMinimized(window)) this.states.restore(window);
    else if (this.shown.includes(window)) {
      this.x.client.RaiseWindow(window.xid);
      this.focus(window);
    }
  }

  private async handle(event: Extract<XEvent, { wid: number } | { wid1: number }>): Promise<void> {
    const { atoms } = this.x;
    const window = this.known.get(event.name === 'ConfigureNotify' ? event.wid1 : event.wid);
    if (event.name === 'MapNotify') await this.show(event.wid, event.overrideRedirect, event.at);
    else if (!window) return;
    else if (event.name === 'ConfigureNotify') await this.place(window, event);
    else if (event.name === 'UnmapNotify') this.hide(window);
    else if (event.name === 'DestroyNotify') this.forget(window);
    else if (event.name === 'FocusIn') this.keyboard.noteTaken(window.xid);
    else if (event.name === 'ClientMessage' && event.message_type === atoms._NET_ACTIVE_WINDOW) this.activate(window);
    else if (event.name === 'ClientMessage') this.states.onRequest(window, event);
    else if (event.name !== 'PropertyNotify') return;
    else if ([atoms.WM_NAME, atoms._NET_WM_NAME].includes(event.atom)) window.title = await this.titleOf(window.xid);
    else if ([atoms.WM_HINTS, atoms.WM_PROTOCOLS].includes(event.atom)) await this.keyboard.readHints(window.xid);
    else if (event.atom === atoms._NET_WM_USER_TIME && this.keyboard.isPassive(window.xid))
      await this.keyboard.readHints(window.xid);
    else return;
    this.wakeup.wake();
  }

  private forget({ xid }: XWindow): void {
    this.known.delete(xid);
    this.keyboard.forget(xid);
    this.states.forget(xid);
  }

  private async show(xid: number, unmanaged: boolean, at: number): Promise<void> {
    const [window, wanted] = await Promise.all([
      this.known.get(xid) ?? this.meet(xid, unmanaged),
      unmanaged ? {} : this.states.wantedBy(xid),
    ]);
    if (!window) return;
    this.put(window, this.states.change(window, wanted) ?? window.pixels);
    this.known.set(xid, Object.assign(window, { shownAt: at }));
    this.shown = [...this.shown.filter((other) => other !== window), window];
    if (unmanaged) return;
    this.x.client.RaiseWindow(xid);
    if (!this.keyboard.isPassive(xid) || this.front() === window) this.focus(window);
  }

  private async meet(xid: number, unmanaged: boolean): Promise<XWindow | undefined> {
    const { client, query, atoms } = this.x;
    client.ChangeWindowAttributes(xid, { eventMask: x11.eventMask.PropertyChange | x11.eventMask.FocusChange });
    const [owner, { xPos, yPos, width, height }, title, types, motifHints] = await Promise.all([
      this.ownerOf(xid),
      query('GetGeometry', xid),
      this.titleOf(xid),
      this.property(xid, atoms._NET_WM_WINDOW_TYPE),
      this.property(xid, atoms._MOTIF_WM_HINTS),
      this.keyboard.readHints(xid),
    ]);
    if (!owner) return undefined;
    const type = types.data.length >= 4 ? types.data.readUInt32LE(0) : 0;
    const isPopup = popupTypes.some((name) => atoms[`_NET_WM_WINDOW_TYPE_${name}`] === type);
    const isDialog = type === atoms._NET_WM_WINDOW_TYPE_DIALOG;
    const isSplash = type === atoms._NET_WM_WINDOW_TYPE_SPLASH;
    const isBorderless = unmanaged || refusesDecorations(motifHints);
    // Swing gives its menus no type, but numbers them. GTK maps a tiny window off screen to hold a menu's grab.
    const transient =
      unmanaged && !isSplash && (isPopup || /^win\d+$/.test(title) || xPos + width <= 0 || yPos + height <= 0);
    const pixels = { x: xPos, y: yPos, width, height };
    return {
      id: `window-${++this.serial}`,
      xid,
      title,
      owner,
      unmanaged,
      transient,
      isDialog,
      isSplash,
      isBorderless,
      pixels,
      bounds: this.x.screen.toPoints(pixels),
    };
  }

  private hide(window: XWindow): void {
    this.shown = this.shown.filter((other) => other !== window);
    this.keyboard.withdrawFrom(window.xid);
    const next = this.front();
    if (next && !window.unmanaged) this.focus(next);
  }

  private async place(
    window: XWindow,
    { x, y, width, height, aboveSibling }: Rect & { aboveSibling: number },
  ): Promise<void> {
    this.put(window, { x, y, width, height });
    if (this.shown.length < 2 || this.shown[this.shown.indexOf(window) - 1]?.xid === aboveSibling) return;
    const { children } = await this.x.query('QueryTree', this.x.root);
    this.shown.sort((a, b) => children.indexOf(a.xid) - children.indexOf(b.xid));
  }

  private put(window: XWindow, pixels: Rect): void {
    window.pixels = pixels;
    window.bounds = this.x.screen.toPoints(pixels);
  }

  private async titleOf(xid: number): Promise<string> {
    const { atoms } = this.x;
    const names = await Promise.all([atoms._NET_WM_NAME, atoms.WM_NAME].map((atom) => this.property(xid, atom)));
    const name = names.find(({ type }) => type !== 0);
    return name?.data.toString(name.type === atoms.UTF8_STRING ? 'utf8' : 'latin1') ?? '';
  }

  private property(xid: number, atom: number): Promise<Property> {
    return this.x.query('GetProperty', 0, xid, atom, 0, 0, 1024);
  }
}
