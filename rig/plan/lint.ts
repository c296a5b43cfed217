import { quote, unknownName } from '../base/words.js';
import type { Path } from '../model/plan.js';
import {
  allSteps,
  appliesTo,
  nonInputs,
  type Plan,
  type PlatformName,
  type Scenario,
  type Step,
} from '../model/plan.js';
import { variablesIn } from '../model/text.js';
import type { LineOf, Problem } from '../schema/problems.js';
import { lazyProblem } from '../schema/problems.js';
import { appFields, isIdentityVariable } from './identity-schema.js';
import { countProblems } from './lint-counts.js';
import { headlessProblems, profilerProblems } from './lint-evidence.js';
import { budgetProblems, markProblems } from './lint-measures.js';
import { type Known, type Use, unknownVariable, usesIn } from './lint-variables.js';
import { alwaysTimed } from './measures.js';

const bothPlatforms = ['macos', 'linux'] as const;

/** Finds the mistakes that only show when one part of a plan is read against another. */
export function lintPlan(plan: Plan, lineOf: LineOf): Problem[] {
  const windows = Object.keys(plan.windows);
  const unknownWindow = (name: string | undefined, path: Path): Problem[] =>
    name === undefined || Object.hasOwn(plan.windows, name)
      ? []
      : [lazyProblem(lineOf(path), () => unknownName('window', name, windows))];
  const platforms = bothPlatforms.filter((platform) => plan.app.path[platform] !== undefined);

  // Every scenario shares these, so they are searched once.
  const { args, env, ready } = plan.app;
  const appUses: Use[] = usesIn({ args, env, ready: { mark: ready?.mark?.fields } }, ['app']);
  const ofApp = platforms.length > 0 ? ['path', ...appFields] : [];
  const launchVariables = ['home', 'plan.dir', ...ofApp.map((field) => `app.${field}`)];
  const knowing = (...names: string[][]): Known => ({
    names: new Set(names.flat()),
    alsoHas: (name) => isIdentityVariable(name, plan.identity),
  });
  const windowUses = new Map(windows.map((name) => [name, usesIn(plan.windows[name], ['windows', name])]));

  const inScenario = (scenario: Scenario): Problem[] => {
    const path = ['scenarios', scenario.writtenName];
    const vars = Object.keys(scenario.vars).map((name) => `vars.${name}`);
    const atLaunch = knowing(launchVariables, vars);
    const inWindow = (name: string, known: Known): Problem[] =>
      unknownVariable(windowUses.get(name) ?? [], known, lineOf);
    const inSteps = (key: 'setup' | 'steps', known: Known): Problem[] => {
      const steps = located(scenario[key], [...path, key]);
      const named = steps.flatMap(([step, at]) => windowsNamedBy(step, at));
      return [
        ...named.flatMap(([name, at]) => unknownWindow(name, at)),
        ...[...new Set(named.map(([name]) => name))].flatMap((name) => inWindow(name, known)),
        ...steps.flatMap(([step]) => pathInName(step)),
        ...steps.flatMap(([step, at]) => unknownVariable(usesOf(step, at), known, lineOf)),
      ];
    };
    const own = (platforms.length > 0 ? platforms : bothPlatforms).filter((platform) => appliesTo(scenario, platform));
    return [
      ...unknownVariable(appUses, atLaunch, lineOf),
      ...scenario.settings.flatMap((part) => unknownVariable(usesIn(part.written, part.path), atLaunch, lineOf)),
      ...(plan.app.ready?.window ? inWindow(plan.app.ready.window, atLaunch) : []),
      ...inSteps('setup', atLaunch),
      ...inSteps('steps', knowing(launchVariables, vars, ['cycle'])),
      ...measureProblems(scenario, lineOf),
      ...markProblems(scenario, lineOf),
      ...budgetProblems(scenario),
      ...headlessProblems(scenario),
      ...profilerProblems(scenario, lineOf),
      // --app can run a scenario on a platform for which the plan names no app.
      ...(own.length > 0 ? own : (scenario.platform ?? [])).flatMap((platform) => [
        ...unwitnessed(scenario.setup, platform),
        ...unwitnessed(scenario.steps, platform),
        ...countProblems(scenario, platform),
      ]),
    ];
  };

  const needsApp = platforms.length === 0 && plan.scenarios.find(({ launches }) => launches);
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
    ...unknownWindow(plan.app.ready?.window, ['app', 'ready', 'window']),
    ...plan.scenarios.flatMap(inScenario),
  ];
}

/** Every step, those inside `repeat` included, with its place in the plan as written. */
const located = (steps: readonly Step[], path: Path): [Step, Path][] =>
  steps.flatMap((step, index): [Step, Path][] => [
    [step, [...path, index]],
    ...(step.action.kind === 'repeat' ? located(step.action.steps, [...path, index, 'steps']) : []),
  ]);

