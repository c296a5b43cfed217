import dbus from '@particle/dbus-next';
import { now } from '../../../rig/base/clock.js';
import { Unanswered } from '../../../rig/base/fault.js';
import type { ElementRef } from '../../../rig/model/elements.js';
import type { Point, Rect } from '../../../rig/model/geometry.js';
import { Unreadable } from '../../../rig/ports/accessibility.js';
import { type Bus, BusError, type Call, registryName } from './bus.js';

export const rootPath = '/org/a11y/atspi/accessible/root';

/** A bus name and an object path, which is how AT-SPI refers to an element. */
export const refOf = (busName: string, path: string): ElementRef => `${busName} ${path}`;
export const busNameOf = (ref: ElementRef): string => ref.slice(0, ref.indexOf(' '));

const states = {
  checked: 4,
  collapsed: 5,
  defunct: 6,
  editable: 7,
  expandable: 9,
  expanded: 10,
  focusable: 11,
  focused: 12,
  multiLine: 17,
  pressed: 20,
  selectable: 22,
  selected: 23,
  sensitive: 24,
  showing: 25,
  visible: 30,
  managesDescendants: 31,
  indeterminate: 32,
  checkable: 41,
};

export type HasState = (state: keyof typeof states) => boolean;

const origins = { screen: 0, window: 1, parent: 2 };
type Origin = keyof typeof origins;

type Reference = [busName: string, path: string];
type Extents = [x: number, y: number, width: number, height: number];

const refIn = (reference: Reference | undefined): ElementRef | undefined =>
  reference && !reference[1].endsWith('/null') ? refOf(...reference) : undefined;
const pointIn = ({ x, y }: Point, origin: Origin): number[] => [Math.floor(x), Math.floor(y), origins[origin]];
const anywhereInView = 6;

/** Whether an error says that there is no such element, or that it has no such member. Toolkits report the two alike. */
function saysMissing({ type, message }: BusError, member: string): boolean {
  if (/\.Error\.(Unknown(Object|Interface|Method|Property)|NotSupported)$/.test(type)) return true;
  // GLib's own names: the first for a property that is not declared, the second for G_IO_ERROR_NOT_SUPPORTED.
  if (type.endsWith('.InvalidArgs')) return member === 'Get' && /^No such (interface|property)/.test(message);
  return type.endsWith('._g_2dio_2derror_2dquark.Code15');
}

/** The bus gives these for an app that has left it or is overrun. Any other error is the app's own answer. */
const ofTheBus = /\.Error\.(NoReply|ServiceUnknown|NameHasNoOwner|Disconnected|LimitsExceeded|Time(d?[Oo]ut))$/;

export interface Query {
  ref: ElementRef;
  /** Such as `Text.GetText`. */
  name: string;
}

/** AT-SPI's questions, each one round trip. Undefined means gone, or not supported. Nothing is remembered here. */
export class Calls {
  /** The first query that an app left the bus without answering, and when the last answer came. It answers in order. */
  dropped?: Query & { answeredAt: number; order: number };
  private sent = 0;
  private answeredAt = -Infinity;

  constructor(readonly bus: Bus) {}

  async applications(): Promise<ElementRef[]> {
    const listed = await this.children(refOf(registryName, rootPath));
    if (!listed) throw new Unanswered("The rig's accessibility registry gives no list of apps.", 'blocked');
    return listed;
  }

  async processOf(application: ElementRef): Promise<number | undefined> {
    try {
      return await this.bus.askDaemon<number>('GetConnectionUnixProcessID', busNameOf(application));
    } catch (error) {
      if (!(error instanceof BusError)) throw error;
      if (error.type.endsWith('.NameHasNoOwner')) return undefined;
      throw new Unanswered(`The rig's D-Bus daemon does not say whose an app is (${error.type}).`, 'blocked');
    }
  }

  async states(ref: ElementRef): Promise<HasState | undefined> {
    const words = await this.call<number[]>(ref, 'Accessible', 'GetState');
    if (!words?.length) return undefined;
    const has: HasState = (state) => ((words[states[state] >> 5] ?? 0) & (1 << (states[state] % 32))) !== 0;
    return has('defunct') ? undefined : has;
  }

  async exists(ref: ElementRef): Promise<boolean> {
    return (await this.states(ref)) !== undefined;
  }

  role(ref: ElementRef): Promise<number | undefined> {
    return this.call(ref, 'Accessible', 'GetRole');
  }

  name(ref: ElementRef): Promise<string | undefined> {
    return this.property(ref, 'Accessible', 'Name');
  }

  text(ref: ElementRef): Promise<string | undefined> {
    return this.call(ref, 'Text', 'GetText', 'ii', [0, -1]);
  }

  async selection(ref: ElementRef): Promise<[start: number, end: number] | undefined> {
    if (!(await this.call<number>(ref, 'Text', 'GetNSelections'))) return undefined;
    const call = { interface: 'org.a11y.atspi.Text', member: 'GetSelection', signature: 'i', body: [0] };
    return this.send({ ref, name: 'Text.GetSelection' }, { ...call, wantsAll: true });
  }

  attributes(ref: ElementRef): Promise<Record<string, string> | undefined> {
    return this.call(ref, 'Accessible', 'GetAttributes');
  }

