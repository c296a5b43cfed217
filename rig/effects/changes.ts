import { now } from '../base/clock.js';
import type { Deadline } from '../base/deadline.js';
import { isOfPixels } from '../model/selectors.js';
import { elementSelector } from '../schema/selectors.js';
import { type AreaDrawing, elementDrawing } from '../ui/drawing.js';
import type { Match } from '../ui/match.js';
import { defineEffect, type EffectWait, type SeenEffect } from './define.js';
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
    const label = scene.describe(element, scope);
    const match = await scene.target(element, scope, deadline);
    const { engine } = match;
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
    const drawingOf = (changed: Match): AreaDrawing =>
      elementDrawing(scene, changed, label, {
        mayBeUnseen: element.showing === 'any',
        content: { element: changed, holds: async () => ((await engine.stateOf(changed)) ?? before) !== before },
      });
    const changed = (within: Deadline): Promise<SeenEffect> =>
      scene.until(within, wording, async () => {
        const state = (await look()) ?? before;
        return state !== before && { at: now(), matches: [match], drawing: drawingOf(current) };
      });
    /** Another match that is as the element was. Undefined while one cannot be read. */
    const findUnchanged = async (): Promise<{ other?: Match } | undefined> => {
      const others = (await scene.search(element, scope, 'all')).filter(({ ref }) => ref !== current.ref);
      const states = await Promise.all(others.map((other) => engine.stateOf(other)));
      if (states.includes(before)) return { other: others[states.indexOf(before)] };
      return states.includes(undefined) ? undefined : {};
    };
    /** What changed may have left its name, container, window or number to an element that is as it was. */
    const confirm = async (seen: SeenEffect, later: Deadline): Promise<SeenEffect> => {
      if (isOfPixels(element)) return seen;
      const { isMeasured } = scene.finder;
      const mayHaveMoved =
        element.within || element.nth || (scope.window && scene.lastListed.length > 1 && !isMeasured);
      if (!mayHaveMoved && isMeasured) return seen;
      const { other } = await scene.confirm(later, label, async () =>
        !mayHaveMoved && (await engine.recheck(element, current)) === 'matches'
          ? { other: undefined }
          : findUnchanged(),
      );
      if (!other) return seen;
      current = other;
      return confirm(await changed(later), later);
    };
    const wait: EffectWait = async (within) => {
      const seen = await changed(within);
      return { ...seen, confirm: (later) => confirm(seen, later) };
    };
    return timedByPixels({ kind: 'changes', element }, wait, context);
  },
});
