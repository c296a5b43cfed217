import type { ElementFacts, State } from '../model/elements.js';
import { parseTextTest } from '../model/text.js';
import { elementMatches } from '../ui/match.js';
import { textToMatch, type WrittenSelector } from '../ui/selector-text.js';
import { type Element, lineOf, type Snapshot } from './recording.js';
import { type Timeline, tellsTime } from './timeline.js';

export interface Selector extends WrittenSelector, Partial<Pick<ElementFacts, State>> {
  value?: string;
  within?: Selector;
}

const testOf = (text: string | undefined) => (text === undefined ? undefined : parseTextTest(text));

/** Writes selectors for the elements of a recording, and tells what a replay would find with one. */
export class Selectors {
  constructor(
    private readonly timeline: Timeline,
    private readonly home: string,
  ) {}

  /** What a plan must say to match this text, in whatever home. */
  text(text: string): string {
    // No element's text has a NUL. As one character, the home stays whole when a long text is cut.
    return textToMatch(text.replaceAll(this.home, '\0')).replaceAll('\0', '${home}');
  }

  /** Its name, unless that will be another in a replay. */
  nameOf({ ref, facts }: Element): string | undefined {
    const name = facts.name?.trim();
    const { restless, secrets } = this.timeline;
    // Some toolkits call a field by what it holds.
    const isUnfit = restless.has(ref) || tellsTime(name) || (secrets.has(ref) && name === facts.value?.trim());
    return name && !isUnfit ? this.text(name) : undefined;
  }

  matches(selector: Selector, snapshot: Snapshot): Element[] {
    const { within, nth, name, id, description, value, ...rest } = selector;
    const own = { ...rest, name: testOf(name), id: testOf(id), description: testOf(description), value: testOf(value) };
    const containers = within && new Set(this.matches(within, snapshot));
    const found = snapshot.elements.filter(
      (element) =>
        elementMatches(own, element.facts, { home: this.home }) &&
        (!containers || lineOf(element).some((outer) => outer !== element && containers.has(outer))),
    );
    return nth ? found.slice(nth - 1, nth) : found;
  }

  /** Those that match it alone, the steadiest first: by name, id or role, then within a container, then by number. */
  *allFor(element: Element, snapshot: Snapshot): Generator<Selector> {
    const own = this.ownFor(element);
    const isUnique = (selector: Selector, { ref }: Element): boolean => {
      const found = this.matches(selector, snapshot);
      return found.length > 0 && found.every((one) => one.ref === ref);
    };
    yield* own.filter((selector) => isUnique(selector, element));
    const containers = lineOf(element)
      .slice(1)
      .flatMap(
        (outer) =>
          this.ownFor(outer, this.timeline.renamed.has(outer.ref)).find((selector) => isUnique(selector, outer)) ?? [],
      );
    for (const within of containers)
      yield* own.map((selector) => ({ ...selector, within })).filter((selector) => isUnique(selector, element));
    // Another window must not shift the count.
    const within = snapshot.windows.length > 1 ? containers.at(-1) : undefined;
    for (const selector of [...own, { role: own[0]?.role }].map((one) => ({ ...one, within }))) {
      const index = this.matches(selector, snapshot).indexOf(element);
      if (index >= 0) yield { ...selector, nth: index + 1 };
    }
  }

  for(element: Element, snapshot: Snapshot): Selector {
    const [steadiest = {}] = this.allFor(element, snapshot);
    return steadiest;
  }

  private ownFor(element: Element, isNameless = false): Selector[] {
    const { role: roles, id, description } = element.facts;
    const [role, name] = [roles?.portable ?? roles?.native, isNameless ? undefined : this.nameOf(element)];
    // AppKit numbers what the app has given no identifier.
    const byId = id && !/^_NS:\d+$/.test(id) ? [{ role, id: this.text(id) }] : [];
    return name
      ? [{ role, name }, ...byId]
      : [
          ...byId,
          ...(description && !tellsTime(description) ? [{ role, description: this.text(description) }] : []),
          { role },
        ];
  }
}
