// The selected part of an element's text. AT-SPI counts characters, and some toolkits UTF-16 units all the same.
import type { ElementRef } from '../../../rig/model/elements.js';
import { embedded, hasText } from './texts.js';
import type { Nature, Toolkit } from './toolkit.js';

const unitsOf = ({ countsUtf16 }: Toolkit, text: string): string[] => (countsUtf16 ? text.split('') : [...text]);

/** Offsets count the marks of children, which a value leaves out. A masked value is its own text. */
async function countedText({ calls }: Toolkit, ref: ElementRef, value: string): Promise<string> {
  const text = await calls.text(ref);
  return text?.replaceAll(embedded, '') === value ? text : value;
}

export async function readSelection(toolkit: Toolkit, ref: ElementRef, value: string, nature: Nature): Promise<string> {
  const given = hasText(nature.interfaces) ? await toolkit.calls.selection(ref) : undefined;
  if (!given) return '';
  const text = await countedText(toolkit, ref, value);
  const ends = toolkit.trueEnds?.(given, text) ?? given;
  const selected = unitsOf(toolkit, text).slice(Math.min(...ends), Math.max(...ends));
  return selected.filter((unit) => unit !== embedded || text === value).join('');
}

export async function select(
  toolkit: Toolkit,
  ref: ElementRef,
  value: string,
  [start, end]: [start: number, end: number],
): Promise<void> {
  const { calls } = toolkit;
  const text = await countedText(toolkit, ref, value);
  const places = text.split('').flatMap((unit, index) => (unit !== embedded || text === value ? [index] : []));
  const ends = [places[start] ?? text.length, (places[end - 1] ?? text.length) + 1];
  const offsets = ends.map((place) => unitsOf(toolkit, text.slice(0, place)).length);
  if (await calls.selection(ref)) await calls.call(ref, 'Text', 'SetSelection', 'iii', [0, ...offsets]);
  else await calls.call(ref, 'Text', 'AddSelection', 'ii', offsets);
}
