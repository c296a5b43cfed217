import { now } from '../base/clock.js';
import { blocked, Unanswered } from '../base/fault.js';
import { count, quote } from '../base/words.js';
import type { ElementRef, Fact, TreeNode } from '../model/elements.js';
import type { AppWindow } from '../model/windows.js';
import type { Accessibility } from '../ports/accessibility.js';

const mostElements = 20_000;

export interface WalkOptions {
  /**
   * How much of what is scrolled out of sight is walked too: by default none. `nearby` takes what is cheap to get,
   * and `all` takes whatever the toolkit can give.
   */
  outOfSight?: 'nearby' | 'all';
  /** Can keep the walk out of a branch. */
  descend?(node: TreeNode): boolean;
  signal?: AbortSignal;
}

/** The showing elements under `root`, in tree order. */
export async function walk(
  accessibility: Accessibility,
  root: ElementRef,
  facts: readonly Fact[],
  { descend = () => true, signal }: WalkOptions = {},
): Promise<TreeNode[]> {
  const wanted = [...new Set<Fact>(['showing', ...facts])];
  const seen = new Set<ElementRef>();
  const visit = async (ref: ElementRef, parent?: TreeNode): Promise<TreeNode[]> => {
    signal?.throwIfAborted();
    if (seen.has(ref)) return [];
    if (seen.add(ref).size > mostElements)
      throw blocked(`The window has over ${count(mostElements, 'element')} to search.`);
    const found = await accessibility.read(ref, wanted);
    if (!found?.showing) return [];
    const node = { ref, facts: found, parent, readAt: now() };
    const children = descend(node) ? await accessibility.childrenOf(ref) : [];
    return [node, ...(await Promise.all(children.map((child) => visit(child, node)))).flat()];
  };
  return visit(root);
}

/** A window's showing elements. One that offers no tree cannot show that anything is absent. */
export async function walkWindow(
  accessibility: Accessibility,
  window: AppWindow,
  facts: readonly Fact[],
  options?: WalkOptions,
): Promise<TreeNode[]> {
  const root = await accessibility.rootOf(window);
  const nodes = root === undefined ? [] : await walk(accessibility, root, facts, options);
  if (nodes.length > 0 || window.transient) return nodes;
  throw new Unanswered(`The window ${quote(window.title)} offers no accessibility tree.`, 'blocked');
}
