import type { MarkTest } from './marks.js';
import { appliesTo, type PlatformName } from './platform.js';
import type { ElementSelector } from './selectors.js';

/** What an effect is about. */
export interface EffectSubject {
  window?: string;
  element?: ElementSelector;
  mark?: MarkTest;
}

/** What an input must cause. The module of that `kind` in the registry of effects reads it. */
export interface Effect extends EffectSubject {
  kind: string;
}

/** What a step does. The module of that `kind` in the registry reads it. */
export interface Action {
  kind: string;
  /** The action's own key and its options, with their values parsed. */
  written: Readonly<Record<string, unknown>>;
}

export interface Step {
  /** The same each time that this step of a plan or this line of a script runs, whatever values it is given. */
  id: string;
  line: number;
  /** For a step of a script, which may stand in another file than the plan. */
  file?: string;
  action: Action;
  effects: Effect[];
  measure?: string;
  /** False for the measure that `idle` and `relaunch` have without being asked. */
  namesMeasure?: boolean;
  /** Whether the step lasts until what it has set moving is still. */
  settle?: boolean;
  in?: string;
  timeout: number;
  platform?: PlatformName[];
}

export interface Repeat extends Pick<Step, 'line' | 'in' | 'platform'> {
  times: number;
  steps: PlanStep[];
}

export type PlanStep = Step | Repeat;

export const isRepeat = (step: PlanStep): step is Repeat => 'steps' in step;

/** Every step that `keep` accepts, each `repeat` and those inside it included. */
export const allSteps = (steps: readonly PlanStep[], keep = (_: PlanStep): boolean => true): PlanStep[] =>
  steps.filter(keep).flatMap((step) => [step, ...(isRepeat(step) ? allSteps(step.steps, keep) : [])]);

/** The steps with an action, on one platform or on any. */
export const stepsOf = (
  { setup, steps }: Record<'setup' | 'steps', readonly PlanStep[]>,
  platform?: PlatformName,
): Step[] =>
  allSteps([...setup, ...steps], (step) => !platform || appliesTo(step, platform)).filter(
    (step): step is Step => !isRepeat(step),
  );

/** How many steps run in one go through `steps`. */
export const timesRun = (steps: readonly PlanStep[], platform: PlatformName): number =>
  steps
    .filter((step) => appliesTo(step, platform))
    .reduce((sum, step) => sum + (isRepeat(step) ? step.times * timesRun(step.steps, platform) : 1), 0);

export const placeOfStep = ({ file, line }: Step): Pick<Step, 'file' | 'line'> => (file ? { file, line } : { line });
