import type { Fault, Unanswered } from '../base/fault.js';
import { type ElementFacts, type Fact, portableRoles, type State, states } from '../model/elements.js';
import type { Point, Rect } from '../model/geometry.js';
import type { ElementSelector, Range, WindowSelector } from '../model/selectors.js';
import { matchesWhole, type TextTest, type Variables } from '../model/text.js';
import { containsTokens } from '../model/tokens.js';
import type { AppWindow } from '../model/windows.js';
import type { PointerTarget } from '../ports/input.js';

/** Finds what a selector means, in the tree or in the pixels. It takes one look at a time. */
export interface Engine {
  search(selector: ElementSelector, windows: readonly AppWindow[], signal?: AbortSignal): Promise<Search>;
  /** What is there instead of a match. */
  describeNearest(selector: ElementSelector, windows: readonly AppWindow[]): Promise<string>;
  /** Far cheaper than a search. */
  recheck(selector: ElementSelector, match: Match): Promise<'matches' | 'differs' | 'gone'>;
  /** Differs whenever a person would say that the match has changed. Undefined once it is gone or hidden. */
  stateOf(match: Match): Promise<string | undefined>;
  isEnabled(match: Match): Promise<boolean>;
  pointAt(match: Match, offset?: Point): Promise<PointerTarget>;
  /** From the top left of its window's capture. */
  boundsOf(match: Match): Promise<Rect | undefined>;
  /** A match in a message. An element is given as a selector that can be pasted into a plan. */
  describe(match: Match): Promise<string>;
}

export type EngineFor = (selector: ElementSelector) => Engine;

export interface Match {
  engine: Engine;
  /** The engine's handle: equal for the same thing each time that it is found. */
  ref: string;
  window: AppWindow;
  /** What matched the selector's `within`. */
  container?: Match;
  /** For one that is out of sight, the elements around it that show, innermost first. */
  shownAround?: Match[];
  /** Two of the first one's children that show, and where it would lie on the line through them, from 0 at the first to 1. */
  inLineWith?: { first: Match; last: Match; position: number };
  /** By `now()`. */
  seenAt: number;
}

export interface Search {
  matches: Match[];
  /** Why there may be more: a window gave no answer, or a list could not be read to its end. */
  doubt?: Unanswered | Fault;
  /** The elements that may match or hold a match, and that the app answers for only with an error. */
  unreadable?: { refs: string[]; error: Unanswered };
}

export const statesIn = (selector: ElementSelector): State[] => states.filter((state) => selector[state] !== undefined);

/** The facts that decide whether one element, apart from its place in the tree, matches. */
export function factsFor(selector: ElementSelector): Fact[] {
  const { role, name, id, text, value, description, selection, min, max, enabled, showing } = selector;
  const needs: Partial<Record<Fact, unknown>> = {
    showing: true,
    outOfSight: showing,
    role: role ?? enabled ?? value ?? selector.mergesText,
    name: name ?? text,
    id,
    value: value ?? text,
    description,
    selection,
    min,
    max,
  };
  return [...(Object.keys(needs) as Fact[]).filter((fact) => needs[fact] !== undefined), ...statesIn(selector)];
}

export function hasRole(wanted: string, role: ElementFacts['role'] | undefined): boolean {
  const name = wanted.toLowerCase();
  // A portable name means the same everywhere, even where a toolkit uses the word for something else.
  if ((portableRoles as readonly string[]).includes(name)) return role?.portable === name;
  // One toolkit has a "statusbar", and another a "status bar".
  return role?.native.toLowerCase().replaceAll(' ', '') === name.replaceAll(' ', '');
}

/** The fact that a selector asks about and the toolkit does not give for this element. */
export function untoldIn(selector: ElementSelector, { role, enabled, value }: Partial<ElementFacts>): Fact | undefined {
  const untold = role?.untold;
  return untold && selector[untold] !== undefined && (untold === 'enabled' ? enabled : !value) ? untold : undefined;
}

/** Some toolkits keep a number in single precision. */
export const sameNumber = (wanted: number, actual: number | undefined): boolean =>
  actual !== undefined && Math.abs(wanted - actual) <= Math.min(2e-7 * Math.abs(wanted), 0.05) + 1e-12;

/** Whether an element could match, whatever these facts of it are. */
export function mayMatch(
  selector: ElementSelector,
  facts: Partial<ElementFacts>,
  unknown: readonly string[],
  variables: Variables,
): boolean {
  const isUnknown = (key: string): boolean =>
    key === 'text' ? unknown.includes('name') || unknown.includes('value') : unknown.includes(key);
  const rest = Object.fromEntries(Object.entries(selector).filter(([key]) => !isUnknown(key)));
  return elementMatches(rest, { showing: true, ...facts }, variables);
}

export function elementMatches(selector: ElementSelector, facts: Partial<ElementFacts>, variables: Variables): boolean {
  const whole = (test: TextTest | undefined, actual = ''): boolean => !test || matchesWhole(test, actual, variables);
  const { role, text } = selector;
  return (
    (facts.showing === true || (selector.showing === 'any' && facts.outOfSight === true)) &&
    (role === undefined || hasRole(role, facts.role)) &&
    !untoldIn(selector, facts) &&
    statesIn(selector).every((state) => selector[state] === facts[state]) &&
    // Some apps pad a name with spaces, to line it up with others.
    (whole(selector.name, facts.name) || whole(selector.name, facts.name?.trim())) &&
    whole(selector.id, facts.id) &&
    whole(selector.value, facts.value) &&
    whole(selector.description, facts.description) &&
    whole(selector.selection, facts.selection) &&
    (selector.min === undefined || sameNumber(selector.min, facts.min)) &&
    (selector.max === undefined || sameNumber(selector.max, facts.max)) &&
    (!text || [facts.name, facts.value].some((actual) => actual && containsTokens(text, actual, variables)))
  );
}

export const inRange = (size: number, { min = 0, max = Infinity }: Range = {}): boolean => size >= min && size <= max;

/** All of a window selector but `has`, which needs the app's help. */
export const outlineMatches = (selector: WindowSelector, window: AppWindow, variables: Variables): boolean =>
  !window.transient &&
  (!selector.title || matchesWhole(selector.title, window.title, variables)) &&
  inRange(window.bounds.width, selector.width) &&
  inRange(window.bounds.height, selector.height);
