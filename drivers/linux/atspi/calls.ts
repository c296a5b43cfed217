import dbus from '@particle/dbus-next';
import { Unanswered } from '../../../rig/base/fault.js';
import type { ElementRef } from '../../../rig/model/elements.js';
import type { Rect } from '../../../rig/model/geometry.js';
import type { Bus } from './bus.js';

export const rootPath = '/org/a11y/atspi/accessible/root';

/** A bus name and an object path, which is how AT-SPI refers to an element. */
export const refOf = (busName: string, path: string): ElementRef => `${busName} ${path}`;
export const busNameOf = (ref: ElementRef): string => ref.slice(0, ref.indexOf(' '));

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

export type HasState = (state: keyof typeof states) => boolean;

/** AT-SPI's questions, each one round trip. Nothing is remembered here. */
export class Calls {
  constructor(private readonly bus: Bus) {}

  async states(ref: ElementRef): Promise<HasState | undefined> {
    const bits = (await this.call<number[]>(ref, 'Accessible', 'GetState'))?.[0];
    if (bits === undefined) return undefined;
    const has: HasState = (state) => (bits & (1 << states[state])) !== 0;
    return has('defunct') ? undefined : has;
  }

  async children(ref: ElementRef): Promise<ElementRef[]> {
    const children = await this.call<[string, string][]>(ref, 'Accessible', 'GetChildren');
    return (children ?? []).filter(([, path]) => !path.endsWith('/null')).map(([name, path]) => refOf(name, path));
  }

  async extents(ref: ElementRef, relativeTo: 'screen' | 'window'): Promise<Rect | undefined> {
    const box = await this.call<[number, number, number, number]>(ref, 'Component', 'GetExtents', 'u', [
      relativeTo === 'screen' ? 0 : 1,
    ]);
    return box && { x: box[0], y: box[1], width: box[2], height: box[3] };
  }

  async property<T>(ref: ElementRef, owner: string, name: string): Promise<T | undefined> {
    const reply = await this.send<{ value: T }>(ref, 'org.freedesktop.DBus.Properties', 'Get', 'ss', [
      `org.a11y.atspi.${owner}`,
      name,
    ]);
    return reply?.value;
  }

  call<T>(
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
