// What an effect's module gives.
import type * as z from 'zod';
import type { Deadline } from '../base/deadline.js';
import type { SoftChecks } from '../checks/soft-checks.js';
import type { Path } from '../model/plan.js';
import type { EffectSubject, Step } from '../model/steps.js';
import type { Variables } from '../model/text.js';
import type { MarkLog } from '../process/mark-log.js';
import type { Reads } from '../schema/written.js';
import type { LocatedYaml } from '../schema/yaml.js';
import type { Drawing } from '../ui/drawing.js';
import type { Found } from '../ui/element-wait.js';
import type { Match } from '../ui/match.js';
import type { Scene, Scope, Unconfirmed } from '../ui/scene.js';
import type { ScreenHistory } from '../ui/screen-history.js';
import type { Wording } from '../ui/until.js';

/** What an effect may ask of the session. */
export interface EffectSession {
  readonly variables: Variables;
  readonly softChecks: SoftChecks;
  /** Throws in a session that has none. */
  readonly marks: MarkLog;
  /** Absent where no effect is waited for until it is drawn. */
  readonly screen?: ScreenHistory;
  /** Until a step needs the app again, it may end, but not by a crash. */
  allowEnd(purpose?: 'restart'): void;
  /** Waits until the process that the app has started in its own place is ready. It logs that effect and its frame. */
  adoptSuccessor(since: number): Promise<void>;
  /** When the app was first seen gone, if it has ended as it may. Throws if it has ended otherwise. */
  endedAt(): Promise<number | undefined>;
}

/** What a step and its effects both work with. */
export interface CommonContext {
  session: EffectSession;
  /** Throws in a session that has no app. */
  readonly scene: Scene;
  step: Step;
  deadline: Deadline;
  /** The step's `in`. */
  scope: Scope;
}

export interface EffectContext extends CommonContext {
  /** The input, as the subject of a sentence. */
  input: string;
  /** In a step with `opens`, the window that has opened, once it has been seen. */
  opened?: Promise<Scope>;
  onOpened(scope: Scope): void;
}

export interface SeenEffect {
  at: number;
  /** It may have been so before it was seen, so the time of its frame stands if that is earlier. */
  isLate?: boolean;
  /** Where it must be drawn. */
  drawing?: Drawing;
  /** Why it has no frame, where the plan could not know that. */
  undrawn?: string;
  /** What showed, went or changed. */
  matches?: Match[];
  /** Checks what only the cache has said. If that was wrong, it gives the effect as it came later. */
  confirm?(deadline: Deadline): Promise<SeenEffect>;
}

/** `describe` adds to what was found, and again once that is confirmed. */
export const seenAs = (found: Unconfirmed, describe: (found: Found) => Partial<SeenEffect>): SeenEffect => ({
  ...found,
  ...describe(found),
  confirm: (deadline) => found.confirm(deadline).then((sure) => ({ ...sure, ...describe(sure) })),
});

/** Waits for an effect to become true, given when the input began to go out and when all of it had. */
export type EffectWait = (deadline: Deadline, input: { postedAt: number; sentAt: number }) => Promise<SeenEffect>;

export interface EffectModule<
  Kind = string,
  Value extends Reads<unknown, unknown> = Reads<unknown, unknown>,
  About extends EffectSubject = EffectSubject,
> {
  kind: Kind;
  value: Value;
  /** What an editor shows for it. */
  help: string;
  /** What its value names. The plan's linter checks the windows, selectors and variables in that. */
  subject(value: z.output<Value>, path: Path, yaml: LocatedYaml): About;
  /** Where it ends a measure. */
  ends: string;
  /** The same for an element that is found in the pixels. */
  endsInPixels?: string;
  /** It has no place on screen, and so no frame. */
  isInvisible?: true;
  /** It is a message, which comes once and needs no app. */
  isMessage?: true;
  /** It is a change of pixels. So it needs frames, and starts from a picture taken just before the input. */
  comparesPixels?: true;
  endsApp?: true;
  /** Another process then takes the app's place. */
  restartsApp?: true;
  /** It can hold when the app has ended. */
  outlivesApp?: true;
  /** Sees that it is still false, and gives the wait for it. */
  arm(subject: About, context: EffectContext): Promise<EffectWait>;
}

export const defineEffect = <
  const Kind extends string,
  Value extends Reads<unknown, unknown>,
  About extends EffectSubject,
>(
  module: EffectModule<Kind, Value, About>,
): EffectModule<Kind, Value> => module;

/** The words of a wait for the state before an input. */
export const precondition = (goal: string, purpose: string, obstacle: string): Wording => ({
  goal: `${goal}, before the input`,
  unmet: `${purpose}, but ${obstacle}`,
  unread: `${purpose}, but the state before it could not be read`,
});
