import { wordsIn } from '../checks/text-like.js';
import { asksToWait, mayAskToWait } from '../checks/wait-words.js';
import { ancestorsOf, roleOf, type TreeNode } from '../model/elements.js';
import { centreOf, holds, inflate, intersect, isWithin, moved, type Rect } from '../model/geometry.js';
import type { Image } from '../model/image.js';
import { textOf } from '../model/reading.js';
import type { AppWindow } from '../model/windows.js';
import type { Accessibility } from '../ports/accessibility.js';
import type { Parts } from './await-content.js';
import type { PixelFinds } from './pixel-finds.js';
import { walkWindow } from './tree.js';

/** More buttons or headings than a placeholder has are content themselves. */
const mostButtons = 2;
const mostHeadings = 2;
const mostPlaced = 40;
/** A smaller label is there only for a screen reader, or is cut off. */
const smallestText = 8;
/** A look with more words is no bare notice, and a word with fewer strokes is an icon. */
const mostWordsInNotice = 6;
const leastStrokesInNotice = 6;

export const noParts: Parts = {
  names: '',
  waitNotices: [],
  isWaiting: false,
  texts: [],
  buttons: [],
  headings: [],
  fields: [],
};

/** What a window's tree has in a region of the screen. `own` is the element that is awaited, whatever it says. */
export async function partsIn(
  accessibility: Accessibility,
  window: AppWindow,
  region: Rect,
  own: string | undefined,
  signal: AbortSignal,
): Promise<Parts> {
  const nodes = await walkWindow(accessibility, window, ['role', 'name'], { signal, marksChanging: true });
  const isOwn = (node: TreeNode): boolean => !own || [node, ...ancestorsOf(node)].some(({ ref }) => ref === own);
  const placed = async (isWanted: (node: TreeNode) => boolean): Promise<{ node: TreeNode; box: Rect }[]> => {
    const all = nodes.filter(isWanted);
    // Of a large window, the awaited element and what is in it come first.
    const wanted = [...all.filter(isOwn), ...all.filter((node) => !isOwn(node))].slice(0, mostPlaced);
    const boxes = await Promise.all(wanted.map(({ ref }) => accessibility.boundsOf(ref, window)));
    return wanted.flatMap((node, index) => {
      const box = boxes[index] && inflate(moved(boxes[index], window.bounds), 0);
      return box && intersect(box, region) ? [{ node, box }] : [];
    });
  };
  const placesOf = async (isWanted: (node: TreeNode) => boolean): Promise<Rect[]> =>
    (await placed((node) => node.ref !== own && isWanted(node))).map(({ box }) => inflate(box, 2));
  const ownName = nodes.find(({ ref }) => ref === own)?.facts.name;
  const isNotice = (node: TreeNode): boolean =>
    roleOf(node) === 'text' && node.facts.name !== ownName && mayAskToWait(node.facts.name ?? '');
  const notices = await placed(isNotice);
  const isWaiting = notices.some(({ node }) => asksToWait(node.facts.name ?? ''));
  const bars = await placesOf((node) => roleOf(node) === 'progressbar');
  const buttons = await placesOf((node) => roleOf(node) === 'button');
  const fields = await placesOf((node) => /^(textfield|textarea|password)$/.test(roleOf(node) ?? ''));
  const lengthOf = (node: TreeNode): number => node.facts.name?.match(/[\p{L}\p{N}]/gu)?.length ?? 0;
  const labels = await placed((node) => roleOf(node) === 'text' && lengthOf(node) > 0 && !isNotice(node));
  const texts = labels
    .filter(({ box }) => isWithin(box, region) && Math.min(box.width, box.height) >= smallestText)
    .map(({ node, box }) => ({ place: box, length: Math.min(lengthOf(node), Math.floor(box.width / box.height) + 1) }));
  const names = nodes
    .filter(isOwn)
    .map(({ facts }) => facts.name)
    .join('\n');
  // A window with a progress bar is there to say that the app is at work.
  const isProgressBox = !own && bars.length > 0;
  const hasFewLabels = isWaiting && !isProgressBox && labels.length <= mostHeadings;
  return {
    names,
    waitNotices: notices.map(({ box }) => inflate(box, 2)),
    isWaiting: isWaiting && !isProgressBox,
    headings: hasFewLabels ? [...bars, ...labels.map(({ box }) => inflate(box, 2))] : [],
    texts,
    buttons: buttons.length > mostButtons ? [] : buttons,
    fields,
  };
}

/** Words such as "Loading" that are only painted. Recognition takes seconds, so it is kept for a look that has little else. */
export async function paintedNotices(finds: PixelFinds, image: Image, parts: Parts): Promise<Rect[]> {
  const told = [...parts.waitNotices, ...parts.buttons, ...parts.fields, ...parts.texts.map(({ place }) => place)];
  const isUntold = (bounds: Rect): boolean => !told.some((place) => holds(place, centreOf(moved(bounds, image))));
  const words = finds.canRead ? wordsIn(image) : [];
  const mayBeNotice = words.some(({ bounds, strokes }) => strokes >= leastStrokesInNotice && isUntold(bounds));
  if (!mayBeNotice || words.length > mostWordsInNotice) return [];
  const lines = await finds.linesIn({ image: { ...image, x: 0, y: 0, pixels: image.pixels.slice() }, density: 1 });
  return lines
    .filter((line) => isUntold(line.bounds) && asksToWait(textOf(line)))
    .map(({ bounds }) => inflate(moved(bounds, image), 2));
}
