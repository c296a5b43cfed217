import type { ElementRef } from '../../../../rig/model/elements.js';
import type { Calls } from '../calls.js';
import { hasText } from '../texts.js';
import { type Identity, type Nature, Toolkit } from '../toolkit.js';

const withText = ['textfield', 'textarea', 'password', 'combobox'];
const mayBeReadOnly = ['checkbox', 'slider'];

/** Slint, egui and others. Neither its hit test nor its order of children says what is on top. */
export class AccessKit extends Toolkit {
  /** It goes by the name of the toolkit that uses it. It alone has no names for its roles. */
  static async matches({ name, root }: Identity, calls: Calls): Promise<boolean> {
    return name !== '' && (await calls.call(root, 'Accessible', 'GetRoleName')) === undefined;
  }

  override switchedOnBy(): string {
    return 'ScreenReaderEnabled on the bus';
  }

  override async isPartial(_ref: ElementRef, children: readonly ElementRef[]): Promise<boolean> {
    const last = children.at(-1);
    return last !== undefined && ((await this.calls.setSize(last)) ?? 0) > children.length;
  }

  /** It shows that an element is disabled only if that could be read-only, and has a text only if the app lays it out. */
  override async refineRole(_ref: ElementRef, { role, interfaces }: Nature): Promise<Partial<Nature['role']>> {
    if (withText.includes(role.portable ?? '')) return hasText(interfaces) ? {} : { untold: 'value' };
    return mayBeReadOnly.includes(role.portable ?? '') ? {} : { untold: 'enabled' };
  }
}
