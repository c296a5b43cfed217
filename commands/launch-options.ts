import { InvalidInput } from '../rig/base/fault.js';
import { pick } from '../rig/base/pick.js';
import type { PlanDefinition, ScenarioDefinition } from '../rig/plan/definition.js';
import { requireKnown } from '../rig/plan/select.js';
import { isMapping } from '../rig/schema/yaml.js';
import type { RunSettings } from './jobs.js';
import type { SessionStart } from './session-messages.js';
import type { TestContext } from './test-runners.js';

const ofPlan = ['windows', 'dismiss', 'identity', 'manual', 'allow'] as const;
const ofScenario = [
  ...(['budgets', 'marks', 'frames', 'load'] as const),
  ...(['appearance', 'appearanceBy', 'keyboardNavigation'] as const),
];
const ofRun = [
  ...(['out', 'maxTime', 'expect', 'updateBaselines', 'trace', 'watch'] as const),
  ...(['disposable', 'authorizeDesktop', 'pauseInstalled'] as const),
];

/** A plan's `app`, or only its path. It may name its windows too. */
export type LaunchTarget = string | (NonNullable<PlanDefinition['app']> & Pick<PlanDefinition, 'windows' | 'dismiss'>);

export interface LaunchOptions
  extends Pick<PlanDefinition, (typeof ofPlan)[number]>,
    Pick<ScenarioDefinition, (typeof ofScenario)[number]>,
    Pick<RunSettings, (typeof ofRun)[number]> {
  /** What the reports call the session, and the folder of its baselines. The default is `session`. */
  name?: string;
  /** Ends the session in good order, with the status `interrupted`. */
  signal?: AbortSignal;
  /** The context of a test in `node:test`, ava or Vitest. The session closes as that ends, and its reports say how it went. */
  test?: TestContext;
}

/** Sorts what `launch` was given into a plan, its one scenario and the settings of its run. */
export function sessionStart(target: LaunchTarget, options: LaunchOptions, stack: string): SessionStart {
  requireKnown('option', Object.keys(options), [...ofPlan, ...ofScenario, ...ofRun, 'name', 'signal', 'test']);
  if (typeof target !== 'string' && !isMapping(target))
    throw new InvalidInput("Tell launch which app to start, as in launch({ path: 'build/notes' }).");
  const { windows, dismiss, ...app } = (typeof target === 'string' ? { path: target } : target) as Exclude<
    LaunchTarget,
    string
  >;
  if ((windows && options.windows) || (dismiss && options.dismiss))
    throw new InvalidInput('Give "windows" and "dismiss" with the app or with the options, not with both.');
  return {
    ...{ type: 'start', stack, name: options.name ?? 'session' },
    plan: { ...pick(options, ofPlan), app, windows: windows ?? options.windows, dismiss: dismiss ?? options.dismiss },
    scenario: pick(options, ofScenario),
    settings: pick(options, ofRun),
  };
}
