import { unlessUnanswerable } from '../base/fault.js';
import { findText } from '../checks/text-match.js';
import { intersect, type Rect, scaled } from '../model/geometry.js';
import { textOf } from '../model/reading.js';
import { parseTextTest } from '../model/text.js';
import type { AppWindow } from '../model/windows.js';
import type { Session } from '../session/session.js';
import { inFlow, textToMatch } from '../ui/selector-text.js';

export interface InspectedText {
  text: string;
  selector: string;
  /** Whether it was read well enough for its selector to match. */
  isSure: boolean;
  bounds: Rect;
}

/** The lines that are read in a window's pixels, or why none can be. */
export async function textIn(
  { launched, context }: Session,
  window: AppWindow,
  isAskedFor: boolean,
): Promise<{ lines: InspectedText[]; unread?: string }> {
  const { pixels } = launched.scene;
  const { met, name, fix } = context.reader.prerequisite();
  if (!met && !isAskedFor) return { lines: [], unread: `${name} could read its pixels. ${fix}` };
  const [picture] = (await pixels.pictures.sharp(window).catch(unlessUnanswerable)) ?? [];
  if (!picture) return { lines: [] };
  const all = await pixels.finds.linesIn(picture);
  const lines = all.filter(textOf).map((line) => {
    const text = textOf(line);
    const ocr = textToMatch(text);
    const matches = findText(parseTextTest(ocr), all, {}).filter(({ doubt }) => !doubt);
    const index = matches.findIndex(({ bounds }) => intersect(bounds, line.bounds));
    const selector = inFlow({ ocr, nth: matches.length > 1 && index >= 0 ? index + 1 : undefined });
    return { text, selector, isSure: index >= 0, bounds: scaled(line.bounds, 1 / picture.density) };
  });
  return { lines };
}
