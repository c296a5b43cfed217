import type { Allowance, Budget, Path, Scenario } from '../model/plan.js';
import { stepsOf } from '../model/steps.js';
import type { Problem } from '../schema/problems.js';
import type { LocatedYaml } from '../schema/yaml.js';
import { scriptOf } from '../script/function.js';
import { needsApp } from '../steps/registry.js';
import { buildAllowances } from './allow-schema.js';
import type { WrittenPlan } from './schema.js';
import { buildSteps } from './step-schema.js';

type WrittenScenario = WrittenPlan['scenarios'][string];
type Conditions = NonNullable<WrittenScenario['variants']>[string];

const parts = ['setup', 'steps'] as const;

const budgetsOf = ({ budgets }: Conditions, path: Path, { lineOf }: LocatedYaml): Budget[] =>
  Object.entries(budgets).flatMap(([measure, limits]) =>
    Object.entries(limits).map(([statistic, limit]) => ({
      line: lineOf([...path, 'budgets', measure, statistic]),
      measureLine: lineOf([...path, 'budgets', measure]),
      measure,
      statistic: statistic as Budget['statistic'],
      ...limit,
    })),
  );

/** The scenario as written, or one for each of its variants. */
export function buildScenarios(
  writtenName: string,
  written: WrittenScenario,
  shared: readonly Allowance[],
  yaml: LocatedYaml,
): Scenario[] {
  const path = ['scenarios', writtenName];
  const { variants, launch, launches = 1, home, manual, memory, profilers } = written;
  const { warmup = 0, cycles = written.steps ? 1 : 0 } = written;
  const [setup = [], steps = []] = parts.map((key) => {
    const part = written[key];
    return Array.isArray(part) ? buildSteps(part, [...path, key], yaml) : [];
  });
  const functions = parts.flatMap((key) => {
    const part = written[key];
    return part && !Array.isArray(part) ? [{ key, part }] : [];
  });
  const hasApp = launch ?? (functions.length > 0 || steps.length === 0 || stepsOf({ setup, steps }).some(needsApp));

  const allow = [...buildAllowances(written.allow, path, yaml), ...shared];

  const under = (name: string, line: number, ...layers: [Path, Conditions][]): Scenario => {
    const merged = <Key extends 'env' | 'vars' | 'marks'>(key: Key): Conditions[Key] =>
      Object.assign({}, ...layers.map(([, layer]) => layer[key]));
    const last = <Key extends 'load' | 'appearance' | 'appearanceBy'>(key: Key): Conditions[Key] | undefined =>
      layers.findLast(([, layer]) => layer[key])?.[1][key];
    const [own, narrower] = layers.flatMap(([, { platform }]) => (platform ? [platform] : []));
    const platform = own?.filter((one) => narrower?.includes(one) ?? true);
    const budgets = layers.flatMap(([at, layer]) => budgetsOf(layer, at, yaml));
    return {
      ...{ name, writtenName, line, platform, warmup, cycles, setup, steps, memory, profilers, manual },
      ...{ hasApp, launches, home, allow },
      timing: true,
      frames: written.frames,
      keyboardNavigation: written.keyboardNavigation,
      scripts: Object.fromEntries(functions.map(({ key, part }) => [key, scriptOf(part, yaml.lineOf([...path, key]))])),
      settings: layers.map(([at, { args, env, load }]) => ({ path: at, written: { args, env, load } })),
      args: layers.flatMap(([, { args }]) => args),
      env: merged('env'),
      vars: merged('vars'),
      load: last('load'),
      appearance: last('appearance'),
      appearanceBy: last('appearanceBy') ?? 'rig',
      marks: Object.entries(merged('marks')).map(([mark, declared]) => ({ name: mark, ...declared })),
      budgets: [...new Map(budgets.map((budget) => [`${budget.statistic} ${budget.measure}`, budget])).values()],
    };
  };

  if (!variants) return [under(writtenName, yaml.lineOf(path), [path, written])];
  return inWrittenOrder(variants, [...path, 'variants'], yaml).map(([name, variant]) => {
    const at = [...path, 'variants', name];
    return under(`${writtenName}/${name}`, yaml.lineOf(at), [path, written], [at, variant]);
  });
}

/** Objects put keys that look like numbers first. */
export const inWrittenOrder = <T>(named: Record<string, T>, path: Path, { lineOf }: LocatedYaml): [string, T][] =>
  Object.entries(named).sort(([a], [b]) => lineOf([...path, a]) - lineOf([...path, b]));

/** Each variant is checked as a whole scenario, so variants must not multiply a large plan. */
export function sizeProblem(scenarios: WrittenPlan['scenarios'], { lineOf }: LocatedYaml): Problem | undefined {
  let characters = 0;
  for (const [name, { variants, ...shared }] of Object.entries(scenarios)) {
    characters += variants ? Object.keys(variants).length * JSON.stringify(shared).length : 0;
    if (characters > 4_000_000) {
      const message = 'With its variants written out, the plan has over 4,000,000 characters.';
      return { line: lineOf(['scenarios', name, 'variants']), message };
    }
  }
  return undefined;
}
