import { elementSelector } from '../schema/selectors.js';
import { inputStep } from './define.js';
import { focusWindow } from './focus.js';
import { clickWhenClear } from './pointer.js';
import { enabledTarget } from './target.js';
export const click = inputStep({
  kind: 'click',
  keys: { click: elementSelector },
  help: { click: 'Clicks this element with the real pointer' },
  starts: 'click posted',
  describe: (action, { session, scope }) => `A click on ${session.scene.describe(action.click, scope)}`,
  async prepare(action, context) {
    const { engine } = context.session.scene;
    const match = await enabledTarget(action.click, context);
    if (!match.window.transient) await focusWindow(context, match.window);
    return async () => ({ postedAt: await context.send(() => clickWhenClear(context, () => engine.pointAt(match))) });
  },
});
