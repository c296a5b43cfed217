// Maximises, minimises and restores windows, as they ask or a step does (EWMH, and ICCCM 4.1.4).
import x11, { type XEvent } from 'x11';
import type { Rect } from '../../../rig/model/geometry.js';
import type { ShowState } from '../../../rig/model/windows.js';
import { type Connection, newHiddenWindow, numbersIn, setProperty } from './connection.js';

const atomsOf = {
  maximized: ['_NET_WM_STATE_MAXIMIZED_VERT', '_NET_WM_STATE_MAXIMIZED_HORZ'],
  fullscreen: ['_NET_WM_STATE_FULLSCREEN'],
  minimized: ['_NET_WM_STATE_HIDDEN'],
} as const;
/** A window may be in several, and the first is the one that shows. */
const flags = ['minimized', 'fullscreen', 'maximized'] as const;
const actions = { remove: 0, add: 1, toggle: 2 };
const icccmStates = { normal: 1, iconic: 3 };

type Flag = (typeof flags)[number];
type Flags = Partial<Record<Flag, boolean>>;
type Managed = { xid: number; pixels: Rect };

const fillsScreen = ({ maximized, fullscreen }: Flags): boolean => Boolean(maximized || fullscreen);

export class WindowStates {
  /** `normal` is where a window was before it filled the screen. */
  private readonly known = new Map<number, Flags & { normal?: Rect }>();

  /** Some toolkits ask for a state only where a window manager says that it knows it. */
  constructor(private readonly x: Connection) {
    const check = newHiddenWindow(x);
    for (const xid of [check, x.root]) setProperty(x, xid, '_NET_SUPPORTING_WM_CHECK', 'WINDOW', [check]);
    setProperty(x, check, '_NET_WM_NAME', 'UTF8_STRING', Buffer.from('apprig'));
    setProperty(x, x.root, '_NET_SUPPORTED', 'ATOM', [x.atoms._NET_WM_STATE, ...this.atomsFor(flags)]);
  }

  of(xid: number): ShowState {
    return flags.find((flag) => this.known.get(xid)?.[flag]) ?? 'normal';
  }

  set(window: Managed, state: ShowState): void {
    const size = state !== 'minimized' && { maximized: state === 'maximized', fullscreen: state === 'fullscreen' };
    this.change(window, { minimized: state === 'minimized', ...size });
  }

  restore(window: Managed): void {
    this.change(window, { minimized: false });
  }

  /** Until it is shown, a window writes the state that it wants into its own property. */
  async wantedBy(xid: number): Promise<Flags> {
    const asked = numbersIn(await this.x.query('GetProperty', 0, xid, this.x.atoms._NET_WM_STATE, 0, 0, 32));
    const has = (flag: Flag): boolean => this.atomsFor([flag]).every((atom) => asked.includes(atom));
    return { minimized: false, maximized: has('maximized'), fullscreen: has('fullscreen') };
  }

  onRequest(window: Managed, { message_type: type, data }: XEvent & { name: 'ClientMessage' }): void {
    const { atoms } = this.x;
    const [action, ...named] = data.slice(0, 3);
    if (type === atoms.WM_CHANGE_STATE && action === icccmStates.iconic) this.set(window, 'minimized');
    if (type !== atoms._NET_WM_STATE) return;
    const asked = (['maximized', 'fullscreen'] as const).filter((flag) =>
      this.atomsFor([flag]).some((atom) => named.includes(atom)),
    );
    const isOn = (flag: Flag): boolean =>
      action === actions.toggle ? !this.known.get(window.xid)?.[flag] : action === actions.add;
    this.change(window, Object.fromEntries(asked.map((flag) => [flag, isOn(flag)])));
  }

  /** Gives the window's new place, if that has changed. */
  change({ xid, pixels }: Managed, wanted: Flags): Rect | undefined {
    const { x } = this;
    const before = this.known.get(xid) ?? {};
    const after = { ...before, ...wanted, normal: fillsScreen(before) ? before.normal : pixels };
    if (flags.every((flag) => !before[flag] === !after[flag])) return undefined;
    this.known.set(xid, after);
    setProperty(x, xid, 'WM_STATE', 'WM_STATE', [after.minimized ? icccmStates.iconic : icccmStates.normal, 0]);
    setProperty(x, xid, '_NET_WM_STATE', 'ATOM', this.atomsFor(flags.filter((flag) => after[flag])));
    const place = fillsScreen(after) ? x.screen.pixels : fillsScreen(before) ? before.normal : undefined;
    if (place) x.client.ConfigureWindow(xid, place);
    if (after.minimized) x.client.UnmapWindow(xid);
    else if (before.minimized) x.client.MapWindow(xid);
    x.flush();
    return place;
  }

  forget(xid: number): void {
    this.known.delete(xid);
  }

  private atomsFor(some: readonly Flag[]): number[] {
    return some.flatMap((flag) => atomsOf[flag].map((name) => this.x.atoms[name]));
  }
}

/** The rig lets windows map themselves, so it is another client that has their requests redirected to it. */
export async function hasOtherManager({ query, root }: Connection): Promise<boolean> {
  return ((await query('GetWindowAttributes', root)).allEventMasks & x11.eventMask.SubstructureRedirect) !== 0;
}
