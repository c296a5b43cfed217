import type { Modifier } from '../model/keys.js';
import type { Click } from '../ports/input.js';
import { modifiers, type Spot, spot } from '../schema/pointer.js';
import type { StepContext } from './context.js';
import { inputStep, type Prepared } from './define.js';
import { aimAt, describeSpot, hoverFirst, whenClear, withModifiers } from './pointer.js';
import { aimApart } from './second-point.js';

export const modifiersHelp = { modifiers: 'Keys that are held meanwhile, such as Shift or Mod+Alt' };
export const spotExample = '{ role: button, name: Save } or { at: [120, 80] }';

export async function prepareClick(where: Spot, click: Click, context: StepContext): Promise<Prepared> {
  const { input } = context.scene.driver;
  const { locate } = await aimApart(where, await aimAt(where, context), click, context);
  context.scene.pressedAt = await hoverFirst(locate, context);
  return async () => ({
    postedAt: await context.send(() => whenClear(context, async () => input.click(await locate(), click))),
  });
}

const describe = (what: string, where: Spot, held: Modifier[] | undefined, context: StepContext): string =>
  `${what} ${describeSpot(where, context)}${withModifiers(held)}`;

const keyed = <Key extends string, Value>(key: Key, value: Value) => ({ [key]: value }) as Record<Key, Value>;

const clickStep = <const Kind extends string>(kind: Kind, noun: string, how: Click, help: string) =>
  inputStep<Kind, Record<Kind, typeof spot> & { modifiers: typeof modifiers }>({
    kind,
    keys: { ...keyed(kind, spot), modifiers },
    help: { ...keyed(kind, help), ...modifiersHelp },
    example: spotExample,
    starts: `${noun} posted`,
    describe: (action, context) => describe(`A ${noun} on`, action[kind], action.modifiers, context),
    prepare: (action, context) => prepareClick(action[kind], { ...how, modifiers: action.modifiers }, context),
  });

export const click = clickStep('click', 'click', {}, 'Clicks this element with the real pointer');
export const doubleClick = clickStep(
  'doubleClick',
  'double click',
  { count: 2 },
  'Clicks this element twice in quick succession',
);
export const rightClick = clickStep(
  'rightClick',
  'right click',
  { button: 'right' },
  'Clicks this element with the right button',
);

export const hover = inputStep({
  kind: 'hover',
  keys: { hover: spot, modifiers },
  help: { hover: 'Moves the pointer over this element' },
  example: spotExample,
  starts: 'pointer moved',
  describe: (action, context) => describe('Hovering over', action.hover, action.modifiers, context),
  async prepare(action, context) {
    const { input } = context.scene.driver;
    const { locate } = await aimAt(action.hover, context, { needsEnabled: false });
    return async () => ({
      postedAt: await context.send(() => whenClear(context, async () => input.hover(await locate(), action.modifiers))),
    });
  },
});
