import { quote } from '../../../rig/base/words.js';
import type { ElementRef } from '../../../rig/model/elements.js';
import type { Point, Rect } from '../../../rig/model/geometry.js';
import { centreOf, isEmpty } from '../../../rig/model/geometry.js';
import type { AppWindow } from '../../../rig/model/windows.js';
import { Covered, type PointerTarget } from '../../../rig/ports/input.js';
import type { XWindow } from '../x11/windows.js';
import type { Elements } from './elements.js';
import { popoverAmong } from './popovers.js';

const longestName = 60;

/** Where on screen to click an element that was found in the tree of `window`. */
export async function aimAt(
  elements: Elements,
  element: ElementRef,
  window: AppWindow,
  onScreen: readonly XWindow[],
): Promise<PointerTarget> {
  const { isGtk4 } = await elements.toolkitOf(element);
  const box = await elements.partInView(element);
  if (!box || isEmpty(box)) throw new Covered('blocked', 'The element has no place on screen, so it was not clicked.');
  const { owner } = window;
  const popsUp = window.transient || elements.popsUp(element);
  if (!isGtk4) {
    // A menu's items belong to the tree of the window that the menu hangs from.
    const role = (await elements.read(element, ['role']))?.role.portable;
    const mayBeInPopup = popsUp || role === 'menuitem' || role === 'menu' || role === 'listitem';
    const popups = mayBeInPopup
      ? onScreen.filter(({ transient, unmanaged }) => transient || (popsUp && unmanaged))
      : [];
    const point = popsUp ? centreOf(box) : await uncoveredPoint(elements, element, box);
    return { ...point, owner, windows: [window, ...popups].map(({ id }) => id) };
  }

  const { surface, offset } = await surfaceInGtk4(elements, element, window, onScreen);
  const point = surface === window && !popsUp ? await uncoveredPoint(elements, element, box) : centreOf(box);
  return { x: point.x + offset.x, y: point.y + offset.y, owner, windows: [surface.id] };
}

/**
 * GTK 4 gives places within a window, less its frame, and does not know where a popover went. So the way from there to
 * the screen is taken from the middle of the container that is the popover, or else the window.
 */
async function surfaceInGtk4(
  elements: Elements,
  element: ElementRef,
  window: AppWindow,
  onScreen: readonly AppWindow[],
): Promise<{ surface: AppWindow; offset: Point }> {
  const chain = [element, ...elements.ancestorsOf(element)];
  const asked = onScreen.some(({ transient }) => transient) ? chain : chain.slice(-1);
  const boxes = await Promise.all(asked.map((ref) => elements.extents(ref, 'window')));
  const popover = popoverAmong(boxes, onScreen);
  const surface = popover?.window ?? window;
  const [from, to] = [
    centreOf(popover?.box ?? boxes.at(-1) ?? { ...window.bounds, x: 0, y: 0 }),
    centreOf(surface.bounds),
  ];
  return { surface, offset: { x: to.x - from.x, y: to.y - from.y } };
}

async function uncoveredPoint(elements: Elements, element: ElementRef, box: Rect): Promise<Point> {
  const found = await elements.clearPoint(element, box);
  if (!('cover' in found)) return found;
  const facts = await elements.read(found.cover, ['role', 'name', 'value', 'editable']);
  // In a browser, a plain box has its text as its value.
  const held = facts?.editable === false ? facts.value : '';
  const text = (facts?.name || held).slice(0, longestName);
  const role = facts?.role.portable ?? facts?.role.native ?? 'element';
  throw new Covered('failed', `It is covered by ${text ? `the ${role} ${quote(text)}` : `an unnamed ${role}`}.`);
}

/** Where an element is, from the top left of its X window. */
export async function boundsIn(
  elements: Elements,
  element: ElementRef,
  window: AppWindow,
  onScreen: readonly AppWindow[],
): Promise<Rect | undefined> {
  const { isGtk4 } = await elements.toolkitOf(element);
  // A list in a viewport is as long as all its rows.
  const part = elements.isPlainContainer(element) ? await elements.partInView(element) : undefined;
  const box = part && !isEmpty(part) ? part : await elements.extents(element, isGtk4 ? 'window' : 'screen');
  const { x, y } = isGtk4 ? (await surfaceInGtk4(elements, element, window, onScreen)).offset : { x: 0, y: 0 };
  return box && { ...box, x: box.x + x - window.bounds.x, y: box.y + y - window.bounds.y };
}
