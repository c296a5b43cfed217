import { byLikeness, listed, quote } from '../base/words.js';
import { centreOf, type Rect } from '../model/geometry.js';
import type { AppWindow } from '../model/windows.js';
import type { Find } from './pixel-finds.js';

export function describePlace(bounds: Rect, { title }: AppWindow): string {
  const { x, y } = centreOf(bounds);
  return `at ${Math.round(x)}, ${Math.round(y)} in ${title ? quote(title) : 'a window'}`;
}

/** Why a place is neither a match nor none. */
export function describeDoubt(label: string, { bounds, text, doubt }: Find, window: AppWindow): string {
  const place = describePlace(bounds, window);
  const read = text ? quote(text) : 'The text';
  const why = {
    nearly:
      text === undefined
        ? `What is ${place} is nearly that image, as it would be under a highlight. Cut the image closer to what tells it apart.`
        : `${read} ${place} may be that, misread.`,
    split: `${read} ${place} seems to go on in another line. Look for a part that stays on one.`,
    illegible: `Something ${place} looks like text, and could not be read. Leave it out with "within" or "in".`,
    covered: `Another window covers the place ${place}.`,
  }[doubt ?? 'nearly'];
  return `The rig cannot tell whether ${label} is there. ${why}`;
}

export function describeRead(wanted: string, texts: readonly string[]): string {
  if (texts.length === 0) return 'No text was read there.';
  return `Closest of what was read: ${listed(
    byLikeness(wanted, [...new Set(texts)], quote)
      .slice(0, 5)
      .map(quote),
  )}.`;
}
