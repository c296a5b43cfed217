import { blocked } from '../../../rig/base/fault.js';
import type { Point, Rect } from '../../../rig/model/geometry.js';
import { intersect } from '../../../rig/model/geometry.js';
import type { Pointer } from './bindings.js';
import { constants } from './constants.js';
import type { Foundation } from './foundation.js';
import { readStruct } from './struct.js';

export interface ScreenWindow {
  number: number;
  pid: number;
  title: string;
  bounds: Rect;
  layer: number;
  alpha: number;
  /** How many windows of other processes are in front of it. */
  behind: number;
}

export interface Session {
  state: 'open' | 'locked' | 'none';
  accessibility: boolean;
  postEvents: boolean;
  screenRecording: boolean;
  secureInput: boolean;
  /** A keychain or password dialog is on screen. */
  securityDialog: boolean;
  display: Rect;
}

export function onScreen(cf: Foundation): Pointer[] | undefined {
  const options = constants.kCGWindowListOptionOnScreenOnly | constants.kCGWindowListExcludeDesktopElements;
  const list = cf.own(cf.c.CGWindowListCopyWindowInfo(options, constants.kCGNullWindowID));
  return list === null ? undefined : cf.items(list);
}

/** The windows of these processes, front to back. Of all others, only the owner is read. */
export function listWindows(cf: Foundation, pids: readonly number[]): { own: ScreenWindow[]; otherPids: number[] } {
  const entries = onScreen(cf);
  if (!entries) throw blocked('The window server gave no list of windows.');
  const [own, otherPids] = [[] as ScreenWindow[], [] as number[]];
  for (const entry of entries) {
    const numberAt = (key: string): number | undefined => cf.number(cf.entry(entry, key));
    const pid = numberAt(constants.kCGWindowOwnerPID) ?? 0;
    if (!pids.includes(pid)) {
      otherPids.push(pid);
      continue;
    }
    const frame = cf.entry(entry, constants.kCGWindowBounds);
    const bounds = readStruct(
      'CGRect',
      (bytes) => cf.is('CFDictionary', frame) && cf.c.CGRectMakeWithDictionaryRepresentation(frame, bytes),
    );
    const number = numberAt(constants.kCGWindowNumber);
    if (!bounds || number === undefined)
      throw new Error('the window server listed a window without a number or bounds');
    const title = cf.text(cf.entry(entry, constants.kCGWindowName)) ?? '';
    own.push({
      number,
      pid,
      title,
      bounds,
      layer: numberAt(constants.kCGWindowLayer) ?? 0,
      alpha: numberAt(constants.kCGWindowAlpha) ?? 1,
      behind: otherPids.length,
    });
  }
  return { own, otherPids: [...new Set(otherPids)] };
}

/** The frontmost window of a process at a point, and how many windows of others are in front of that. */
export function topWindowAt(cf: Foundation, pid: number, point: Point): { number: number; behind: number } | undefined {
  const top = listWindows(cf, [pid]).own.find(
    ({ alpha, bounds }) => alpha > 0 && intersect(bounds, { ...point, width: 1, height: 1 }),
  );
  return top && { number: top.number, behind: top.behind };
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
    secureInput: c.IsSecureEventInputEnabled() !== 0,
    securityDialog: owners.includes('SecurityAgent'),
    display: c.CGDisplayBounds(c.CGMainDisplayID()),
  };
}
