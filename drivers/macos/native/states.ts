import type { ElementFacts } from '../../../rig/model/elements.js';
import type { Attributes } from './attributes.js';
import type { Maybe } from './foundation.js';

export interface Stateful {
  element: Maybe;
  role: string;
  subrole: string;
  value: string;
  /** The row of which it is a cell or a text. */
  row: Maybe;
}

const byValue: Record<string, boolean | 'mixed'> = { 0: false, 1: true, 2: 'mixed' };

function flag(ax: Attributes, element: Maybe, name: 'Selected' | 'Expanded' | 'Disclosing'): boolean | undefined {
  const number = ax.cf.number(ax.one(element, name));
  return number === undefined ? undefined : number !== 0;
}

/** A menu item does not say whether it can have a mark. In the Window menu, a diamond marks a window in the Dock. */
export function isChecked(ax: Attributes, { element, role, subrole, value }: Stateful): ElementFacts['checked'] {
  if (role === 'AXCheckBox' || role === 'AXRadioButton' || /^AX(Switch|Toggle)$/.test(subrole)) return byValue[value];
  if (role !== 'AXMenuItem') return undefined;
  const mark = ax.text(element, 'MenuItemMarkChar');
  return /^[-–—−]$/.test(mark) ? 'mixed' : !/^[\s◆]?$/.test(mark);
}

/** A row has no name, so its cells and texts stand for it. A tab is a radio button, and tells by its value. */
export function isSelected(ax: Attributes, { element, subrole, value, row }: Stateful): boolean | undefined {
  if (subrole === 'AXTabButton' && value in byValue) return value === '1';
  const own = flag(ax, element, 'Selected');
  return own || (flag(ax, row, 'Selected') ?? own);
}

export function isExpanded(ax: Attributes, { element, role, value, row }: Stateful): boolean | undefined {
  if (role === 'AXDisclosureTriangle' && value in byValue) return value === '1';
  return flag(ax, role === 'AXRow' ? element : row, 'Disclosing') ?? flag(ax, element, 'Expanded');
}
