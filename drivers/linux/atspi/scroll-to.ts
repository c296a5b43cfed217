import type { ElementRef } from '../../../rig/model/elements.js';
import { centreOf, isInView, isWithin, overlapOf, type Point } from '../../../rig/model/geometry.js';
import type { Calls } from './calls.js';
import type { Containers } from './containers.js';
import { isRole } from './roles.js';
import type { Toolkit } from './toolkit.js';

const anywhereInView = 6;

/** False where the toolkit cannot scroll to an element. */
export async function scrollTo(
  calls: Calls,
  containers: Containers,
  ref: ElementRef,
  toolkit: Toolkit,
): Promise<boolean> {
  // A browser would leave it at an edge, where a fixed header or footer may cover it.
  const middle = await middleFor(calls, containers, ref);
  const isMoved = middle && (await calls.call(ref, 'Component', 'ScrollToPoint', 'uii', [0, middle.x, middle.y]));
  // Chromium would move it again, although it is in view.
  if (isMoved && toolkit.isChromium) return true;
  return (await calls.call<boolean>(ref, 'Component', 'ScrollTo', 'u', [anywhereInView])) === true;
}

/** Where an element of a page would start, were it in the middle of what scrolls it. That is the first box that it is outside. */
async function middleFor(calls: Calls, containers: Containers, ref: ElementRef): Promise<Point | undefined> {
  const ancestors = containers.ancestorsOf(ref);
  const depth = ancestors.findLastIndex((one) => isRole(containers.get(one)?.role, 'documentWeb'));
  if (depth < 0) return undefined;
  const [box, ...around] = await Promise.all(
    [ref, ...ancestors.slice(0, depth + 1)].map((one) => calls.extents(one, 'screen')),
  );
  const page = around.at(-1);
  if (!box || !page) return undefined;
  const scroller = around.find((outer) => outer && outer.height >= box.height && !isWithin(box, outer)) ?? page;
  if (!isInView(scroller, page)) return undefined;
  const view = overlapOf(scroller, page);
  const { x, y } = centreOf(view);
  const isLevel = isWithin({ ...box, y: view.y, height: 1 }, view);
  return {
    x: isLevel ? box.x : Math.max(view.x, Math.floor(x - box.width / 2)),
    y: Math.max(view.y, Math.floor(y - box.height / 2)),
  };
}
