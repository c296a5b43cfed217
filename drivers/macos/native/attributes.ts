import { blocked, Unanswered } from '../../../rig/base/fault.js';
import type { Rect } from '../../../rig/model/geometry.js';
import { Unreadable } from '../../../rig/ports/accessibility.js';
import type { Pointer } from './bindings.js';
import { constants } from './constants.js';
import type { Foundation, Maybe } from './foundation.js';
import { listWindows } from './screen.js';
import { readStruct } from './struct.js';
import { mayLack } from './tolerance.js';

/** A call blocks this process until the app answers, by default for about six seconds. */
const secondsToAnswer = 1;

type Attribute = {
  [Key in keyof typeof constants]: Key extends `kAX${infer Name}Attribute` ? Name : never;
}[keyof typeof constants];

/** These say neither that an attribute is absent nor that the app is busy. */
const generalFailures: readonly number[] = [constants.kAXErrorFailure, constants.kAXErrorNotImplemented];

const refusal = (code: number): Unreadable =>
  new Unreadable(`The app refuses accessibility queries (error ${code}).`, 'blocked');

/** Whether a call succeeded. No answer and no permission throw, since neither means that something is absent. */
export function succeeded(code: number): boolean {
  if (code === constants.kAXErrorCannotComplete)
    throw new Unanswered('The app does not answer accessibility queries (kAXErrorCannotComplete).');
  if (code === constants.kAXErrorAPIDisabled)
    throw blocked('The Accessibility permission is gone. Run "apprig doctor".');
  return code === constants.kAXErrorSuccess;
}

/** Whether a question found something. Of all the errors, only two say that there is nothing to find. */
export function found(code: number): boolean {
  if (succeeded(code)) return true;
  if (code === constants.kAXErrorNoValue || code === constants.kAXErrorAttributeUnsupported) return false;
  throw refusal(code);
}

/** Reads and writes the attributes of accessibility elements. What it returns lives until the end of the request. */
export class Attributes {
  private connected = false;

  constructor(readonly cf: Foundation) {}

  systemWide(): Pointer | null {
    const { c } = this.cf;
    const element = this.cf.own(c.AXUIElementCreateSystemWide());
    if (!this.connected) {
      // Queries may fail until a command-line process has talked to the window server.
      c.CGMainDisplayID();
      listWindows(this.cf, []);
      c.AXUIElementSetMessagingTimeout(element, secondsToAnswer);
      this.connected = true;
    }
    return element;
  }

  application(pid: number): Pointer | null {
    if (!this.connected) this.systemWide();
    return this.cf.own(this.cf.c.AXUIElementCreateApplication(pid));
  }

  /** Has `call` copy an object into an out-parameter. */
  copy(call: (out: Buffer) => number): { code: number; object: Maybe } {
    const out = Buffer.alloc(8);
    const code = call(out);
    return {
      code,
      object: code === constants.kAXErrorSuccess ? this.cf.own(out.readBigUInt64LE() || null) : undefined,
    };
  }

  /** The app's answer as it is, with any error. */
  copyValues(element: Pointer | null, names: readonly Attribute[]): { code: number; object: Maybe } {
    const asked = this.cf.array(names.map((name) => this.key(name)));
    return this.copy((out) => this.cf.c.AXUIElementCopyMultipleAttributeValues(element, asked, 0, out));
  }

  /** An app answers accessibility on its main thread. False for one that does not support it; no answer throws. */
  ping(pid: number): boolean {
    const { code } = this.copyValues(this.application(pid), ['Role']);
    if (code === constants.kAXErrorNotImplemented) return false;
    if (succeeded(code)) return true;
    throw refusal(code);
  }

  /** Several attributes in one round trip. Undefined when the element is gone. */
  read<Name extends Attribute>(element: Maybe, names: readonly Name[]): Record<Name, Maybe> | undefined {
    const { cf } = this;
    if (!cf.is('AXUIElement', element)) return undefined;
    const { code, object } = this.copyValues(element, names);
    if (code === constants.kAXErrorInvalidUIElement) return undefined;
    if (!succeeded(code)) throw refusal(code);
    const values = cf.items(object);
    if (values.length !== names.length) throw new Unanswered('The app answered only part of an accessibility query.');
    // An error may also come in the place of each value.
    const errors = values.map((value) => this.errorIn(value));
    if (errors.length > 0 && errors.every((error) => error === constants.kAXErrorInvalidUIElement)) return undefined;
    let roles: string[] | undefined;
    const rolesOfElement = (): string[] => (roles ??= this.rolesOf(element));
    for (const [index, name] of names.entries()) {
      const error = errors[index] ?? constants.kAXErrorSuccess;
      if (!generalFailures.includes(error) || !mayLack(name, rolesOfElement)) found(error);
    }
    return Object.fromEntries(names.map((name, index) => [name, values[index]])) as Record<Name, Maybe>;
  }

