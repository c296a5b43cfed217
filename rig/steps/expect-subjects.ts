import { quote } from '../base/words.js';
import type { Range } from '../model/selectors.js';
import { accountForScreen } from './absence.js';
import type { StepContext } from './context.js';

/** Something that can be counted. Each look is a fresh one, since only that shows that there is no more. */
export interface Subject {
  /** What must be seen, such as `exactly 2 of { role: button }`. */
  wanted: string;
  /** What a time-out says, where the usual words would puzzle. */
  unmet?: string;
  look(): Promise<number>;
  /** What the last look found, where a count would say too little. */
  seen?(): string;
  /** Whether a look asks the app, which may leave it unanswered. */
  asksApp: boolean;
  /** Whether a slow look is the rig's own doing. */
  readsPixels?: boolean;
  /** Whether the last look had no way to find what must be absent. */
  isBlind?(): boolean;
  /** Whether the frames have shown what happened between its looks. */
  isInFrames?(): boolean;
  /** Runs the looks, with what must come before and after them. */
  around?(watch: () => Promise<void>): Promise<void>;
  explain?(): Promise<string>;
  /** A last look, once the count is right. */
  afterwards?(): Promise<void>;
}

export function describeCount({ min = 0, max = Infinity }: Range): string {
  if (min === max) return min === 0 ? 'the absence' : `exactly ${min}`;
  return max === Infinity ? `at least ${min}` : min === 0 ? `at most ${max}` : `${min} to ${max}`;
}

export function windowSubject(name: string | undefined, range: Range, context: StepContext): Subject {
  const { scene, deadline } = context;
  const wanted = `${describeCount(range)} of ${name === undefined ? "the app's windows" : `the window ${quote(name)}`}`;
  return {
    wanted,
    async around(watch) {
      await watch();
      if (name === undefined || range.min || scene.finder.isMeasured) return;
      for (const { has, window } of await scene.confirm(deadline, quote(name), () => scene.named.toldByContents(name)))
        await accountForScreen(has, { name, window }, wanted, context);
    },
    asksApp: name !== undefined && scene.named.asksApp(name),
    async look() {
      const windows = await scene.windows();
      const found = name === undefined ? windows : await scene.named.among(name, windows);
      // A count that needs every one of them has awaited them all.
      if (found.length === range.min) for (const window of found) scene.noteAwaited(window);
      return found.length;
    },
  };
}
