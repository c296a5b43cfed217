import { roleOf } from '../model/elements.js';
import { holds, type Point } from '../model/geometry.js';
import type { Draft, DraftStep, Moment } from './draft.js';
import type { Click, Drag, Scroll } from './gestures.js';
import { writtenHold } from './holds.js';
import { type Element, elementIn, lineOf, ordinaryWindows } from './recording.js';
import { addSelection, addValue, addWindowChange } from './result-steps.js';
import { hasRole, menuPathTo, offsetIn, type Target, targetAt } from './targets.js';

/** Where the pointer was in these matters as much as which it was in. */
const needsPoint = (element: Element): boolean =>
  !roleOf(element) ||
  hasRole(element, ['group', 'slider', 'scrollbar', 'textarea', 'list', 'table', 'image', 'toolbar']);

function targetOf({ point, window, start }: Click | Drag, { before }: Moment, draft: Draft): Target {
  const knows = !window || before.windows.some(({ id }) => id === window);
  // A quick hand is in a new window before the rig has read it.
  const next = knows ? undefined : draft.words.timeline.during(start);
  const snapshot = next?.windows.some(({ id }) => id === window) ? next : before;
  return knows || snapshot === next ? targetAt(point, snapshot) : { point, snapshot };
}

/** A selector, or else a point of a window. */
function spotOf(
  { element, window, snapshot, point }: Target,
  draft: Draft,
  isExact = false,
): [object, object?] | undefined {
  if (element?.parent && element.bounds && snapshot.elements.includes(element)) {
    const at = isExact || needsPoint(element) ? offsetIn(element.bounds, point) : undefined;
    return [{ ...draft.words.selectors.for(element, snapshot), at }];
  }
  if (!window || window.transient) return undefined;
  const isAlone = ordinaryWindows(snapshot).length === 1;
  return [{ at: offsetIn(window.bounds, point) }, isAlone ? {} : { in: draft.words.windows.of(window) }];
}

/** Takes the clicks that opened menus off the draft, and gives the first. */
function takeOpeners(draft: Draft): DraftStep | undefined {
  let first: DraftStep | undefined;
  while (draft.last?.opensMenu) first = draft.steps.pop();
  return first;
}

/** Whether the click was in the menu bar's menus, or closed them. */
function addMenu(target: Target, moment: Moment, draft: Draft): boolean {
  const { element } = target;
  const path = menuPathTo(target);
  const isOpen = target.snapshot.windows.some(({ transient }) => transient);
  // A click beside an open menu only closes it.
  if (!element || path.length === 0) return isOpen && takeOpeners(draft) !== undefined;
  const after = moment.afters.at(-1);
  const entries = [...(after?.elements ?? []), ...(after?.menuBar ?? [])];
  const opens = entries.some(
    (one) =>
      one.ref !== element.ref && hasRole(one, ['menuitem']) && lineOf(one).some(({ ref }) => ref === element.ref),
  );
  if (path.length === 1 && after && !opens && takeOpeners(draft)) return true;
  if (opens || roleOf(element) === 'menu' || (path.length === 1 && !after)) {
    const [spot] = spotOf(target, draft) ?? [];
    if (spot) draft.add('click', spot, moment, { opensMenu: true });
    else draft.leaveOut('A menu was opened, and nothing in it was clicked.', moment);
    Object.assign(draft.last ?? {}, { opensMenu: true });
  } else {
    const origin = takeOpeners(draft)?.before;
    const names = path.map((name) => draft.words.selectors.text(name));
    draft.add('menu', names, moment, {}, origin);
  }
  return true;
}

/** Whether the click set a checkbox, or picked from the pop-up list that the last one opened. */
function addControl({ element, snapshot }: Target, moment: Moment, draft: Draft): boolean {
  if (!element) return false;
  const { selectors, timeline } = draft.words;
  const after = moment.afters.at(-1) ?? timeline.between(moment.end)[0];
  const { last } = draft;
  const box =
    last?.action === 'click' && last.element && lineOf(last.element).find((one) => roleOf(one) === 'combobox');
  const [option, now] = [selectors.nameOf(element), box && elementIn(after, box.ref)?.facts];
  const isOption = hasRole(element, ['menuitem', 'listitem', 'cell', 'text']) && !elementIn(last?.before, element.ref);
  if (box && now && option && isOption && (now.name !== box.facts.name || now.value !== box.facts.value)) {
    draft.steps.pop();
    draft.addChecked('choose', { option, from: selectors.for(box, last.before) }, moment);
    return true;
  }
  const checked = elementIn(after, element.ref)?.facts.checked;
  if (typeof checked !== 'boolean' || checked === element.facts.checked || hasRole(element, ['menuitem'])) return false;
  draft.addChecked(checked ? 'check' : 'uncheck', selectors.for(element, snapshot), moment);
  return true;
}

const heldIn = ({ modifiers }: Click | Drag): object =>
  modifiers.length > 0 ? { modifiers: modifiers.join('+') } : {};

