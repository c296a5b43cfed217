// The selected part of an element's text. AT-SPI counts characters, and some toolkits UTF-16 units all the same.
import type { ElementRef } from '../../../rig/model/elements.js';
import { hasText } from './texts.js';
import type { Nature, Toolkit } from './toolkit.js';

const unitsOf = ({ countsUtf16 }: Toolkit, text: string): string[] => (countsUtf16 ? text.split('') : [...text]);

/** It is cut from the value, so that a password stays masked. */
export async function readSelection(toolkit: Toolkit, ref: ElementRef, value: string, nature: Nature): Promise<string> {
  const ends = hasText(nature.interfaces) ? await toolkit.calls.selection(ref) : undefined;
  return ends
    ? unitsOf(toolkit, value)
        .slice(Math.min(...ends), Math.max(...ends))
        .join('')
    : '';
}

export async function select(toolkit: Toolkit, ref: ElementRef, value: string, ends: number[]): Promise<void> {
  const { calls } = toolkit;
  const offsets = ends.map((end) => unitsOf(toolkit, value.slice(0, end)).length);
  if (await calls.selection(ref)) await calls.call(ref, 'Text', 'SetSelection', 'iii', [0, ...offsets]);
  else await calls.call(ref, 'Text', 'AddSelection', 'ii', offsets);
}
