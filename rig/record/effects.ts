// What an input caused: something that is false in the snapshots before it and true in the one after.
import { type ElementRef, roleOf, type State } from '../model/elements.js';
import { type Element, lineOf, ordinaryWindows, type Snapshot } from './recording.js';
import type { Selector, Selectors } from './selectors.js';
import { isField, type Timeline, tellsTime } from './timeline.js';
import type { WindowNames } from './window-names.js';

export const longestValue = 80;
/** A snapshot of a long list differs in hundreds of elements, and any of the first will do. */
const mostTried = 30;
const nameless = 5;

export interface Vocabulary {
  timeline: Timeline;
  selectors: Selectors;
  windows: WindowNames;
}

export interface Change {
  /** The last is from just before the input. An earlier one is from before its menu was opened. */
  befores: readonly Snapshot[];
  after: Snapshot;
  /** Whether an element may serve. */
  admits(element: Element): boolean;
}

export type Effects = Record<string, unknown>;

const isInMenu = (element: Element): boolean => lineOf(element).some((one) => /^menu(item)?$/.test(roleOf(one) ?? ''));
const byRef = ({ elements }: Snapshot): Map<ElementRef, Element> => new Map(elements.map((one) => [one.ref, one]));

/** Lower is a better sign that a part of the window came or went. Boxes and scroll bars are none. */
function rankOf(element: Element, { selectors }: Vocabulary): number {
  const role = roleOf(element) ?? 'group';
  if (isField(element)) return element.facts.focused ? 0 : 1;
  if (role === 'scrollbar' || element.facts.role?.isChrome) return Infinity;
  const name = selectors.nameOf(element);
  if (name && !element.facts.genericName) return role === 'group' || role === 'image' ? 4 : role === 'text' ? 3 : 2;
  return ['group', 'image', 'text', 'window', 'menu'].includes(role) ? Infinity : nameless;
}

function* elementEffects({ befores, after, admits }: Change, words: Vocabulary): Generator<Effects> {
  const { selectors, timeline } = words;
  const before = befores[0] as Snapshot;
  const [was, is] = [byRef(before), byRef(after)];
  const usable = (element: Element): boolean => admits(element) && !timeline.restless.has(element.ref);
  const isAbsent = (selector: Selector, from: readonly Snapshot[]): boolean =>
    from.every((snapshot) => selectors.matches(selector, snapshot).length === 0);
  const ranked = (elements: Element[]): Element[] =>
    elements
      .filter((one) => usable(one) && rankOf(one, words) < Infinity)
      .sort((a, b) => rankOf(a, words) - rankOf(b, words))
      .slice(0, mostTried);
  function* comes(kind: string, element: Element, state: Selector = {}): Generator<Effects> {
    for (const selector of selectors.allFor(element, after)) {
      // A number counts among those in the state, so it would mean another element.
      const claim = { ...selector, ...state };
      const sought = kind === 'focuses' ? { ...claim, focused: true } : claim;
      const found = selectors.matches(sought, after).length > 0 ? sought : { ...sought, nth: undefined };
      if (isAbsent(found, befores)) yield { [kind]: { ...claim, nth: found.nth } };
    }
  }
  function* goes(element: Element): Generator<Effects> {
    for (const selector of selectors.allFor(element, before))
      if (isAbsent(selector, [after]) && !isAbsent(selector, befores.slice(-1))) yield { hides: selector };
  }
  const kept = after.elements.filter((one) => was.has(one.ref) && usable(one));
  const differing = (fact: 'name' | 'value' | State): Element[] =>
    kept.filter(({ ref, facts }) => was.get(ref)?.facts[fact] !== facts[fact]).slice(0, mostTried);
  function* inState(state: State): Generator<Effects> {
    for (const one of differing(state)) {
      const now = one.facts[state];
      const isNoise = state === 'selected' && (!now || isInMenu(one));
      if (now !== undefined && !isNoise) yield* comes('shows', one, { [state]: now });
    }
  }

  const gone = before.elements.filter(({ ref }) => !is.has(ref));
  const fresh = ranked(after.elements.filter(({ ref }) => !was.has(ref)));
  yield* inState('checked');
  for (const one of fresh) if (rankOf(one, words) < nameless) yield* comes('shows', one);
  // A label may go when its time is up, and a menu closes whether or not its entry works.
  const isWeak = (element: Element): boolean =>
    isInMenu(element) || roleOf(element) === 'text' || rankOf(element, words) === nameless;
  for (const one of ranked(gone.filter((element) => !isWeak(element)))) yield* goes(one);
  for (const one of differing('name')) if (selectors.nameOf(one)) yield* comes('shows', one);
  for (const one of differing('value')) {
    const { value = '' } = one.facts;
    if (roleOf(one) === 'scrollbar' || tellsTime(value)) continue;
    const isExact = value.length <= longestValue && !timeline.secrets.has(one.ref) && roleOf(one) !== 'slider';
    if (isExact) yield* comes('shows', one, { value: selectors.text(value) });
    yield { changes: selectors.for(was.get(one.ref) as Element, before) };
  }
  for (const one of fresh) if (rankOf(one, words) === nameless) yield* comes('shows', one);
  for (const state of ['selected', 'expanded', 'enabled'] as const) yield* inState(state);
  for (const one of ranked(gone.filter(isInMenu))) yield* goes(one);
  // A combo box has the focus together with its field.
  for (const one of differing('focused').reverse()) if (one.facts.focused && one.parent) yield* comes('focuses', one);
  for (const one of ranked(gone.filter(isWeak))) yield* goes(one);
}

/** A window that opened or closed, or else the plainest change of an element. Undefined if there is none to rely on. */
export function effectsOf(change: Change, words: Vocabulary): Effects | undefined {
  const [before, after] = [ordinaryWindows(change.befores[0] as Snapshot), ordinaryWindows(change.after)];
  const opened = after.findLast(({ id }) => before.every((one) => one.id !== id));
  const closed = before.findLast(({ id }) => after.every((one) => one.id !== id));
  const [opens, closes] = [opened, closed].map((window) => window && words.windows.of(window));
  if (opens !== closes) return { ...(opens && { opens }), ...(closes && { closes }) };
  const [plainest] = elementEffects(change, words);
  return plainest;
}