  one(element: Maybe, name: Attribute): Maybe {
    return this.read(element, [name])?.[name];
  }

  /** Empty where there is none. */
  text(element: Maybe, name: Attribute): string {
    return this.cf.text(this.one(element, name)) ?? '';
  }

  pidOf(element: Maybe): number | undefined {
    const pid = Buffer.alloc(4);
    const isTold = element && this.cf.c.AXUIElementGetPid(element, pid) === constants.kAXErrorSuccess;
    return isTold ? pid.readInt32LE() : undefined;
  }

  children(element: Maybe): Pointer[] {
    return this.elementsIn(this.one(element, 'Children'));
  }

  elementsIn(array: Maybe): Pointer[] {
    return this.cf.items(array).filter((item) => this.cf.is('AXUIElement', item));
  }

  /** It makes the app build no child. Undefined when the element is gone. */
  childCount(element: Pointer): number | undefined {
    const count = Buffer.alloc(8);
    const code = this.cf.c.AXUIElementGetAttributeValueCount(element, this.key('Children'), count);
    if (code === constants.kAXErrorInvalidUIElement) return undefined;
    return found(code) ? Number(count.readBigInt64LE()) : 0;
  }

  /** Undefined when the element is gone. */
  someChildren(element: Pointer, from: number, most: number): Pointer[] | undefined {
    const { code, object } = this.copy((out) =>
      this.cf.c.AXUIElementCopyAttributeValues(element, this.key('Children'), from, most, out),
    );
    if (code === constants.kAXErrorInvalidUIElement) return undefined;
    return found(code) ? this.elementsIn(object) : [];
  }

  frameOf(element: Maybe): Rect | undefined {
    const values = this.read(element, ['Position', 'Size']);
    return values && this.frame(values);
  }

  frame({ Position, Size }: Record<'Position' | 'Size', Maybe>): Rect | undefined {
    const point = readStruct('CGPoint', (bytes) => this.unpack(Position, constants.kAXValueTypeCGPoint, bytes));
    const size = readStruct('CGSize', (bytes) => this.unpack(Size, constants.kAXValueTypeCGSize, bytes));
    return point && size && { ...point, ...size };
  }

  /** In UTF-16 units. */
  range(value: Maybe): { location: number; length: number } | undefined {
    return readStruct('CFRange', (bytes) => this.unpack(value, constants.kAXValueTypeCFRange, bytes));
  }

  /** Returns the error code. */
  write(element: Maybe, key: string, value: Pointer | null = this.cf.c.variable('kCFBooleanTrue')): number {
    return element
      ? this.cf.c.AXUIElementSetAttributeValue(element, this.cf.string(key), value)
      : constants.kAXErrorInvalidUIElement;
  }

  /** Returns the error code. */
  perform(element: Maybe, action: string): number {
    if (!element) return constants.kAXErrorInvalidUIElement;
    return this.cf.c.AXUIElementPerformAction(element, this.cf.string(action));
  }

  /** Its role and its subrole. */
  private rolesOf(element: Pointer): string[] {
    const values = this.read(element, ['Role', 'Subrole']);
    if (!values) throw new Unanswered('An element went away while it was being read.');
    return [values.Role, values.Subrole].flatMap((value) => this.cf.text(value) ?? []);
  }

  private key(name: Attribute): Pointer {
    return this.cf.string(constants[`kAX${name}Attribute`]);
  }

  private errorIn(value: Pointer): number {
    const bytes = Buffer.alloc(4);
    return this.unpack(value, constants.kAXValueTypeAXError, bytes) ? bytes.readInt32LE() : constants.kAXErrorSuccess;
  }

  private unpack(value: Maybe, type: number, into: Buffer): boolean {
    const { c } = this.cf;
    return (
      this.cf.is('AXValue', value) && c.AXValueGetType(value) === type && c.AXValueGetValue(value, type, into) !== 0
    );
  }
}
