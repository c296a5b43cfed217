import dbus from '@particle/dbus-next';
import {
  centreOf,
  type ElementFacts,
  type ElementRef,
  type Fact,
  type Rect,
  Unanswered,
} from '../../../rig/ui/driver.js';
import { type Bus, registryName } from './bus.js';
import { isTextInput, portableRole } from './roles.js';

export const rootPath = '/org/a11y/atspi/accessible/root';

const states = {
  checked: 4,
  defunct: 6,
  editable: 7,
  focused: 12,
  multiLine: 17,
  sensitive: 24,
  showing: 25,
  visible: 30,
  managesDescendants: 31,
};
const labelledBy = 2;
const stateFacts: readonly Fact[] = ['showing', 'focused', 'editable', 'enabled', 'checked'];

/** A bus name and an object path, which is how AT-SPI refers to an element. */
export const refOf = (busName: string, path: string): ElementRef => `${busName} ${path}`;
export const busNameOf = (ref: ElementRef): string => ref.slice(0, ref.indexOf(' '));

export interface Toolkit {
  name: string;
  version: string;
  /** GTK 4 marks only windows as showing, and knows no screen coordinates. What it hides has no size, or contains no point. */
  isGtk4: boolean;
  isGtk3: boolean;
  /** Qt marks every list, table and tree as showing, with its items. One that is hidden has no size. */
  isQt: boolean;
}

interface Nature {
  role: ElementFacts['role'];
  interfaces: string[];
}

/** A page of a stack is no widget, and has no extents to lose. */
const hasRoom = (box: Rect | undefined): boolean => !box || (box.width > 0 && box.height > 0);

/** Reads and acts on elements over AT-SPI. */
export class Elements {
  private readonly natures = new Map<ElementRef, Nature>();
  private readonly parents = new Map<ElementRef, ElementRef>();
  private readonly lists = new Map<ElementRef, { refs: ElementRef[]; used: boolean }>();
  private readonly itemViews = new Set<ElementRef>();
  private readonly toolkits = new Map<string, Toolkit>();

  constructor(private readonly bus: Bus) {}

