// Finding nothing is evidence only if there was a place to look, and a match could have been seen there.

import { sleep } from '../base/clock.js';
import { blocked, Unanswered } from '../base/fault.js';
import { getOrInsert } from '../base/maps.js';
import { byLikeness, listed, quote } from '../base/words.js';
import { chainOf, type ElementSelector, isOfPixels } from '../model/selectors.js';
import { BlindSpots } from '../ui/blind-spots.js';
import { hasRole, type Match } from '../ui/match.js';
import type { Scene, Scope } from '../ui/scene.js';
import type { Wording } from '../ui/until.js';
import type { StepContext } from './context.js';

/** What has just gone may take a moment to leave the screen, and a page to get its tree. */
const retryPause = 100;
/** Any more patience would let a text pass that is there as a span begins. */
const mostDoubts = 5;
/** For each launch. */
const blindSpots = new WeakMap<Scene, BlindSpots>();

/** Something is drawn that the tree does not account for. */
class Unaccounted extends Unanswered {}

/** Waits for the container that a selector looks in, unless the session has seen it or it may be missing. */
export async function awaitContainer(selector: ElementSelector, scope: Scope, context: StepContext): Promise<void> {
  const { scene, session, deadline, step } = context;
  const containers = chainOf(selector).slice(1);
  // What lies in a container that may be missing may be missing too.
  const container = containers[containers.findLastIndex(({ mayBeMissing }) => mayBeMissing) + 1];
  if (!container || session.seen.hasMatch(container, scene.variables)) return;
  const label = scene.describe(container, scope);
  const wording: Wording = {
    goal: `${label}, to look in`,
    unmet: `There was no place to look, since nothing matched ${label}`,
    seen: 'Correct that "within". If the container may rightly be missing, add "mayBeMissing: true" to it.',
    status: 'blocked',
    explain: () => scene.explainMiss(container, scope),
  };
  const isThere = async (): Promise<boolean> =>
    (await scene.search({ ...container, showing: selector.showing ?? container.showing }, scope, 1)).length > 0 ||
    session.seen.hasMatch(container, scene.variables);
  await deadline.excluding(() => scene.untilWithin(step.timeout, deadline, wording, isThere));
}

/** For a selector that has just been searched for. */
function requireKnownRoles(selector: ElementSelector, { scene, session }: StepContext): void {
  const known = scene.accessibility.knownRoles();
  const isKnown = (role: string): boolean =>
    known.includes(role.toLowerCase()) ||
    known.some((native) => hasRole(role, { native })) ||
    session.seen.hasRole(role);
  for (const { role } of chainOf(selector))
    if (role !== undefined && !isKnown(role))
      throw blocked(
        `No element on this platform has the role ${quote(role)}, so it would always be absent. The closest are ${listed(
          byLikeness(role, [...new Set(known)], String)
            .slice(0, 3)
            .map(quote),
        )}.`,
      );
}

/** One look for all matches. If there is none and one could be drawn unseen, that is no answer. */
export async function searchWithEvidence(
  selector: ElementSelector,
  scope: Scope,
  context: StepContext,
): Promise<Match[]> {
  const { scene, deadline } = context;
  const matches = await scene.count(selector, scope, 'all');
  if (matches.length > 0) return matches;
  requireKnownRoles(selector, context);
  if (isOfPixels(selector) || scene.finder.isMeasured) return [];
  const { hasWalked, doubt } = await getOrInsert(blindSpots, scene, () => new BlindSpots(scene)).account(
    selector,
    scope,
    deadline,
  );
  if (doubt) {
    await sleep(retryPause, deadline.signal);
    throw new Unaccounted(doubt, 'blocked');
  }
  return hasWalked
    ? scene.confirm(deadline, scene.describe(selector, scope), () => scene.count(selector, scope, 'all'))
    : [];
}

/** The same beside a wait of its own, off the clock. `wanted` is what that is for. */
export async function accountForScreen(
  selector: ElementSelector,
  scope: Scope,
  wanted: string,
  context: StepContext,
): Promise<void> {
  const { scene, deadline, step } = context;
  const wording = { goal: 'the tree to account for what is drawn', unmet: `The rig did not see ${wanted}` };
  let doubts = 0;
  const search = (): Promise<Match[]> =>
    searchWithEvidence(selector, scope, context).catch((error: unknown) => {
      if (!(error instanceof Unaccounted) || ++doubts < mostDoubts) throw error;
      throw blocked(`${wording.unmet}. ${error.message}`, 'unanswered');
    });
  await context.offClock('search', () =>
    scene.stopwatch.within(step.timeout, deadline, (within) => scene.until(within, wording, search)),
  );
}
