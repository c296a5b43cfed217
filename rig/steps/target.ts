import { asTarget, type ElementSelector } from '../model/selectors.js';
import type { Match } from '../ui/match.js';
import type { Miss } from '../ui/scene.js';
import { askToScroll } from './ask-to-scroll.js';
import type { StepContext } from './context.js';
import { matchesOutOfSight } from './out-of-sight.js';
import { listOf } from './scroll-target.js';
import { wheelTo } from './wheel-search.js';

/** A target that is merely late is not looked for out of sight at once: a whole list may take seconds to read. */
const nearbyAfter = 50;
const everywhereAfter = 1000;

async function scrollIntoView(selector: ElementSelector, hidden: Match, context: StepContext): Promise<void> {
  context.deadline.note('scrolling it into view');
  if (await askToScroll(hidden, context)) return;
  const [inner, ...outer] = hidden.shownAround ?? [];
  if (!inner) return;
  const list = listOf(context.scene, [inner, ...outer], true);
  await wheelTo({ list, hidden, label: 'its list', wanted: selector }, context);
}

/** Waits until a selector means one element in view. If it means one that is out of sight, scrolls there off the clock. */
export async function targetInView(selector: ElementSelector, context: StepContext, miss?: Miss): Promise<Match> {
  const { scene, scope, deadline, offClock } = context;
  // A search would show in what a tool measures.
  let dueAt = scene.finder.isMeasured ? everywhereAfter : nearbyAfter;
  let hasReadAll = false;
  const start = deadline.elapsed;
  const onMiss = async (): Promise<void> => {
    const elapsed = deadline.elapsed - start;
    if (elapsed < dueAt) return;
    dueAt = Math.max(everywhereAfter, 3 * elapsed);
    const readsAll = !hasReadAll && elapsed >= everywhereAfter;
    hasReadAll ||= readsAll;
    const [hidden, rival] = await offClock('search', () =>
      matchesOutOfSight(selector, readsAll ? 'all' : 'nearby', context),
    );
    if (hidden && !rival) await offClock('search', () => scrollIntoView(selector, hidden, context));
  };
  const match = await scene.target(asTarget(selector), scope, deadline, onMiss, miss);
  context.noteTarget(match);
  return match;
}

/** Waits until a selector means one element, and that is enabled. It need not be in view with `showing: any`. */
export async function enabledTarget(selector: ElementSelector, context: StepContext): Promise<Match> {
  const { scene, scope, deadline } = context;
  const match = await (selector.showing ? scene.target(selector, scope, deadline) : targetInView(selector, context));
  const wording = { goal: 'it to be enabled', unmet: `${scene.describe(selector, scope)} did not become enabled` };
  await scene.until(deadline, wording, () => match.engine.isEnabled(match));
  return match;
}
