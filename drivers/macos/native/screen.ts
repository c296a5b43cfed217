import { blocked } from '../../../rig/base/fault.js';
import { holds, type Point, type Rect, sameRect } from '../../../rig/model/geometry.js';
import type { Pointer } from './bindings.js';
import { constants, tooltipLevel } from './constants.js';
import type { Foundation } from './foundation.js';
import { readStruct } from './struct.js';

export interface StackedWindow {
  number: number;
  pid: number;
  bounds: Rect;
  layer: number;
  alpha: number;
}

export interface ScreenWindow extends StackedWindow {
  title: string;
}

/** A point, and what must be on top there. */
export interface Spot extends Point {
  pid: number;
  /** The numbers of the windows that may be. Without them, any of the process's may. */
  numbers?: number[];
}

export interface Session {
  state: 'open' | 'locked' | 'none';
  accessibility: boolean;
  postEvents: boolean;
  screenRecording: boolean;
  /** A keychain or password dialog is on screen. */
  securityDialog: boolean;
  display: Rect;
}

export function onScreen(cf: Foundation): Pointer[] | undefined {
  const options = constants.kCGWindowListOptionOnScreenOnly | constants.kCGWindowListExcludeDesktopElements;
  const list = cf.own(cf.c.CGWindowListCopyWindowInfo(options, constants.kCGNullWindowID));
  return list === null ? undefined : cf.items(list);
}

function placeOf(cf: Foundation, entry: Pointer): StackedWindow {
  const numberAt = (key: string): number | undefined => cf.number(cf.entry(entry, key));
  const frame = cf.entry(entry, constants.kCGWindowBounds);
  const bounds = readStruct(
    'CGRect',
    (bytes) => cf.is('CFDictionary', frame) && cf.c.CGRectMakeWithDictionaryRepresentation(frame, bytes),
  );
  const number = numberAt(constants.kCGWindowNumber);
  if (!bounds || number === undefined) throw new Error('the window server listed a window without a number or bounds');
  return {
    number,
    pid: ownerOf(cf, entry),
    bounds,
    layer: numberAt(constants.kCGWindowLayer) ?? 0,
    alpha: numberAt(constants.kCGWindowAlpha) ?? 1,
  };
}

const ownerOf = (cf: Foundation, entry: Pointer): number =>
  cf.number(cf.entry(entry, constants.kCGWindowOwnerPID)) ?? 0;

function requireList(cf: Foundation): Pointer[] {
  const entries = onScreen(cf);
  if (!entries) throw blocked('The window server gave no list of windows.');
  return entries;
}

/** The windows of these processes, front to back. Of all others, only the owner is read. */
export function listWindows(cf: Foundation, pids: readonly number[]): { own: ScreenWindow[]; otherPids: number[] } {
  const [own, otherPids] = [[] as ScreenWindow[], [] as number[]];
  for (const entry of requireList(cf)) {
    const pid = ownerOf(cf, entry);
    if (pids.includes(pid)) {
      const title = cf.text(cf.entry(entry, constants.kCGWindowName)) ?? '';
      own.push({ ...placeOf(cf, entry), title });
    } else otherPids.push(pid);
  }
  return { own, otherPids: [...new Set(otherPids)] };
}

/** The processes that have a window at this level. */
export const ownersOnScreen = (cf: Foundation, layer: number): number[] => [
  ...new Set(
    requireList(cf)
      .map((entry) => placeOf(cf, entry))
      .flatMap((window) => (window.layer === layer ? window.pid : [])),
  ),
];

export const mainDisplay = ({ c }: Foundation): Rect => c.CGDisplayBounds(c.CGMainDisplayID());

/** The cursor, a tooltip and the picture of what is being dragged are windows too. */
const followsPointer: readonly number[] = [
  constants.kCGHelpWindowLevel,
  constants.kCGCursorWindowLevel,
  constants.kCGDraggingWindowLevel,
];

/** Another app's window at that level may be an overlay that takes clicks, as a screenshot tool's is. */
const isOwnTooltip = ({ layer, pid, number }: StackedWindow, spot: Spot): boolean =>
  layer === tooltipLevel && pid === spot.pid && !spot.numbers?.includes(number);

/** Every app's windows at a point, front to back. They stay in the helper, and no title is read. */
export const windowsAt = (cf: Foundation, spot: Spot): StackedWindow[] =>
  requireList(cf)
    .map((entry) => placeOf(cf, entry))
    .filter(({ alpha, layer, bounds }) => alpha > 0 && !followsPointer.includes(layer) && holds(bounds, spot))
    .filter((window) => !isOwnTooltip(window, spot));

/** By the window list alone, and only on the main display. The Dock has a window over all of it, which is not in the way. */
export function frontWindowAt(cf: Foundation, spot: Spot): StackedWindow | undefined {
  const display = mainDisplay(cf);
  if (!holds(display, spot)) return undefined;
  return windowsAt(cf, spot).find(
    ({ layer, bounds }) => !(layer === constants.kCGDockWindowLevel && sameRect(bounds, display)),
  );
}

/** None of these calls prompts. */
export function readSession(cf: Foundation): Session {
  const { c } = cf;
  const session = cf.own(c.CGSessionCopyCurrentDictionary());
  const isSet = (key: string): boolean => Boolean(cf.number(cf.entry(session, key)));
  const onConsole = isSet(constants.kCGSessionOnConsoleKey);
  const owners = (onScreen(cf) ?? []).map((entry) => cf.text(cf.entry(entry, constants.kCGWindowOwnerName)));
  return {
    state: onConsole ? (isSet(constants.CGSSessionScreenIsLocked) ? 'locked' : 'open') : 'none',
    accessibility: c.AXIsProcessTrusted() !== 0,
    postEvents: c.CGPreflightPostEventAccess(),
    screenRecording: c.CGPreflightScreenCaptureAccess(),
    securityDialog: owners.includes('SecurityAgent'),
    display: mainDisplay(cf),
  };
}
