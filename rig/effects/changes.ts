import { now } from '../base/clock.js';
import { elementSelector } from '../schema/selectors.js';
import { elementDrawing } from '../ui/drawing.js';
import { defineEffect, type EffectWait } from './define.js';
import { timedByPixels } from './pixel-timing.js';

export const changes = defineEffect({
  kind: 'changes',
  value: elementSelector,
  help: 'An element whose name, value or state must change',
  subject: (element) => ({ element }),
  ends: 'element changed in the accessibility tree',
  endsInPixels: 'first frame in which something else is recognised',
  async arm({ element }, context) {
    const { scene, deadline, input, scope } = context;
    const { engine } = scene;
    const label = scene.describe(element, scope);
    const match = await scene.target(element, scope, deadline);
    const before = await scene.read(deadline, label, 'its state, before the input', () => engine.stateOf(match));
    let current = match;
    const look = async (): Promise<string | undefined> => {
      const state = await engine.stateOf(current);
      if (state !== undefined) return state;
      // An app may change an element by putting another in its place.
      const [successor, rival] = await scene.search(element, scope, 'all');
      if (!successor || rival) return undefined;
      current = successor;
      return engine.stateOf(successor);
    };
    const wording = {
      goal: `${label} to change`,
      unmet: `${input} did not change the name, value or state of ${label}`,
    };
    const wait: EffectWait = (within) =>
      scene.until(within, wording, async () => {
        const state = (await look()) ?? before;
        return state !== before && { at: now(), matches: [match], drawing: elementDrawing(scene, current, label) };
      });
    return timedByPixels({ kind: 'changes', element }, wait, context);
  },
});
