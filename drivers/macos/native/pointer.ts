import { now } from '../../../rig/base/clock.js';
import type { Point } from '../../../rig/model/geometry.js';
import type { Modifier } from '../../../rig/model/keys.js';
import type { Click, PostedAt } from '../../../rig/ports/input.js';
import type { Attributes } from './attributes.js';
import type { Pointer } from './bindings.js';
import { constants as k } from './constants.js';
import type { Foundation } from './foundation.js';
import { requireOnTop } from './hit-test.js';
import { flagsOf, modifierEvents, withFlags } from './modifiers.js';
import { frontWindowAt, mainDisplay, type Spot } from './screen.js';

/** What the rig holds down. */
export interface Held {
  modifiers: readonly Modifier[];
  /** Where the left button went down. */
  pressed?: Spot;
}

const buttons = {
  left: { button: k.kCGMouseButtonLeft, types: [k.kCGEventLeftMouseDown, k.kCGEventLeftMouseUp] },
  right: { button: k.kCGMouseButtonRight, types: [k.kCGEventRightMouseDown, k.kCGEventRightMouseUp] },
};

export function mouseEvent(
  cf: Foundation,
  type: number,
  { x, y }: Point,
  modifiers: readonly Modifier[],
  { button, clicks }: { button?: number; clicks?: number } = {},
): Pointer {
  const made = cf.c.CGEventCreateMouseEvent(null, type, { x, y }, button ?? k.kCGMouseButtonLeft);
  const event = withFlags(cf, 'mouse', made, flagsOf(modifiers));
  if (clicks) cf.c.CGEventSetIntegerValueField(event, k.kCGMouseEventClickState, clicks);
  return event;
}

/** The events are made beforehand, so that a failure to make one leaves nothing down. */
export function post({ c }: Foundation, events: readonly Pointer[]): PostedAt {
  const postedAt = now();
  for (const event of events) c.CGEventPost(k.kCGHIDEventTap, event);
  return postedAt;
}

/** The requests that move the real pointer. */
export function pointerRequests(ax: Attributes) {
  const { cf } = ax;
  let drag: (Required<Held> & { at: Point }) | undefined;

  const approach = (point: Point, modifiers: readonly Modifier[]): Pointer[] => [
    ...modifierEvents(cf, modifiers, true),
    mouseEvent(cf, k.kCGEventMouseMoved, point, modifiers),
  ];
  const keysUp = (modifiers: readonly Modifier[]): Pointer[] => modifierEvents(cf, modifiers, false);

  function held(): Required<Held> {
    if (!drag) throw new Error('no button is down');
    return drag;
  }

  /** Some views follow the distance in the event, and not its place. */
  function dragged(point: Point, modifiers: readonly Modifier[]): Pointer {
    const event = mouseEvent(cf, k.kCGEventLeftMouseDragged, point, modifiers, { clicks: 1 });
    if (!drag) return event;
    cf.c.CGEventSetIntegerValueField(event, k.kCGMouseEventDeltaX, Math.round(point.x) - Math.round(drag.at.x));
    cf.c.CGEventSetIntegerValueField(event, k.kCGMouseEventDeltaY, Math.round(point.y) - Math.round(drag.at.y));
    drag.at = point;
    return event;
  }

  function releaseAt(point: Point, modifiers: readonly Modifier[]): PostedAt {
    const up = mouseEvent(cf, k.kCGEventLeftMouseUp, point, modifiers, { clicks: 1 });
    const events = [dragged(point, modifiers), up, ...keysUp(modifiers)];
    drag = undefined;
    return post(cf, events);
  }

  /**
   * Lets go of what this or another process has pressed. For what is up already, that does nothing.
   * If another app has come over the start of a drag, it must not get the drop: the menu bar takes none.
   */
  function release({ modifiers, pressed }: Held): PostedAt {
    if (!pressed) return post(cf, keysUp(modifiers));
    const inMenuBar = { x: mainDisplay(cf).width / 4, y: 4 };
    return releaseAt(frontWindowAt(cf, pressed)?.pid === pressed.pid ? pressed : inMenuBar, modifiers);
  }

  return {
    /** An app does not count clicks by their times: each event says which click it belongs to. */
    click(spot: Spot, { button = 'left', count = 1, modifiers = [] }: Click): PostedAt {
      requireOnTop(ax, spot, 'clicked');
      const { types, ...which } = buttons[button];
      const events = Array.from({ length: count }, (_, index) =>
        types.map((type) => mouseEvent(cf, type, spot, modifiers, { ...which, clicks: index + 1 })),
      );
      return post(cf, [...approach(spot, modifiers), ...events.flat(), ...keysUp(modifiers)]);
    },
    hover(spot: Spot, modifiers: readonly Modifier[]): PostedAt {
      requireOnTop(ax, spot, 'pointed at');
      return post(cf, [...approach(spot, modifiers), ...keysUp(modifiers)]);
    },
    grip(spot: Spot, modifiers: readonly Modifier[]): PostedAt {
      requireOnTop(ax, spot, 'dragged');
      const press = mouseEvent(cf, k.kCGEventLeftMouseDown, spot, modifiers, { clicks: 1 });
      const postedAt = post(cf, [...approach(spot, modifiers), press]);
      drag = { modifiers, pressed: spot, at: spot };
      return postedAt;
    },
    dragTo: (point: Point): PostedAt => post(cf, [dragged(point, held().modifiers)]),
    drop(spot: Spot): PostedAt {
      const { modifiers } = held();
      requireOnTop(ax, spot, 'dropped on');
      return releaseAt(spot, modifiers);
    },
    release,
    /** A press that waited for its hit test may come after the watchdog's release. */
    releaseOwn: () => drag && release(drag),
  };
}
