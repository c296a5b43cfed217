// Reads one of AeroSpace's accessibility dumps, and answers the driver's calls from it.
import ts from 'typescript';
import { Attributes } from '../../dist/drivers/macos/native/attributes.js';
import { constants } from '../../dist/drivers/macos/native/constants.js';

const errors = {
  failure: constants.kAXErrorFailure,
  invalidUIElement: constants.kAXErrorInvalidUIElement,
  cannotComplete: constants.kAXErrorCannotComplete,
  attributeUnsupported: constants.kAXErrorAttributeUnsupported,
  notImplemented: constants.kAXErrorNotImplemented,
  noValue: constants.kAXErrorNoValue,
};
const namedLevels = { normalWindow: 0, alwaysOnTopWindow: 3 };

/** One element: its attributes, and by attribute the name of the error that it gave, where the dump has that. */
export class Element {
  constructor(dumped) {
    this.role = dumped.AXRole;
    this.values = Object.fromEntries(
      Object.entries(dumped)
        .filter(([name]) => name.startsWith('AX'))
        .map(([name, value]) => [name, valueFrom(value)]),
    );
    const failed = [...(dumped['Aero.AxFailed'] ?? '').matchAll(/\bget\.(\w+)\((\w+)\)/g)];
    this.errors = Object.fromEntries(failed.map(([, attribute, error]) => [attribute, error]));
  }
}

/** An `AXValue`: a point, a size or an error. */
class Boxed {
  constructor(type, contents) {
    this.type = type;
    this.contents = contents;
  }
}

function valueFrom(value) {
  if (Array.isArray(value)) return value.map(valueFrom);
  if (value?.AXRole) return new Element(value);
  if (typeof value !== 'string') return value;
  const pair = /^<AXValue .*= [xw]:(\S+) [yh]:(\S+) type = kAXValueCG(Point|Size)Type/.exec(value);
  if (pair) return new Boxed(constants[`kAXValueTypeCG${pair[3]}`], [Number(pair[1]), Number(pair[2])]);
  const mention = /^AXUIElement\(.*role="([^"]*)", subrole=(?:"([^"]*)"|nil)\)$/s.exec(value);
  return mention ? new Element({ AXRole: mention[1], AXSubrole: mention[2] }) : value;
}

/** A dump is JSON with comments, as a tsconfig.json is. */
export function parseDump(text) {
  const { config, error } = ts.parseConfigFileTextToJson('dump.json', text);
  if (error) throw new Error(ts.flattenDiagnosticMessageText(error.messageText, ' '));
  if (!config['Aero.AXApp']) throw new Error('It has no "Aero.AXApp".');
  const window = new Element(config);
  const app = new Element(config['Aero.AXApp']);
  // No dump lists children, but a window's buttons are among them.
  const buttons = Object.entries(window.values).filter(([name, value]) => name.endsWith('Button') && value?.role);
  window.values.AXChildren = buttons.map(([, button]) => button);
  app.values.AXWindows = [window];
  const level = config['Aero.windowLevel'];
  return { window, app, buttons, level: namedLevels[level] ?? level };
}

const kinds = {
  AXUIElement: (object) => object instanceof Element,
  AXValue: (object) => object instanceof Boxed,
  CFArray: Array.isArray,
  CFDictionary: (object) => object?.constructor === Object,
};

function writeDoubles(bytes, numbers) {
  for (const [index, number] of numbers.entries()) bytes.writeDoubleLE(number, 8 * index);
  return 1;
}

/** Stands for `Foundation`, with plain values for pointers. `windows` is the window server's list. */
export const foundationWith = (windows = []) => ({
  own: (object) => object,
  string: (text) => text,
  is: (kind, object) => kinds[kind](object),
  equal: (a, b) => a === b,
  items: (array) => (Array.isArray(array) ? array : []),
  entry: (dictionary, key) => dictionary[key],
  text: (object) => (typeof object === 'string' ? object : undefined),
  number: (object) => (typeof object === 'number' ? object : undefined),
  c: {
    CFHash: () => 0,
    CFRetain() {},
    AXValueGetType: ({ type }) => type,
    AXValueGetValue: ({ contents }, type, bytes) =>
      type === constants.kAXValueTypeAXError ? bytes.writeInt32LE(contents) : writeDoubles(bytes, contents),
    CGWindowListCopyWindowInfo: () => windows,
    CGRectMakeWithDictionaryRepresentation: ({ x, y, width, height }, bytes) =>
      writeDoubles(bytes, [x, y, width, height]),
  },
});

/** The driver's own `Attributes`, with the dump in the place of the app. `guess` names an error that the dump does not. */
export class DumpedAttributes extends Attributes {
  constructor(app, guess) {
    super(foundationWith());
    this.app = app;
    this.guess = guess;
  }

  application() {
    return this.app;
  }

  write() {
    return constants.kAXErrorAttributeUnsupported;
  }

  copyValues(element, names) {
    const answer = (attribute) => {
      const value = element.values[attribute];
      if (value !== undefined && value !== null) return value;
      const name =
        value === null ? (element.errors[attribute] ?? this.guess(element, attribute)) : 'attributeUnsupported';
      if (!(name in errors)) throw new Error(`${attribute} gave the error "${name}", which the driver does not know.`);
      return new Boxed(constants.kAXValueTypeAXError, errors[name]);
    };
    return {
      code: constants.kAXErrorSuccess,
      object: names.map((name) => answer(constants[`kAX${name}Attribute`])),
    };
  }
}
