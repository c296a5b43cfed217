import { quote } from '../base/words.js';
import { windowName } from '../schema/selectors.js';
import { inputStep } from './define.js';

export const closeWindow = inputStep({
  kind: 'closeWindow',
  keys: { closeWindow: windowName },
  help: { closeWindow: 'Asks this window to close, as its close button does' },
  window: (action) => [action.closeWindow, 'closeWindow'],
  starts: 'close requested',
  // With other effects it may stay, as a document does while it asks whether to save.
  usualEffects: (action) => [{ kind: 'closes', window: action.closeWindow }],
  describe: (action) => `The close button of ${quote(action.closeWindow)}`,
  async prepare(action, { scene, deadline, send }) {
    const window = await scene.named.one(action.closeWindow, deadline);
    return async () => ({ postedAt: await send(() => scene.driver.input.close(window)) });
  },
});
