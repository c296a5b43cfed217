import { quote } from '../../../rig/base/words.js';
import type { ElementRef } from '../../../rig/model/elements.js';
import { isEmpty, moved, type Point, type Rect } from '../../../rig/model/geometry.js';
import type { AppWindow } from '../../../rig/model/windows.js';
import { Covered, type PointerTarget, pointWithin } from '../../../rig/ports/input.js';
import type { XWindow } from '../x11/windows.js';
import { byLayers, type Layering } from './covers.js';
import { natureOf, readFacts } from './facts.js';
import { isControl } from './roles.js';
import type { Toolkit } from './toolkit.js';
import { partInView } from './views.js';

const longestName = 60;
const inset = 3;
/** For a toolkit that does not tell which of two elements is on top. */
const anyMayCover: Layering = { drawn: 'showing', above: (children, own) => children.toSpliced(own, 1) };

/** Where on screen to click an element that was found in the tree of `window`. */
export async function aimAt(
  toolkit: Toolkit,
  ref: ElementRef,
  window: AppWindow,
  onScreen: readonly XWindow[],
  offset?: Point,
): Promise<PointerTarget> {
  const box = await partInView(toolkit, ref);
  if (!box || isEmpty(box)) throw new Covered('blocked', 'The element has no place on screen, so it was not clicked.');
  const shared = { owner: window.owner, doubleClickDistance: toolkit.doubleClickDistance };
  // A menu, or the list of a combo box, may be a window of its own.
  const popsUp = window.transient || toolkit.containers.isInside(ref, 'menu', 'popupMenu', 'comboBox');
  const surface = await toolkit.surfaceOf?.(ref, window, onScreen);
  const isOnTop = popsUp || (surface !== undefined && surface.window !== window);
  const { x, y } = isOnTop ? pointWithin(box, offset) : await uncoveredPoint(toolkit, ref, box, offset);
  if (surface) return { x: x + surface.offset.x, y: y + surface.offset.y, ...shared, windows: [surface.window.id] };

  // A menu's items belong to the tree of the window that the menu hangs from.
  const role = (await natureOf(toolkit, ref))?.role.portable;
  const mayBeInPopup = popsUp || role === 'menuitem' || role === 'menu' || role === 'listitem';
  const popups = onScreen.filter(({ transient, unmanaged }) => (mayBeInPopup && transient) || (popsUp && unmanaged));
  return { x, y, ...shared, windows: [window, ...popups].map(({ id }) => id) };
}

/**
 * The middle of a control, or else of an edge, that nothing in its window covers. In doubt, nothing does.
 * A point at an `offset` is only ever a shortcut, so it must be seen to be free.
 */
async function uncoveredPoint(toolkit: Toolkit, ref: ElementRef, box: Rect, offset?: Point): Promise<Point> {
  const middle = pointWithin(box, offset);
  const control = Math.min(box.width, box.height) > 2 * inset ? await controlOf(toolkit, ref) : undefined;
  const own = control && (await toolkit.reachTestFor?.(control, box));
  const reachAt = own ?? (control && offset && (await byLayers(toolkit, control, anyMayCover)));
  if (!reachAt) return middle;
  if (offset) {
    if ((await reachAt(middle)) === 'target') return middle;
    throw new Covered('blocked', 'Something has come over the point that was to be clicked.');
  }
  const edges = [-1, 1].flatMap((side) => [
    { x: middle.x, y: middle.y + side * (box.height / 2 - inset) },
    { x: middle.x + side * (box.width / 2 - inset), y: middle.y },
  ]);
  let doubtful: Point | undefined;
  let cover: ElementRef | undefined;
  for (const point of [middle, ...edges]) {
    const reach = await reachAt(point);
    if (reach === 'target') return point;
    if (reach === 'unknown') doubtful ??= point;
    else cover ??= reach.cover;
  }
  if (doubtful || !cover) return doubtful ?? middle;
  const facts = await readFacts(toolkit, cover, ['role', 'name', 'value', 'editable']);
  // In a browser, a plain box has its text as its value.
  const held = facts?.editable === false ? facts.value : '';
  const text = (facts?.name || held).slice(0, longestName);
  const role = facts?.role.portable ?? facts?.role.native ?? 'element';
  throw new Covered('failed', `It is covered by ${text ? `the ${role} ${quote(text)}` : `an unnamed ${role}`}.`);
}

/** The element, or the control that it is a part of. What lies over plain text is often there to take its clicks. */
async function controlOf({ containers }: Toolkit, ref: ElementRef): Promise<ElementRef | undefined> {
  if (isControl(await containers.roleOf(ref))) return ref;
  return containers.ancestorsOf(ref).find((ancestor) => isControl(containers.get(ancestor)?.role));
}

/** Where an element is, from the top left of its X window. */
export async function boundsIn(
  toolkit: Toolkit,
  ref: ElementRef,
  window: AppWindow,
  onScreen: readonly AppWindow[],
): Promise<Rect | undefined> {
  // A list in a viewport is as long as all its rows.
  const container = toolkit.containers.get(ref);
  const part = container && !isControl(container.role) ? await partInView(toolkit, ref) : undefined;
  const box = part && !isEmpty(part) ? part : await toolkit.boxOf(ref);
  const { x, y } = (await toolkit.surfaceOf?.(ref, window, onScreen))?.offset ?? { x: 0, y: 0 };
  return box && moved(box, { x: x - window.bounds.x, y: y - window.bounds.y });
}
