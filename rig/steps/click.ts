import type { Modifier } from '../model/keys.js';
import type { Click } from '../ports/input.js';
import { modifiers, type Spot, spot } from '../schema/pointer.js';
import type { StepContext } from './context.js';
import { inputStep, type Prepared } from './define.js';
import { aimAt, describeSpot, whenClear, withModifiers } from './pointer.js';
import { aimApart } from './second-point.js';

export const modifiersHelp = { modifiers: 'Keys that are held meanwhile, such as Shift or Mod+Alt' };
export const spotExample = '{ role: button, name: Save } or { at: [120, 80] }';

export async function prepareClick(where: Spot, click: Click, context: StepContext): Promise<Prepared> {
  const { input } = context.scene.driver;
  const { locate } = await aimApart(where, await aimAt(where, context), click, context);
  return async () => ({
    postedAt: await context.send(() => whenClear(context, async () => input.click(await locate(), click))),
  });
}

const describe = (what: string, where: Spot, held: Modifier[] | undefined, context: StepContext): string =>
  `${what} ${describeSpot(where, context)}${withModifiers(held)}`;

export const click = inputStep({
  kind: 'click',
  keys: { click: spot, modifiers },
  help: { click: 'Clicks this element with the real pointer', ...modifiersHelp },
  example: spotExample,
  starts: 'click posted',
  describe: (action, context) => describe('A click on', action.click, action.modifiers, context),
  prepare: (action, context) => prepareClick(action.click, { modifiers: action.modifiers }, context),
});

export const doubleClick = inputStep({
  kind: 'doubleClick',
  keys: { doubleClick: spot, modifiers },
  help: { doubleClick: 'Clicks this element twice in quick succession' },
  example: spotExample,
  starts: 'double click posted',
  describe: (action, context) => describe('A double click on', action.doubleClick, action.modifiers, context),
  prepare: (action, context) => prepareClick(action.doubleClick, { count: 2, modifiers: action.modifiers }, context),
});

export const rightClick = inputStep({
  kind: 'rightClick',
  keys: { rightClick: spot, modifiers },
  help: { rightClick: 'Clicks this element with the right button' },
  example: spotExample,
  starts: 'right click posted',
  describe: (action, context) => describe('A right click on', action.rightClick, action.modifiers, context),
  prepare: (action, context) =>
    prepareClick(action.rightClick, { button: 'right', modifiers: action.modifiers }, context),
});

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
