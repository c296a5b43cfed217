import type { Awaited } from '../base/deadline.js';
import { blocked } from '../base/fault.js';
import { listed } from '../base/words.js';
import type { ElementSelector } from '../model/selectors.js';
import { accessibilityOf } from '../ports/driver.js';
import { describedFacts, describeElement } from '../ui/describe.js';
import { elementMatches, factsFor } from '../ui/match.js';
import type { Prepared, StepContext } from './context.js';

/** Finds the app's one status item, or the one that matches. */
export async function prepareStatusItem(
  selector: ElementSelector,
  { scene, deadline, send }: StepContext,
): Promise<Prepared> {
  const { driver, variables } = scene;
  const statusBar = driver.accessibility?.statusBar;
  if (!statusBar) throw blocked('This platform has no status items. Give the step "platform: macos".');
  const awaited: Awaited = { unmet: 'The app showed no such status item' };
  const item = await scene.until(deadline, awaited, async () => {
    const items = await statusBar.items();
    const facts = await Promise.all(
      items.map(({ ref }) => accessibilityOf(driver).read(ref, [...describedFacts, ...factsFor(selector)])),
    );
    const matching = items.filter((_, index) => elementMatches(selector, facts[index] ?? {}, variables));
    const found = selector.nth ? matching.slice(selector.nth - 1, selector.nth) : matching;
    awaited.unmet =
      found.length > 1 ? 'The step did not come to mean one status item' : 'The app showed no such status item';
    awaited.status = found.length > 1 ? 'blocked' : 'failed';
    awaited.seen = `It has ${listed(facts.map((one) => describeElement(one ?? {}))) || 'none'}.`;
    return found.length === 1 && found[0];
  });
  return async () => ({ postedAt: await send(() => statusBar.pointAt(item).then((at) => driver.input.click(at))) });
}
