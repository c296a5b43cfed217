import { listed, quote } from '../base/words.js';
import type { ElementSelector } from '../model/selectors.js';
import { describeText, matchesWhole, type TextTest } from '../model/text.js';
import type { Spot } from '../schema/pointer.js';
import { elementSelector, someText } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import type { ElementDefinition, Reads, TextMatch } from '../schema/written.js';
import type { Match } from '../ui/match.js';
import { anywhere } from '../ui/scene.js';
import type { Wording } from '../ui/until.js';
import { type Choice, prepareDrawn } from './choose-drawn.js';
import { prepareClick } from './click.js';
import type { StepContext } from './context.js';
import { changingControl } from './control-witness.js';
import { inputStep, type Prepared } from './define.js';
import { targetInView } from './target.js';

const settings: Reads<{ option: TextMatch; from: ElementDefinition }, Choice> = values.onDemand(() =>
  values.fields({ option: someText, from: elementSelector }),
);

/** What toolkits make the options of a pop-up list. */
const optionRoles = ['menuitem', 'listitem', 'cell', 'text'];
const arrowInset = 8;
const anyName: TextTest = { pattern: '\\S', flags: '' };

/** A list, a set of tabs or a group of radio buttons shows its options, and tells which is chosen. */
async function prepareShown({ option, from }: Choice, unmet: string, context: StepContext): Promise<Prepared> {
  const { scene, scope, deadline } = context;
  const selector = { name: option, within: from, nth: 1 };
  const label = scene.describe({ name: option, within: from }, scope);
  const match = await targetInView(selector, context);
  const facts = ['selected', 'checked'] as const;
  const state = await scene.read(deadline, label, 'its state', () => scene.accessibility.read(match.ref, facts));
  const holds = ({ selected, checked }: typeof state): boolean => selected === true || checked === true;
  if (holds(state)) return async () => ({});
  const post = await prepareClick(selector, {}, context);
  return changingControl(post, { match, label, selector, facts, unmet, holds }, context);
}

/** One that takes typing opens only by its arrow, which is beside its field whether or not the tree lists it. */
async function openerOf(from: ElementSelector, { scene, scope }: StepContext): Promise<Spot> {
  const button = { role: 'button', within: from };
  if ((await scene.search(button, scope, 0)).length === 1) return button;
  const [[box], [field]] = (await Promise.all(
    [from, { editable: true, within: from }].map((one) => scene.search(one, scope, 0)),
  )) as [Match[], Match[]];
  const [outer, inner] = box && field ? await Promise.all([box, field].map((one) => one.engine.boundsOf(one))) : [];
  if (!outer || !inner) return from;
  const left = inner.x - outer.x;
  const right = outer.width - left - inner.width;
  const x = left > right ? left / 2 : outer.width - Math.max(right / 2, arrowInset);
  return { ...from, at: { x: Math.floor(x), y: Math.floor(outer.height / 2) } };
}

/** Opens a pop-up list, and gives a selector for the option among those that this has brought up. */
async function openList(
  { option, from }: Choice,
  label: string,
  isPrivate: boolean,
  context: StepContext,
): Promise<ElementSelector> {
  const { scene, deadline } = context;
  const read = <T>(look: () => Promise<T>): Promise<T> =>
    scene.read(deadline, label, 'the list, before it is opened', look);
  const earlier = new Set((await read(() => scene.search({ name: anyName }, anywhere, 0))).map(({ ref }) => ref));
  const isNew = ({ ref }: Match): boolean => !earlier.has(ref);
  await (await prepareClick(await read(() => openerOf(from, context)), {}, context))();

  const text = describeText(option, scene.variables);
  const awaited: Wording = { goal: `the option ${text}`, unmet: `${label} did not offer ${text}` };
  return scene.until(deadline, awaited, async () => {
    const brought = (await scene.search({ name: anyName }, anywhere, 0)).filter(isNew);
    const all = await Promise.all(brought.map(({ ref }) => scene.accessibility.read(ref, ['role', 'name'])));
    const role = optionRoles.find((one) => all.some((facts) => facts?.role.portable === one));
    if (!role) return undefined;
    const names = all.flatMap((facts) => (facts?.role.portable === role ? [facts.name] : []));
    if (!isPrivate) awaited.seen = `It shows ${listed(names.map(quote), 20)}.`;
    const selector = { role, name: option };
    const isOutOfSight = async (reach: 'nearby' | 'all'): Promise<boolean> =>
      (await scene.searchOutOfSight(selector, anywhere, deadline.signal, reach)).length > 0;
    // A long table elsewhere in the app may take seconds to read.
    if (!names.some((name) => matchesWhole(option, name, scene.variables)))
      return ((await isOutOfSight('nearby')) || (await isOutOfSight('all'))) && selector;
    // The same name may show elsewhere in the app.
    const matches = await scene.search(selector, anywhere, 0);
    return matches.some(isNew) && (matches.length > 1 ? { ...selector, nth: matches.findIndex(isNew) + 1 } : selector);
  });
}

export const choose = inputStep({
  kind: 'choose',
  keys: { choose: settings },
  help: { choose: 'Picks an option of a combo box or list, such as { option: Large, from: { role: combobox } }' },
  example: '{ option: Large, from: { role: combobox, name: Size } }',
  starts: 'click on the option posted',
  ends: () => 'option chosen in the accessibility tree',
  isDrawn: true,
  mayDoNothing: true,
  // Opening the list is a step in itself.
  defaultTimeout: 10_000,
  // An open list shows every option.
  armsEffectsFirst: true,
  describe: ({ choose: { option, from } }, { scene, scope }) =>
    `Choosing ${describeText(option, scene.variables)} from ${scene.describe(from, scope)}`,
  async prepare({ choose: choice }, context) {
    const { scene, scope, deadline } = context;
    const { variables } = scene;
    const { option, from } = choice;
    const label = scene.describe(from, scope);
    const unmet = `A click did not choose ${describeText(option, variables)} from ${label}`;
    const match = await targetInView(from, context);
    const { role, value } = await scene.read(deadline, label, 'its value', () =>
      scene.accessibility.read(match.ref, ['role', 'value']),
    );
    if (role.portable !== 'combobox') return prepareShown(choice, unmet, context);
    if (role.untold === 'value') return prepareDrawn(choice, label, unmet, context);
    const holds = (facts: { value: string }): boolean => matchesWhole(option, facts.value, variables);
    if (holds({ value })) return async () => ({});
    const isPrivate = (await match.window.isPrivate?.()) === true;
    const entry = await openList(choice, label, isPrivate, context);
    const post = await prepareClick(entry, {}, { ...context, scope: anywhere });
    const selector = { ...from, value: undefined };
    const describe = (facts: { value: string }): string => `It holds ${isPrivate ? 'another' : quote(facts.value)}.`;
    return changingControl(post, { match, label, selector, facts: ['value'], unmet, holds, describe }, context);
  },
});
