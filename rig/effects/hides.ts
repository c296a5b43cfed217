import { now } from '../base/clock.js';
import { elementSelector } from '../schema/selectors.js';
import { type AreaDrawing, fixedDrawing, placeOnScreen } from '../ui/drawing.js';
import type { Match } from '../ui/match.js';
import { defineEffect, type EffectContext, type EffectWait, precondition, seenAs } from './define.js';
import { timedByPixels } from './pixel-timing.js';

/** An element has a place only while it shows. Of several, one may stay longer, and move as the others go. */
class LastToGo {
  drawing?: AreaDrawing;
  private readonly refs = new Set<string>();
  private place = '';
  private askedAt = -Infinity;

  constructor(
    private readonly context: EffectContext,
    private readonly label: string,
    private readonly mayBeUnseen: boolean,
  ) {}

  async follow(matches: readonly Match[]): Promise<void> {
    const { scene } = this.context;
    const { screen } = this.context.session;
    const [match] = matches;
    for (const { ref } of matches) this.refs.add(ref);
    if (!match || !screen || (this.drawing && (this.refs.size === 1 || screen.lastDrawnAt < this.askedAt))) return;
    const since = this.drawing && now();
    this.askedAt = now();
    const bounds = await placeOnScreen(scene, match).catch(() => undefined);
    const place = JSON.stringify([match.ref, bounds]);
    if (this.drawing && (!bounds || place === this.place)) return;
    this.place = place;
    this.drawing = { ...fixedDrawing(match.window, this.label, bounds), since, mayBeUnseen: this.mayBeUnseen };
  }
}

export const hides = defineEffect({
  kind: 'hides',
  value: elementSelector,
  help: 'An element that must go',
  subject: (element) => ({ element }),
  ends: 'element gone from the accessibility tree',
  endsInPixels: 'first frame in which it is no longer recognised',
  outlivesApp: true,
  async arm({ element }, context) {
    const { scene, deadline, input, scope } = context;
    const label = scene.describe(element, scope);
    const before = precondition(`${label} to be showing`, `${input} is to hide ${label}`, 'nothing matched that');
    const { matches } = await (await scene.present(element, scope, deadline, before)).confirm(deadline);
    const last = new LastToGo(context, label, element.showing === 'any' || element.focused !== undefined);
    await deadline.race(last.follow(matches));
    const wording = { goal: `${label} to go`, unmet: `${input} did not hide ${label}` };
    const wait: EffectWait = async (within) =>
      seenAs(await scene.absent(element, scope, within, wording, (left) => last.follow(left)), () => ({
        matches,
        drawing: last.drawing,
      }));
    return timedByPixels({ kind: 'hides', element }, wait, context);
  },
});
