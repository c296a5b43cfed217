import { blocked } from '../base/fault.js';
import { listed } from '../base/words.js';
import type { ElementSelector } from '../model/selectors.js';
import { elementSelector } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import type { ElementDefinition, Reads } from '../schema/written.js';
import { isMapping } from '../schema/yaml.js';
import { describedFacts, describeElement } from '../ui/describe.js';
import { elementMatches, factsFor } from '../ui/match.js';
import { noteAmbiguity, type Wording } from '../ui/until.js';
import { inputStep } from './define.js';

/** The app's only item, as `true` or `click`, or a selector for one of several. */
const whichItem: Reads<true | ElementDefinition, ElementSelector> = values.byShape<ElementSelector>((value) =>
  isMapping(value)
    ? elementSelector.refine(({ within }) => !within, 'A status item is within nothing.')
    : values.scalar((typed) => {
        if (!/^(true|yes|click)$/i.test(typed))
          throw new Error('Write "statusItem: true", or a selector such as { name: Notes }.');
        return {};
      }),
);

export const statusItem = inputStep({
  kind: 'statusItem',
  keys: { statusItem: whichItem },
  takesTrue: true,
  help: { statusItem: "The app's item in the macOS menu bar" },
  starts: 'click posted',
  describe: () => 'A click on the status item',
  async prepare({ statusItem: selector }, { scene, session: { variables }, deadline, send }) {
    const { accessibility, input } = scene.driver;
    const { statusBar } = accessibility;
    if (!statusBar) throw blocked('This platform has no status items. Give the step "platform: macos".');
    const missing = 'The app showed no such status item';
    const awaited: Wording = { goal: 'the status item', unmet: missing };
    const item = await scene.until(deadline, awaited, async () => {
      const items = await statusBar.items();
      const facts = await Promise.all(
        items.map(({ ref }) => accessibility.read(ref, [...describedFacts, ...factsFor(selector)])),
      );
      const matching = items.filter((_, index) => elementMatches(selector, facts[index] ?? {}, variables));
      const found = selector.nth ? matching.slice(selector.nth - 1, selector.nth) : matching;
      awaited.unmet = found.length > 1 ? 'The step matches several status items, and did not narrow to one' : missing;
      noteAmbiguity(awaited, found.length > 1);
      awaited.seen = `It has ${listed(facts.map((one) => describeElement(one ?? {}))) || 'none'}.`;
      return found.length === 1 && found[0];
    });
    return async () => ({ postedAt: await send(async () => input.click(await statusBar.pointAt(item))) });
  },
});
