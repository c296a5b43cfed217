import { centreOf, isEmpty, overlapOf, type Point, type Rect } from '../../../rig/model/geometry.js';
import { Covered } from '../../../rig/ports/input.js';
import type { Attributes } from './attributes.js';
import { constants as k } from './constants.js';
import type { Maybe } from './foundation.js';
import { surfaceRoles } from './roles.js';
import { frontWindowAt, type Spot, windowsAt } from './screen.js';
import { packStruct } from './struct.js';

/** How far inside its window a hit may lie. A web page nests deeply. */
const deepestHit = 64;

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

const covered = ({ x, y }: Point, verb: string): Covered =>
  new Covered('blocked', `The element is covered or off screen at ${x}, ${y}, so it was not ${verb}.`);

/**
 * The real pointer goes to whatever is on top, so this throws unless that is the app. The window list also holds
 * windows that let the pointer through. Accessibility knows those,
 * and has the last word. Where the app gives it no answer, nothing else may be in front.
 */
export function requireOnTop(ax: Attributes, spot: Spot, verb: string): void {
  const { pid, numbers } = spot;
  const own = windowsAt(ax.cf, spot).find((window) => window.pid === pid || numbers?.includes(window.number));
  if (numbers && !(own && numbers.includes(own.number))) throw covered(spot, verb);
  const hit = elementAt(ax, spot);
  if (ax.pidOf(hit) === pid) return;
  if (hit || !own || own.number !== frontWindowAt(ax.cf, spot)?.number) throw covered(spot, verb);
}

/** An element and what holds it, up to its window or menu. */
function lineOf(ax: Attributes, element: Maybe): Maybe[] {
  const line: Maybe[] = [];
  for (let link = element; ax.cf.is('AXUIElement', link) && line.length < deepestHit; ) {
    line.push(link);
    const values = ax.read(link, ['Role', 'Parent']);
    link = surfaceRoles.includes(ax.cf.text(values?.Role) ?? '') ? undefined : values?.Parent;
  }
  return line;
}

/** The window or menu of this process that is on top at a point. */
export function surfaceAt(ax: Attributes, pid: number, point: Point): Maybe {
  const hit = elementAt(ax, point);
  return ax.pidOf(hit) === pid ? lineOf(ax, hit).at(-1) : undefined;
}

/** The middle of what is in `view` of an element, if that is what is on top there. `describe` names what is instead. */
export function pointAt(
  ax: Attributes,
  element: Maybe,
  pid: number,
  view: Rect | undefined,
  describe: (other: Maybe) => string,
): Point {
  const { cf } = ax;
  const whole = ax.frameOf(element);
  const frame = whole && view ? overlapOf(whole, view) : whole;
  if (!frame || isEmpty(frame))
    throw new Covered('blocked', 'The element has no place on screen, so the pointer was not moved to it.');
  const point = centreOf(frame);
  const hit = elementAt(ax, point);
  if (ax.pidOf(hit) === pid) {
    if (cf.equal(hit, element)) return point;
    const above = lineOf(ax, hit);
    if (above.some((link) => cf.equal(link, element))) return point;
    const own = lineOf(ax, element);
    // Some answer with the cell or the button that a text lies in. What cuts the element off is no such thing.
    if (own.some((link) => cf.equal(link, hit))) {
      if (![...surfaceRoles, 'AXScrollArea'].includes(ax.text(hit, 'Role'))) return point;
    } else if (cf.equal(above.at(-1), own.at(-1)))
      throw new Covered('failed', `The element is covered by ${describe(hit)}, so the pointer was not moved to it.`);
  }
  throw covered(point, 'pointed at');
}
