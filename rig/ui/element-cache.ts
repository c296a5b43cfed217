import { now } from '../base/clock.js';
import { chainOf, type ElementSelector, isOfPixels } from '../model/selectors.js';
import type { AppWindow } from '../model/windows.js';
import type { Match, Search } from './match.js';

/** What is known of one selector in one place. */
interface CacheEntry {
  /** The elements that have matched, latest first. */
  known: Match[];
  searched: Set<string>;
  used: boolean;
}

/** What the cached elements say now. A match is evidence. A miss is none by itself, since another may match. */
export interface CachedLook {
  matches: Match[];
  at: number;
  known: string[];
  /** Whether one of them has just turned out to be destroyed. */
  hasLost: boolean;
  /** Whether every window has been searched before. */
  covered: boolean;
}

const mostCached = 16;
const mostWindows = 100;

/** Remembers what each selector has matched, since a search costs the app time and memory. */
export class ElementCache {
  private readonly entries = new Map<string, CacheEntry>();

  /** `place` names the set of windows, so that one selector can mean different elements in different places. */
  async look(selector: ElementSelector, place: string, windows: readonly AppWindow[]): Promise<CachedLook> {
    const entry = this.entryOf(selector, place);
    const known = entry.known.flatMap((match) => {
      const window = windows.find(({ id }) => id === match.window.id);
      return window ? [{ ...match, window }] : [];
    });
    const verdicts = await Promise.all(known.map((match) => match.engine.recheck(selector, match)));
    const gone = known.filter((_, index) => verdicts[index] === 'gone').map(({ ref }) => ref);
    entry.known = entry.known.filter(({ ref }) => !gone.includes(ref));
    return {
      matches: known.filter((_, index) => verdicts[index] === 'matches'),
      at: now(),
      known: entry.known.map(({ ref }) => ref),
      hasLost: gone.length > 0,
      covered: windows.every(({ id, transient }) => transient || entry.searched.has(id)),
    };
  }

  store(selector: ElementSelector, place: string, windows: readonly AppWindow[], { matches, doubt }: Search): void {
    // Only a search can count, and pixels cost the app nothing.
    if (isOfPixels(selector) || chainOf(selector).some(({ nth }) => nth !== undefined)) return;
    const entry = this.entryOf(selector, place);
    if (!doubt) for (const { id } of windows) entry.searched.add(id);
    const latest = matches.slice(0, mostCached);
    const earlier = entry.known.filter(({ ref }) => !latest.some((match) => match.ref === ref));
    entry.known = [...latest, ...earlier].slice(0, mostCached);
  }

  /** For elements that seemed to match, and that a search did not find. */
  forget(selector: ElementSelector, place: string, matches: readonly Match[]): void {
    const entry = this.entryOf(selector, place);
    entry.known = entry.known.filter(({ ref }) => !matches.some((match) => match.ref === ref));
  }

  /** Drops what was not used since the last call, so that memory stays flat when an app keeps making new windows. Gives what is left. */
  tidy(): Match[] {
    for (const [key, entry] of this.entries) {
      if (!entry.used) this.entries.delete(key);
      if (entry.searched.size > mostWindows) entry.searched.clear();
      entry.used = false;
    }
    return [...this.entries.values()].flatMap(({ known }) => known);
  }

  private entryOf(selector: ElementSelector, place: string): CacheEntry {
    const key = JSON.stringify([place, selector]);
    const entry = this.entries.get(key) ?? { known: [], searched: new Set(), used: true };
    this.entries.set(key, entry);
    entry.used = true;
    return entry;
  }
}
