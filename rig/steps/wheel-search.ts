// Turns the wheel over a list until something is in view.

import { sleep } from '../base/clock.js';
import { Deadline } from '../base/deadline.js';
import { failed, ifAnswered } from '../base/fault.js';
import { intersect, type Rect } from '../model/geometry.js';
import type { Modifier } from '../model/keys.js';
import { type ElementSelector, isOfPixels } from '../model/selectors.js';
import type { Direction, PostedAt } from '../ports/input.js';
import type { Match } from '../ui/match.js';
import type { StepContext } from './context.js';
import { boxOf, likelyBoxOf, matchesOutOfSight, type Way, wayTo } from './out-of-sight.js';
import { axisOf, contentsOf, shiftBy, sideOf } from './scroll-area.js';
import type { ScrollTarget, View } from './scroll-target.js';

/** Of the view, so that no row passes unseen. */
const pageShare = 0.8;
/** A page may be blank for a long way. After this many turns that move nothing, the list has ended. */
const mostIdleTurns = 6;
const mostNotches = 200;
/** An estimate is made again after a way of more pages than this, and only so often. */
const longWay = 10;
const mostEstimates = 4;
/** On a busy host, a browser's tree tells of a scroll this much later than its pixels do. */
const treeLag = 500;

/** How long a list may be scrolled for one element, unless the step's time-out is longer. */
const leastLimit = 60_000;

const opposite = { up: 'down', down: 'up', left: 'right', right: 'left' } as const;

export interface WheelGoal {
  list: ScrollTarget;
  /** The list in a message. */
  label: string;
  wanted: ElementSelector;
  /** The match while it is out of sight, if the tree has it. */
  hidden?: Match;
  /** Without it, the way to the match, or else down and then up. */
  direction?: Direction;
  modifiers?: readonly Modifier[];
}

/** The same name may show beside the list, as in a heading. */
export async function matchIn(
  { place, isWhole }: View,
  wanted: ElementSelector,
  { scene, scope }: StepContext,
): Promise<Match | undefined> {
  // A row that is cut off cannot be read, and only scrolling on changes that.
  for (const match of await scene.search({ ...wanted, showing: undefined }, scope, isOfPixels(wanted) ? 0 : 1)) {
    const box = isWhole ? await boxOf(match) : undefined;
    if (!box || intersect(box, place)) return match;
  }
  return undefined;
}

/**
 * Goes straight to a match that has a place, most of the way to one whose place can be estimated, and otherwise a page
 * at a time. How far a notch scrolls is learnt on the way.
 */
class WheelSearch {
  private postedAt?: PostedAt;
  private hidden?: Match;
  private direction: Direction;
  private mayTurnBack: boolean;
  private notches = 1;
  private pointsPerNotch?: number;
  private idleTurns = 0;
  private hasMoved = false;
  private estimate?: Way & { left: number };
  private estimates = 0;
  private waitsForTree = false;

  constructor(
    private readonly goal: WheelGoal,
    private readonly context: StepContext,
  ) {
    this.hidden = goal.hidden;
    this.direction = goal.direction ?? 'down';
    this.mayTurnBack = !goal.direction;
  }

  async run(): Promise<PostedAt | undefined> {
    const { list, label, wanted } = this.goal;
    const { scene, scope, deadline } = this.context;
    const goal = scene.describe(wanted, scope);
    const unmet = `Scrolling ${label} did not reach ${goal}`;
    for (;;) {
      const { found, view } = await scene.until(deadline, { goal, unmet }, async () => {
        const view = await list.locate(this.direction);
        return view && { view, found: await matchIn(view, wanted, this.context) };
      });
      const { place } = view;
      const match = found ?? this.hidden;
      const way = view.isWhole ? this.allowed(match && wayTo(await boxOf(match), place)) : undefined;
      // One that only peeps in at the edge is brought further, if the list goes that far.
      if (found && (this.postedAt === undefined || !way || this.idleTurns > 0)) return this.postedAt;
      if (this.idleTurns >= mostIdleTurns && (await this.startsOver())) continue;
      if (this.idleTurns >= mostIdleTurns) this.turnBack(goal);
      await (match && way && this.idleTurns < 2 ? this.approach(match, way, view, unmet) : this.explore(view, unmet));
    }
  }

  private allowed(way: Way | undefined): Way | undefined {
    const { direction = way?.direction } = this.goal;
    return way?.direction === direction ? way : undefined;
  }

  /** A match that the tree has may have passed unseen, so it is approached once more, slowly. */
  private async startsOver(): Promise<boolean> {
    const { context, goal } = this;
    if (this.mayTurnBack || this.waitsForTree || !this.hasMoved) return false;
    this.waitsForTree = true;
    await sleep(treeLag, context.deadline.signal);
    [this.hidden] = await matchesOutOfSight(goal.wanted, context.scene.accessibility.reachBeforeScrolling, context);
    if (this.hidden) {
      this.idleTurns = 0;
      this.pointsPerNotch = undefined;
      this.notches = 1;
    }
    return true;
  }