/** A screenshot's name goes unredacted into file names, and must be the same on every host. */
const pathInName = ({ action, line }: Step): Problem[] =>
  action.kind === 'screenshot' && variablesIn(action.name).some((name) => /^(home|plan\.dir|app\.path)$/.test(name))
    ? [{ line, message: "A screenshot's name cannot hold a path. Baselines are kept beside the plan." }]
    : [];

/** Each window that a step names, and where. */
function windowsNamedBy({ action, effects, in: scope }: Step, path: Path): [string, Path][] {
  const named: [string | undefined, Path][] = [
    [scope, [...path, 'in']],
    [action.kind === 'expect' ? action.window : undefined, [...path, 'expect', 'window']],
    ...effects.map((effect): [string | undefined, Path] => [
      'window' in effect ? effect.window : undefined,
      [...path, effect.kind],
    ]),
  ];
  return named.filter((entry): entry is [string, Path] => entry[0] !== undefined);
}

/** The variables in a step, under the keys that the plan gave its parts. */
function usesOf({ action, effects }: Step, path: Path): Use[] {
  const own =
    (action.kind === 'type' && { type: action.text, into: action.into }) ||
    (action.kind === 'menu' && { menu: action.path }) ||
    (action.kind === 'url' && { url: action.url }) ||
    (action.kind === 'run' && { run: action.command, output: action.output }) ||
    (action.kind === 'expect' && { expect: action.element ?? action.file }) ||
    (action.kind === 'write' && { write: action.files }) ||
    (action.kind === 'screenshot' && { screenshot: action.name, baseline: action.baseline }) ||
    (action.kind === 'audit' && { audit: { allow: action.allow } }) ||
    ('target' in action && { [action.kind]: action.target });
  const awaited = effects.map((effect) => [
    effect.kind,
    'element' in effect ? effect.element : effect.kind === 'mark' && effect.mark.fields,
  ]);
  const isCounted = action.kind === 'write' && action.files.some(({ count }) => count);
  return [
    ...usesIn(own, path).filter(([name]) => !(isCounted && name === 'index')),
    ...usesIn(Object.fromEntries(awaited), path),
  ];
}

const isInput = ({ action }: Step): boolean => !nonInputs.includes(action.kind);
const isWitnessed = ({ action, effects }: Step): boolean =>
  effects.length > 0 || ['type', 'resize', 'run', 'write'].includes(action.kind);

/** Posting an input gives no receipt, so it must cause something, or lead straight to an input that does. */
function unwitnessed(steps: readonly Step[], platform: PlatformName, inputFollows = false): Problem[] {
  const running = steps.filter((step) => appliesTo(step, platform));
  const startsWithInput = (step: Step | undefined): boolean =>
    step?.action.kind === 'repeat'
      ? startsWithInput(step.action.steps.find((inner) => appliesTo(inner, platform)))
      : // That a command ended, or a file was written, shows nothing of a key before it.
        step !== undefined &&
        isInput(step) &&
        (!['run', 'write'].includes(step.action.kind) || step.effects.length > 0);
  return running.flatMap((step, index) => {
    const next = running[index + 1];
    const leadsOn = next ? startsWithInput(next) : inputFollows;
    if (step.action.kind === 'repeat') {
      // Its last step is followed by its first, too, in every round but the last.
      return unwitnessed(step.action.steps, platform, leadsOn && (step.action.times === 1 || startsWithInput(step)));
    }
    if (!isInput(step) || isWitnessed(step) || leadsOn) return [];
    const message = `Nothing shows that this "${step.action.kind}" arrived. Give it an effect: opens, closes, shows, hides, focuses, changes or mark.`;
    return [{ line: step.line, message }];
  });
}

function measureProblems(scenario: Scenario, lineOf: LineOf): Problem[] {
  const inSetup = new Set(allSteps(scenario.setup));
  const setupNames = new Set([...inSetup].map((step) => step.measure));
  const stepProblem = (step: Step): string | false =>
    (alwaysTimed.includes(step.measure ?? '') && `"${step.measure}" is always timed. Choose another name.`) ||
    (isInput(step) && !isWitnessed(step) && '"measure" times an input to its effect, and this step has no effect.') ||
    (!inSetup.has(step) && setupNames.has(step.measure) && `"setup" already measures "${step.measure}".`);

  return (['setup', 'steps'] as const)
    .flatMap((key) => located(scenario[key], ['scenarios', scenario.writtenName, key]))
    .flatMap(([step, path]) => {
      const message = step.measure !== undefined && stepProblem(step);
      return message ? [{ line: lineOf([...path, 'measure']), message }] : [];
    });
}
