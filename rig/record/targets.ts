// What a person pointed at.
import { type Role, roleOf } from '../model/elements.js';
import { areaOf, holds, type Point, type Rect } from '../model/geometry.js';
import type { AppWindow } from '../model/windows.js';
import { plainLabel } from '../steps/menu.js';
import { type Element, lineOf, type Snapshot } from './recording.js';

const controls: Role[] = ['button', 'checkbox', 'radio', 'combobox', 'link', 'tab', 'menuitem', 'menu', 'listitem'];
const parts: Role[] = ['text', 'image', 'group'];
const popupParents: Role[] = ['menu', 'menuitem', 'combobox'];

export const hasRole = (element: Element | undefined, roles: readonly Role[]): boolean =>
  roles.some((role) => element && roleOf(element) === role);

export interface Target {
  snapshot: Snapshot;
  point: Point;
  window?: AppWindow;
  element?: Element;
}

/** The smallest element at a point of the window on top there, or the control whose label or icon that is. */
export function targetAt(point: Point, snapshot: Snapshot): Target {
  const window = snapshot.windows.findLast(({ bounds }) => holds(bounds, point));
  // The entries of a popup may be in the tree of the window that it hangs from.
  const isInWindow = (element: Element): boolean =>
    element.window === window?.id ||
    (window?.transient === true && lineOf(element).some((one) => one !== element && hasRole(one, popupParents)));
  const candidates = [
    ...(!window || window.transient ? snapshot.menuBar : []),
    ...snapshot.elements.filter(isInWindow),
  ].filter(({ bounds }) => bounds && holds(bounds, point));
  const size = ({ bounds }: Element): number => areaOf(bounds as Rect);
  const [smallest] = candidates.sort((a, b) => size(a) - size(b) || lineOf(b).length - lineOf(a).length);
  const owner = smallest && lineOf(smallest).find((one) => !hasRole(one, parts));
  // A tab holds its whole page, though it covers only its own label.
  const isOwners = hasRole(owner, controls) && owner?.bounds && holds(owner.bounds, point);
  return { snapshot, point, window, element: isOwners ? owner : smallest };
}

/** The names from the menu bar down to an entry. Empty for what is not in a menu bar. */
export function menuPathTo({ element, snapshot }: Target): string[] {
  const listings = [...snapshot.menuBar, ...snapshot.elements].filter(({ ref }) => ref === element?.ref);
  const line = listings.map(lineOf).find((one) => one.some((outer) => roleOf(outer) === 'menubar')) ?? [];
  const isEntry = (one: Element): boolean =>
    roleOf(one) === 'menuitem' || (roleOf(one) === 'menu' && !hasRole(one.parent, ['menuitem']));
  if (!line[0] || !isEntry(line[0])) return [];
  return line
    .filter(isEntry)
    .map(({ facts }) => plainLabel(facts.name ?? ''))
    .filter(Boolean)
    .reverse();
}

/** From the top left of a rectangle. */
export const offsetIn = (bounds: Rect, { x, y }: Point): [number, number] => [
  Math.max(0, Math.round(x - bounds.x)),
  Math.max(0, Math.round(y - bounds.y)),
];
