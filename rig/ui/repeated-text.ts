import { type Role, roleOf, type TreeNode } from '../model/elements.js';

/** The text inside one of these is its label or its value. */
const controls = new Set<Role | undefined>([
  ...(['button', 'checkbox', 'radio', 'combobox', 'textfield', 'textarea'] as const),
  ...(['link', 'tab', 'listitem', 'cell', 'menuitem'] as const),
]);

/**
 * Web engines and some toolkits give a text twice: on an element and on its child. A person sees it once.
 * Of each such pair among the matches, this gives the one to leave out. A control stays, and otherwise the child.
 */
export function repeatsAmong(matches: readonly TreeNode[], all: Iterable<TreeNode>): Set<TreeNode> {
  const childCounts = new Map(matches.map((node) => [node, 0]));
  for (const { parent } of all)
    if (parent && childCounts.has(parent)) childCounts.set(parent, (childCounts.get(parent) ?? 0) + 1);
  return new Set(
    matches.flatMap((node) => {
      const { parent } = node;
      if (!parent || !childCounts.has(parent)) return [];
      if (roleOf(parent) === 'text') return [parent];
      if (roleOf(node) !== 'text') return [];
      if (controls.has(roleOf(parent))) return [node];
      // A group that holds more than its heading is another place than that heading.
      return childCounts.get(parent) === 1 ? [parent] : [];
    }),
  );
}
