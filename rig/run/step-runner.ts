import { blocked } from '../base/fault.js';
import type { Plan, Scenario } from '../model/plan.js';
import { appliesTo, type PlatformName } from '../model/platform.js';
import type { Place } from '../model/scenarios-file.js';
import { isRepeat, type PlanStep, type Step } from '../model/steps.js';
import { ScriptSteps } from '../plan/script-steps.js';
import { requirePassed } from '../session/listener.js';
import type { Session } from '../session/session.js';
import { isInput } from '../steps/define.js';
import { moduleOf } from '../steps/registry.js';
import { ScriptRunner } from './script.js';
import type { NextStep, WitnessRule } from './witness-rule.js';

/** Each step to perform, with its number: "3" or, inside a `repeat`, "3.2". */
function* unrolled(steps: readonly PlanStep[], platform: PlatformName, prefix = ''): Generator<[Step, string]> {
  for (const [index, step] of steps.entries()) {
    const number = `${prefix}${index + 1}`;
    if (!appliesTo(step, platform)) continue;
    if (!isRepeat(step)) yield [step, number];
    else for (let round = 0; round < step.times; round += 1) yield* unrolled(step.steps, platform, `${number}.`);
  }
}

function* withNext<T>(items: Iterable<T>): Generator<[T, T?]> {
  let waiting: [T] | undefined;
  for (const item of items) {
    if (waiting) yield [waiting[0], item];
    waiting = [item];
  }
  if (waiting) yield waiting;
}

export interface StepRules {
  /** Without it, an input may have no effect and a script may check nothing, as when they only lead to a place to inspect. */
  witnesses?: WitnessRule;
  takesPictures?: boolean;
  afterStep?(place: Place, session: Session): Promise<void>;
}

/** Takes a session through a scenario's `setup` and cycles, whether they are lists or scripts. It stops at the first failure. */
export class StepRunner {
  /** Of the step that is running, or that ran last. */
  place?: Place;
  private readonly scripts: Partial<Record<'setup' | 'steps', ScriptRunner>> = {};

  constructor(
    private readonly session: Session,
    plan: Plan,
    private readonly scenario: Scenario,
    private readonly rules: StepRules = {},
  ) {
    const { platform } = session.context.host.system;
    for (const part of ['setup', 'steps'] as const) {
      const script = scenario.scripts[part];
      if (script)
        this.scripts[part] = new ScriptRunner(session, new ScriptSteps(plan, scenario, part, script, platform), script);
    }
  }

  /** Without a cycle, runs `setup`. */
  async run(cycle?: number): Promise<void> {
    const { session, scenario, rules } = this;
    const part = cycle === undefined ? 'setup' : 'steps';
    session.beginCycle(cycle);
    const outcome = await this.scripts[part]?.run(cycle ?? 0, {
      onPlace: (place) => {
        this.place = { ...place, cycle };
      },
      perform: (step, next) => this.perform(step, next),
    });
    if (outcome && rules.witnesses) {
      rules.witnesses.requireNonePending();
      if (!outcome.hasChecked && cycle !== undefined) {
        this.place = { line: outcome.line, cycle };
        throw blocked(
          `Nothing was checked: no step ran${cycle > 1 ? ' in this cycle' : ''}. Add one, such as "expect".`,
        );
      }
    }
    for (const [[step, number], next] of withNext(unrolled(scenario[part], session.context.host.system.platform))) {
      this.place = { line: step.line, step: number, cycle };
      await this.perform(step, next?.[0]);
    }
    await session.releaseInput();
  }

  /** Gives the answer, if the step is a question. */
  private async perform(step: Step, next: NextStep): Promise<unknown> {
    const { witnesses, takesPictures, afterStep } = this.rules;
    const hooks = witnesses?.hooksFor(step, next);
    const module = moduleOf(step);
    if (!isInput(module) && module.isVisual && !takesPictures && !hooks?.check) return undefined;
    const result = requirePassed(await this.session.perform(step, hooks));
    witnesses?.requireWitnessed(step, result);
    if (this.place) await afterStep?.(this.place, this.session);
    return result.answer;
  }
}
