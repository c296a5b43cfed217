import { roleOf, type TreeNode } from '../model/elements.js';
import { inflate, intersect, moved, type Rect } from '../model/geometry.js';
import type { AppWindow } from '../model/windows.js';
import type { Accessibility } from '../ports/accessibility.js';
import type { Parts } from './await-content.js';
import { walkWindow } from './tree.js';

const waitWords = /^(loading|fetching|please wait|(one|just a) moment)\b.{0,30}$/i;
/** More buttons than a placeholder has are content themselves. */
const mostButtons = 2;
const mostPlaced = 40;

export const noParts: Parts = { waitNotices: [], buttons: [], hasField: false };

/** What a window's tree has in a region of the screen. `own` is the element that is awaited, whatever it says. */
export async function partsIn(
  accessibility: Accessibility,
  window: AppWindow,
  region: Rect,
  own: string | undefined,
  signal: AbortSignal,
): Promise<Parts> {
  const nodes = await walkWindow(accessibility, window, ['role', 'name'], { signal, marksChanging: true });
  const placesOf = async (isWanted: (node: TreeNode) => boolean): Promise<Rect[]> => {
    const wanted = nodes.filter((node) => node.ref !== own && isWanted(node)).slice(0, mostPlaced);
    const boxes = await Promise.all(wanted.map(({ ref }) => accessibility.boundsOf(ref, window)));
    return boxes.flatMap((box) => (box && intersect(inflate(moved(box, window.bounds), 2), region)) ?? []);
  };
  const ownName = nodes.find(({ ref }) => ref === own)?.facts.name;
  const asksToWait = (node: TreeNode): boolean =>
    roleOf(node) === 'text' && node.facts.name !== ownName && waitWords.test(node.facts.name?.trim() ?? '');
  const waitNotices = await placesOf(asksToWait);
  const buttons = await placesOf((node) => roleOf(node) === 'button');
  const fields = await placesOf((node) => /^(textfield|textarea|password)$/.test(roleOf(node) ?? ''));
  return { waitNotices, buttons: buttons.length > mostButtons ? [] : buttons, hasField: fields.length > 0 };
}
