import { distance } from 'fastest-levenshtein';
import * as z from 'zod';
import { unknownName } from '../base/words.js';
import { portableRoles } from '../model/elements.js';
import type { ElementSelector, WindowSelector } from '../model/selectors.js';
import type { TextTest } from '../model/text.js';
import { checkPixelKeys, imageFile } from './pixel-selectors.js';
import * as values from './values.js';
import { fields, flag, name, oncePartsAreValid, readSwitch, scalar, textTest, wholeNumber } from './values.js';
import type { ElementDefinition, Reads, TextMatch } from './written.js';

export const saysSomething = (selector: object): boolean =>
  Object.keys(selector).some((key) => key !== 'showing' && key !== 'mayBeMissing');

/** Native roles are an open set, so only a near miss of a portable one is known to be a slip. */
function readRole(typed: string): string {
  const plain = typed.toLowerCase();
  const mayBeNative = /^ax| /.test(plain) && !/^text (field|area)$/.test(plain);
  const isNear = (role: string): boolean => distance(plain.slice(0, 40), role) <= (role.length > 5 ? 2 : 1);
  if (mayBeNative || portableRoles.some((role) => role === plain) || !portableRoles.some(isNear)) return typed;
  throw new Error(unknownName('role', typed, portableRoles));
}

export const someText: Reads<TextMatch, TextTest> = textTest.refine(
  (test) => !('literal' in test) || test.literal.trim() !== '',
  'Empty "text" matches nothing. For an empty field, write value: "".',
);

/** `true` says what holds anyway. */
function readShowing(typed: string): 'any' | undefined {
  if (/^any$/i.test(typed)) return 'any';
  if (/^(true|yes|on)$/i.test(typed)) return undefined;
  throw new Error(
    '"showing" is true, or any to include what is scrolled out of sight. For what must not show, use "hides" or "absent".',
  );
}

const readChecked = (typed: string): boolean | 'mixed' => (/^mixed$/i.test(typed) ? 'mixed' : readSwitch(typed));

export const elementFields = {
  role: name.pipe(scalar(readRole) as z.ZodType<string, string>).optional(),
  name: textTest.optional(),
  id: textTest.optional(),
  text: someText.optional(),
  value: textTest.optional(),
  description: textTest.optional(),
  selection: textTest.optional(),
  min: values.number.optional(),
  max: values.number.optional(),
  ocr: someText.optional(),
  image: imageFile.optional(),
  focused: flag.optional(),
  editable: flag.optional(),
  enabled: flag.optional(),
  checked: scalar(readChecked, { enum: [...values.switches, 'mixed'] }).optional(),
  selected: flag.optional(),
  expanded: flag.optional(),
  showing: scalar(readShowing, { enum: [true, 'any'] }).optional(),
  within: z.lazy((): z.ZodType<ElementSelector> => containerSelector).optional(),
  nth: wholeNumber(1, 100_000).optional(),
};

const checked = (selector: z.ZodType<ElementSelector>): z.ZodType<ElementSelector> =>
  selector
    .refine(saysSomething, {
      message: 'An empty selector would match anything. Give it a role, a name or text.',
      ...oncePartsAreValid,
    })
    .superRefine(checkPixelKeys, oncePartsAreValid);

export const elementSelector: Reads<ElementDefinition, ElementSelector> = checked(fields(elementFields));

const containerSelector = checked(fields({ ...elementFields, mayBeMissing: flag.optional() }));

export const pixels = wholeNumber(1, 32_767);

const range = fields({ min: wholeNumber(0, 32_767).optional(), max: pixels.optional() }).refine(
  ({ min = 0, max = Infinity }) => min <= max,
  'min is above max, so no window could match.',
);

export const windowSelector: z.ZodType<WindowSelector> = fields({
  title: textTest.optional(),
  has: elementSelector.optional(),
  width: range.optional(),
  height: range.optional(),
}).refine(saysSomething, {
  message: 'An empty selector would match any window, a crash alert too. Give it a title, "has" or a size.',
  ...oncePartsAreValid,
});

export const windowName: Reads<string, string> = values.name;
