import escapeRegExp from 'escape-string-regexp';
import { memoized } from '../base/maps.js';
import { redact, startOf } from '../base/redact.js';
import type { ElementFacts, TreeNode } from '../model/elements.js';
import { parseTextTest, visible } from '../model/text.js';
import { elementMatches } from './match.js';

const longestLiteral = 80;

/** A selector as a plan holds it. */
export type WrittenSelector = { role?: string; name?: string; id?: string; description?: string; nth?: number };

export const withoutVariables = (text: string): string => text.replaceAll('${', () => '$${');

/** What a plan must say to match this very text: `/usr/` would be a pattern, and `${x}` a variable. */
export function textToMatch(text: string): string {
  const start = [...text.slice(0, 2 * longestLiteral)].slice(0, longestLiteral).join('');
  if (start === text && !/^\/.+\/i?$|\$\{/s.test(text)) return text;
  return `/^${escapeRegExp(start.replace(/[\u00a0\u202f]/g, ' '))}${start === text ? '$' : ''}/`;
}

/** A value in YAML's flow style, on one line. */
export function inFlow(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inFlow).join(', ')}]`;
  if (typeof value !== 'object' || value === null)
    return JSON.stringify(value).replace(
      /[\u007f-\u009f\u2028\u2029]/g,
      (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
  const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return `{ ${entries.map(([key, inner]) => `${key}: ${key === 'role' && /^[\w ]+$/.test(inner) ? inner : inFlow(inner)}`).join(', ')} }`;
}

type Naming = 'name' | 'id' | 'description';

const roleName = ({ role }: Partial<ElementFacts>): string | undefined => role?.portable ?? role?.native;

/** The same for any two texts of which one can match the other. */
const keyOf = (text = ''): string => visible(text).trim();

/** Holding each of a long list's rows to all the others would take seconds. */
function indexBy(nodes: readonly TreeNode[], fact: Naming): Map<string, TreeNode[]> {
  const index = new Map<string, TreeNode[]>();
  for (const node of nodes) {
    const key = keyOf(node.facts[fact]);
    if (!index.get(key)?.push(node)) index.set(key, [node]);
  }
  return index;
}

/** Returns what gives each of a window's nodes a selector that matches it alone. They need role, name and id. */
export function selectorsAmong(nodes: readonly TreeNode[]): (node: TreeNode) => WrittenSelector {
  const groups = new Map<string, TreeNode[]>();
  const indexOf = memoized((fact: Naming) => indexBy(nodes, fact));
  const alike = (role: string | undefined, fact?: Naming, text = ''): TreeNode[] => {
    const key = JSON.stringify([role, fact, text]);
    const test = parseTextTest(text);
    const near = fact && 'literal' in test ? indexOf(fact).get(keyOf(text)) : undefined;
    const group =
      groups.get(key) ??
      (near ?? nodes).filter(
        ({ facts }) =>
          roleName(facts) === role && (!fact || elementMatches({ [fact]: test }, { ...facts, showing: true }, {})),
      );
    groups.set(key, group);
    return group;
  };
  return (node) => {
    const role = roleName(node.facts);
    const texts = [node.facts.name?.trim(), node.facts.id, node.facts.description];
    const [name, id, description] = texts.map((text) => (text ? textToMatch(text) : undefined));
    const rivals = name ? alike(role, 'name', name) : alike(role);
    if (name && rivals.length === 1) return { role, name };
    if (id && alike(role, 'id', id).length === 1) return { role, id };
    if (description && alike(role, 'description', description).length === 1) return { role, description };
    if (rivals.includes(node)) return { role, name, nth: rivals.length > 1 ? rivals.indexOf(node) + 1 : undefined };
    return { role, nth: alike(role).indexOf(node) + 1 };
  };
}

/** The same for results. A name that is redacted would match nothing, so its element is selected in another way. */
export function publicSelectorsAmong(nodes: readonly TreeNode[]): (node: TreeNode) => WrittenSelector {
  const intact = (text = ''): string => (redact(startOf(text)) === startOf(text) ? text : '');
  const withoutSecrets = (node: TreeNode): TreeNode => {
    const { facts } = node;
    const texts = { name: intact(facts.name), id: intact(facts.id), description: intact(facts.description) };
    return { ...node, facts: { ...facts, ...texts } };
  };
  const usable = new Map(nodes.map((node) => [node, withoutSecrets(node)]));
  const selectorOf = selectorsAmong([...usable.values()]);
  return (node) => selectorOf(usable.get(node) ?? withoutSecrets(node));
}