  /** How many rows a list has, where one of them says so. */
  async setSize(row: ElementRef): Promise<number | undefined> {
    const size = (await this.attributes(row))?.setsize;
    return size ? Number(size) : undefined;
  }

  async columnCount(table: ElementRef): Promise<number> {
    return (await this.property<number>(table, 'Table', 'NColumns')) ?? 1;
  }

  async children(ref: ElementRef): Promise<ElementRef[] | undefined> {
    const children = await this.call<Reference[]>(ref, 'Accessible', 'GetChildren');
    return children?.flatMap((child) => refIn(child) ?? []);
  }

  childCount(ref: ElementRef): Promise<number | undefined> {
    return this.property(ref, 'Accessible', 'ChildCount');
  }

  async childAt(ref: ElementRef, index: number): Promise<ElementRef | undefined> {
    return refIn(await this.call(ref, 'Accessible', 'GetChildAtIndex', 'i', [index]));
  }

  async childAtPoint(ref: ElementRef, point: Point, origin: Origin = 'screen'): Promise<ElementRef | undefined> {
    return refIn(await this.call(ref, 'Component', 'GetAccessibleAtPoint', 'iiu', pointIn(point, origin)));
  }

  async selectedChild(ref: ElementRef): Promise<ElementRef | undefined> {
    return refIn(await this.call(ref, 'Selection', 'GetSelectedChild', 'i', [0]));
  }

  /** Whether a child is showing that has none of these roles. */
  async showsChildBut(ref: ElementRef, roles: readonly (number | undefined)[]): Promise<boolean | undefined> {
    const all = 1;
    const any = 2;
    // The bridge's own "none" compares these numbers with ATK's, which differ.
    const others = [0, 1, 2, 3, 4].map((word) =>
      roles.reduce<number>((bits, role = 0) => (role >> 5 === word ? bits & ~(1 << (role % 32)) : bits), ~0),
    );
    const rule = [[1 << states.showing, 0], all, {}, all, others, any, [], all, false];
    // In tree order, at most one, and no deeper than the children.
    const body = [rule, 1, 1, false];
    const found = await this.call<Reference[]>(ref, 'Collection', 'GetMatches', '(aiia{ss}iaiiasib)uib', body);
    return found && found.length > 0;
  }

  async parent(ref: ElementRef): Promise<ElementRef | undefined> {
    return refIn(await this.property(ref, 'Accessible', 'Parent'));
  }

  contains(ref: ElementRef, point: Point, origin: Origin): Promise<boolean | undefined> {
    return this.call(ref, 'Component', 'Contains', 'iiu', pointIn(point, origin));
  }

  async scrollTo(ref: ElementRef): Promise<boolean> {
    return (await this.call(ref, 'Component', 'ScrollTo', 'u', [anywhereInView])) === true;
  }

  indexInParent(ref: ElementRef): Promise<number | undefined> {
    return this.call(ref, 'Accessible', 'GetIndexInParent');
  }

  async extents(ref: ElementRef, origin: Origin): Promise<Rect | undefined> {
    const box = await this.call<Extents>(ref, 'Component', 'GetExtents', 'u', [origins[origin]]);
    return box && { x: box[0], y: box[1], width: box[2], height: box[3] };
  }

  async property<T>(ref: ElementRef, owner: string, name: string): Promise<T | undefined> {
    const body = [`org.a11y.atspi.${owner}`, name];
    const call = { interface: 'org.freedesktop.DBus.Properties', member: 'Get', signature: 'ss', body };
    return (await this.send<{ value: T }>({ ref, name: `${owner}.${name}` }, call))?.value;
  }

  async setNumber(ref: ElementRef, owner: string, name: string, value: number): Promise<void> {
    const body = [`org.a11y.atspi.${owner}`, name, new dbus.Variant('d', value)];
    const call = { interface: 'org.freedesktop.DBus.Properties', member: 'Set', signature: 'ssv', body };
    await this.send({ ref, name: `${owner}.${name}` }, call);
  }

  call<T>(
    ref: ElementRef,
    owner: string,
    member: string,
    signature?: string,
    body?: unknown[],
  ): Promise<T | undefined> {
    return this.send(
      { ref, name: `${owner}.${member}` },
      { interface: `org.a11y.atspi.${owner}`, member, signature, body },
    );
  }

  private async send<T>(query: Query, call: Omit<Call, 'destination' | 'path'>): Promise<T | undefined> {
    const destination = busNameOf(query.ref);
    const order = ++this.sent;
    try {
      const answer = await this.bus.call<T>({ ...call, destination, path: query.ref.slice(destination.length + 1) });
      if (destination !== registryName) {
        this.answeredAt = now();
        this.dropped = undefined;
      }
      return answer;
    } catch (error) {
      if (!(error instanceof BusError)) throw error;
      if (saysMissing(error, call.member)) return undefined;
      const name = error.type.split('.').at(-1);
      if (destination === registryName)
        throw new Unanswered(`The rig's accessibility registry does not answer (${name}).`, 'blocked');
      if (!ofTheBus.test(error.type))
        throw new Unreadable(`The app answers ${query.name} with an error (${name}).`, 'blocked');
      if (name === 'NoReply' && order < (this.dropped?.order ?? Infinity))
        this.dropped = { ...query, order, answeredAt: this.answeredAt };
      throw new Unanswered(`The app does not answer accessibility queries (${name}).`);
    }
  }
}
