import { now } from '../../../rig/base/clock.js';
import { blocked } from '../../../rig/base/fault.js';
import type { Point } from '../../../rig/model/geometry.js';
import type { Direction, PostedAt } from '../../../rig/ports/input.js';
import type { Attributes } from './attributes.js';
import { constants as k } from './constants.js';
import { mouseEvent, ownElementAt } from './pointer.js';
import { topWindowAt } from './screen.js';

/** In lines: first up, then left. */
const notches: Record<Direction, [number, number]> = { up: [1, 0], down: [-1, 0], left: [0, 1], right: [0, -1] };

/**
 * The wheel goes to whatever is under the pointer, as a click does. A hit test is answered by the app, so one for each
 * notch would slow the motion that is measured. It is repeated only if the window server's stack has changed.
 */
export class Wheel {
  private testedStack?: string;

  constructor(private readonly ax: Attributes) {}

  /** `numbers` are the windows that may be on top. Without them, any of the process's may. */
  turn(pid: number, point: Point, direction: Direction, isFirst: boolean, numbers?: number[]): PostedAt {
    const { cf } = this.ax;
    const top = topWindowAt(cf, pid, point);
    const stack = JSON.stringify([point, top]);
    const isTested = !isFirst && stack === this.testedStack;
    this.testedStack = undefined;
    if (!top || numbers?.includes(top.number) === false || !(isTested || ownElementAt(this.ax, pid, point)))
      throw blocked(`The element is covered or off screen at ${point.x}, ${point.y}, so it was not scrolled.`);
    this.testedStack = stack;
    const event = cf.own(
      cf.c.CGEventCreateScrollWheelEvent2(null, k.kCGScrollEventUnitLine, 2, ...notches[direction], 0),
    );
    if (event === null) throw blocked('macOS made no wheel event. Run "apprig doctor".');
    // With Shift it would scroll sideways, and with Control zoom the screen.
    cf.c.CGEventSetFlags(event, 0);
    cf.c.CGEventSetLocation(event, point);
    if (!isTested) cf.c.CGEventPost(k.kCGHIDEventTap, mouseEvent(cf, k.kCGEventMouseMoved, point));
    const postedAt = now();
    cf.c.CGEventPost(k.kCGHIDEventTap, event);
    return postedAt;
  }
}
