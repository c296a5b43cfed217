import { now } from '../base/deadline.js';
import { Unanswered } from '../base/fault.js';
import type { ElementRef, TreeNode } from '../model/elements.js';
import type { ElementSelector } from '../model/selectors.js';
import type { Variables } from '../model/text.js';
import type { AppWindow } from '../model/windows.js';
import type { Driver } from '../ports/driver.js';
import { accessibilityOf } from '../ports/driver.js';
import { elementMatches, factsFor } from './match.js';
import { walkWindow } from './tree.js';

export interface Match {
  ref: ElementRef;
  window: AppWindow;
  /** What matched the selector's `within`. */
  container?: Match;
}

/** What is known of one selector in one place. */
interface Memory {
  /** The elements that have matched, latest first. */
  known: Match[];
  walked: Set<string>;
  used: boolean;
}

/** What the remembered elements say now. A match is evidence; a miss is none by itself, since another may match. */
export interface Recollection {
  matches: Match[];
  at: number;
  remembered: ElementRef[];
  /** Whether every window has been searched before. */
  covered: boolean;
}

const mostRemembered = 16;

const chainOf = (selector: ElementSelector): ElementSelector[] => [
  selector,
  ...(selector.within ? chainOf(selector.within) : []),
];
const refsOf = (match: Match): ElementRef[] => [match.ref, ...(match.container ? refsOf(match.container) : [])];

/** Finds elements, and remembers them, since walking a tree costs the app time. */
export class Finder {
  private readonly memories = new Map<string, Memory>();

  constructor(
    private readonly driver: Driver,
    private readonly variables: () => Variables,
  ) {}

  /** `place` names the set of windows, so that one selector can mean different elements in different places. */
  async recall(selector: ElementSelector, place: string, windows: readonly AppWindow[]): Promise<Recollection> {
    const memory = this.memoryOf(selector, place);
    // Only a walk can count.
    const isCounted = chainOf(selector).some(({ nth }) => nth !== undefined);
    const known = (isCounted ? [] : memory.known).flatMap((match) => {
      const window = windows.find(({ id }) => id === match.window.id);
      return window ? [{ ...match, window }] : [];
    });
    const verdicts = await Promise.all(known.map((match) => this.recheck(selector, match)));
    const gone = known.filter((_, index) => verdicts[index] === 'gone').map(({ ref }) => ref);
    memory.known = memory.known.filter(({ ref }) => !gone.includes(ref));
    return {
      matches: known.filter((_, index) => verdicts[index] === 'matches'),
      at: now(),
      remembered: isCounted ? [] : memory.known.map(({ ref }) => ref),
      covered: windows.every(({ id, transient }) => transient || memory.walked.has(id)),
    };
  }

  /** A match in one window is enough when another does not answer, unless `all` must, as for a count. */
  async search(
    selector: ElementSelector,
    place: string,
    windows: readonly AppWindow[],
    answers?: 'all',
  ): Promise<Match[]> {
    const memory = this.memoryOf(selector, place);
    const matches = await this.walk(selector, windows, answers);
    for (const { id } of windows) memory.walked.add(id);
    const earlier = memory.known.filter(({ ref }) => !matches.some((match) => match.ref === ref));
    memory.known = [...matches, ...earlier].slice(0, mostRemembered);
    return matches;
  }

  /** Drops what the last cycle did not use, so that memory stays flat when an app keeps making new windows. */
  async tidy(): Promise<void> {
    for (const [key, memory] of this.memories) {
      if (!memory.used) this.memories.delete(key);
      if (memory.walked.size > 100) memory.walked.clear();
      memory.used = false;
    }
    await accessibilityOf(this.driver).keepOnly(
      new Set([...this.memories.values()].flatMap(({ known }) => known.flatMap(refsOf))),
    );
  }

  private memoryOf(selector: ElementSelector, place: string): Memory {
    const key = JSON.stringify([place, selector]);
    const memory = this.memories.get(key) ?? { known: [], walked: new Set(), used: true };
    this.memories.set(key, memory);
    memory.used = true;
    return memory;
  }

  private async recheck(selector: ElementSelector, match: Match): Promise<'matches' | 'differs' | 'gone'> {
    const facts = await accessibilityOf(this.driver).read(match.ref, [...factsFor(selector), 'reachable']);
    if (!facts) return 'gone';
    if (!facts.reachable || !elementMatches(selector, facts, this.variables())) return 'differs';
    return selector.within && match.container ? this.recheck(selector.within, match.container) : 'matches';
  }

  private async walk(selector: ElementSelector, windows: readonly AppWindow[], answers?: 'all'): Promise<Match[]> {
    const facts = chainOf(selector).flatMap(factsFor);
    const nodes = new Map<TreeNode, AppWindow>();
    let unanswered: Unanswered | undefined;
    for (const window of windows) {
      try {
        for (const node of await walkWindow(accessibilityOf(this.driver), window, facts)) nodes.set(node, window);
      } catch (error) {
        if (!(error instanceof Unanswered)) throw error;
        unanswered = error;
      }
    }
    // Some toolkits list an open menu both under its menu bar and as a window of its own.
    const matches = new Map([...this.select(selector, nodes).values()].reverse().map((match) => [match.ref, match]));
    if ((matches.size === 0 || answers) && unanswered) throw unanswered;
    return [...matches.values()].reverse();
  }

  private select(selector: ElementSelector, nodes: ReadonlyMap<TreeNode, AppWindow>): Map<TreeNode, Match> {
    const containers = selector.within && this.select(selector.within, nodes);
    const containerOf = ({ parent }: TreeNode): Match | undefined =>
      parent && (containers?.get(parent) ?? containerOf(parent));
    const found = [...nodes]
      .filter(([node]) => elementMatches(selector, node.facts, this.variables()))
      .map(([node, window]) => [node, { ref: node.ref, window, container: containers && containerOf(node) }] as const)
      .filter(([, { container }]) => !containers || container);
    return new Map(selector.nth ? found.slice(selector.nth - 1, selector.nth) : found);
  }
}
