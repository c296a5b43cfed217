import { blocked, Unanswered } from '../base/fault.js';
import { count, quote } from '../base/words.js';
import type { ElementRef, Fact, TreeNode } from '../model/elements.js';
import type { AppWindow } from '../model/windows.js';
import type { Driver } from '../ports/driver.js';

const mostElements = 20_000;

/** The showing elements under `root`, in tree order. `descend` can keep the walk out of a branch. */
export async function walk(
  driver: Driver,
  root: ElementRef,
  facts: readonly Fact[],
  descend: (node: TreeNode) => boolean = () => true,
): Promise<TreeNode[]> {
  const wanted = [...new Set<Fact>(['showing', ...facts])];
  const seen = new Set<ElementRef>();
  const visit = async (ref: ElementRef, parent?: TreeNode): Promise<TreeNode[]> => {
    if (seen.has(ref)) return [];
    if (seen.add(ref).size > mostElements)
      throw blocked(`The window has over ${count(mostElements, 'element')} to search.`);
    const found = await driver.read(ref, wanted);
    if (!found?.showing) return [];
    const node = { ref, facts: found, parent };
    const children = descend(node) ? await driver.childrenOf(ref) : [];
    return [node, ...(await Promise.all(children.map((child) => visit(child, node)))).flat()];
  };
  return visit(root);
}

/** A window's showing elements. One that offers no tree cannot show that anything is absent. */
export async function walkWindow(driver: Driver, window: AppWindow, facts: readonly Fact[]): Promise<TreeNode[]> {
  const root = await driver.rootOf(window);
  const nodes = root === undefined ? [] : await walk(driver, root, facts);
  if (nodes.length > 0 || window.transient) return nodes;
  throw new Unanswered(`The window ${quote(window.title)} offers no accessibility tree.`, 'blocked');
}
