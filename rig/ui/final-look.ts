import { LRUCache } from 'lru-cache';
import { type DrawnContent, type Look, showsLook } from '../checks/drawn-content.js';
import type { Cells } from '../checks/redrawn.js';
import { longestGap } from '../checks/transition.js';
import type { ElementFacts } from '../model/elements.js';
import type { Image } from '../model/image.js';

/** A look that has been final this often is no longer waited on. */
const timesToTrust = 2;
const mostLooks = 8;
/** With this many different ones, the content differs from cycle to cycle. */
const varied = 3;
/** Content that was waited on this often, and never had a placeholder, is waited on only briefly. */
const mostFullWaits = 10;

/** Long enough to see a spinner turn. */
export const briefQuiet = 120;

const resembles = (a: Look, b: Look): boolean =>
  a.hasFineDetail === b.hasFineDetail && a.edges <= 2 * b.edges && b.edges <= 2 * a.edges;

/** How one effect of one step has ended up looking, so that later cycles need not wait to see whether it stays. */
export class FinalLook {
  /** What never stops moving there. */
  restless?: Cells;
  /** Whether it has come by a transition. */
  isTransition = false;
  timesSeen = 0;
  /** What the tree had there when the look was first trusted. */
  names?: string;
  /** Of its element. */
  role?: ElementFacts['role'];
  private known: { look: Look; times: number }[] = [];
  private fullWaits = 0;
  /** The longest that a placeholder has stood for it. */
  private longestDelay = 0;

  isShownBy(image: Image): boolean {
    return this.known.some(({ look, times }) => times >= timesToTrust && showsLook(image, look));
  }

  /** Whether the region shows clearly less than it has ended with before. */
  isLacking({ image, look }: DrawnContent): boolean {
    const isMore = (known: Look): boolean => !showsLook(image, known) && look.edges < 0.8 * known.edges;
    return this.known.length > 0 && this.known.every((one) => isMore(one.look));
  }

  /** Whether most is missing of a look that every cycle so far has had. */
  hasLost({ image, look }: DrawnContent): boolean {
    const [only, other] = this.known;
    return (
      !!only && !other && only.times >= timesToTrust && !showsLook(image, only.look) && look.edges < only.look.edges / 2
    );
  }

  /** Whether all that it has ended with was plain bars. */
  get isBlocks(): boolean {
    return this.known.length > 0 && this.known.every(({ look }) => look.isBlocks);
  }

  /** How long what the region shows now must stay. `usual` is for a look that says nothing. */
  quietFor(content: DrawnContent, usual: (content: DrawnContent) => number): number {
    const { known, longestDelay } = this;
    const toSettle = this.isTransition ? longestGap : 0;
    if (this.isShownBy(content.image)) return toSettle;
    const { look } = content;
    const isPlain = look.edges === 0 && known.some((one) => one.look.edges === 0 && one.times >= timesToTrust);
    if (this.hasLost(content)) return usual(content);
    if (isPlain || (known.length >= varied && known.some((one) => resembles(one.look, look))))
      return Math.max(2 * longestDelay, toSettle);
    const isTired = this.fullWaits >= mostFullWaits && longestDelay === 0;
    return isTired ? briefQuiet : Math.max(2 * longestDelay, usual(content));
  }

  /** Notes what has stayed for `quiet`, and how long after the first frame it came. `first` is what that frame showed. */
  learn(content: DrawnContent, { quiet, delay, first }: { quiet: number; delay: number; first?: Image }): void {
    const { look, image } = content;
    this.timesSeen += 1;
    if (quiet > briefQuiet) this.fullWaits += 1;
    if (delay > 0) {
      this.longestDelay = Math.max(this.longestDelay, delay);
      // An earlier cycle may have given up on this placeholder too soon.
      this.known = this.known.filter((one) => !first || !showsLook(first, one.look));
    }
    const same = this.known.find((one) => (look.edges === 0 ? one.look.edges === 0 : showsLook(image, one.look)));
    if (same) same.times += 1;
    else this.known = [{ look, times: 1 }, ...this.known].slice(0, mostLooks);
  }
}

/** The launches of one build share these, so only the first has to learn them. */
export type FinalLooks = LRUCache<string, FinalLook>;

export const newFinalLooks = (): FinalLooks => new LRUCache({ max: 500, memoMethod: () => new FinalLook() });
