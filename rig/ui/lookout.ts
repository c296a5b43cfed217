import { now } from '../base/deadline.js';
import type { ElementSelector } from '../model/selectors.js';
import type { Variables } from '../model/text.js';
import type { AppWindow } from '../model/windows.js';
import { describeSelector } from './describe.js';
import type { Finder, Match, Recollection } from './finder.js';

/** How many matches a wait is for. */
export type Goal = 'some' | 'none' | 'one';

export interface Sighting {
  matches: Match[];
  /** When this was so. A walk that only confirms what remembered elements said does not count towards it. */
  at: number;
}

export const meets = (goal: Goal, { length }: readonly Match[]): boolean =>
  goal === 'some' ? length > 0 : length === (goal === 'one' ? 1 : 0);

/** How one wait of one step has gone in earlier cycles. */
interface Habit {
  /** How many times in a row the remembered elements were the whole answer. */
  agreed: number;
  longestWait: number;
}

const confirmationsNeeded = 2;
const leastPatience = 100;
const moment = 2;

/** Any element can come to hold some text, so no earlier cycle shows that none does now. */
const isAboutContents = ({ text, value, within, ...rest }: ElementSelector): boolean =>
  text !== undefined ||
  value !== undefined ||
  JSON.stringify(rest).includes('${') ||
  (within !== undefined && isAboutContents(within));

/**
 * Decides when remembered elements are enough, and when the tree must be walked. That nothing else matches is known
 * only by a walk. It is taken on trust once walks have confirmed it for this very step in earlier cycles.
 */
export class Lookout {
  private readonly steps = new WeakMap<object, Map<string, Habit>>();
  private habits = new Map<string, Habit>();
  private last?: { key: string; recollection: Recollection };

  constructor(
    private readonly finder: Finder,
    private readonly variables: () => Variables,
  ) {}

  enter(step: object): void {
    this.habits = this.steps.get(step) ?? new Map();
    this.steps.set(step, this.habits);
  }

  /** Call this as an input goes out: what was seen before it no longer counts. */
  forgetLastLook(): void {
    this.last = undefined;
  }

  /** Starts a wait, and returns what takes each of its looks. */
  begin(
    selector: ElementSelector,
    place: string,
    goal: Goal,
    limit: number,
  ): (windows: readonly AppWindow[], elapsed: number) => Promise<Sighting> {
    const habitKey = JSON.stringify([goal, place, selector]);
    const habit = this.habits.get(habitKey) ?? { agreed: 0, longestWait: 0 };
    this.habits.set(habitKey, habit);
    const key = `${place}\0${describeSelector(selector, this.variables())}`;
    const patience = Math.min(Math.max(leastPatience, 3 * habit.longestWait), limit / 2);
    // One step's effect is often the next one's precondition. Seen a moment ago, it is not asked of the app again.
    let recent =
      this.last?.key === key && now() - this.last.recollection.at < moment ? this.last.recollection : undefined;

    return async (windows, elapsed) => {
      const recollection = recent ?? (await this.finder.recall(selector, place, windows));
      const { matches, remembered, covered } = recollection;
      recent = undefined;
      this.last = { key, recollection };
      const suffices = meets(goal, matches);
      const isUsual = remembered.length > 0 && covered;
      const isTrusted =
        isUsual && habit.agreed >= confirmationsNeeded && !(goal === 'none' && isAboutContents(selector));
      if (suffices && (goal === 'some' || isTrusted)) {
        if (goal === 'some')
          Object.assign(habit, { agreed: habit.agreed + 1, longestWait: Math.max(habit.longestWait, elapsed) });
        return recollection;
      }
      // What is awaited will come where it came before. A walk now would only blur the timing.
      const isAwaited = goal === 'none' || (matches.length === 0 && isUsual && habit.agreed > 0 && elapsed < patience);
      if (!suffices && isAwaited) return recollection;

      const found = await this.finder.search(selector, place, windows);
      const isFamiliar = found.every(({ ref }) => remembered.includes(ref));
      this.last = undefined;
      if (!isFamiliar) habit.agreed = 0;
      else if (meets(goal, found))
        Object.assign(habit, { agreed: habit.agreed + 1, longestWait: Math.max(habit.longestWait, elapsed) });
      return { matches: found, at: suffices && remembered.length > 0 ? recollection.at : now() };
    };
  }
}
