import { blocked, Unanswerable, Unanswered } from '../base/fault.js';
import { ancestorsOf, type ElementFacts, type TreeNode } from '../model/elements.js';
import type { Point, Rect } from '../model/geometry.js';
import { chainOf, type ElementSelector } from '../model/selectors.js';
import type { Variables } from '../model/text.js';
import type { AppWindow } from '../model/windows.js';
import type { Driver } from '../ports/driver.js';
import type { PointerTarget } from '../ports/input.js';
import { describedFacts, describeElement, describeNearest, describeSelector } from './describe.js';
import { type Engine, elementMatches, factsFor, type Match, mayMatch, type Search, untoldIn } from './match.js';
import { repeatsAmong } from './repeated-text.js';
import type { Seen } from './seen.js';
import { type WalkOptions, walkWindow } from './tree.js';

type Nodes = Map<TreeNode, AppWindow>;

export const thereFacts = ['showing', 'outOfSight', 'reachable'] as const;
/** Whether an element shows, or would after scrolling. */
export const isThere = (facts?: Pick<ElementFacts, (typeof thereFacts)[number]>): boolean =>
  facts?.reachable === true && (facts.showing || facts.outOfSight);

const refsOf = ({ ref, container }: Match): string[] => [ref, ...(container ? refsOf(container) : [])];
const atAnyScroll = (selector: ElementSelector): ElementSelector => ({
  ...selector,
  showing: 'any',
  within: selector.within && atAnyScroll(selector.within),
});

/** What shows of the list in which a node is out of sight. */
function bearingsOf(node: TreeNode, match: Match, nodes: Nodes): Pick<Match, 'shownAround' | 'inLineWith'> {
  const row = [node, ...ancestorsOf(node)].find(({ parent }) => parent?.facts.showing);
  if (!row?.parent) return {};
  const asMatch = ({ ref }: TreeNode): Match => ({ ...match, ref });
  const rows = [...nodes.keys()].filter((one) => one.parent === row.parent);
  const last = rows.findLastIndex(({ facts }) => facts.showing);
  // Headers show too, and come before the rows.
  const start = rows.findLastIndex(({ facts }, index) => index < last && !facts.showing) + 1;
  const first = Math.floor((start + last) / 2);
  const [a, b] = [rows[first], rows[last]];
  const position = (rows.indexOf(row) - first) / (last - first);
  return {
    shownAround: ancestorsOf(row).map(asMatch),
    inLineWith: a && b && a !== b ? { first: asMatch(a), last: asMatch(b), position } : undefined,
  };
}

/** Finds elements in the accessibility tree. */
export class AccessibilityEngine implements Engine {
  constructor(
    private readonly driver: Driver,
    private readonly variables: () => Variables,
    private readonly seen: Seen,
  ) {}

  async search(selector: ElementSelector, windows: readonly AppWindow[], signal?: AbortSignal): Promise<Search> {
    const outOfSight = selector.showing === 'any' ? 'all' : undefined;
    // What is out of sight may lie in a container that is, too.
    const wanted = outOfSight ? atAnyScroll(selector) : selector;
    const { nodes, unanswered } = await this.walk(wanted, windows, { outOfSight, signal, marksChanging: true });
    const label = (): string => describeSelector(selector, this.variables());
    let doubt: Search['doubt'] = unanswered;
    if (outOfSight && this.missesSome(wanted, nodes, 'isPartial'))
      doubt = blocked(
        `The toolkit lists only the rows of a long list that are near its view, so the rig cannot tell how many match ${label()}. Scroll to a row and check that it shows, or check a total that the app displays.`,
      );
    else if (this.missesSome(wanted, nodes, 'isChanging'))
      doubt ??= new Unanswered(
        `The app replaces part of its window faster than that can be read, so the rig cannot tell how many match ${label()}. Give the selector a "within" that leaves that part out.`,
        'blocked',
      );
    return {
      matches: this.matchesAmong(wanted, nodes),
      doubt: doubt ?? this.untoldAmong(wanted, nodes),
      unreadable: this.unreadableAmong(wanted, nodes),
    };
  }

