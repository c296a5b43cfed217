// Tries keys, the pointer and accessibility without the app's help.

import { now } from '../../../rig/base/clock.js';
import type { Point } from '../../../rig/model/geometry.js';
import type { Attributes } from './attributes.js';
import type { Pointer } from './bindings.js';
import { constants as k } from './constants.js';
import type { Foundation } from './foundation.js';
import { keyEvent } from './modifiers.js';
import { mouseEvent, post } from './pointer.js';
import { ownersOnScreen } from './screen.js';
import { openTap, runTaps } from './tap.js';

const arrivalLimit = 1000;
const lookInterval = 5;
const mostAsked = 3;

/** Blocks this process, as its other calls do. */
function comesTrue(isTrue: () => boolean): boolean {
  const pause = new Int32Array(new SharedArrayBuffer(4));
  for (const start = now(); !isTrue(); Atomics.wait(pause, 0, 0, lookInterval))
    if (now() - start > arrivalLimit) return false;
  return true;
}

function pointerPlace(cf: Foundation): Point {
  return cf.c.CGEventGetLocation(cf.own(cf.c.CGEventCreate(null)));
}

export function selfCheckRequests(ax: Attributes) {
  const { cf } = ax;
  const { c } = cf;
  let callback: Pointer | undefined;
  let hasArrived = false;
  return {
    /**
     * An event that is posted to a process passes through the taps on it. The release of a key that is not down does
     * nothing. A tap that only listens would need the Input Monitoring permission.
     */
    keyArrives(pid: number): boolean {
      hasArrived = false;
      callback ??= c.tapCallback((type) => {
        hasArrived ||= type === k.kCGEventKeyUp;
      });
      const tap = openTap(cf, pid, k.kCGEventTapOptionDefault, [k.kCGEventKeyUp], callback);
      try {
        c.CGEventPostToPid(pid, keyEvent(cf, k.kVK_F20, false, 0));
        return comesTrue(() => {
          runTaps(cf);
          return hasArrived;
        });
      } finally {
        tap.close();
      }
    },

    /** Moves it by one point, and back. */
    pointerFollows(): boolean {
      const start = pointerPlace(cf);
      const beside = { x: start.x + (start.x < 2 ? 1 : -1), y: start.y };
      const moveTo = (point: Point): number => post(cf, [mouseEvent(cf, k.kCGEventMouseMoved, point, [])]);
      moveTo(beside);
      const hasFollowed = comesTrue(() => Math.abs(pointerPlace(cf).x - beside.x) < 0.5);
      if (hasFollowed) moveTo(start);
      return hasFollowed;
    },

    /** Only an app's role is asked for. Undefined if there is none to ask. */
    otherAppAnswers(ownPids: number[]): boolean | undefined {
      const others = [k.kCGDockWindowLevel, k.kCGNormalWindowLevel]
        .flatMap((layer) => ownersOnScreen(cf, layer))
        .filter((pid) => !ownPids.includes(pid));
      const answers = (pid: number): boolean => ax.copyValues(ax.application(pid), ['Role']).code === k.kAXErrorSuccess;
      return others.length > 0 ? others.slice(0, mostAsked).some(answers) : undefined;
    },

    isInPasswordField: (pid: number): boolean =>
      ax.text(ax.one(ax.application(pid), 'FocusedUIElement'), 'Subrole') === 'AXSecureTextField',
  };
}
