import type { ElementSelector } from '../model/selectors.js';
import { elementSelector } from '../schema/selectors.js';
import { type Expected, elementDrawing } from '../ui/drawing.js';
import { type Match, statesIn } from '../ui/match.js';
import { defineEffect, type EffectContext, type EffectWait, precondition, seenAs } from './define.js';
import { timedByPixels } from './pixel-timing.js';

/** An element that must come to match. */
interface Arrival {
  element: ElementSelector;
  /** What it must be besides. */
  state?: ElementSelector;
  verb: string;
  adjective: string;
  expected(match: Match): Expected;
}

export async function armArrival(
  { element, state, verb, adjective, expected }: Arrival,
  { scene, deadline, input, scope, opened }: EffectContext,
): Promise<EffectWait> {
  const selector = { ...element, ...state };
  // Nothing can be showing in a window that is yet to open.
  if (!opened) {
    const label = scene.describe(element, scope);
    const wording = precondition(
      `${label} not to be ${adjective}`,
      `${input} is to ${verb} ${label}`,
      `that was ${adjective} before, and did not stop being so`,
    );
    await (await scene.absent(selector, scope, deadline, wording)).confirm(deadline);
  }
  return async (within) => {
    const place = opened ? await within.race(opened) : scope;
    const label = scene.describe(element, place);
    const wording = { goal: `${label} to be ${adjective}`, unmet: `${input} did not ${verb} ${label}` };
    const found = await scene.present(selector, place, within, wording);
    return seenAs(found, ({ matches: [match] }) => ({
      drawing: match && elementDrawing(scene, match, label, expected(match)),
    }));
  };
}

export const shows = defineEffect({
  kind: 'shows',
  value: elementSelector,
  help: 'An element that must newly show',
  subject: (element) => ({ element }),
  ends: 'element showing in the accessibility tree',
  endsInPixels: 'first frame in which it is recognised',
  async arm({ element }, context) {
    const expected = (match: Match): Expected => ({
      // An element that only comes into a state was there before.
      appears: statesIn(element).length === 0,
      mayBeUnseen: element.showing === 'any' || element.focused !== undefined,
      content: { element: match, holds: async () => (await match.engine.recheck(element, match)) === 'matches' },
    });
    const wait = await armArrival({ element, verb: 'show', adjective: 'showing', expected }, context);
    return timedByPixels({ kind: 'shows', element }, wait, context);
  },
});
