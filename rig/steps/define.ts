// What a step's module gives. `Action` is the step's own keys, parsed.
import type * as z from 'zod';
import type { Measure } from '../model/measures.js';
import type { PlatformName } from '../model/platform.js';
import type { Effect, Step } from '../model/steps.js';
import type { Reads } from '../schema/written.js';
import type { StepContext } from './context.js';
import type { Posted } from './posted.js';

/** An input with its target found and focused, so that only the posting is left to time. */
export type Prepared = () => Promise<Posted>;

export type ArmedCheck = (context: StepContext) => Promise<void>;

/** A mistake, and the key that it is reported on. */
export type Complaint = [message: string, key?: string];

interface StepBasics<Kind, Keys, Action> {
  kind: Kind;
  /** The key that is named `kind`, and the options that go with it. */
  keys: Keys;
  /** What an editor shows for each. */
  help: Partial<Record<keyof Keys, string>>;
  /** What the action's value looks like, if it is a mapping. */
  example?: string;
  /** For one whose value may be just `true`, which a script can leave out. */
  takesTrue?: boolean;
  /** Where the usual time-out is too short. */
  defaultTimeout?: number;
  /** Time that the step takes by its nature, on top of its time-out. */
  extraTime?(action: Action): number;
  /** True for a step that works without an app. */
  isHeadless?(action: Action): boolean;
  /** What the launch must set up for it. */
  needs?(action: Action): ('covered windows' | 'keyboard navigation' | 'clipboard')[];
  /** Whether its `in` may name a window that is minimised. */
  reachesMinimized?: boolean;
  lint?(action: Action, beside: { in?: string }): Complaint | false | undefined;
  /** The window that the action names, and the keys that lead to it. */
  window?(action: Action): [name: string | undefined, ...keys: string[]];
  /** Variables that only this step gives a value. */
  ownVariables?(action: Action): string[];
}

export interface InputStep<Kind = string, Keys = AnyKeys, Action = AnyAction> extends StepBasics<Kind, Keys, Action> {
  /** Where its measure starts. */
  starts: string;
  /** Waits of the rig's own that lie within that measure. */
  includes?(platform: PlatformName): string | undefined;
  /** What it must cause if the plan names nothing. */
  usualEffects?(action: Action): Effect[];
  /** Where its own witness ends that measure. An input without one needs an effect. */
  ends?(action: Action, hasEffects: boolean): string | undefined;
  /** Whether its own witness has a frame that draws it. */
  isDrawn?: boolean;
  /** Whether it keeps something moving for many frames, and gives their times. */
  movesSteadily?(action: Action): boolean;
  /**
   * For one that takes the app through states on the way, as emptying a field and typing do. Its effects start from
   * the state before all that, and count only once its own witness is done.
   */
  armsEffectsFirst?: boolean;
  /** For one that sends nothing when all is as it should be already, and then shows nothing of an input before it. */
  mayDoNothing?: boolean;
  /** The input as the subject of a sentence. */
  describe(action: Action, context: StepContext): string;
  prepare(action: Action, context: StepContext): Promise<Prepared>;
}

/** A step that takes no effects. */
export interface CheckStep<Kind = string, Keys = AnyKeys, Action = AnyAction> extends StepBasics<Kind, Keys, Action> {
  /** True for one that runs only where there are visual checks. */
  isVisual?: boolean;
  /** Its `in`, if the action gives that. */
  scope?(action: Action): string | undefined;
  /** For one that takes `measure`, which is then its `kind` by default. */
  measures?(name: string): Measure[];
  /** For the one that launches the app again, and so may follow its end. */
  startsApp?: boolean;
  /** For one that can witness the input before it. */
  asWitness?: {
    suits(action: Action): boolean;
    /** Notes how things are just before that input, and gives what then runs in the place of `run`. */
    arm(action: Action, step: Step, context: StepContext): Promise<ArmedCheck>;
  };
  /** A script's question gives its answer. */
  run(action: Action, context: StepContext): Promise<unknown>;
}

type AnyKeys = Record<string, Reads<unknown, unknown>>;
type AnyAction = Step['action']['written'];

type Parsed<Kind extends keyof Keys, Keys extends AnyKeys> = { [Key in Kind]: z.output<Keys[Key]> } & {
  [Key in keyof Keys]?: z.output<Keys[Key]>;
};

export const inputStep = <const Kind extends string, Keys extends AnyKeys & Record<Kind, unknown>>(
  step: InputStep<Kind, Keys, Parsed<Kind, Keys>>,
): InputStep<Kind, Keys> => step;

export const checkStep = <const Kind extends string, Keys extends AnyKeys & Record<Kind, unknown>>(
  step: CheckStep<Kind, Keys, Parsed<Kind, Keys>>,
): CheckStep<Kind, Keys> => step;

export type StepModule = InputStep | CheckStep;

export const isInput = (module: StepModule): module is InputStep => 'prepare' in module;
