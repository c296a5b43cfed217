// How a program writes the values of a plan. Durations, sizes and limits are text with a unit, such as `200ms`.
import type * as z from 'zod';

export type Scalar = string | number | boolean;
/** Text to match. In a string, `/…/` is a pattern too. */
export type TextMatch = Scalar | RegExp;
export type OneOrMany<T> = T | readonly T[];
export type WrittenRange = { min?: number; max?: number };

/** A schema that also tells the library's types what it reads. `written` never has a value. */
export interface Reads<Written, Parsed> extends z.ZodType<Parsed> {
  readonly written?: Written;
}

export interface ElementDefinition {
  role?: string;
  name?: TextMatch;
  id?: TextMatch;
  text?: TextMatch;
  value?: TextMatch;
  description?: TextMatch;
  selection?: TextMatch;
  min?: number;
  max?: number;
  ocr?: TextMatch;
  image?: string;
  focused?: boolean;
  editable?: boolean;
  enabled?: boolean;
  checked?: boolean | 'mixed';
  selected?: boolean;
  expanded?: boolean;
  showing?: true | 'any';
  /** With `mayBeMissing`, a container that was never there shows that nothing in it is. */
  within?: ElementDefinition & { mayBeMissing?: boolean };
  nth?: number;
}
