import { now } from '../base/clock.js';
import type { ElementFacts, Fact } from '../model/elements.js';
import type { ElementSelector } from '../model/selectors.js';
import { isThere, thereFacts } from '../ui/accessibility-engine.js';
import type { StepContext } from './context.js';

export type Follow = <Read extends Fact>(
  facts: readonly Read[],
  mayGo?: boolean,
) => Promise<(Pick<ElementFacts, Read> & { at: number }) | undefined>;

/** Reads an element, or the one that the app shows in its place. One that is hidden counts until it is replaced. */
export function following(ref: string, selector: ElementSelector | undefined, { scene, scope }: StepContext): Follow {
  const follow: Follow = async (wanted, mayGo) => {
    const facts = await scene.accessibility.read(ref, [...wanted, ...thereFacts]);
    const own = facts && { ...facts, at: now() };
    // A number passes to the next element, which is not a successor.
    if (!selector || isThere(facts) || (selector.nth && (facts || mayGo))) return own;
    const [successor, rival] = await scene.search(selector, scope, 'all');
    if (!successor || rival || successor.ref === ref) return own;
    ref = successor.ref;
    return follow(wanted, mayGo);
  };
  return follow;
}