  /** GTK 3 holds on to memory for each element that it hands out, so there a known list is verified instead. */
  async children(ref: ElementRef): Promise<ElementRef[]> {
    const known = this.lists.get(ref);
    const refs = known && (await this.isStillTheList(ref, known.refs)) ? known.refs : await this.listChildren(ref);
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
      wants('name') || wants('label') ? this.property<string>(ref, 'Accessible', 'Name') : '',
      wants('id') ? this.property<string>(ref, 'Accessible', 'AccessibleId') : '',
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
    for (const ref of this.itemViews) if (!chains.has(ref)) this.itemViews.delete(ref);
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

  async extents(ref: ElementRef, relativeTo: 'screen' | 'window'): Promise<Rect | undefined> {
    const box = await this.call<[number, number, number, number]>(ref, 'Component', 'GetExtents', 'u', [
      relativeTo === 'screen' ? 0 : 1,
    ]);
    return box && { x: box[0], y: box[1], width: box[2], height: box[3] };
  }

  async grabFocus(ref: ElementRef): Promise<boolean> {
    return (await this.call<boolean>(ref, 'Component', 'GrabFocus')) === true;
  }

  async hasAction(ref: ElementRef): Promise<boolean> {
    return ((await this.property<number>(ref, 'Action', 'NActions')) ?? 0) > 0;
  }

  /** No reply is awaited: an action that opens a modal dialog sends none until that closes. */
  doAction(ref: ElementRef): void {
    this.call(ref, 'Action', 'DoAction', 'i', [0]).catch(() => {});
  }

  async toolkitOf(ref: ElementRef): Promise<Toolkit> {
    const busName = busNameOf(ref);
    const known = this.toolkits.get(busName);
    if (known) return known;
    const [name = '', version = ''] = await Promise.all(
      ['ToolkitName', 'Version'].map((property) =>
        this.property<string>(refOf(busName, rootPath), 'Application', property),
      ),
    );
    const gtk = /^gtk$/i.test(name) ? Number.parseInt(version, 10) : 0;
    const toolkit = { name, version, isGtk3: gtk === 3, isGtk4: gtk >= 4, isQt: /^qt$/i.test(name) };
    this.toolkits.set(busName, toolkit);
    return toolkit;
  }

  private async listChildren(ref: ElementRef): Promise<ElementRef[]> {
    const children = await this.call<[string, string][]>(ref, 'Accessible', 'GetChildren');
    return (children ?? []).filter(([, path]) => !path.endsWith('/null')).map(([name, path]) => refOf(name, path));
  }

  private async isStillTheList(ref: ElementRef, children: readonly ElementRef[]): Promise<boolean> {
    const [count, ...places] = await Promise.all([
      this.property<number>(ref, 'Accessible', 'ChildCount'),
      ...children.map((child) => this.call<number>(child, 'Accessible', 'GetIndexInParent')),
    ]);
    return count === children.length && places.every((place, index) => place === index);
  }

  private async stateOf(ref: ElementRef): Promise<Partial<ElementFacts> | undefined> {
    const [{ isGtk4, isQt }, bits] = await Promise.all([this.toolkitOf(ref), this.stateBits(ref)]);
    const has = (state: keyof typeof states): boolean => ((bits ?? 0) & (1 << states[state])) !== 0;
    if (bits === undefined || has('defunct')) return undefined;
    if (isQt && has('managesDescendants')) this.itemViews.add(ref);
    const showing =
      has('visible') &&
      (isGtk4
        ? await this.isMapped(ref)
        : has('showing') && (!this.itemViews.has(ref) || (await this.takesRoom(ref, 'screen'))));
    return {
      showing,
      focused: has('focused'),
      editable: has('editable'),
      enabled: has('sensitive'),
      checked: has('checked'),
    };
  }

  private async isReachable(ref: ElementRef): Promise<boolean> {
    const { isGtk4 } = await this.toolkitOf(ref);
    const doubtful = this.ancestorsOf(ref).filter((ancestor) => isGtk4 || this.itemViews.has(ancestor));
    return (
      await Promise.all(doubtful.map((ancestor) => this.takesRoom(ancestor, isGtk4 ? 'window' : 'screen')))
    ).every(Boolean);
  }

  private async takesRoom(ref: ElementRef, relativeTo: 'screen' | 'window'): Promise<boolean> {
    return hasRoom(await this.extents(ref, relativeTo));
  }

  /** A page that GTK 4 has left keeps its size. */
  private async isMapped(ref: ElementRef): Promise<boolean> {
    const box = await this.extents(ref, 'window');
    if (!box || !hasRoom(box)) return hasRoom(box);
    const { x, y } = centreOf(box);
    return (await this.call<boolean>(ref, 'Component', 'Contains', 'iiu', [Math.floor(x), Math.floor(y), 1])) !== false;
  }

  private async stateBits(ref: ElementRef): Promise<number | undefined> {
    return (await this.call<number[]>(ref, 'Accessible', 'GetState'))?.[0];
  }

  /** What does not change in an element's life, asked once. */
  private async natureOf(ref: ElementRef): Promise<Nature | undefined> {
    const known = this.natures.get(ref);
    if (known) return known;
    const [native, interfaces] = await Promise.all([
      this.call<string>(ref, 'Accessible', 'GetRoleName'),
      this.call<string[]>(ref, 'Accessible', 'GetInterfaces'),
    ]);
    if (native === undefined || interfaces === undefined) return undefined;
    const multiLine = isTextInput(native) && (((await this.stateBits(ref)) ?? 0) & (1 << states.multiLine)) !== 0;
    // To Qt, a frame is also a box with a border.
    const isBox = native === 'frame' && this.ancestorsOf(ref).length > 0;
    const nature: Nature = {
      role: { native, portable: isBox ? 'group' : portableRole(native, multiLine) },
      interfaces,
    };
    this.natures.set(ref, nature);
    return nature;
  }

  private async labelOf(ref: ElementRef, name: string): Promise<string> {
    // GTK 4 gives an unnamed widget the name of its class.
    if (name && !/^(Gtk|Adw)[A-Z]\w+$/.test(name)) return name;
    const relations = await this.call<[number, [string, string][]][]>(ref, 'Accessible', 'GetRelationSet');
    const [label] = relations?.find(([kind]) => kind === labelledBy)?.[1] ?? [];
    if (label) return (await this.property<string>(refOf(...label), 'Accessible', 'Name')) ?? '';
    return (await this.call<Record<string, string>>(ref, 'Accessible', 'GetAttributes'))?.['placeholder-text'] ?? '';
  }

  private async valueOf(ref: ElementRef, { interfaces }: Nature): Promise<string | undefined> {
    if (interfaces.includes('org.a11y.atspi.Text')) return this.call<string>(ref, 'Text', 'GetText', 'ii', [0, -1]);
    if (!interfaces.includes('org.a11y.atspi.Value')) return '';
    return (await this.property<number>(ref, 'Value', 'CurrentValue'))?.toString() ?? '';
  }

  private async property<T>(ref: ElementRef, owner: string, name: string): Promise<T | undefined> {
    const reply = await this.send<{ value: T }>(ref, 'org.freedesktop.DBus.Properties', 'Get', 'ss', [
      `org.a11y.atspi.${owner}`,
      name,
    ]);
    return reply?.value;
  }

  private call<T>(
    ref: ElementRef,
    owner: string,
    member: string,
    signature?: string,
    body?: unknown[],
  ): Promise<T | undefined> {
    return this.send(ref, `org.a11y.atspi.${owner}`, member, signature, body);
  }

  /** Undefined when the element is gone or has no such member, which toolkits report alike. */
  private async send<T>(
    ref: ElementRef,
    owner: string,
    member: string,
    signature?: string,
    body?: unknown[],
  ): Promise<T | undefined> {
    const destination = busNameOf(ref);
    try {
      return await this.bus.call<T>({
        destination,
        path: ref.slice(destination.length + 1),
        interface: owner,
        member,
        signature,
        body,
      });
    } catch (error) {
      if (!(error instanceof dbus.DBusError)) throw error;
      if (/\.(NoReply|ServiceUnknown|NameHasNoOwner|Timeout|LimitsExceeded|NoMemory|Disconnected)$/.test(error.type)) {
        throw new Unanswered(`The app does not answer accessibility queries (${error.type.split('.').at(-1)}).`);
      }
      return undefined;
    }
  }
}
