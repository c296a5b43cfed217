import type { TextTest } from './text.js';

export interface ElementSelector {
  role?: string;
  name?: TextTest;
  id?: TextTest;
  text?: TextTest;
  value?: TextTest;
  description?: TextTest;
  selection?: TextTest;
  min?: number;
  max?: number;
  /** Text that is read from the pixels. */
  ocr?: TextTest;
  /** A PNG, from the plan's folder. */
  image?: { literal: string };
  focused?: boolean;
  editable?: boolean;
  enabled?: boolean;
  checked?: boolean | 'mixed';
  selected?: boolean;
  expanded?: boolean;
  /** With `any`, it may be scrolled out of sight. */
  showing?: 'any';
  within?: ElementSelector;
  /** Of a `within`: that it is not there shows the absence of what would be in it. */
  mayBeMissing?: boolean;
  /** Counts from 1, in tree order. */
  nth?: number;
  /** An element and the text inside it are one match. No plan writes this: it is how a target is looked for. */
  mergesText?: true;
}

export interface Range {
  min?: number;
  max?: number;
}

export interface WindowSelector {
  title?: TextTest;
  has?: ElementSelector;
  width?: Range;
  height?: Range;
}

/** With a role, a selector already says which of an element and its text it means. */
export const asTarget = (selector: ElementSelector): ElementSelector => ({
  ...selector,
  showing: undefined,
  mergesText: ((selector.role ?? 'text') === 'text' && !selector.nth) || undefined,
});

/** A selector and those that it lies within, innermost first. */
export const chainOf = (selector: ElementSelector): ElementSelector[] => [
  selector,
  ...(selector.within ? chainOf(selector.within) : []),
];

/** The text that a match would have, if the selector names one. */
export const drawnTextOf = ({ text, name, value }: ElementSelector): TextTest | undefined =>
  [text, name, value].find((test) => test && (!('literal' in test) || test.literal.trim() !== ''));

/** Whether it is found in the pixels, and not in the accessibility tree. */
export const isOfPixels = ({ ocr, image }: ElementSelector): boolean => ocr !== undefined || image !== undefined;
