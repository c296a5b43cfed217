// An element's label and value. Each is undefined if the element has gone, or has no such member.
import { mapInBatches } from '../../../rig/base/batches.js';
import type { ElementRef, Role } from '../../../rig/model/elements.js';
import { type Calls, refOf } from './calls.js';
import { isRole } from './roles.js';

const labelledBy = 2;
/** What a browser puts in an element's text for each of its children. */
export const embedded = '\uFFFC';

export const hasText = (interfaces: readonly string[]): boolean => interfaces.includes('org.a11y.atspi.Text');

const hasRange = (interfaces: readonly string[]): boolean => interfaces.includes('org.a11y.atspi.Value');

/** A browser keeps 0.1 in single precision, and gives it as 0.10000000149. */
const plainNumber = (value: number | undefined): number | undefined =>
  value !== undefined && Math.fround(Number(value.toPrecision(7))) === value ? Number(value.toPrecision(7)) : value;

export async function tiedLabelOf(calls: Calls, ref: ElementRef): Promise<string | undefined> {
  const relations = await calls.call<[number, [string, string][]][]>(ref, 'Accessible', 'GetRelationSet');
  const [target] = relations?.find(([kind]) => kind === labelledBy)?.[1] ?? [];
  if (!target) return undefined;
  const label = refOf(...target);
  return (await calls.name(label)) || (await calls.text(label)) || '';
}

/** For an element that has no name. */
export async function readLabel(calls: Calls, ref: ElementRef): Promise<string | undefined> {
  const tied = await tiedLabelOf(calls, ref);
  if (tied !== undefined) return tied;
  const attributes = await calls.attributes(ref);
  return attributes && (attributes['placeholder-text'] ?? '');
}

export async function readValue(
  calls: Calls,
  ref: ElementRef,
  role: Role | undefined,
  interfaces: readonly string[],
): Promise<string | undefined> {
  if (role === 'combobox') return choiceOf(calls, ref, interfaces);
  const isNumber = hasRange(interfaces) && (role === 'slider' || role === 'progressbar' || !hasText(interfaces));
  if (isNumber) return (await readNumber(calls, ref, 'number', interfaces))?.toString();
  if (!hasText(interfaces)) return '';
  const text = await calls.text(ref);
  return role === 'textfield' ? text : text?.replaceAll(embedded, '');
}

export async function readNumber(
  calls: Calls,
  ref: ElementRef,
  which: 'number' | 'min' | 'max',
  interfaces: readonly string[],
): Promise<number | undefined> {
  const name = { number: 'CurrentValue', min: 'MinimumValue', max: 'MaximumValue' }[which];
  return hasRange(interfaces) ? plainNumber(await calls.property<number>(ref, 'Value', name)) : undefined;
}

/** The text of a combo box's chosen option. */
async function choiceOf(calls: Calls, ref: ElementRef, interfaces: readonly string[]): Promise<string | undefined> {
  const own = hasText(interfaces) ? await calls.text(ref) : undefined;
  if (own && !own.includes(embedded)) return own;
  const children = (await calls.children(ref)) ?? [];
  const roles = await Promise.all(children.map((child) => calls.role(child)));
  const field = children.find((_, index) => isRole(roles[index], 'text', 'entry'));
  if (field) return calls.text(field);
  const menu = children.find((_, index) => isRole(roles[index], 'menu', 'list', 'listBox'));
  const chosen = interfaces.includes('org.a11y.atspi.Selection')
    ? await calls.selectedChild(ref)
    : menu && ((await calls.selectedChild(menu)) ?? (await selectedUnder(calls, menu))[0]);
  return chosen ? calls.name(chosen) : '';
}

/** Options may be in groups. */
async function selectedUnder(calls: Calls, ref: ElementRef): Promise<ElementRef[]> {
  if ((await calls.states(ref))?.('selected')) return [ref];
  return (await mapInBatches((await calls.children(ref)) ?? [], (child) => selectedUnder(calls, child))).flat();
}
