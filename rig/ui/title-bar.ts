import { ifAnswered } from '../base/fault.js';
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
  return accessibility && ifAnswered(heightByButtons(accessibility, window));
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