export function addClick(click: Click, moment: Moment, draft: Draft): void {
  const target = targetOf(click, moment, draft);
  const { element, window, snapshot } = target;
  const own = { ...moment, before: snapshot };
  if (click.kind === 'mouseUp') {
    const [spot] = spotOf(target, draft, true) ?? [];
    if (spot) draft.add('hover', spot, { ...own, afters: [], exits: false }, { isRushed: false });
    draft.add('mouseUp', true, own);
    return;
  }
  const isPlain = click.kind === 'click' && click.button === 'left' && click.modifiers.length === 0;
  if (isPlain && (addWindowChange(target, own, draft, false) || addValue(target, own, draft))) return;
  if (isPlain && (addMenu(target, own, draft) || (click.count === 1 && addControl(target, own, draft)))) return;
  if (isPlain && click.count > 1 && addSelection(target, own, draft)) return;
  const after = moment.afters.at(-1);
  if (window && element?.facts.role?.isChrome && after?.windows.every(({ id }) => id !== window.id)) {
    draft.addChecked('closeWindow', draft.words.windows.of(window), own);
    return;
  }
  const [spot, scope] = spotOf(target, draft) ?? [];
  const { kind, button, count, hold } = click;
  const isNamed = kind === 'click' && !hold && (button === 'right' || count === 2);
  const action = isNamed ? (button === 'right' ? 'rightClick' : 'doubleClick') : kind;
  const how = {
    ...(button !== 'left' && { button }),
    ...(count > 2 && { count: 3 }),
    ...(hold && { hold: writtenHold(hold) }),
  };
  const options = { ...scope, ...(kind === 'click' && heldIn(click)), ...(!isNamed && how) };
  if (button === 'other')
    draft.leaveOut('A plan has steps only for the left, the middle and the right button.', moment);
  else if (spot) draft.add(action, spot, own, { element, options });
  else if (window || click.window || snapshot.windows.some(({ transient }) => transient))
    draft.leaveOut('The rig could not tell what was clicked.', moment);
}

export function addDrag(drag: Drag, moment: Moment, draft: Draft): void {
  const from = targetOf(drag, moment, draft);
  // A person may press on a menu, slide to an entry and let go.
  if (menuPathTo(from).length > 0) {
    const entry = targetAt(drag.to, draft.words.timeline.before(drag.end));
    if (!addMenu(from, { ...moment, afters: [entry.snapshot] }, draft) || entry.element?.ref === from.element?.ref)
      return;
    addMenu(entry, { ...moment, before: entry.snapshot }, draft);
    return;
  }
  if (addWindowChange(from, moment, draft, true) || addValue(from, moment, draft)) return;
  const to = targetAt(drag.to, from.snapshot);
  const isInOne = from.element?.ref === to.element?.ref;
  if (isInOne && drag.via.length === 0 && hasRole(from.element, ['button', 'checkbox', 'radio', 'link', 'menuitem'])) {
    addClick({ ...drag, kind: 'click', button: 'left', count: 1 }, moment, draft);
    return;
  }
  if (isInOne && addSelection(from, moment, draft)) return;
  // Between two elements, the way that a hand took is of no account.
  const via = isInOne ? drag.via.flatMap((point) => spotOf({ ...from, point }, draft, true)?.[0] ?? []) : [];
  const [[start, scope] = [], [end] = []] = [from, to].map((target) => spotOf(target, draft, isInOne));
  const more = { element: from.element, options: { ...scope, ...heldIn(drag) } };
  if (start && end) draft.add('drag', { from: start, ...(via.length > 0 && { via }), to: end }, moment, more);
  else draft.leaveOut('The rig could not tell what was dragged, or where to.', moment);
}

/** How far a wheel scrolls differs between hosts, so the step names an element that came into view. */
export function addScroll({ point }: Scroll, moment: Moment, draft: Draft): void {
  const { selectors } = draft.words;
  const [{ before }, after] = [moment, moment.afters.at(-1) ?? draft.words.timeline.between(moment.end)[0]];
  const under = targetAt(point, before).element;
  const isUnder = (one: Element, at: Point): boolean => !one.bounds || holds(one.bounds, at);
  for (const area of under && after ? lineOf(under).filter((one) => one.parent && isUnder(one, point)) : []) {
    const fresh = (after?.elements ?? []).filter((one) => {
      const name = selectors.nameOf(one);
      const isInside = lineOf(one).some(({ ref }) => ref === area.ref) && one.ref !== area.ref;
      return name && isInside && selectors.matches({ name }, before).length === 0;
    });
    const goal = fresh[Math.floor(fresh.length / 2)];
    if (!goal || !after) continue;
    const to = { ...selectors.for(goal, after), nth: undefined };
    draft.addChecked('scroll', { on: selectors.for(area, before), to }, moment);
    return;
  }
  if (under) draft.leaveOut('The wheel was turned, and nothing with a name came into view.', moment);
}
