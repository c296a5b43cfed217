import { now } from '../../../rig/base/clock.js';
import type { Fault } from '../../../rig/base/fault.js';
import { blocked } from '../../../rig/base/fault.js';
import type { Point, Rect } from '../../../rig/model/geometry.js';
import { centreOf } from '../../../rig/model/geometry.js';
import type { PostedAt } from '../../../rig/ports/input.js';
import { isEmpty, overlapOf } from '../../../rig/ui/in-view.js';
import type { Attributes } from './attributes.js';
import type { Pointer } from './bindings.js';
import { constants as k } from './constants.js';
import type { Foundation, Maybe } from './foundation.js';
import { packStruct } from './struct.js';

/** How far inside an element a hit may lie, as a button's label does. */
const deepestHit = 8;

function elementAt(ax: Attributes, { x, y }: Point): Maybe {
  const { c } = ax.cf;
  const hitTest = (): ReturnType<Attributes['copy']> =>
    ax.copy((out) => c.AXUIElementCopyElementAtPosition(ax.systemWide(), x, y, out));
  const first = hitTest();
  if (first.code !== k.kAXErrorCannotComplete) return first.object;
  // A bare command-line process may be refused until it has become an app.
  c.TransformProcessType(
    packStruct('ProcessSerialNumber', { lowLongOfPSN: k.kCurrentProcess }),
    k.kProcessTransformToUIElementApplication,
  );
  c.NSApplicationLoad();
  return hitTest().object;
}

/** The element on top at a point, if it is this process's. */
export function ownElementAt(ax: Attributes, pid: number, point: Point): Maybe {
  const hit = elementAt(ax, point);
  const owner = Buffer.alloc(4);
  const isOwn = hit && ax.cf.c.AXUIElementGetPid(hit, owner) === k.kAXErrorSuccess && owner.readInt32LE() === pid;
  return isOwn ? hit : undefined;
}

const covered = ({ x, y }: Point): Fault =>
  blocked(`The element is covered or off screen at ${x}, ${y}, so it was not clicked.`);

/** The middle of what is in `view` of an element, if that is what is on top there. */
export function pointAt(ax: Attributes, element: Maybe, pid: number, view?: Rect): Point {
  const whole = ax.frameOf(element);
  const frame = whole && view ? overlapOf(whole, view) : whole;
  if (!frame || isEmpty(frame)) throw blocked('The element has no place on screen, so it was not clicked.');
  const point = centreOf(frame);
  let hit = ownElementAt(ax, pid, point);
  for (let depth = 0; depth < deepestHit && hit && !ax.cf.equal(hit, element); depth += 1) hit = ax.one(hit, 'Parent');
  if (!ax.cf.equal(hit, element)) throw covered(point);
  return point;
}

export function mouseEvent(cf: Foundation, type: number, point: Point): Pointer {
  const event = cf.own(cf.c.CGEventCreateMouseEvent(null, type, point, k.kCGMouseButtonLeft));
  if (event === null) throw blocked('macOS made no mouse event. Run "apprig doctor".');
  cf.c.CGEventSetFlags(event, 0);
  return event;
}

/** Clicks with the real pointer, which goes to whatever is on top. So the system is first asked whose that is. */
export function click(ax: Attributes, point: Point, pid: number): PostedAt {
  const { cf } = ax;
  if (!ownElementAt(ax, pid, point)) throw covered(point);
  const events = [k.kCGEventMouseMoved, k.kCGEventLeftMouseDown, k.kCGEventLeftMouseUp].map((type) => {
    const event = mouseEvent(cf, type, point);
    if (type !== k.kCGEventMouseMoved) cf.c.CGEventSetIntegerValueField(event, k.kCGMouseEventClickState, 1);
    return event;
  });
  const postedAt = now();
  for (const event of events) cf.c.CGEventPost(k.kCGHIDEventTap, event);
  return postedAt;
}
