// Which of the words that are drawn the accessibility tree does not account for.

import { getOrInsert } from '../base/maps.js';
import { type Role, roleOf, type TreeNode } from '../model/elements.js';
import { areaOf, centreOf, holds, intersect, type Rect, union } from '../model/geometry.js';
import { leastStrokes, type Strokes, type Word } from './text-like.js';

/** A node with its role, name, label and value. `bounds` is missing where the toolkit gives it no place. */
export interface PlacedNode extends TreeNode {
  bounds?: Rect;
}

export interface UntoldWord extends Strokes {
  /** The innermost element there. */
  under?: PlacedNode;
}

/** Whatever is drawn in these is no news: a picture, a figure or a choice. */
const selfEvident: (Role | undefined)[] = ['image', 'slider', 'scrollbar', 'password', 'combobox'];
/** These may draw words of their own, whatever their name: a placeholder, or a state in place of a figure. */
const captioned: (Role | undefined)[] = ['textfield', 'progressbar'];
/** An icon on one of these can look like a word, and only reading tells. */
const buttons: (Role | undefined)[] = ['button', 'checkbox', 'radio'];
/** The name of one of these may say what it is, and not what it shows. */
const containers: (Role | undefined)[] = ['window', 'group', 'list', 'table', 'toolbar', 'menubar', undefined];
/** An element and the box around it, which is hardly larger, are in the same place. */
const samePlace = 1.2;

const strokesOf = (parts: readonly Strokes[]): number => parts.reduce((sum, { strokes }) => sum + strokes, 0);

export const isContainer = (node: TreeNode | undefined): boolean => containers.includes(node && roleOf(node));

/** The title of a window is not drawn in it. */
export function textsOf({ parent, facts: { name, genericName, label, value } }: TreeNode): string[] {
  const texts = parent ? [genericName ? '' : name, label, value] : [];
  return [...new Set(texts.flatMap((text) => text?.trim() || []))];
}

/** A browser gives a checkbox the text beside it as its name, and leaves that text out of the tree. */
function withLabel(node: TreeNode, box: Rect): Rect {
  const { name = '' } = node.facts;
  const isBare = ['checkbox', 'radio'].includes(roleOf(node) ?? '') && box.width < 2 * box.height;
  return isBare ? { ...box, width: box.width + 0.8 * box.height * name.length } : box;
}

/** How many strokes an element may draw, with an icon. A character of several bytes has more of them. */
function strokesAllowed(node: TreeNode, isLenient: boolean): number {
  const isCaptioned = captioned.includes(roleOf(node));
  const isEvident = selfEvident.includes(roleOf(node)) || (isCaptioned && isLenient);
  if (isEvident && node.facts.role?.untold !== 'value') return Infinity;
  if (isCaptioned && !isLenient && (roleOf(node) === 'progressbar' || !node.facts.value)) return 0;
  if (isLenient && buttons.includes(roleOf(node))) return Infinity;
  const texts = textsOf(node).filter((text) => isLenient || !isContainer(node) || text === node.facts.value?.trim());
  return texts.length > 0 ? 6 + 2.5 * Buffer.byteLength(texts.join('')) : 0;
}

/**
 * A word is accounted for if the innermost element there tells enough text for all that is drawn in it.
 * `isLenient` is for words that cannot be read. Then a container's name counts, as the title of a group does.
 */
export function untoldWords(words: readonly Word[], nodes: readonly PlacedNode[], isLenient: boolean): UntoldWord[] {
  const placed = nodes
    .flatMap((node) =>
      node.bounds ? [{ node, box: withLabel(node, node.bounds), allowed: strokesAllowed(node, isLenient) }] : [],
    )
    .reverse()
    .sort((a, b) => areaOf(a.box) - areaOf(b.box));
  const partsIn = new Map<(typeof placed)[number] | undefined, Strokes[]>();
  for (const word of words) {
    const near = placed.filter(({ box }) => intersect(box, word.bounds));
    for (const part of word.parts) {
      const around = near.filter(({ box }) => holds(box, centreOf(part.bounds)));
      const [innermost] = around;
      const telling = around.find(
        ({ box, allowed }) => innermost && allowed > 0 && areaOf(box) <= samePlace * areaOf(innermost.box),
      );
      getOrInsert(partsIn, telling ?? innermost, (): Strokes[] => []).push(part);
    }
  }
  const untold = new Map<Strokes, PlacedNode | undefined>();
  for (const [element, parts] of partsIn)
    if (strokesOf(parts) > (element?.allowed ?? 0)) for (const part of parts) untold.set(part, element?.node);
  return words.flatMap((word) => {
    const parts = word.parts.filter((part) => untold.has(part));
    const [first] = parts;
    const strokes = strokesOf(parts);
    if (!first || strokes < leastStrokes) return [];
    const bounds = parts.reduce((all, part) => union(all, part.bounds), first.bounds);
    return [{ bounds, strokes, under: untold.get(first) }];
  });
}
