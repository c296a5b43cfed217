import { ifAnswered } from '../base/fault.js';
import { elementSelector } from '../schema/selectors.js';
import { fixedDrawing, placeOnScreen } from '../ui/drawing.js';
import { defineEffect, type EffectWait, precondition } from './define.js';
import { timedByPixels } from './pixel-timing.js';

export const hides = defineEffect({
  kind: 'hides',
  value: elementSelector,
  help: 'An element that must go',
  subject: (element) => ({ element }),
  ends: 'element gone from the accessibility tree',
  endsInPixels: 'first frame in which it is no longer recognised',
  outlivesApp: true,
  async arm({ element }, context) {
    const { scene, session, deadline, input, scope } = context;
    const label = scene.describe(element, scope);
    const before = precondition(`${label} to be showing`, `${input} is to hide ${label}`, 'nothing matched that');
    const { matches } = await (await scene.present(element, scope, deadline, before)).confirm(deadline);
    const [match] = matches;
    // Once it is hidden, it has no place.
    const place = session.screen && match && (await deadline.race(ifAnswered(placeOnScreen(scene, match))));
    const drawing = match && fixedDrawing(match.window, label, place);
    const wording = { goal: `${label} to go`, unmet: `${input} did not hide ${label}` };
    const wait: EffectWait = async (within) => ({
      ...(await scene.absent(element, scope, within, wording)),
      matches,
      drawing,
    });
    return timedByPixels({ kind: 'hides', element }, wait, context);
  },
});
