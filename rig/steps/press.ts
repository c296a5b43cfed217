import { type Chord, parseChord } from '../model/keys.js';
import type { HeldKey } from '../ports/input.js';
import * as values from '../schema/values.js';
import type { Reads } from '../schema/written.js';
import type { StepContext } from './context.js';
import { inputStep } from './define.js';
import { focusWindow } from './focus.js';
import { releasedAfter } from './hold.js';
import { restBefore } from './rest.js';

const chord: Reads<string, Chord> = values.scalar(parseChord);

async function readyFor(keys: Chord, context: StepContext): Promise<void> {
  context.scene.held.requireUp(keys);
  await restBefore(keys, context);
  await focusWindow(context, context.scope.window);
}

/** The key is noted as held even if the step has been given up by then. */
const pressDown = (keys: Chord, { scene, send }: StepContext): Promise<HeldKey> =>
  send(async () => scene.held.addKey(keys, await scene.driver.input.hold(keys)));

export const press = inputStep({
  kind: 'press',
  keys: { press: chord, hold: values.milliseconds },
  help: {
    press: 'One chord, such as Mod+K. Mod is Command on macOS and Control on Linux',
    hold: 'How long it stays down',
  },
  extraTime: (action) => action.hold ?? 0,
  starts: 'key posted',
  describe: (action) => `${action.hold ? 'Holding ' : ''}${action.press.label}`,
  async prepare({ press: keys, hold }, context) {
    await readyFor(keys, context);
    return async () => {
      if (!hold) return { postedAt: await context.send(() => context.scene.driver.input.press(keys)) };
      const { pressedAt, release } = await pressDown(keys, context);
      return releasedAfter(hold, pressedAt, release, context);
    };
  },
});

export const keyDown = inputStep({
  kind: 'keyDown',
  keys: { keyDown: chord },
  help: { keyDown: 'Presses a key, which stays down until "keyUp" or the end of the cycle' },
  starts: 'key posted',
  describe: (action) => `Holding ${action.keyDown.label}`,
  async prepare(action, context) {
    await readyFor(action.keyDown, context);
    return async () => ({ postedAt: (await pressDown(action.keyDown, context)).pressedAt });
  },
});

export const keyUp = inputStep({
  kind: 'keyUp',
  keys: { keyUp: chord },
  help: { keyUp: 'Releases a key that "keyDown" has pressed' },
  starts: 'key released',
  describe: (action) => `Releasing ${action.keyUp.label}`,
  async prepare(action, { scene, send }) {
    const key = scene.held.keyOf(action.keyUp);
    return async () => ({ postedAt: await send(key.release) });
  },
});
