// Tells a label that stands in for content, as "Searching…" does.
import { plain } from '../model/reading.js';

const atWork = `
  loading fetching retrieving searching connecting reconnecting checking preparing opening starting launching
  initializing initialising syncing reading scanning indexing waiting processing calculating generating rendering
  updating refreshing downloading importing restoring building working signing logging setting getting
`
  .trim()
  .split(/\s+/)
  .join('|');

const progress = String.raw`\d+ ?(?:%|(?:of|/) ?\d+)\)?`;
const surely = new RegExp(
  `^(?:(?:${atWork})\\b.{0,40}\\.{3}(?: ?\\(?${progress})?|(?:loading|fetching)(?:\\b.{0,40}${progress})?|(?:please wait|(?:one|just a) moment)\\b.{0,80})$`,
  'i',
);
const perhaps = /^(?:(?:loading|fetching)\b.{0,30}|.{3,40}\.{3})$/i;

/** Whether it can mean nothing but that more is to come. */
export const asksToWait = (text: string): boolean => surely.test(plain(text).trim());

/** "Loading notes" does, and "Loading dock" does not. Three dots may end such a label in any language, or a cut one. */
export const mayAskToWait = (text: string): boolean => asksToWait(text) || perhaps.test(plain(text).trim());
