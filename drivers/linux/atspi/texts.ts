import type { ElementFacts, ElementRef } from '../../../rig/model/elements.js';
import { type Calls, embedded, refOf } from './calls.js';
import { ComboBoxes } from './combo-boxes.js';
import type { Toolkits } from './toolkit.js';

const labelledBy = 2;
const byLine = 3;

/** GTK 4 gives an unnamed widget the name of its class. */
export const genericNameOf = (name: string): string | undefined =>
  /^(?:Gtk|Adw)([A-Z]\w+)$/
    .exec(name)?.[1]
    ?.replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();

export interface Nature {
  role: ElementFacts['role'];
  interfaces: string[];
}

/** An element's name, label and value. Each is undefined if the element has gone, or has no such member. */
export class Texts {
  private readonly comboBoxes: ComboBoxes;

  constructor(
    private readonly calls: Calls,
    private readonly toolkits: Toolkits,
    private readonly natureOf: (ref: ElementRef) => Promise<Nature | undefined>,
  ) {
    this.comboBoxes = new ComboBoxes(calls, (ref) => this.fieldTextOf(ref));
  }

  /** Newer versions of GTK 4 leave a menu item's name to the label that it is tied to. */
  async nameOf(ref: ElementRef): Promise<string | undefined> {
    const name = await this.calls.property<string>(ref, 'Accessible', 'Name');
    if (name !== '' || !(await this.toolkits.of(ref)).listsOnlyMapped) return name;
    return (await this.natureOf(ref))?.role.portable === 'menuitem' ? ((await this.tiedLabelOf(ref)) ?? '') : '';
  }

  async labelOf(ref: ElementRef, name: string): Promise<string | undefined> {
    if (name && !genericNameOf(name)) return name;
    const tied = await this.tiedLabelOf(ref);
    if (tied !== undefined) return tied;
    const attributes = await this.calls.call<Record<string, string>>(ref, 'Accessible', 'GetAttributes');
    return attributes && (attributes['placeholder-text'] ?? '');
  }

  private async tiedLabelOf(ref: ElementRef): Promise<string | undefined> {
    const relations = await this.calls.call<[number, [string, string][]][]>(ref, 'Accessible', 'GetRelationSet');
    const [target] = relations?.find(([kind]) => kind === labelledBy)?.[1] ?? [];
    if (!target) return undefined;
    const label = refOf(...target);
    return (await this.calls.property<string>(label, 'Accessible', 'Name')) || (await this.textOf(label)) || '';
  }

  async valueOf(ref: ElementRef, { role, interfaces }: Nature): Promise<string | undefined> {
    if (role.portable === 'combobox') return this.comboBoxes.valueOf(ref, interfaces, await this.toolkits.of(ref));
    if (role.masking === 'always' && (await this.toolkits.of(ref)).isQt) return this.maskOf(ref);
    if (interfaces.includes('org.a11y.atspi.Text'))
      return role.portable === 'textfield' ? this.fieldTextOf(ref) : (await this.textOf(ref))?.replaceAll(embedded, '');
    if (!interfaces.includes('org.a11y.atspi.Value')) return '';
    return (await this.calls.property<number>(ref, 'Value', 'CurrentValue'))?.toString();
  }

  /** A password field of Qt 5 gives no text, only its length. */
  private async maskOf(ref: ElementRef): Promise<string | undefined> {
    const length = await this.calls.property<number>(ref, 'Text', 'CharacterCount');
    return length === undefined ? undefined : '•'.repeat(length);
  }

  private textOf(ref: ElementRef): Promise<string | undefined> {
    return this.calls.call(ref, 'Text', 'GetText', 'ii', [0, -1]);
  }

  /** Up to 4.14, an entry of GTK 4 gives "" for an open range, and its password for a closed one. Its line is as drawn. */
  private async fieldTextOf(ref: ElementRef): Promise<string | undefined> {
    if (!(await this.toolkits.of(ref)).isGtk4) return this.textOf(ref);
    return (await this.calls.call<string>(ref, 'Text', 'GetStringAtOffset', 'iu', [0, byLine])) ?? this.textOf(ref);
  }
}
