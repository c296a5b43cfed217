import { Unanswered } from '../../../rig/base/fault.js';
import { type ElementFacts, type ElementRef, type Fact, states } from '../../../rig/model/elements.js';
import { isTextInput, nameOfRole, portableRole, purposeOf } from './roles.js';
import { readSelection } from './selection.js';
import { checkedOf, isEnabled, selectedOf } from './states.js';
import { readLabel, readNumber } from './texts.js';
import { hidden, type Nature, type Toolkit } from './toolkit.js';

type Wants = (fact: Fact) => boolean;

const stateFacts: readonly Fact[] = ['showing', 'outOfSight', ...states];

/** Undefined once the element has gone. */
export async function readFacts<Wanted extends Fact>(
  toolkit: Toolkit,
  ref: ElementRef,
  wanted: readonly Wanted[],
): Promise<Pick<ElementFacts, Wanted> | undefined> {
  const { calls } = toolkit;
  const wants: Wants = (fact) => (wanted as readonly Fact[]).includes(fact);
  const needsNature = (['role', 'value', 'selection', 'number', 'min', 'max'] as const).some(wants);
  const nature = needsNature ? await natureOf(toolkit, ref) : undefined;
  if (needsNature && !nature) return undefined;
  const inRange = (fact: 'number' | 'min' | 'max'): Promise<number | undefined> | undefined =>
    wants(fact) && nature ? readNumber(calls, ref, fact, nature.interfaces) : undefined;
  const [state, reachable, name, description, id, value, number, min, max] = await Promise.all([
    stateFacts.some(wants) ? readStates(toolkit, ref, wants) : {},
    wants('reachable') && (toolkit.isReachable?.(ref, wants('outOfSight')) ?? true),
    wants('name') || wants('label') ? toolkit.readName(ref) : '',
    wants('description') ? calls.property<string>(ref, 'Accessible', 'Description') : '',
    wants('id') ? calls.property<string>(ref, 'Accessible', 'AccessibleId') : '',
    wants('value') || wants('selection') ? nature && toolkit.readValue(ref, nature) : '',
    inRange('number'),
    inRange('min'),
    inRange('max'),
  ]);
  if (!state) return undefined;
  const genericName = toolkit.genericNameOf?.(name ?? '');
  const label = wants('label') && (!name || genericName) ? await readLabel(calls, ref) : name;
  // A text is missing either since the toolkit has no such thing, or since the element went a moment ago.
  if ([name, description, id, value, label].includes(undefined) && !(await calls.exists(ref))) return undefined;
  const texts = { name: name ?? '', genericName, label: label ?? '', id: id ?? '', value: value ?? '' };
  const selection = wants('selection') && value && nature ? await readSelection(toolkit, ref, value, nature) : '';
  const more = { description: description ?? '', selection, number, min, max };
  return { ...state, reachable, role: nature?.role, ...texts, ...more } as ElementFacts;
}

async function readStates(toolkit: Toolkit, ref: ElementRef, wants: Wants): Promise<Partial<ElementFacts> | undefined> {
  const has = await toolkit.calls.states(ref);
  if (!has) return undefined;
  const [sight, focused, enabled, checked, selected] = await Promise.all([
    wants('showing') || wants('outOfSight') ? toolkit.sightOf(ref, has, wants('outOfSight')) : hidden,
    wants('focused') ? toolkit.isFocused(ref, has) : has('focused'),
    wants('enabled') && isEnabled(toolkit, ref, has),
    wants('checked') ? checkedOf(toolkit, ref, has) : undefined,
    wants('selected') ? selectedOf(toolkit, ref, has) : undefined,
  ]);
  if (!sight) return undefined;
  const expanded = has('expandable') || has('expanded') || has('collapsed') ? has('expanded') : undefined;
  const showing = sight.is === 'showing';
  const outOfSight = sight.is === 'outOfSight';
  return { showing, outOfSight, focused, editable: has('editable'), enabled, checked, selected, expanded };
}

export async function natureOf(toolkit: Toolkit, ref: ElementRef): Promise<Nature | undefined> {
  const { calls, containers, natures } = toolkit.context;
  const known = natures.get(ref);
  if (known) return known;
  const [native, interfaces] = await Promise.all([
    roleNameOf(toolkit, ref),
    calls.call<string[]>(ref, 'Accessible', 'GetInterfaces'),
  ]);
  if (native === undefined || interfaces === undefined) {
    if (await calls.exists(ref)) throw new Unanswered('The app does not name the roles of its elements.', 'blocked');
    return undefined;
  }
  const multiLine = isTextInput(native) && (await calls.states(ref))?.('multiLine') === true;
  const isTop = containers.ancestorsOf(ref).length === 0;
  // Inside a window, a frame is a box with a border.
  const portable = native === 'frame' && !isTop ? 'group' : portableRole(native, multiLine);
  const nature: Nature = { role: { native, portable, ...purposeOf(native, isTop) }, interfaces };
  if (native === 'document web') nature.role.isPage = true;
  Object.assign(nature.role, await toolkit.refineRole?.(ref, nature));
  // Otherwise the toolkit cannot tell yet.
  if (nature.role.isAlert !== undefined) natures.set(ref, nature);
  return nature;
}

async function roleNameOf({ calls }: Toolkit, ref: ElementRef): Promise<string | undefined> {
  const name = await calls.call<string>(ref, 'Accessible', 'GetRoleName');
  const number = name ? undefined : await calls.role(ref);
  return number === undefined ? name : nameOfRole(number);
}
