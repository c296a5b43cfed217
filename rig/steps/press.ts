import { type Chord, parseChord } from '../model/keys.js';
import * as values from '../schema/values.js';
import type { Reads } from '../schema/written.js';
import { inputStep } from './define.js';
import { focusWindow } from './focus.js';
import { restBefore } from './rest.js';

const chord: Reads<string, Chord> = values.scalar(parseChord);

export const press = inputStep({
  kind: 'press',
  keys: { press: chord },
  help: { press: 'One chord, such as Mod+K. Mod is Command on macOS and Control on Linux' },
  starts: 'key posted',
  describe: (action) => action.press.label,
  async prepare(action, context) {
    const { scene, scope, send } = context;
    await restBefore(action.press, context);
    await focusWindow(context, scope.window);
    return async () => ({ postedAt: await send(() => scene.driver.input.press(action.press)) });
  },
});