  async recheck(selector: ElementSelector, match: Match): Promise<'matches' | 'differs' | 'gone'> {
    const { within, showing } = selector;
    const facts = await this.driver.accessibility.read(match.ref, [...factsFor(selector), 'reachable']);
    if (!facts) return 'gone';
    if (!facts.reachable || !elementMatches(selector, facts, this.variables())) return 'differs';
    return within && match.container
      ? this.recheck(showing ? atAnyScroll(within) : within, match.container)
      : 'matches';
  }

  /** What else would match if it were scrolled into view. By default, as far as that is cheap to tell. */
  async searchOutOfSight(
    selector: ElementSelector,
    windows: readonly AppWindow[],
    signal?: AbortSignal,
    outOfSight: 'nearby' | 'all' = 'nearby',
  ): Promise<Match[]> {
    const wanted = atAnyScroll(selector);
    const { nodes } = await this.walk(wanted, windows, { outOfSight, signal, marksChanging: true });
    const hidden = [...this.select(wanted, nodes)].filter(([{ facts }]) => !facts.showing);
    // An open list may be given under its owner and then as a window, and it scrolls in the latter.
    return [...new Map(hidden.map((one) => [one[0].ref, one])).values()].map(([node, match], index) =>
      index === 0 ? { ...match, ...bearingsOf(node, match, nodes) } : match,
    );
  }

  async stateOf({ ref }: Match): Promise<string | undefined> {
    const { accessibility } = this.driver;
    const facts = await accessibility.read(ref, ['name', 'value', 'checked']);
    // Asked last, since an element that is being destroyed may answer with empty texts.
    const place = facts && (await accessibility.read(ref, thereFacts));
    return isThere(place) ? JSON.stringify([facts?.name, facts?.value, facts?.checked]) : undefined;
  }

  async isEnabled({ ref }: Match): Promise<boolean> {
    return (await this.driver.accessibility.read(ref, ['enabled']))?.enabled === true;
  }

  pointAt({ ref, window }: Match, offset?: Point): Promise<PointerTarget> {
    return this.driver.accessibility.pointAt(ref, window, offset);
  }

  boundsOf({ ref, window }: Match): Promise<Rect | undefined> {
    return this.driver.accessibility.boundsOf(ref, window);
  }

  async describe({ ref, window }: Match): Promise<string> {
    const facts = (await window.isPrivate?.()) ? (['role'] as const) : describedFacts;
    return describeElement((await this.driver.accessibility.read(ref, facts)) ?? {});
  }

  describeNearest(selector: ElementSelector, windows: readonly AppWindow[]): Promise<string> {
    return describeNearest(this.driver.accessibility, windows, selector, this.variables());
  }

  /** Lets go of all but these. */
  async keepOnly(matches: readonly Match[]): Promise<void> {
    await this.driver.accessibility.keepOnly(new Set(matches.flatMap(refsOf)));
  }

  private async walk(
    selector: ElementSelector,
    windows: readonly AppWindow[],
    options: WalkOptions,
  ): Promise<{ nodes: Nodes; unanswered?: Unanswered }> {
    const facts = chainOf(selector).flatMap(factsFor);
    const byValue = chainOf(selector).filter((link) => factsFor(link).includes('value'));
    const isNarrow = byValue.length > 0 && byValue.every(({ role, name, id }) => role ?? name ?? id);
    const wantsValue = (known: Partial<ElementFacts>): boolean =>
      byValue.some((link) => mayMatch(link, known, ['value'], this.variables()));
    const nodes: Nodes = new Map();
    let unanswered: Unanswered | undefined;
    for (const window of windows) {
      try {
        for (const node of await walkWindow(this.driver.accessibility, window, facts, {
          ...options,
          wantsValue: isNarrow ? wantsValue : undefined,
          onlyMatches: true,
        }))
          nodes.set(node, window);
      } catch (error) {
        if (!(error instanceof Unanswered)) throw error;
        unanswered = error;
      }
    }
    this.seen.addNodes(nodes.keys());
    return { nodes, unanswered };
  }

