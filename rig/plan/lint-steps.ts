import type { Path, Scenario } from '../model/plan.js';
import { appliesTo, type PlatformName } from '../model/platform.js';
import { isRepeat, type PlanStep, type Step, stepsOf } from '../model/steps.js';
import type { LineOf, Problem } from '../schema/problems.js';
import { moduleOf } from '../steps/registry.js';
import { followsOnFromInput, isUnwitnessed, unwitnessedMessage, witnessesEarlierInput } from '../steps/witnessing.js';
import { type Use, usesIn } from './lint-variables.js';
import { alwaysTimed } from './measures.js';

const settleNeedsFrames = '"settle" needs frames, and the scenario has "frames: false".';

/** Every step, those inside `repeat` included, with its place in the plan as written. */
export const located = (steps: readonly PlanStep[], path: Path): [PlanStep, Path][] =>
  steps.flatMap((step, index): [PlanStep, Path][] => [
    [step, [...path, index]],
    ...(isRepeat(step) ? located(step.steps, [...path, index, 'steps']) : []),
  ]);

/** The variables in a step, under the keys that the plan gave its parts. */
export function usesOf(step: PlanStep, path: Path): Use[] {
  if (isRepeat(step)) return [];
  const { written } = step.action;
  const own = moduleOf(step).ownVariables?.(written) ?? [];
  const awaited = step.effects.map(({ kind, window: _, mark, ...rest }) => [
    kind,
    mark?.fields ?? Object.values(rest)[0],
  ]);
  return [
    ...usesIn(written, path).filter(([name]) => name === undefined || !own.includes(name)),
    ...usesIn(Object.fromEntries(awaited), path),
  ];
}

/** The session refuses these too. Here they are found before anything is launched. */
export function unwitnessed(steps: readonly PlanStep[], platform: PlatformName, inputFollows = false): Problem[] {
  const running = steps.filter((step) => appliesTo(step, platform));
  const startsWithInput = (step: PlanStep | undefined): boolean =>
    step !== undefined &&
    (isRepeat(step)
      ? startsWithInput(step.steps.find((inner) => appliesTo(inner, platform)))
      : followsOnFromInput(step) || witnessesEarlierInput(step));
  return running.flatMap((step, index) => {
    const next = running[index + 1];
    const leadsOn = next ? startsWithInput(next) : inputFollows;
    // The last step of a repeat is followed by its first, too, in every round but the last.
    if (isRepeat(step))
      return unwitnessed(step.steps, platform, leadsOn && (step.times === 1 || startsWithInput(step)));
    return isUnwitnessed(step) && !leadsOn ? [{ line: step.line, message: unwitnessedMessage(step) }] : [];
  });
}

export function measureProblems(scenario: Scenario, lineOf: LineOf): Problem[] {
  const inSetup = new Set(stepsOf({ setup: scenario.setup, steps: [] }));
  const setupNames = new Set([...inSetup].map((step) => step.measure));
  const stepProblem = (step: Step): string | false =>
    (alwaysTimed.includes(step.measure ?? '') && `"${step.measure}" is always timed. Choose another name.`) ||
    (isUnwitnessed(step) && '"measure" times an input to its effect, and this step has no effect.') ||
    (!inSetup.has(step) && setupNames.has(step.measure) && `"setup" already measures "${step.measure}".`);

  return (['setup', 'steps'] as const)
    .flatMap((key) => located(scenario[key], ['scenarios', scenario.writtenName, key]))
    .flatMap(([step, path]) => {
      if (!isRepeat(step) && step.settle && !scenario.frames)
        return [{ line: lineOf([...path, 'settle']), message: settleNeedsFrames }];
      const message = !isRepeat(step) && step.measure !== undefined && stepProblem(step);
      return message ? [{ line: lineOf([...path, 'measure']), message }] : [];
    });
}
