import { LRUCache } from 'lru-cache';
import { ancestorsOf, type ElementRef, states, type TreeNode } from '../model/elements.js';
import { chainOf, type ElementSelector, isOfPixels } from '../model/selectors.js';
import type { Variables } from '../model/text.js';
import { elementMatches, hasRole } from './match.js';

/** In characters, of which a node counts as some hundred beside its texts. */
const mostKept = 4_000_000;

/** A state cannot be misspelt, so it is left out. */
const keyOf = (selector: ElementSelector): string =>
  JSON.stringify(
    chainOf(selector).map(({ within: _, showing, mayBeMissing, mergesText, ...rest }) =>
      Object.entries(rest)
        .filter(([key, value]) => value !== undefined && !states.some((state) => state === key))
        .sort(),
    ),
  );

function isMeant(
  { role, name, id, text, value, description, within }: ElementSelector,
  node: TreeNode,
  variables: Variables,
): boolean {
  return (
    elementMatches({ role, name, id, text, value, description, showing: 'any' }, node.facts, variables) &&
    (!within || ancestorsOf(node).some((outer) => isMeant(within, outer, variables)))
  );
}

/** What a session has come across, in any of its launches. A name that has meant something is no typo. */
export class Seen {
  /** Paths in the home. */
  readonly files = new LRUCache<string, true>({ max: 1000 });
  private readonly selectors = new LRUCache<string, true>({ max: 1000 });
  private readonly roles = new Set<string>();
  private readonly nodes = new LRUCache<string, TreeNode>({
    maxSize: mostKept,
    sizeCalculation: ({ facts: { name = '', value = '' } }) => 400 + 2 * name.length + value.length,
  });

  addNodes(nodes: Iterable<TreeNode>): void {
    for (const node of nodes) {
      const { role, name, id } = node.facts;
      if (role) this.roles.add(role.native);
      // Each walk reads other facts, and none may take the place of one that read more.
      this.nodes.set(`${node.ref} ${role?.native} ${id} ${name}`, node);
    }
  }

  /** For one that has matched, and so have those that it lies within. */
  addSelector(selector: ElementSelector): void {
    for (const link of chainOf(selector)) this.selectors.set(keyOf(link), true);
  }

  hasChildOf(ref: ElementRef): boolean {
    return this.nodes.find(({ parent }) => parent?.ref === ref) !== undefined;
  }

  hasRole(role: string): boolean {
    return [...this.roles].some((native) => hasRole(role, { native }));
  }

  hasMatch(selector: ElementSelector, variables: Variables): boolean {
    if (this.selectors.get(keyOf(selector))) return true;
    if (chainOf(selector).some((link) => link.nth || isOfPixels(link))) return false;
    const isSeen = this.nodes.find((node) => isMeant(selector, node, variables)) !== undefined;
    if (isSeen) this.addSelector(selector);
    return isSeen;
  }
}
