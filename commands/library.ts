// The package's entry point. It prints nothing, and leaves signals and the exit status to its caller.

import { fileURLToPath } from 'node:url';
import { InvalidInput } from '../rig/base/fault.js';
import type { Comparison, ComparisonEvent, ComparisonReporter } from '../rig/model/comparison.js';
import type { Plan } from '../rig/model/plan.js';
import type { RunEvent as AnyRunEvent, Reporter } from '../rig/model/result.js';
import type { PlanDefinition } from '../rig/plan/definition.js';
import { loadPlan, planOf } from '../rig/plan/load.js';
import { requireKnown } from '../rig/plan/select.js';
import { stackOfCaller } from '../rig/script/step-error.js';
import { type CompareSettings, compareJob, type JobOptions, type RunSettings, runJob } from './jobs.js';
import { type OpenSession, openSession, type Session, sessionFor } from './launch.js';
import { type LaunchOptions, type LaunchTarget, sessionStart } from './launch-options.js';
import { type Run, runOf } from './run-result.js';
import { wireThisPlatform } from './wiring.js';

export { InvalidInput } from '../rig/base/fault.js';
export type { ComparedMetric, Comparison, ComparisonEvent } from '../rig/model/comparison.js';
export type { EnvironmentFile } from '../rig/model/environment-file.js';
export type { Growth, MetricsFile, Timing } from '../rig/model/metrics-file.js';
export type { Check, ScenarioResult } from '../rig/model/scenarios-file.js';
export type { PlanDefinition, ScenarioDefinition, StepDefinition } from '../rig/plan/definition.js';
export type { ElementDefinition } from '../rig/schema/written.js';
export type { App, Effects, ScriptFunction } from '../rig/script/methods.js';
export { StepError } from '../rig/script/step-error.js';
export type { ElementState, ElementTree, WindowState } from '../rig/steps/queries.js';
export type { LaunchOptions, LaunchTarget, Run, Session };

export type RunEvent = Exclude<AnyRunEvent, { type: 'pass-finished' }>;

interface Control<Event> {
  /** Ends the work in good order. The result then has the status `interrupted`. */
  signal?: AbortSignal;
  /** If it throws, the work ends in good order and the call rejects with that error. */
  onProgress?(event: Event): unknown;
}

export type RunOptions = RunSettings & Control<RunEvent>;
export type CompareOptions = CompareSettings & Control<ComparisonEvent>;

const sharedOptions = [
  ...(['signal', 'onProgress', 'scenario', 'pass', 'cycles', 'maxTime', 'out'] as const),
  ...(['disposable', 'authorizeDesktop', 'pauseInstalled'] as const),
];
const runOptions: (keyof RunOptions)[] = [
  ...sharedOptions,
  'app',
  'calibrate',
  'expect',
  'updateBaselines',
  'trace',
  'watch',
  'jobs',
  'shard',
];
const compareOptions: (keyof CompareOptions)[] = [...sharedOptions, 'before', 'after', 'threshold', 'maxPairs'];

async function perform<Event, Options extends Control<Event>, View, Result>(
  job: (plan: Plan, settings: Options, options: JobOptions<View>) => Promise<Result>,
  plan: string | PlanDefinition,
  options: Options,
  known: readonly string[],
  reporterFor: (tell: (event: Event) => void) => View,
): Promise<Result> {
  // A mistyped `expect` would turn a check off in silence.
  requireKnown('option', Object.keys(options), known);
  const { signal, onProgress } = options;
  signal?.throwIfAborted();
  const loaded = typeof plan === 'string' ? await loadPlan(plan) : planOf(plan);
  const wiring = await wireThisPlatform();
  const listener = new AbortController();
  const tell = (event: Event): void => {
    (async () => onProgress?.(structuredClone(event)))().catch((error: unknown) => listener.abort(error));
  };
  const ended = AbortSignal.any(signal ? [signal, listener.signal] : [listener.signal]);
  const view = (): View => reporterFor(tell);
  const work = job({ ...loaded, sharesProcess: true }, options, { wiring, signal: ended, view });
  const result = await work.finally(() => wiring.system.close?.());
  listener.signal.throwIfAborted();
  return result;
}

const runReporter =
  (tell: (event: RunEvent) => void): Reporter =>
  (event, current) => {
    if (event.type === 'scenario-finished') {
      // Only what comes from the result has been redacted.
      const scenario = current().scenarios.scenarios.find(({ name }) => name === event.scenario.name);
      tell({ ...event, scenario: scenario ?? event.scenario });
    } else if (event.type !== 'pass-finished') tell(event);
  };

/** Runs a plan, given as a file or an object. It resolves whatever the verdict, and rejects what is invalid. */
export async function run(plan: string | PlanDefinition, options: RunOptions = {}): Promise<Run> {
  const { result, out } = await perform(runJob, plan, options, runOptions, runReporter);
  return runOf(result, out);
}

/** Judges one build against another. */
export async function compare(
  plan: string | PlanDefinition,
  options: CompareOptions,
): Promise<Comparison & { out: string }> {
  const reporterFor = (tell: (event: ComparisonEvent) => void): ComparisonReporter => tell;
  // A caller without types may give no options, and is then told to name both builds.
  const { result, out } = await perform(compareJob, plan, { ...options }, compareOptions, reporterFor);
  return { ...result, out };
}

/** Gives a plan its types. It is checked when it is loaded. */
export const definePlan = (plan: PlanDefinition): PlanDefinition => plan;

function open(target: LaunchTarget, options: LaunchOptions, stack: string): Promise<OpenSession> {
  const entry = fileURLToPath(new URL('../bin/session.js', import.meta.url));
  return openSession(entry, sessionStart(target, options, stack), options.signal);
}

/** Starts an app in a fresh home, and resolves once it is ready for steps. */
export async function launch(target: LaunchTarget, options: LaunchOptions = {}): Promise<Session> {
  const stack = stackOfCaller(launch);
  return sessionFor(options.test, () => open(target, options, stack));
}

/** Starts an app for `body`, and closes it after that. The reports say whether `body` threw. */
export async function withApp<T>(
  target: LaunchTarget,
  body: (app: Session) => T | Promise<T>,
  options: Omit<LaunchOptions, 'test'> = {},
): Promise<T> {
  if (typeof body !== 'function')
    throw new InvalidInput("Give withApp a function, as in withApp('notes', async (app) => {}).");
  const { session, conclude } = await open(target, options, stackOfCaller(withApp));
  let value: T;
  try {
    value = await body(session);
  } catch (failure) {
    await conclude({ failure });
    throw failure;
  }
  await conclude('passed');
  return value;
}
