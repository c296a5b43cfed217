import type { ElementFacts, ElementRef, Fact } from '../../../rig/model/elements.js';
import type { Rect } from '../../../rig/model/geometry.js';
import { type Bus, registryName } from './bus.js';
import { busNameOf, Calls, refOf, rootPath } from './calls.js';
import { isTextInput, portableRole } from './roles.js';
import { Showing } from './showing.js';
import { readToolkit, type Toolkit } from './toolkit.js';

const labelledBy = 2;
const byLine = 3;
const passwordRole = 40;
const stateFacts: readonly Fact[] = ['showing', 'focused', 'editable', 'enabled', 'checked'];

interface Nature {
  role: ElementFacts['role'];
  interfaces: string[];
}

/** Reads and acts on elements over AT-SPI. */
export class Elements {
  private readonly natures = new Map<ElementRef, Nature>();
  private readonly parents = new Map<ElementRef, ElementRef>();
  private readonly lists = new Map<ElementRef, { refs: ElementRef[]; used: boolean }>();
  private readonly toolkits = new Map<string, Toolkit>();
  private readonly calls: Calls;
  private readonly showing: Showing;

  constructor(bus: Bus) {
    this.calls = new Calls(bus);
    this.showing = new Showing(this.calls, async (ref) => (await this.natureOf(ref))?.role.native);
  }

  /** GTK 3 holds on to memory for each element that it hands out, so there a known list is verified instead. */
  async children(ref: ElementRef): Promise<ElementRef[]> {
    const known = this.lists.get(ref);
    const refs = known && (await this.isStillTheList(ref, known.refs)) ? known.refs : await this.calls.children(ref);
    if (busNameOf(ref) !== registryName && (await this.toolkitOf(ref)).isGtk3)
      this.lists.set(ref, { refs, used: true });
    for (const child of refs) this.parents.set(child, ref);
    return refs;
  }

  async read<Wanted extends Fact>(
    ref: ElementRef,
    wanted: readonly Wanted[],
  ): Promise<Pick<ElementFacts, Wanted> | undefined> {
    const wants = (fact: Fact): boolean => (wanted as readonly Fact[]).includes(fact);
    const nature = wants('role') || wants('value') ? await this.natureOf(ref) : undefined;
    const [state, reachable, name, id, value] = await Promise.all([
      stateFacts.some(wants) ? this.stateOf(ref) : {},
      wants('reachable') && this.isReachable(ref),
      wants('name') || wants('label') ? this.nameOf(ref) : '',
      wants('id') ? this.calls.property<string>(ref, 'Accessible', 'AccessibleId') : '',
      wants('value') ? nature && this.valueOf(ref, nature) : '',
    ]);
    if (!state || name === undefined || value === undefined || (wants('role') && !nature)) return undefined;
    const label = wants('label') ? await this.labelOf(ref, name) : '';
    return { ...state, reachable, role: nature?.role, name, label, id: id ?? '', value } as ElementFacts;
  }

  keepOnly(refs: ReadonlySet<ElementRef>): void {
    for (const ref of this.natures.keys()) if (!refs.has(ref)) this.natures.delete(ref);
    const chains = new Set([...refs].flatMap((ref) => [ref, ...this.ancestorsOf(ref)]));
    for (const ref of this.parents.keys()) if (!chains.has(ref)) this.parents.delete(ref);
    this.showing.keepOnly(chains);
    for (const [ref, list] of this.lists) {
      if (!list.used) this.lists.delete(ref);
      list.used = false;
    }
  }

  /** The containers through which a walk reached an element, nearest first. */
  ancestorsOf(ref: ElementRef): ElementRef[] {
    const chain = new Set([ref]);
    for (const link of chain) chain.add(this.parents.get(link) ?? link);
    return [...chain].slice(1).filter((link) => !link.endsWith(rootPath));
  }

  extents(ref: ElementRef, relativeTo: 'screen' | 'window'): Promise<Rect | undefined> {
    return this.calls.extents(ref, relativeTo);
  }

  async grabFocus(ref: ElementRef): Promise<boolean> {
    return (await this.calls.call<boolean>(ref, 'Component', 'GrabFocus')) === true;
  }

  async hasAction(ref: ElementRef): Promise<boolean> {
    return ((await this.calls.property<number>(ref, 'Action', 'NActions')) ?? 0) > 0;
  }

  /** No reply is awaited: an action that opens a modal dialog sends none until that closes. */
  doAction(ref: ElementRef): void {
    this.calls.call(ref, 'Action', 'DoAction', 'i', [0]).catch(() => {});
  }

  async toolkitOf(ref: ElementRef): Promise<Toolkit> {
    const busName = busNameOf(ref);
    const toolkit = this.toolkits.get(busName) ?? (await readToolkit(this.calls, busName));
    this.toolkits.set(busName, toolkit);
    return toolkit;
  }

