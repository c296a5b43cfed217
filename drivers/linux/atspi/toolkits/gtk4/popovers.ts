// GTK 4 gives a popover no role of its own, and mostly no true place.
import type { ElementRef } from '../../../../../rig/model/elements.js';
import { centreOf, type Rect } from '../../../../../rig/model/geometry.js';
import { sameSize } from '../../../../../rig/model/join.js';
import type { AppWindow } from '../../../../../rig/model/windows.js';
import type { Calls } from '../../calls.js';
import { isRole } from '../../roles.js';

/** The window of a drop-down's list also holds the gap above it. */
const widestGap = 12;
const deepestMenu = 16;

/** The first of these boxes that is a popover, which shows by a window of its size. */
export function popoverAmong(
  boxes: readonly (Rect | undefined)[],
  windows: readonly AppWindow[],
): { index: number; box: Rect; window: AppWindow } | undefined {
  const pairs = boxes.flatMap((box, index) =>
    windows.flatMap((window) => (box && window.transient ? [{ index, box, window }] : [])),
  );
  const hasGap = (inner: Rect, { width, height }: Rect): boolean =>
    inner.width === width && inner.height < height && inner.height >= height - widestGap;
  return (
    pairs.find(({ box, window }) => sameSize(window, { title: '', bounds: box })) ??
    pairs.find(({ box, window }) => hasGap(box, window.bounds))
  );
}

/** An entry lists no children. Its context menu hangs from the text inside it, which only a hit test gives. */
export async function menusOfEntry(calls: Calls, entry: ElementRef): Promise<ElementRef[]> {
  const box = await calls.extents(entry, 'window');
  const hit = box && (await calls.childAtPoint(entry, centreOf(box), 'window'));
  // Some versions take the menu to lie over the entry, and hit a part of it.
  for (let [link, depth] = [hit, 0]; link && link !== entry && depth < deepestMenu; depth += 1) {
    if (isRole(await calls.role(link), 'menu')) return [link];
    link = await calls.parent(link);
  }
  const children = (hit && hit !== entry && (await calls.children(hit))) || [];
  const roles = await Promise.all(children.map((child) => calls.role(child)));
  return children.filter((_, index) => isRole(roles[index], 'menu'));
}
