import { ancestorsOf, type Role, roleOf, type TreeNode } from '../model/elements.js';

const controlRoles: readonly (Role | undefined)[] = [
  ...(['button', 'checkbox', 'radio', 'combobox', 'link', 'slider', 'tab'] as const),
  ...(['textfield', 'textarea', 'password'] as const),
];

/** Tab stops once in each of these, and the arrow keys go on from there. */
const arrowKeyGroups: readonly (Role | undefined)[] = ['toolbar', 'list', 'table'];

const labelOf = ({ facts }: TreeNode): string => facts.label?.trim() ?? '';
const isControl = (node: TreeNode): boolean => controlRoles.includes(roleOf(node));

/** What a person operates, less the parts of a control and the system's own window buttons. */
export function controlsIn(nodes: readonly TreeNode[]): TreeNode[] {
  // Some toolkits put a page's contents under its tab.
  const hasParts = (node: TreeNode): boolean =>
    (isControl(node) && roleOf(node) !== 'tab') || roleOf(node) === 'scrollbar' || roleOf(node) === 'menubar';
  // An app that draws its own title bar has them in its tree.
  const titleBars = new Set(nodes.filter((node) => /^M(in|ax)imize$/.test(labelOf(node))).map(({ parent }) => parent));
  const isChrome = (node: TreeNode): boolean =>
    node.facts.role?.isChrome === true ||
    (titleBars.has(node.parent) && /^(Minimize|Maximize|Restore|Close)$/.test(labelOf(node)));
  return nodes.filter((node) => isControl(node) && !isChrome(node) && !ancestorsOf(node).some(hasParts));
}

export const unnamed = (controls: readonly TreeNode[]): TreeNode[] => controls.filter((node) => labelOf(node) === '');

/** Those that share a role and a name, with no row or named container to tell them apart. */
export function ambiguous(controls: readonly TreeNode[]): TreeNode[] {
  const keyOf = (node: TreeNode): string => {
    const context = ancestorsOf(node).find(
      (one) => labelOf(one) || roleOf(one) === 'row' || roleOf(one) === 'listitem',
    );
    return JSON.stringify([roleOf(node), labelOf(node).toLowerCase(), context?.ref]);
  };
  const named = controls.filter(labelOf).map((node) => ({ node, key: keyOf(node) }));
  const uses = new Map<string, number>();
  for (const { key } of named) uses.set(key, (uses.get(key) ?? 0) + 1);
  return named.filter(({ key }) => uses.get(key) !== 1).map(({ node }) => node);
}

export function unreachable(controls: readonly TreeNode[], stops: readonly TreeNode[]): TreeNode[] {
  const entered = new Set(stops.flatMap((stop) => [stop, ...ancestorsOf(stop)]));
  const groups = new Set(stops.filter((stop) => roleOf(stop) === 'radio').map(({ parent }) => parent));
  const isReached = (node: TreeNode): boolean =>
    entered.has(node) ||
    (roleOf(node) === 'radio' && groups.has(node.parent)) ||
    (roleOf(node) === 'tab' && node.parent !== undefined && entered.has(node.parent)) ||
    ancestorsOf(node).some((ancestor) => arrowKeyGroups.includes(roleOf(ancestor)) && entered.has(ancestor));
  return controls.filter((node) => node.facts.enabled && !isReached(node));
}
