import * as z from 'zod';
import type { EffectModule } from '../effects/define.js';
import { effectRegistry } from '../effects/registry.js';
import type { Path } from '../model/plan.js';
import type { Action, Effect, PlanStep, Step } from '../model/steps.js';
import { readValue, textOfValue } from '../schema/program-value.js';
import * as values from '../schema/values.js';
import { isMapping, type LocatedYaml } from '../schema/yaml.js';
import { isInput, type StepModule } from '../steps/define.js';
import { registry } from '../steps/registry.js';
import { needsTree } from './lint-pixels.js';

export const defaultTimeout = 5000;

/** The keys that may stand beside any action, or any input, apart from effects. */
const common = {
  measure: values.name,
  settle: values.flag,
  in: values.name,
  timeout: values.milliseconds,
  platform: values.oneOrMany(values.platformName),
};

type CommonKeys = { [Key in keyof typeof common]?: z.output<(typeof common)[Key]> };

export interface WrittenStep extends CommonKeys {
  repeat?: number;
  steps?: WrittenStep[];
  [ownKey: string]: unknown;
}

const kindsOf = (modules: readonly { kind: string }[]): string[] => modules.map(({ kind }) => kind);
const actionKeys = [...kindsOf(registry), 'repeat'];
const inputs = registry.filter(isInput);

/** The actions that each option makes sense on. */
const belongsTo = new Map<string, string[]>([
  ...registry
    .flatMap(({ kind, keys }) => Object.keys(keys).filter((key) => key !== kind))
    .map((key): [string, string[]] => [key, kindsOf(registry.filter(({ keys }) => key in keys))]),
  ['steps', ['repeat']],
  ...[...kindsOf(effectRegistry), 'settle'].map((key): [string, string[]] => [key, kindsOf(inputs)]),
  ['measure', kindsOf([...inputs, ...registry.filter((module) => 'measures' in module)])],
]);

const effectsIn = (step: WrittenStep): EffectModule[] => effectRegistry.filter(({ kind }) => step[kind]);
const moduleFor = (step: WrittenStep): StepModule | undefined => registry.find(({ kind }) => step[kind] !== undefined);

const ownKeys = (step: WrittenStep, { keys }: StepModule): Action['written'] =>
  Object.fromEntries(Object.entries(step).filter(([key]) => key in keys));

function checkCombination(step: WrittenStep, context: z.RefinementCtx): void {
  const complain = (message: string, key?: string): void =>
    context.addIssue({ code: 'custom', message, path: key ? [key] : [] });
  const [action, second] = actionKeys.filter((key) => step[key] !== undefined);
  if (action === undefined) {
    complain(`This step has no action (${actionKeys.join(', ')}). If it belongs to the step above, remove its dash.`);
    return;
  }
  if (second) complain(`A step has one action, but this has "${action}" and "${second}". Is a dash missing?`, second);
  for (const [key, actions] of belongsTo) {
    if (key in step && !second && !actions.includes(action)) {
      complain(`"${key}" goes with ${actions.join(', ')}; not with "${action}".`, key);
    }
  }
  if (action === 'repeat' && !step.steps) complain('"repeat" needs "steps" beside it.');
  if (step.opens && step.opens === step.closes) complain('One step cannot open and close the same window.', 'closes');
  if (step.exits && step.restarts) complain('Write "exits" or "restarts", not both.', 'restarts');
  const ending = effectsIn(step).find(({ endsApp }) => endsApp);
  const outlasting = effectsIn(step).find(({ outlivesApp }) => !outlivesApp)?.kind ?? (step.settle && 'settle');
  if (ending && outlasting)
    complain(`"${outlasting}" needs a running app, and this step has "${ending.kind}".`, outlasting);
  const module = moduleFor(step);
  const complaint = module?.lint?.(ownKeys(step, module), step) || needsTree(step);
  if (complaint) complain(...complaint);
}

export const writtenStep: z.ZodType<WrittenStep> = values
  .fields({
    ...Object.fromEntries(registry.flatMap(({ keys }) => Object.entries(keys))),
    ...Object.fromEntries(effectRegistry.map(({ kind, value }) => [kind, value])),
    ...common,
    repeat: values.wholeNumber(1, values.mostCycles),
    steps: z.lazy(() => steps),
  })
  .partial()
  .superRefine(checkCombination, { when: ({ issues, value }) => issues.length === 0 && isMapping(value) });

export const steps: z.ZodType<WrittenStep[]> = values.list(writtenStep).min(1);

type Inherited = Pick<WrittenStep, 'in' | 'timeout'>;

/** Turns steps as written into steps to run. A `repeat` hands its `in` and `timeout` to the steps inside it. */
export function buildSteps(
  written: readonly WrittenStep[],
  path: Path,
  yaml: LocatedYaml,
  inherited: Inherited = {},
): PlanStep[] {
  return written.map((step, index): PlanStep => {
    const at = [...path, index];
    const { platform, repeat: times, timeout = inherited.timeout } = step;
    const line = yaml.lineOf(at);
    if (times !== undefined) {
      const own = { in: step.in ?? inherited.in, timeout };
      return { line, platform, times, in: own.in, steps: buildSteps(step.steps ?? [], [...at, 'steps'], yaml, own) };
    }
    const module = moduleFor(step);
    if (!module) throw new Error(`the step on line ${line} has no action`);
    const action = { kind: module.kind, written: ownKeys(step, module) };
    const effects = effectsIn(step).map(
      ({ kind, subject }): Effect => ({ kind, ...subject(step[kind], [...at, kind], yaml) }),
    );
    if (isInput(module) && effects.length === 0) effects.push(...(module.usualEffects?.(action.written) ?? []));
    const check = isInput(module) ? undefined : module;
    return {
      id: at.join('.'),
      line,
      platform,
      action,
      effects,
      settle: step.settle,
      measure: step.measure ?? (check?.measures && check.kind),
      namesMeasure: step.measure !== undefined,
      in: step.in ?? check?.scope?.(action.written) ?? (check?.startsApp ? undefined : inherited.in),
      timeout: timeout ?? module.defaultTimeout ?? defaultTimeout,
    };
  });
}

/** A step that belongs to no plan, written as one would be there. */
export function stepAlone(written: object): Step {
  const text = textOfValue(written);
  const yaml = readValue([written], `[${text}]`, 'step');
  const [step] = buildSteps(steps.parse(yaml.value, values.parsing), [], yaml) as [Step];
  return { ...step, id: text };
}