  private async isStillTheList(ref: ElementRef, children: readonly ElementRef[]): Promise<boolean> {
    const [count, ...places] = await Promise.all([
      this.calls.property<number>(ref, 'Accessible', 'ChildCount'),
      ...children.map((child) => this.calls.call<number>(child, 'Accessible', 'GetIndexInParent')),
    ]);
    return count === children.length && places.every((place, index) => place === index);
  }

  private async stateOf(ref: ElementRef): Promise<Partial<ElementFacts> | undefined> {
    const [toolkit, has] = await Promise.all([this.toolkitOf(ref), this.calls.states(ref)]);
    if (!has) return undefined;
    return {
      showing: await this.showing.isShowing(ref, has, toolkit),
      focused: has('focused'),
      editable: has('editable'),
      enabled: has('sensitive'),
      checked: has('checked'),
    };
  }

  private async isReachable(ref: ElementRef): Promise<boolean> {
    return this.showing.isReachable(ref, this.ancestorsOf(ref), await this.toolkitOf(ref));
  }

  /** What does not change in an element's life, asked once. */
  private async natureOf(ref: ElementRef): Promise<Nature | undefined> {
    const known = this.natures.get(ref);
    if (known) return known;
    const [native, interfaces] = await Promise.all([
      this.calls.call<string>(ref, 'Accessible', 'GetRoleName'),
      this.calls.call<string[]>(ref, 'Accessible', 'GetInterfaces'),
    ]);
    if (native === undefined || interfaces === undefined) return undefined;
    const multiLine = isTextInput(native) && (await this.calls.states(ref))?.('multiLine') === true;
    // To Qt, a frame is also a box with a border.
    const isBox = native === 'frame' && this.ancestorsOf(ref).length > 0;
    const masking = isTextInput(native) && !multiLine ? await this.maskingOf(ref) : undefined;
    const nature: Nature = {
      role: { native, portable: isBox ? 'group' : portableRole(native, multiLine), masking },
      interfaces,
    };
    this.natures.set(ref, nature);
    return nature;
  }

  /** GTK 4 tells a password entry only by its role's number, and a plain entry that hides its text not at all. */
  private async maskingOf(ref: ElementRef): Promise<ElementFacts['role']['masking']> {
    if (!(await this.toolkitOf(ref)).isGtk4) return undefined;
    return (await this.calls.call<number>(ref, 'Accessible', 'GetRole')) === passwordRole ? 'always' : 'possible';
  }

  /** Newer versions of GTK 4 leave a menu item's name to the label that it is tied to. */
  private async nameOf(ref: ElementRef): Promise<string | undefined> {
    const name = await this.calls.property<string>(ref, 'Accessible', 'Name');
    if (name !== '' || !(await this.toolkitOf(ref)).listsOnlyMapped) return name;
    return (await this.natureOf(ref))?.role.portable === 'menuitem' ? ((await this.tiedLabelOf(ref)) ?? '') : '';
  }

  private async labelOf(ref: ElementRef, name: string): Promise<string> {
    // GTK 4 gives an unnamed widget the name of its class.
    if (name && !/^(Gtk|Adw)[A-Z]\w+$/.test(name)) return name;
    const tied = await this.tiedLabelOf(ref);
    if (tied !== undefined) return tied;
    return (
      (await this.calls.call<Record<string, string>>(ref, 'Accessible', 'GetAttributes'))?.['placeholder-text'] ?? ''
    );
  }

  private async tiedLabelOf(ref: ElementRef): Promise<string | undefined> {
    const relations = await this.calls.call<[number, [string, string][]][]>(ref, 'Accessible', 'GetRelationSet');
    const [target] = relations?.find(([kind]) => kind === labelledBy)?.[1] ?? [];
    if (!target) return undefined;
    const label = refOf(...target);
    return (await this.calls.property<string>(label, 'Accessible', 'Name')) || (await this.textOf(label)) || '';
  }

  private async valueOf(ref: ElementRef, { role, interfaces }: Nature): Promise<string | undefined> {
    if (interfaces.includes('org.a11y.atspi.Text'))
      return role.portable === 'textfield' ? this.fieldTextOf(ref) : this.textOf(ref);
    if (!interfaces.includes('org.a11y.atspi.Value')) return '';
    return (await this.calls.property<number>(ref, 'Value', 'CurrentValue'))?.toString() ?? '';
  }

  private textOf(ref: ElementRef): Promise<string | undefined> {
    return this.calls.call(ref, 'Text', 'GetText', 'ii', [0, -1]);
  }

  /** Up to 4.14, an entry of GTK 4 gives "" for an open range, and its password for a closed one. Its line is as drawn. */
  private async fieldTextOf(ref: ElementRef): Promise<string | undefined> {
    if (!(await this.toolkitOf(ref)).isGtk4) return this.textOf(ref);
    return (await this.calls.call<string>(ref, 'Text', 'GetStringAtOffset', 'iu', [0, byLine])) ?? this.textOf(ref);
  }
}
