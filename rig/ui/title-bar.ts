import { ifAnswered } from '../base/fault.js';
import { tallestTitleBar } from '../checks/appearance.js';
import { rim } from '../checks/pixels.js';
import { inflate, intersect, type Rect } from '../model/geometry.js';
import type { AppWindow } from '../model/windows.js';
import type { Accessibility } from '../ports/accessibility.js';
import type { Driver } from '../ports/driver.js';

/**
 * The system draws a title bar also on a window that the app left blank. Its buttons and its title sit in the middle of it.
 * Undefined while the window's accessibility tree does not tell.
 */
export async function titleBarHeight(
  { windows, accessibility }: Driver,
  window: AppWindow,
): Promise<number | undefined> {
  if (!windows.drawsTitleBars) return 0;
  return ifAnswered(heightByContents(accessibility, window));
}

async function heightByContents(accessibility: Accessibility, window: AppWindow): Promise<number | undefined> {
  const root = await accessibility.rootOf(window);
  if (!root) return undefined;
  let byTitle = 0;
  for (const child of await accessibility.childrenOf(root)) {
    const facts = await accessibility.read(child, ['role']);
    if (!facts) return undefined;
    const { isChrome, portable } = facts.role;
    const mayBeTitle = portable === 'text' && window.title !== '' && byTitle === 0;
    if (!isChrome && !(mayBeTitle && (await accessibility.read(child, ['name']))?.name === window.title)) continue;
    const box = await accessibility.boundsOf(child, window);
    const height = box && 2 * box.y + box.height;
    if (isChrome) return height;
    if (height && height <= tallestTitleBar) byTitle = height;
  }
  // A root that has gone has no children either.
  return (await accessibility.read(root, ['role'])) && byTitle;
}

/** The part of a window that the app draws. */
export async function ownPartOf(driver: Driver, window: AppWindow): Promise<Rect> {
  const { bounds } = window;
  if (!driver.windows.drawsTitleBars) return inflate(bounds, 0);
  const top = ((await titleBarHeight(driver, window)) ?? tallestTitleBar) + 2 - rim;
  const inner = inflate({ ...bounds, y: bounds.y + top, height: bounds.height - top }, -rim);
  return intersect(inner, bounds) ?? inflate(bounds, 0);
}
