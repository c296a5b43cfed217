import type { TextTest } from './text.js';

export interface ElementSelector {
  role?: string;
  name?: TextTest;
  id?: TextTest;
  text?: TextTest;
  value?: TextTest;
  focused?: boolean;
  editable?: boolean;
  within?: ElementSelector;
  /** Counts from 1, in tree order. */
  nth?: number;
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
