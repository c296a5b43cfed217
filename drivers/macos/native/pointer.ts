import { now } from '../../../rig/base/clock.js';
import type { Point } from '../../../rig/model/geometry.js';
import type { Modifier } from '../../../rig/model/keys.js';
import type { Button, Click, PostedAt } from '../../../rig/ports/input.js';
import type { Attributes } from './attributes.js';
import type { Pointer } from './bindings.js';
import { constants as k } from './constants.js';
import type { Foundation } from './foundation.js';
import { requireOnTop } from './hit-test.js';
import { distinct, flagsOf, heldModifiers, modifierEvents, withFlags } from './modifiers.js';
import { frontWindowAt, mainDisplay, type Spot } from './screen.js';

/** What the rig holds down. */
export interface Held {
  modifiers: readonly Modifier[];
  /** Where the button went down. */
  pressed?: Spot;
  button?: Button;
  /** The modifiers stay down between steps. */
  isLasting?: boolean;
}

const buttons = {
  left: {
    button: k.kCGMouseButtonLeft,
    down: k.kCGEventLeftMouseDown,
    up: k.kCGEventLeftMouseUp,
    drag: k.kCGEventLeftMouseDragged,
  },
  middle: {
    button: k.kCGMouseButtonCenter,
    down: k.kCGEventOtherMouseDown,
    up: k.kCGEventOtherMouseUp,
    drag: k.kCGEventOtherMouseDragged,
  },
  right: {
    button: k.kCGMouseButtonRight,
    down: k.kCGEventRightMouseDown,
    up: k.kCGEventRightMouseUp,
    drag: k.kCGEventRightMouseDragged,
  },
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
  let drag: (Held & { at: Point }) | undefined;

  const approach = (point: Point, modifiers: readonly Modifier[]): Pointer[] => [
    ...modifierEvents(cf, modifiers, true),
    mouseEvent(cf, k.kCGEventMouseMoved, point, modifiers),
  ];
  const keysUp = (modifiers: readonly Modifier[]): Pointer[] => modifierEvents(cf, modifiers, false);

  function held(): Held {
    if (!drag) throw new Error('no button is down');
    return drag;
  }

  function buttonEvent(turn: 'down' | 'up' | 'drag', point: Point, what: Held, clicks = 1): Pointer {
    const { button, [turn]: type } = buttons[what.button ?? 'left'];
    return mouseEvent(cf, type, point, what.modifiers, { button, clicks });
  }

  /** Some views follow the distance in the event, and not its place. */
  function dragged(point: Point, what: Held): Pointer {
    const event = buttonEvent('drag', point, what);
    if (!drag) return event;
    cf.c.CGEventSetIntegerValueField(event, k.kCGMouseEventDeltaX, Math.round(point.x) - Math.round(drag.at.x));
    cf.c.CGEventSetIntegerValueField(event, k.kCGMouseEventDeltaY, Math.round(point.y) - Math.round(drag.at.y));
    drag.at = point;
    return event;
  }

  function releaseAt(point: Point, what: Held): PostedAt {
    const events = [dragged(point, what), buttonEvent('up', point, what), ...keysUp(what.modifiers)];
    drag = undefined;
    return post(cf, events);
  }

  /**
   * Lets go of what this or another process has pressed. For what is up already, that does nothing.
   * If another app has come over the start of a drag, it must not get the drop: the menu bar takes none.
   */
  function release(what: Held): PostedAt {
    const { modifiers, pressed, isLasting } = what;
    for (const modifier of isLasting ? distinct(modifiers) : []) heldModifiers.delete(modifier);
    if (!pressed) return post(cf, keysUp(modifiers));
    const inMenuBar = { x: mainDisplay(cf).width / 4, y: 4 };
    return releaseAt(frontWindowAt(cf, pressed)?.pid === pressed.pid ? pressed : inMenuBar, what);
  }

  return {
    /** An app does not count clicks by their times: each event says which click it belongs to. */
    click(spot: Spot, { button = 'left', count = 1, modifiers = [] }: Click): PostedAt {
      requireOnTop(ax, spot, 'clicked');
      const events = Array.from({ length: count }, (_, index) =>
        (['down', 'up'] as const).map((turn) => buttonEvent(turn, spot, { button, modifiers }, index + 1)),
      );
      return post(cf, [...approach(spot, modifiers), ...events.flat(), ...keysUp(modifiers)]);
    },
    hover(spot: Spot, modifiers: readonly Modifier[]): PostedAt {
      requireOnTop(ax, spot, 'pointed at');
      return post(cf, [...approach(spot, modifiers), ...keysUp(modifiers)]);
    },
    grip(spot: Spot, what: Held): PostedAt {
      requireOnTop(ax, spot, 'pressed');
      const postedAt = post(cf, [...approach(spot, what.modifiers), buttonEvent('down', spot, what)]);
      drag = { ...what, at: spot };
      return postedAt;
    },
    dragTo: (point: Point): PostedAt => post(cf, [dragged(point, held())]),
    drop(spot: Spot): PostedAt {
      const what = held();
      requireOnTop(ax, spot, 'dropped on');
      return releaseAt(spot, what);
    },
    holdModifiers(modifiers: readonly Modifier[]): PostedAt {
      const postedAt = post(cf, modifierEvents(cf, modifiers, true));
      for (const modifier of distinct(modifiers)) heldModifiers.add(modifier);
      return postedAt;
    },
    release,
    /** A press that waited for its hit test may come after the watchdog's release. */
    releaseOwn(): void {
      if (drag) release(drag);
      if (heldModifiers.size > 0) release({ modifiers: [...heldModifiers], isLasting: true });
    },
  };
}
