import { LRUCache } from 'lru-cache';
import type { ElementSelector } from '../model/selectors.js';
import type { AppWindow } from '../model/windows.js';
import type { ElementCache } from './element-cache.js';
import type { EngineFor } from './match.js';

/** That a selector has no match, or only one, in some windows. */
export interface Claim {
  selector: ElementSelector;
  place: string;
  windows: readonly AppWindow[];
  goal: 'none' | 'one';
}

interface Deferred extends Claim {
  /** How many matched between two cycles, before the claim was first taken on trust. */
  before?: number;
  isTrusted?: boolean;
}

/** Under a tool, one search before the cycles and one after them stand in for a search in each. */
export class DeferredConfirmations {
  private readonly claims = new LRUCache<string, Deferred>({ max: 1000 });

  constructor(
    private readonly engineFor: EngineFor,
    private readonly cache: ElementCache,
  ) {}

  /** Notes a claim of the cache's, and says whether it is taken on trust. That needs the search before. */
  add(claim: Claim, isWanted: boolean): boolean {
    const key = JSON.stringify([claim.place, claim.selector]);
    const known: Deferred = { ...this.claims.get(key), ...claim };
    this.claims.set(key, known);
    known.isTrusted ||= isWanted && known.before !== undefined;
    return isWanted && known.isTrusted;
  }

  /** Counts the matches of the claims that are new. One that cannot be counted goes on being confirmed in each cycle. */
  async searchBefore(open: () => Promise<AppWindow[]>, signal: AbortSignal): Promise<void> {
    for (const claim of [...this.claims.values()].filter(({ before }) => before === undefined)) {
      const { selector } = claim;
      const { matches, doubt } = await this.engineFor(selector).search(
        selector,
        stillOpen(claim, await open()),
        signal,
      );
      if (!doubt) claim.before = matches.length;
    }
  }

  /** The claims that were trusted, and whose selector has since gained a match that the cache does not know. */
  async searchAfter(open: readonly AppWindow[], signal: AbortSignal): Promise<Claim[]> {
    const broken: Claim[] = [];
    for (const claim of [...this.claims.values()].filter(({ isTrusted }) => isTrusted)) {
      const { selector, place, before = 0 } = claim;
      const windows = stillOpen(claim, open);
      const { known } = await this.cache.look(selector, place, windows);
      const { matches, doubt } = await this.engineFor(selector).search(selector, windows, signal);
      if (matches.length > before && matches.some(({ ref }) => !known.includes(ref))) broken.push(claim);
      else if (doubt) throw doubt;
    }
    return broken;
  }
}

const stillOpen = ({ windows }: Claim, open: readonly AppWindow[]): AppWindow[] =>
  open.filter(({ id }) => windows.some((window) => window.id === id));
