import { ifAnswered } from '../base/fault.js';
import { tallestTitleBar } from '../checks/appearance.js';
import { rim } from '../checks/pixels.js';
import { inflate, intersect, type Rect } from '../model/geometry.js';
import type { AppWindow } from '../model/windows.js';
import type { Accessibility } from '../ports/accessibility.js';
import type { Driver } from '../ports/driver.js';

/**
 * The system draws a title bar also on a window that the app left blank. Its buttons sit in the middle of it.
 * Undefined while the window's accessibility tree does not tell.
 */
export async function titleBarHeight(
  { windows, accessibility }: Driver,
  window: AppWindow,
): Promise<number | undefined> {
  if (!windows.drawsTitleBars) return 0;
  return ifAnswered(heightByButtons(accessibility, window));
}

async function heightByButtons(accessibility: Accessibility, window: AppWindow): Promise<number | undefined> {
  const root = await accessibility.rootOf(window);
  if (!root) return undefined;
  for (const child of await accessibility.childrenOf(root)) {
    const facts = await accessibility.read(child, ['role']);
    if (!facts) return undefined;
    if (!facts.role.isChrome) continue;
    const box = await accessibility.boundsOf(child, window);
    return box && 2 * box.y + box.height;
  }
  // A root that has gone has no children either.
  return (await accessibility.read(root, ['role'])) && 0;
}

/** The part of a window that the app draws. */
export async function ownPartOf(driver: Driver, window: AppWindow): Promise<Rect> {
  const { bounds } = window;
  if (!driver.windows.drawsTitleBars) return inflate(bounds, 0);
  const top = ((await titleBarHeight(driver, window)) ?? tallestTitleBar) + 2 - rim;
  const inner = inflate({ ...bounds, y: bounds.y + top, height: bounds.height - top }, -rim);
  return intersect(inner, bounds) ?? inflate(bounds, 0);
}
