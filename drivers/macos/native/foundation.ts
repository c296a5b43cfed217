import { failed } from '../../../rig/base/fault.js';
import { type Bindings, cString, type Pointer } from './bindings.js';
import { constants } from './constants.js';

type Kind =
  'CFString' | 'CFArray' | 'CFDictionary' | 'CFNumber' | 'CFBoolean' | 'CFAttributedString' | 'AXUIElement' | 'AXValue';
export type Maybe = Pointer | null | undefined;

/** Core Foundation's objects. Each reader checks the type first, since a wrong one would crash the process. */
export class Foundation {
  private readonly owned: Pointer[] = [];
  private readonly strings = new Map<string, Pointer>();
  private pool?: Pointer | null;

  constructor(readonly c: Bindings) {}

  /** Takes the result of a Create or Copy call. It lives until the end of the request. */
  own<T extends Pointer | null>(object: T): T {
    if (object !== null) this.owned.push(object);
    return object;
  }

  /** Call this before Apple's frameworks are used, which may autorelease objects. */
  beginRequest(): void {
    this.pool = this.c.objc_autoreleasePoolPush();
  }

  endRequest(): void {
    this.strings.clear();
    for (const object of this.owned.splice(0)) this.c.CFRelease(object);
    if (this.pool !== undefined) this.c.objc_autoreleasePoolPop(this.pool);
    this.pool = undefined;
  }

  string(text: string): Pointer {
    const string =
      this.strings.get(text) ??
      this.own(this.c.CFStringCreateWithCString(null, cString(text), constants.kCFStringEncodingUTF8));
    if (string === null) throw new Error(`no CFString could be made of ${text}`);
    this.strings.set(text, string);
    return string;
  }

  array(items: readonly Pointer[]): Pointer | null {
    const pointers = Buffer.from(BigUint64Array.from(items).buffer);
    return this.own(this.c.CFArrayCreate(null, pointers, items.length, this.c.variable('kCFTypeArrayCallBacks')));
  }

  is(kind: Kind, object: Maybe): object is Pointer {
    return object !== null && object !== undefined && this.c.CFGetTypeID(object) === this.c[`${kind}GetTypeID`]();
  }

  equal(a: Maybe, b: Maybe): boolean {
    return Boolean(a && b && this.c.CFEqual(a, b));
  }

  items(array: Maybe): Pointer[] {
    if (!this.is('CFArray', array)) return [];
    return Array.from({ length: this.c.CFArrayGetCount(array) }, (_, index) =>
      this.c.CFArrayGetValueAtIndex(array, index),
    ).filter((item) => item !== null);
  }

  entry(dictionary: Maybe, key: string): Maybe {
    return this.is('CFDictionary', dictionary) ? this.c.CFDictionaryGetValue(dictionary, this.string(key)) : undefined;
  }

  text(object: Maybe): string | undefined {
    const { c } = this;
    const string = this.is('CFAttributedString', object) ? c.CFAttributedStringGetString(object) : object;
    if (!this.is('CFString', string)) return undefined;
    const { kCFStringEncodingUTF8: utf8 } = constants;
    const bytes = Buffer.alloc(c.CFStringGetMaximumSizeForEncoding(c.CFStringGetLength(string), utf8) + 1);
    if (!c.CFStringGetCString(string, bytes, bytes.length, utf8))
      throw failed('The app gave text that is not valid Unicode.');
    return bytes.toString('utf8', 0, bytes.indexOf(0));
  }

  /** A number, or a boolean as 0 or 1: apps use either for a flag. */
  number(object: Maybe): number | undefined {
    if (this.is('CFBoolean', object)) return this.c.CFBooleanGetValue(object) ? 1 : 0;
    if (!this.is('CFNumber', object)) return undefined;
    const bytes = Buffer.alloc(8);
    // It reports a lossy conversion as a failure, and still gives the nearest value.
    this.c.CFNumberGetValue(object, constants.kCFNumberFloat64Type, bytes);
    return bytes.readDoubleLE();
  }
}
