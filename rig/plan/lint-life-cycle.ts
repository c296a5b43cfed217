import { effectModuleOf } from '../effects/registry.js';
import type { Scenario } from '../model/plan.js';
import { appliesTo, type PlatformName } from '../model/platform.js';
import { isRepeat, type PlanStep, type Step, stepsOf } from '../model/steps.js';
import type { Problem } from '../schema/problems.js';
import { needsApp, restartsApp, startsApp } from '../steps/registry.js';

const endsApp = ({ effects }: Step): boolean => effects.some((effect) => effectModuleOf(effect).endsApp);

/** Finds the steps that would need an app which has exited, and the tools that would lose their process. */
export function lifeCycleProblems(scenario: Scenario, platform: PlatformName): Problem[] {
  const { setup, steps, warmup, cycles, memory, profilers } = scenario;
  const problems = new Map<number, string>();
  /** Gives the line of the `exits` after which the app has stayed gone. */
  const follow = (list: readonly PlanStep[], times: number, before: number | undefined): number | undefined => {
    let gone = before;
    for (const step of list.filter((one) => appliesTo(one, platform))) {
      if (isRepeat(step)) gone = follow(step.steps, step.times, gone);
      else if (startsApp(step)) gone = undefined;
      else if (needsApp(step)) {
        if (gone !== undefined)
          problems.set(
            step.line,
            `The app exits on line ${gone}, and this step needs it. Add "relaunch: true" between them.`,
          );
        gone = endsApp(step) && !restartsApp(step) ? step.line : undefined;
      }
    }
    return times > 1 && gone !== undefined && before === undefined ? follow(list, 1, gone) : gone;
  };
  follow(steps, warmup + cycles, follow(setup, 1, undefined));

  const restart = stepsOf({ setup: [], steps }, platform).find((step) => startsApp(step) || endsApp(step));
  if (restart && (memory || profilers.length > 0))
    problems.set(
      restart.line,
      `"${memory ? 'memory' : 'profilers'}" follows one launch through all its cycles, and this step would end that launch. Move it to "setup", or to a scenario of its own.`,
    );
  return [...problems].map(([line, message]) => ({ line, message }));
}
