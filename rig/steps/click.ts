import { now } from '../base/clock.js';
import { failed } from '../base/fault.js';
import type { Modifier } from '../model/keys.js';
import { type Button, buttons, type Click } from '../ports/input.js';
import { modifiers, type Spot, spot } from '../schema/pointer.js';
import * as values from '../schema/values.js';
import type { Reads } from '../schema/written.js';
import type { StepContext } from './context.js';
import { inputStep, type Prepared } from './define.js';
import { heldButton, moveHeld, pressButton, releaseButton } from './grip.js';
import { releasedAfter } from './hold.js';
import { Pacer } from './pacer.js';
import { type Aim, aimAt, describeSpot, hoverFirst, whenClear, withModifiers } from './pointer.js';
import { aimApart } from './second-point.js';

export const modifiersHelp = { modifiers: 'Keys that are held meanwhile, such as Shift or Mod+Alt' };
export const spotExample = '{ role: button, name: Save } or { at: [120, 80] }';

/** How long the pointer takes to its target while a button is down. */
const heldMove = 100;
const button: Reads<Button, Button> = values.choice('button', buttons);
const yes: Reads<true, true> = values.onlyTrue;

async function aimToPress(where: Spot, click: Click, context: StepContext): Promise<Aim['locate']> {
  context.scene.held.requireUp();
  const { locate } = await aimApart(where, await aimAt(where, context), click, context);
  context.scene.pressedAt = await hoverFirst(locate, context);
  return locate;
}

export async function prepareClick(where: Spot, click: Click, context: StepContext): Promise<Prepared> {
  const { input } = context.scene.driver;
  const locate = await aimToPress(where, click, context);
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

export const click = inputStep({
  kind: 'click',
  keys: { click: spot, modifiers, button, count: values.wholeNumber(1, 3), hold: values.milliseconds },
  help: {
    click: 'Clicks this element with the real pointer',
    ...modifiersHelp,
    button: 'left, middle or right',
    count: 'How many clicks in quick succession, up to 3',
  },
  example: spotExample,
  lint: ({ hold, count = 1 }) => hold !== undefined && count > 1 && ['Write "hold" or "count", not both.', 'hold'],
  extraTime: (action) => action.hold ?? 0,
  starts: 'click posted',
  describe: ({ click: where, modifiers: held, button = 'left', count = 1, hold }, context) => {
    const kind = [hold && 'long', ['', 'double', 'triple'][count - 1], button !== 'left' && button, 'click'];
    return describe(`A ${kind.filter(Boolean).join(' ')} on`, where, held, context);
  },
  async prepare({ click: where, modifiers, button, count, hold }, context) {
    const how = { modifiers, button, count };
    if (!hold) return prepareClick(where, how, context);
    const locate = await aimToPress(where, how, context);
    return async () => {
      const { pressedAt } = await pressButton(locate, how, context);
      return releasedAfter(hold, pressedAt, () => releaseButton(context), context);
    };
  },
});

export const mouseDown = inputStep({
  kind: 'mouseDown',
  keys: { mouseDown: spot, button },
  help: { mouseDown: 'Presses a button on this element, which stays down until "mouseUp" or the end of the cycle' },
  example: spotExample,
  starts: 'button pressed',
  describe: (action, context) => describe('Pressing on', action.mouseDown, undefined, context),
  async prepare({ mouseDown: where, button }, context) {
    const locate = await aimToPress(where, { button }, context);
    return async () => ({ postedAt: (await pressButton(locate, { button }, context)).pressedAt });
  },
});

export const mouseUp = inputStep({
  kind: 'mouseUp',
  keys: { mouseUp: yes },
  takesTrue: true,
  help: { mouseUp: 'Releases the button that "mouseDown" has pressed, where the pointer is now' },
  starts: 'button released',
  describe: () => 'Releasing the button',
  async prepare(_, context) {
    heldButton(context);
    return async () => ({ postedAt: await releaseButton(context) });
  },
});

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
    const isDragging = context.scene.held.button !== undefined;
    if (isDragging && action.modifiers) throw failed('While a button is down, "keyDown" holds a modifier.');
    const { locate, target } = await aimAt(action.hover, context, { needsEnabled: false, takesFocus: !isDragging });
    if (isDragging)
      return async () => {
        const postedAt = now();
        await moveHeld({ to: target, span: heldMove, pacer: new Pacer(postedAt, heldMove) }, context);
        return { postedAt };
      };
    return async () => ({
      postedAt: await context.send(() => whenClear(context, async () => input.hover(await locate(), action.modifiers))),
    });
  },
});
