import type { Rect } from '../model/geometry.js';
import { elementSelector } from '../schema/selectors.js';
import { placeOnScreen } from '../ui/drawing.js';
import type { Match } from '../ui/match.js';
import { defineEffect, type EffectWait, precondition, seenAs } from './define.js';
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
    // Its frame is that of the last match to go, whose place can be had only while it shows.
    let last: { match: Match; place: Promise<Rect | undefined> } | undefined;
    const follow = ([match]: Match[]): void => {
      if (!session.screen || !match || match.ref === last?.match.ref) return;
      const earlier = last?.place;
      const place = placeOnScreen(scene, match).catch(() => undefined);
      last = { match, place: place.then((found) => found ?? earlier) };
    };
    follow(matches);
    if (last) await deadline.race(last.place);
    const wording = { goal: `${label} to go`, unmet: `${input} did not hide ${label}` };
    const wait: EffectWait = async (within) =>
      seenAs(await scene.absent(element, scope, within, wording, follow), () => ({
        matches,
        drawing: last && { label, in: last.match.window, locate: async () => last?.place },
      }));
    return timedByPixels({ kind: 'hides', element }, wait, context);
  },
});
