import { mapInBatches } from '../../../rig/base/batches.js';
import type { ElementRef } from '../../../rig/model/elements.js';
import { isEmpty } from '../../../rig/model/geometry.js';
import { type Calls, embedded } from './calls.js';
import { isRole } from './roles.js';
import type { Toolkit } from './toolkit.js';

/** Finds the text of a combo box's chosen option, which each toolkit keeps somewhere else. */
export class ComboBoxes {
  constructor(
    private readonly calls: Calls,
    private readonly fieldTextOf: (ref: ElementRef) => Promise<string | undefined>,
  ) {}

  async valueOf(ref: ElementRef, interfaces: readonly string[], toolkit: Toolkit): Promise<string | undefined> {
    if (toolkit.isQt) return this.nameOf(ref);
    if (toolkit.isGtk4) return (await this.faceOf(ref)) ?? '';
    const own = interfaces.includes('org.a11y.atspi.Text') ? await this.fieldTextOf(ref) : undefined;
    if (own && !own.includes(embedded)) return own;
    const children = (await this.calls.children(ref)) ?? [];
    const roles = await Promise.all(children.map((child) => this.calls.role(child)));
    const field = children.find((_, index) => isRole(roles[index], 'text', 'entry'));
    if (field) return this.fieldTextOf(field);
    if (interfaces.includes('org.a11y.atspi.Selection')) {
      const chosen = await this.calls.selectedChild(ref);
      return chosen ? this.nameOf(chosen) : '';
    }
    const menu = children.find((_, index) => isRole(roles[index], 'menu', 'list', 'listBox'));
    return menu ? this.chosenIn(menu) : '';
  }

  private async chosenIn(menu: ElementRef): Promise<string | undefined> {
    const chosen = await this.calls.selectedChild(menu);
    if (chosen) return this.nameOf(chosen);
    // Options may be in groups.
    const search = async (ref: ElementRef): Promise<ElementRef[]> =>
      (await this.calls.states(ref))?.('selected')
        ? [ref]
        : (await mapInBatches((await this.calls.children(ref)) ?? [], search)).flat();
    const [found] = await search(menu);
    return found ? this.nameOf(found) : '';
  }

  /** In GTK 4 it is the first field or label that takes room. The list, which comes later, has no part in it. */
  private async faceOf(ref: ElementRef): Promise<string | undefined> {
    const [role, box] = await Promise.all([this.calls.role(ref), this.calls.extents(ref, 'window')]);
    if ((box && isEmpty(box)) || isRole(role, 'list', 'listBox', 'menu', 'scrollPane')) return undefined;
    if (isRole(role, 'text', 'entry')) return this.fieldTextOf(ref);
    if (isRole(role, 'label')) return this.nameOf(ref);
    for (const child of (await this.calls.children(ref)) ?? []) {
      const text = await this.faceOf(child);
      if (text !== undefined) return text;
    }
    return undefined;
  }

  private nameOf(ref: ElementRef): Promise<string | undefined> {
    return this.calls.property(ref, 'Accessible', 'Name');
  }
}
