import type { Modifier } from '../../../rig/model/keys.js';
import type { Direction, PostedAt } from '../../../rig/ports/input.js';
import type { Attributes } from './attributes.js';
import { constants as k } from './constants.js';
import { requireOnTop } from './hit-test.js';
import { flagsOf, modifierEvents, withFlags } from './modifiers.js';
import { mouseEvent, post } from './pointer.js';
import { type Spot, windowsAt } from './screen.js';

/** In lines: first up, then left. */
const notches: Record<Direction, [number, number]> = { up: [1, 0], down: [-1, 0], left: [0, 1], right: [0, -1] };

/**
 * The wheel goes to whatever is under the pointer, as a click does. A hit test is answered by the app, so one for each
 * notch would slow the motion that is measured. It is repeated only if the window server's stack has changed.
 */
export class Wheel {
  private testedStack?: string;

  constructor(private readonly ax: Attributes) {}

  turn(spot: Spot, direction: Direction, modifiers: readonly Modifier[], isFirst: boolean): PostedAt {
    const { cf } = this.ax;
    const stack = JSON.stringify([spot, windowsAt(cf, spot).map(({ number }) => number)]);
    const isTested = !isFirst && stack === this.testedStack;
    this.testedStack = undefined;
    if (!isTested) requireOnTop(this.ax, spot, 'scrolled');
    this.testedStack = stack;
    const turn = cf.c.CGEventCreateScrollWheelEvent2(null, k.kCGScrollEventUnitLine, 2, ...notches[direction], 0);
    const event = withFlags(cf, 'wheel', turn, flagsOf(modifiers));
    cf.c.CGEventSetLocation(event, { x: spot.x, y: spot.y });
    if (!isTested) post(cf, [mouseEvent(cf, k.kCGEventMouseMoved, spot, [])]);
    return post(cf, [...modifierEvents(cf, modifiers, true), event, ...modifierEvents(cf, modifiers, false)]);
  }
}
