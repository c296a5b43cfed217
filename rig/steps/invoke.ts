import { elementSelector } from '../schema/selectors.js';
import { inputStep } from './define.js';
import { enabledTarget } from './target.js';
export const invoke = inputStep({
  kind: 'invoke',
  keys: { invoke: elementSelector },
  help: { invoke: "Runs this element's accessibility action" },
  starts: 'accessibility action sent',
  describe: (action, { scene, scope }) => `Invoking ${scene.describe(action.invoke, scope)}`,
  async prepare(action, context) {
    const { ref } = await enabledTarget(action.invoke, context);
    return async () => ({ postedAt: await context.send(() => context.scene.accessibility.invoke(ref)) });
  },
});
