import { quote } from '../base/words.js';
import { isScripted, type Plan, type Scenario } from '../model/plan.js';
import { appliesTo } from '../model/platform.js';
import type { LineOf, Problem } from '../schema/problems.js';
import { countProblems } from './lint-counts.js';
import { launchProblems } from './lint-launches.js';
import { lifeCycleProblems } from './lint-life-cycle.js';
import { budgetProblems, markProblems, profilerProblems } from './lint-measures.js';
import { NameLint } from './lint-names.js';
import { measureProblems, unwitnessed, usesOf } from './lint-steps.js';
import { type Use, unknownVariable, usesIn } from './lint-variables.js';

const bothPlatforms = ['macos', 'linux'] as const;

/** Finds the mistakes that only show when one part of a plan is read against another. */
export function lintPlan(plan: Plan, lineOf: LineOf): Problem[] {
  const named = new NameLint(plan, lineOf);
  const platforms = bothPlatforms.filter((platform) => plan.app.path[platform] !== undefined);

  // Every scenario shares these, so they are searched once.
  const { args, env, ready } = plan.app;
  const appUses: Use[] = usesIn({ args, env, ready: { mark: ready?.mark?.fields } }, ['app']);

  const inScenario = (scenario: Scenario): Problem[] => {
    const atLaunch = named.known(scenario);
    const own = (platforms.length > 0 ? platforms : bothPlatforms).filter((platform) => appliesTo(scenario, platform));
    return [
      ...unknownVariable(appUses, atLaunch, lineOf),
      ...scenario.settings.flatMap((part) => unknownVariable(usesIn(part.written, part.path), atLaunch, lineOf)),
      ...(plan.app.ready?.window ? named.inWindow(plan.app.ready.window, atLaunch) : []),
      ...plan.dismiss.flatMap((step, index) => [
        ...named.inWindow(step.in, atLaunch),
        ...unknownVariable(usesOf(step, ['dismiss', index]), atLaunch, lineOf),
      ]),
      ...named.inSteps(scenario, 'setup'),
      ...named.inSteps(scenario, 'steps'),
      ...measureProblems(scenario, lineOf),
      ...markProblems(scenario, lineOf),
      // What a script measures is known only once it has run.
      ...(isScripted(scenario) ? [] : budgetProblems(scenario)),
      ...launchProblems(scenario, lineOf),
      ...profilerProblems(scenario, lineOf),
      // --app can run a scenario on a platform for which the plan names no app.
      ...(own.length > 0 ? own : (scenario.platform ?? [])).flatMap((platform) => [
        ...unwitnessed(scenario.setup, platform),
        ...unwitnessed(scenario.steps, platform),
        ...countProblems(scenario, platform),
        ...lifeCycleProblems(scenario, platform),
      ]),
    ];
  };

  const needsApp = platforms.length === 0 && plan.scenarios.find(({ hasApp }) => hasApp);
  const names = new Set<string>();
  return [
    ...(needsApp
      ? [{ line: lineOf(['app', 'path']), message: `"app.path" is missing, and ${quote(needsApp.name)} needs an app.` }]
      : []),
    ...plan.scenarios
      .filter(({ name }) => names.size === names.add(name).size)
      .map(({ name, line }) => ({ line, message: `There is already a scenario called ${quote(name)}.` })),
    ...unknownVariable(
      usesIn({ commands: plan.identity.commands.map(({ run }) => ({ run })) }, ['identity']),
      { names: new Set(['home', 'plan.dir', 'app.path', 'app.executable']) },
      lineOf,
    ),
    ...unknownVariable(usesIn({ expect: plan.identity.expect }, ['identity']), { names: new Set() }, lineOf),
    ...named.unknownWindow(plan.app.ready?.window, ['app', 'ready', 'window']),
    ...plan.dismiss.flatMap((step, index) => named.unknownWindow(step.in, ['dismiss', index, 'window'])),
    ...plan.dismiss
      .filter((step) => step.in === ready?.window)
      .map(({ line, in: name }) => ({
        line,
        message: `The launch waits for ${quote(name)}, so it cannot be dismissed.`,
      })),
    ...plan.scenarios.flatMap(inScenario),
  ];
}
