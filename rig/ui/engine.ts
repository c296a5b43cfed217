import type { Point, Rect } from '../model/geometry.js';
import { type ElementSelector, isOfPixels } from '../model/selectors.js';
import type { AppWindow } from '../model/windows.js';
import type { PointerTarget } from '../ports/input.js';
import type { AccessibilityEngine } from './accessibility-engine.js';
import type { Match, Search } from './match.js';
import { isPixelMatch, type PixelEngine } from './pixel-engine.js';

/** Asks the pixels about `ocr` and `image`, and the tree about all else. It takes one look at a time. */
export class Engine {
  constructor(
    readonly tree: AccessibilityEngine,
    private readonly pixels: PixelEngine,
  ) {}

  search(selector: ElementSelector, windows: readonly AppWindow[], signal?: AbortSignal): Promise<Search> {
    return (isOfPixels(selector) ? this.pixels : this.tree).search(selector, windows, signal);
  }

  /** What is there instead of a match. */
  describeNearest(selector: ElementSelector, windows: readonly AppWindow[]): Promise<string> {
    return (isOfPixels(selector) ? this.pixels : this.tree).describeNearest(selector, windows);
  }

  /** Far cheaper than a search. */
  async recheck(selector: ElementSelector, match: Match): Promise<'matches' | 'differs' | 'gone'> {
    if (!isPixelMatch(match)) return this.tree.recheck(selector, match);
    return (await this.pixels.boundsOf(match)) ? 'matches' : 'gone';
  }

  /** Differs whenever a person would say that the match has changed. Undefined once it is gone or hidden. */
  stateOf(match: Match): Promise<string | undefined> {
    return isPixelMatch(match) ? this.pixels.stateOf(match) : this.tree.stateOf(match);
  }

  /** Pixels do not tell, so what was found in them counts as enabled. */
  async isEnabled(match: Match): Promise<boolean> {
    return isPixelMatch(match) || this.tree.isEnabled(match);
  }

  pointAt(match: Match, offset?: Point): Promise<PointerTarget> {
    return isPixelMatch(match) ? this.pixels.pointAt(match, offset) : this.tree.pointAt(match, offset);
  }

  /** From the top left of its window's capture. */
  boundsOf(match: Match): Promise<Rect | undefined> {
    return isPixelMatch(match) ? this.pixels.boundsOf(match) : this.tree.boundsOf(match);
  }

  /** A match in a message. An element is given as a selector that can be pasted into a plan. */
  describe(match: Match): Promise<string> {
    return isPixelMatch(match) ? this.pixels.describe(match) : this.tree.describe(match);
  }
}