  /** Whether a list that was not read to its end could hold a match. */
  private missesSome({ within }: ElementSelector, nodes: Nodes, why: 'isPartial' | 'isChanging'): boolean {
    const containers = within && this.select(within, nodes);
    return [...nodes.keys()].some(
      (node) =>
        node[why] &&
        (!containers || containers.size === 0 || [node, ...ancestorsOf(node)].some((outer) => containers.has(outer))),
    );
  }

  private unreadableAmong(selector: ElementSelector, nodes: Nodes): Search['unreadable'] {
    const variables = this.variables();
    const couldBe = ({ facts, unreadable }: TreeNode, link: ElementSelector): boolean =>
      mayMatch(link, facts, unreadable?.parts ?? [], variables);
    const { within } = selector;
    const isInPlace = (node: TreeNode): boolean =>
      !within || [node, ...ancestorsOf(node)].some((outer) => couldBe(outer, within));
    const matters = (node: TreeNode): boolean =>
      node.unreadable !== undefined &&
      (node.unreadable.parts.includes('children')
        ? isInPlace(node) || (within !== undefined && this.select(within, nodes).size === 0)
        : !this.isMatch(selector, node) && couldBe(node, selector) && isInPlace(node));
    const found = [...nodes.keys()].filter(matters);
    const [first] = found;
    if (!first) return undefined;
    const known = first.facts.role || first.facts.name ? describeElement(first.facts) : 'an element';
    const message = `The rig cannot tell whether ${known} is or holds a match of ${describeSelector(selector, variables)}. ${first.unreadable?.reason} A "role" or a "within" may leave it out.`;
    return { refs: found.map(({ ref }) => ref), error: new Unanswered(message, 'blocked') };
  }

  /** A fact that could not be read matches nothing, not even an empty text. */
  private isMatch(selector: ElementSelector, { facts, unreadable }: TreeNode): boolean {
    const isUnknown = unreadable?.parts.some((part) => part in selector && selector[part as 'name'] !== undefined);
    return !isUnknown && elementMatches(selector, facts, this.variables());
  }

  /** Whether an element would match, or not, by a fact that its toolkit does not give. */
  private untoldAmong(selector: ElementSelector, nodes: Nodes): Unanswerable | undefined {
    for (const link of chainOf(selector))
      for (const { facts } of nodes.keys()) {
        const fact = untoldIn(link, facts);
        if (fact && elementMatches({ ...link, [fact]: undefined }, facts, this.variables()))
          return new Unanswerable(
            `The toolkit does not give "${fact}" for a ${facts.role?.portable ?? facts.role?.native}, so the rig cannot tell what matches ${describeSelector(selector, this.variables())}. Check something else that the app shows.`,
          );
      }
    return undefined;
  }

  /** Some toolkits list an open menu both under its menu bar and as a window of its own. */
  private matchesAmong(selector: ElementSelector, nodes: Nodes): Match[] {
    const byRef = new Map<string, Match>();
    for (const match of this.select(selector, nodes).values()) if (!byRef.has(match.ref)) byRef.set(match.ref, match);
    return [...byRef.values()];
  }

  private select(selector: ElementSelector, nodes: Nodes): Map<TreeNode, Match> {
    const containers = selector.within && this.select(selector.within, nodes);
    const containerOf = ({ parent }: TreeNode): Match | undefined =>
      parent && (containers?.get(parent) ?? containerOf(parent));
    const found = [...nodes]
      .filter(([node]) => this.isMatch(selector, node))
      .map(([node, window]): [TreeNode, Match] => [
        node,
        { engine: this, ref: node.ref, window, seenAt: node.readAt, container: containers && containerOf(node) },
      ])
      .filter(([, { container }]) => !containers || container);
    if (selector.nth) return new Map(found.slice(selector.nth - 1, selector.nth));
    const matched = found.map(([node]) => node);
    const repeats = selector.mergesText && repeatsAmong(matched, nodes.keys());
    return new Map(found.filter(([node]) => !repeats?.has(node)));
  }
}
