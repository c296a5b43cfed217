import { now } from '../../../rig/base/deadline.js';
import { blocked } from '../../../rig/base/fault.js';
import type { Point } from '../../../rig/model/geometry.js';
import { centreOf } from '../../../rig/model/geometry.js';
import type { PostedAt } from '../../../rig/ports/driver.js';
import type { Attributes } from './attributes.js';
import { constants as k } from './constants.js';
import type { Maybe } from './foundation.js';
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

function isHit(ax: Attributes, element: Maybe, pid: number, point: Point): boolean {
  let hit = elementAt(ax, point);
  const owner = Buffer.alloc(4);
  if (!hit || ax.cf.c.AXUIElementGetPid(hit, owner) !== k.kAXErrorSuccess || owner.readInt32LE() !== pid) return false;
  for (let depth = 0; depth < deepestHit && hit && !ax.cf.equal(hit, element); depth += 1) hit = ax.one(hit, 'Parent');
  return ax.cf.equal(hit, element);
}

/** Clicks with the real pointer, which goes to whatever is on top. So the system is first asked what that is. */
export function click(ax: Attributes, element: Maybe, pid: number): PostedAt {
  const { cf } = ax;
  const place = ax.read(element, ['Position', 'Size']);
  const frame = place && ax.frame(place);
  if (!frame || frame.width <= 0 || frame.height <= 0)
    throw blocked('The element has no place on screen, so it was not clicked.');
  const point = centreOf(frame);
  if (!isHit(ax, element, pid, point)) {
    throw blocked(`The element is covered or off screen at ${point.x}, ${point.y}, so it was not clicked.`);
  }
  const events = [k.kCGEventMouseMoved, k.kCGEventLeftMouseDown, k.kCGEventLeftMouseUp].map((type) => {
    const event = cf.own(cf.c.CGEventCreateMouseEvent(null, type, point, k.kCGMouseButtonLeft));
    if (event === null) throw blocked('macOS made no mouse event. Run "apprig doctor".');
    cf.c.CGEventSetFlags(event, 0);
    if (type !== k.kCGEventMouseMoved) cf.c.CGEventSetIntegerValueField(event, k.kCGMouseEventClickState, 1);
    return event;
  });
  const postedAt = now();
  for (const event of events) cf.c.CGEventPost(k.kCGHIDEventTap, event);
  return postedAt;
}