  private turnBack(goal: string): void {
    if (!this.mayTurnBack) {
      const outcome = this.hasMoved
        ? `came to the end without showing ${goal}`
        : `moved nothing, and ${goal} is not in view`;
      throw failed(`Scrolling ${this.goal.label} ${outcome}.`, 'no-target');
    }
    this.direction = opposite[this.direction];
    [this.mayTurnBack, this.idleTurns, this.notches, this.hidden] = [false, 0, 1, undefined];
  }

  private async approach(match: Match, way: Way, view: View, unmet: string): Promise<void> {
    const placeAlong = async (): Promise<number | undefined> => (await boxOf(match))?.[axisOf(way.direction)];
    this.direction = way.direction;
    const before = await placeAlong();
    const seen = await this.turn(way.distance, 4, view, unmet);
    const after = await placeAlong();
    this.learn(before === undefined || after === undefined ? seen : Math.abs(after - before));
  }

  private async explore(view: View, unmet: string): Promise<void> {
    const { place } = view;
    const pageOf = (): number => pageShare * contentsOf(place, this.direction)[sideOf(this.direction)];
    await this.keepEstimate(place, pageOf());
    const { estimate, pointsPerNotch } = this;
    if (!estimate || !pointsPerNotch || estimate.left < 2 * pageOf() || this.idleTurns > 0) {
      this.learn(await this.turn(pageOf(), 2, view, unmet));
      if (estimate) estimate.left -= this.notches * (this.pointsPerNotch ?? 0);
      return;
    }
    // Two looks this far apart have nothing in common, so they tell only whether the list has moved.
    if ((await this.turn(estimate.left - pageOf(), Infinity, view, unmet)) === 0) this.idleTurns += 1;
    estimate.left -= this.notches * pointsPerNotch;
  }

  private async keepEstimate(place: Rect, page: number): Promise<void> {
    const { estimate, context } = this;
    const isSpent = estimate && estimate.distance > longWay * page && estimate.left < 2 * page;
    if ((this.estimates > 0 && !isSpent) || ++this.estimates > mostEstimates) return;
    if (isSpent) [this.hidden] = await matchesOutOfSight(this.goal.wanted, 'all', context);
    const way = this.allowed(this.hidden && wayTo(await likelyBoxOf(this.hidden), place));
    this.estimate = way && { ...way, left: way.distance };
    this.direction = way?.direction ?? this.direction;
  }

  /** An app may speed a long turn up, so a turn is at most `growth` times the last. */
  private async turn(
    distance: number,
    growth: number,
    { place, target }: View,
    unmet: string,
  ): Promise<number | undefined> {
    const { context, direction, pointsPerNotch } = this;
    const { list, modifiers } = this.goal;
    const { window, ref } = list;
    const wanted = pointsPerNotch ? Math.floor(distance / pointsPerNotch) : this.notches * (this.idleTurns > 0 ? 2 : 1);
    this.notches = Math.max(1, Math.min(wanted, growth * this.notches, mostNotches));
    const post = async (): Promise<void> => {
      for (let notch = 0; notch < this.notches; notch += 1) {
        const at = await context.send(() => context.scene.driver.input.scroll(target, direction, modifiers));
        this.postedAt ??= at;
      }
    };
    // Pixels tell no distance over a translucent ground, as in a sidebar on macOS.
    const origin = async (): Promise<number | undefined> => {
      const asked = ref === undefined ? undefined : context.scene.driver.accessibility.originOfContents(ref);
      return asked && (await ifAnswered(asked))?.[axisOf(direction)];
    };
    const before = await origin();
    const seen = await shiftBy(post, { window, place, direction, unmet }, context);
    if (this.waitsForTree) await sleep(treeLag, context.deadline.signal);
    const after = await origin();
    return before === undefined || after === undefined || before === after ? seen : Math.abs(after - before);
  }

  private learn(shift: number | undefined): void {
    this.idleTurns = shift === 0 ? this.idleTurns + 1 : 0;
    this.hasMoved ||= shift !== 0;
    // A turn that reached the end of the list, or was seen halfway, went less far than it could.
    if (shift) this.pointsPerNotch = Math.max(this.pointsPerNotch ?? 0, shift / this.notches);
    else if (shift === undefined) [this.pointsPerNotch, this.notches] = [undefined, Math.ceil(this.notches / 2)];
  }
}

/** Gives when the wheel was first turned, which is never if the match shows already. */
export const wheelTo = (goal: WheelGoal, context: StepContext): Promise<PostedAt | undefined> =>
  Deadline.within(Math.max(leastLimit, context.deadline.limit), context.deadline.signal, (deadline) => {
    deadline.hint = 'If the list was still moving, give the step a longer "timeout".';
    return new WheelSearch(goal, { ...context, deadline }).run();
  });
