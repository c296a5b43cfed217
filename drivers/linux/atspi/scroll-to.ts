import type { ElementRef } from '../../../rig/model/elements.js';
import { centreOf, intersect, isWithin, overlapOf } from '../../../rig/model/geometry.js';
import type { Calls } from './calls.js';
import type { Containers } from './containers.js';

/**
 * Scrolls an element of a web page to the middle of the first box that it is outside. A browser would leave it at an
 * edge, where a fixed header or footer may cover it.
 */
export async function centreInPage(calls: Calls, containers: Containers, ref: ElementRef): Promise<boolean> {
  const ancestors = containers.ancestorsOf(ref);
  const depth = ancestors.findLastIndex((one) => containers.is(one, 'documentWeb'));
  if (depth < 0) return false;
  const [box, ...around] = await Promise.all(
    [ref, ...ancestors.slice(0, depth + 1)].map((one) => calls.extents(one, 'screen')),
  );
  const page = around.at(-1);
  if (!box || !page) return false;
  const scroller = around.find((outer) => outer && outer.height >= box.height && !isWithin(box, outer)) ?? page;
  if (!intersect(scroller, page)) return false;
  const view = overlapOf(scroller, page);
  const middle = centreOf(view);
  const isLevel = isWithin({ ...box, y: view.y, height: 1 }, view);
  const x = isLevel ? box.x : Math.max(view.x, Math.floor(middle.x - box.width / 2));
  const y = Math.max(view.y, Math.floor(middle.y - box.height / 2));
  return (await calls.call(ref, 'Component', 'ScrollToPoint', 'uii', [0, x, y])) === true;
}
