// A control's states, which depend on its role and its containers.
import type { ElementFacts, ElementRef } from '../../../rig/model/elements.js';
import type { HasState } from './calls.js';
import { isRole, lists, type RoleName, toggles } from './roles.js';
import type { Toolkit } from './toolkit.js';

const rows: RoleName[] = ['tableRow', 'listItem', 'treeItem'];
const partsOfRows: RoleName[] = ['tableCell', 'label', 'static', 'paragraph', 'image', 'icon'];

export async function isEnabled(toolkit: Toolkit, ref: ElementRef, has: HasState): Promise<boolean> {
  if (!has('sensitive')) return false;
  const around = toolkit.containers.ancestorsOf(ref).filter((one) => toolkit.disablesSilently?.(one));
  return (await Promise.all(around.map(toolkit.statesOf))).every((other) => other?.('sensitive') ?? true);
}

export async function checkedOf(toolkit: Toolkit, ref: ElementRef, has: HasState): Promise<ElementFacts['checked']> {
  const role = await toolkit.containers.roleOf(ref);
  const isOn = toolkit.isOn(has);
  // What discloses may be a toggle button too.
  const isToggle = isRole(role, ...toggles) && !has('expandable');
  if (isOn || isToggle || has('checkable')) return has('indeterminate') ? 'mixed' : isOn;
  return (await toolkit.mayBeUnchecked?.(ref, role, has)) ? false : undefined;
}

export async function selectedOf(toolkit: Toolkit, ref: ElementRef, has: HasState): Promise<boolean | undefined> {
  if (has('selected')) return true;
  const role = await toolkit.containers.roleOf(ref);
  const holders = isRole(role, ...partsOfRows) ? itemsAround(toolkit, ref) : [];
  const around = await Promise.all(holders.map(toolkit.statesOf));
  if (around.some((other) => other?.('selected'))) return true;
  const isInRow = toolkit.selectsAnyRow && (holders.length > 0 || isRole(role, ...rows, 'pageTab'));
  return isInRow || [has, ...around].some((other) => other?.('selectable')) ? false : undefined;
}

/** The cells that hold an element, and its row. A row further out, as in a tree, is another item. */
function itemsAround({ containers }: Toolkit, ref: ElementRef): ElementRef[] {
  const items: ElementRef[] = [];
  for (const ancestor of containers.ancestorsOf(ref)) {
    if (containers.is(ancestor, 'tableCell', ...rows)) items.push(ancestor);
    if (containers.is(ancestor, ...rows, ...lists)) break;
  }
  return items;
}
