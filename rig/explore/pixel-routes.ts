// Where an app has no accessibility tree, init reads its pixels.

import type { Session } from '../session/session.js';
import { plainLabel } from '../steps/menu.js';
import { textToMatch } from '../ui/selector-text.js';
import { type Rest, tryStep, type View } from './explore.js';
import { textIn } from './inspect-text.js';
import { type Entry, entryNames, type Routes, routeThrough, usualMenus } from './routes.js';

/** No tree is coming, so none is waited for. */
export const withoutTree: Rest = { patience: 0 };

/** The lines that are read beyond doubt. */
export async function linesIn(session: Session, views: readonly View[]): Promise<string[]> {
  const lines: string[] = [];
  for (const { window } of views)
    lines.push(...(await textIn(session, window, false)).lines.filter(({ isSure }) => isSure).map(({ text }) => text));
  return lines;
}

const aboutAmong = (lines: readonly string[]): string | undefined =>
  lines.map(plainLabel).find((line) => entryNames.about.test(line));

const byText = (name: string): Entry => ({ name, selector: { ocr: textToMatch(name) } });

export async function routesInPixels(session: Session, main: View): Promise<Routes> {
  const lines = await linesIn(session, [main]);
  const shown = aboutAmong(lines);
  if (shown) return { about: routeThrough([byText(shown)]) };
  // A menu bar may be read as one line.
  const help = lines.flatMap((line) => line.split(' ').at(-1) ?? []).find((word) => usualMenus.about.test(word));
  if (!help) return {};
  const entry = aboutAmong(await linesIn(session, await tryStep(session, { click: { ocr: help } }, withoutTree)));
  return entry ? { about: routeThrough([help, entry].map(byText)) } : {};
}
