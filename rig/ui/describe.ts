import { ifAnswered, unlessUnanswerable } from '../base/fault.js';
import { byLikeness, count, listed, quote } from '../base/words.js';
import { type ElementFacts, states } from '../model/elements.js';
import type { ElementSelector } from '../model/selectors.js';
import { describeText, type TextTest, type Variables } from '../model/text.js';
import type { AppWindow } from '../model/windows.js';
import type { Accessibility } from '../ports/accessibility.js';
import type { Driver } from '../ports/driver.js';
import { elementMatches, hasRole } from './match.js';
import { walkWindow } from './tree.js';

export function describeSelector(selector: ElementSelector, variables: Variables): string {
  const written = ([key, value]: [string, unknown]): string => {
    if (key === 'within') return `within: ${describeSelector(value as ElementSelector, variables)}`;
    return `${key}: ${typeof value === 'object' ? describeText(value as TextTest, variables) : value}`;
  };
  return `{ ${Object.entries(selector)
    .filter(([key, value]) => value !== undefined && key !== 'mergesText' && key !== 'mayBeMissing')
    .map(written)
    .join(', ')} }`;
}

/** The states that a person would notice, as a selector writes them. */
export const tellingStates = ({ focused, enabled, checked, selected, expanded }: Partial<ElementFacts>): string[] =>
  Object.entries({
    focused: focused || undefined,
    enabled: enabled ? undefined : enabled,
    checked,
    selected: selected || undefined,
    expanded,
  })
    .filter(([, value]) => value !== undefined)
    .map(([state, value]) => `${state}: ${value}`);

/** An element as a selector that can be pasted into a plan. */
export function describeElement(facts: Partial<ElementFacts>): string {
  const { role, name, id, value, description } = facts;
  const parts = [
    role && `role: ${role.portable ?? role.native}`,
    name && `name: ${quote(name.trim() || name)}`,
    description && !name && `description: ${quote(description)}`,
    id && `id: ${quote(id)}`,
    value && value !== name && role?.portable !== 'password' && `value: ${quote(value)}`,
    ...tellingStates(facts),
  ];
  return `{ ${parts.filter(Boolean).join(', ')} }`;
}

export const describeWindow = ({ title, bounds }: AppWindow): string =>
  `${quote(title)} ${bounds.width}×${bounds.height}`;

export async function describeWindows(driver: Driver): Promise<string> {
  const [windows, focused] = await Promise.all([driver.windows.list(), driver.windows.focused()]);
  if (windows.length === 0) {
    const minimized = ((await ifAnswered(driver.windows.minimized())) ?? []).map(describeWindow);
    return `The app is running and has no window${minimized.length > 0 ? ` but the minimised ${listed(minimized)}` : ''}.`;
  }
  const note = ({ id, transient }: AppWindow): string => (transient ? ' (popup)' : id === focused ? ' (focused)' : '');
  const all = windows.map((window) => describeWindow(window) + note(window));
  return `The app is running and has ${count(windows.length, 'window')}: ${listed(all)}.`;
}

export const describedFacts = ['role', 'name', 'description', 'id', 'value', ...states] as const;

const stateWords = {
  enabled: ['disabled', 'enabled'],
  checked: ['not checked', 'checked'],
  selected: ['not selected', 'selected'],
  expanded: ['collapsed', 'expanded'],
} as const;

/** For a selector that misses one element only by its state. */
function describeWrongState(
  all: readonly Partial<ElementFacts>[],
  selector: ElementSelector,
  variables: Variables,
): string | undefined {
  const asked = (Object.keys(stateWords) as (keyof typeof stateWords)[]).filter(
    (state) => selector[state] !== undefined,
  );
  const stateless = { ...selector, ...Object.fromEntries(asked.map((state) => [state, undefined])) };
  const [facts, rival] = all.filter((one) => elementMatches(stateless, one, variables));
  const state = facts && !rival && asked.find((one) => facts[one] !== selector[one]);
  if (!state) return undefined;
  const [actual, [no, yes]] = [facts[state], stateWords[state]];
  const words =
    actual === undefined ? `cannot be ${yes}` : `is ${actual === 'mixed' ? 'partly checked' : actual ? yes : no}`;
  return `${describeElement({ role: facts.role, name: facts.name })} is showing, and ${words}.`;
}

/** Lists the showing elements that are most like a selector. */
export async function describeNearest(
  accessibility: Accessibility,
  windows: readonly AppWindow[],
  selector: ElementSelector,
  variables: Variables,
): Promise<string> {
  const trees = await Promise.all(
    windows.map((window) => walkWindow(accessibility, window, describedFacts).catch(unlessUnanswerable)),
  );
  const all = trees.flatMap((nodes = []) => nodes.map(({ facts }) => facts));
  const wrongState = describeWrongState(all, selector, variables);
  if (wrongState) return wrongState;
  const ofRole = all.filter(({ role }) => selector.role !== undefined && hasRole(selector.role, role));
  const text = selector.name ?? selector.text ?? selector.value ?? selector.description ?? selector.id;
  // Asked for a role alone, a box without a name may be what was meant.
  const telling = all.filter(
    ({ name, value, description, role }) =>
      name || value || description || role?.portable?.startsWith('text') || (!text && selector.role),
  );
  const candidates = (ofRole.length > 0 ? ofRole : telling).map((facts) => ({
    facts,
    written: describeElement(facts),
  }));
  const nearest = text
    ? byLikeness(describeText(text, variables), candidates, ({ facts }) =>
        quote((selector.description && facts.description) || (!selector.name && facts.value) || facts.name || ''),
      )
    : byLikeness(selector.role ?? '', candidates, ({ facts }) => facts.role?.portable ?? facts.role?.native ?? '');
  if (nearest.length === 0) return 'No element with a name or a value is showing there.';
  const closest = `Closest on screen: ${listed([...new Set(nearest.map(({ written }) => written))].slice(0, 4))}.`;
  if (!selector.focused) return closest;
  return `${closest} The focus is in ${listed(all.filter(({ focused }) => focused).map(describeElement), 3) || 'no element'}.`;
}

/** What a window's labels say, in tree order. */
export async function textsIn(
  accessibility: Accessibility,
  window: AppWindow,
  signal?: AbortSignal,
): Promise<string[]> {
  const nodes = await walkWindow(accessibility, window, ['role', 'name'], { signal });
  return nodes.flatMap(({ facts: { role, name } }) => (name && role?.portable === 'text' ? [name] : []));
}
