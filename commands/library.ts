// The package's entry point. It prints nothing, and leaves signals and the exit status to its caller.
import { fileURLToPath } from 'node:url';
import type { Comparison, ComparisonEvent, ComparisonReporter } from '../rig/model/comparison.js';
import type { Plan } from '../rig/model/plan.js';
import type { RunEvent as AnyRunEvent, Reporter } from '../rig/model/result.js';
import type { PlanDefinition } from '../rig/plan/definition.js';
import { loadPlan, planOf } from '../rig/plan/load.js';
import { requireKnown } from '../rig/plan/select.js';
import type { Wiring } from '../rig/run/wiring.js';
import { stackOfCaller } from '../rig/script/step-error.js';
import { type CompareSettings, compareJob, type RunSettings, runJob } from './jobs.js';
import { openSession, type Session } from './launch.js';
import { type LaunchOptions, type LaunchTarget, sessionStart } from './launch-options.js';
import { type Run, runOf } from './run-result.js';
import { wireThisPlatform } from './wiring.js';

export { InvalidInput } from '../rig/base/fault.js';
export type { ComparedMetric, Comparison, ComparisonEvent } from '../rig/model/comparison.js';
export type {
  Check,
  EnvironmentFile,
  Growth,
  MetricsFile,
  ScenarioResult,
  Timing,
} from '../rig/model/result.js';
export type { PlanDefinition, ScenarioDefinition, StepDefinition } from '../rig/plan/definition.js';
export type { ElementDefinition } from '../rig/schema/written.js';
export type { App, Effects, ScriptFunction } from '../rig/script/methods.js';
export { StepError } from '../rig/script/step-error.js';
export type { ElementState, WindowState } from '../rig/steps/queries.js';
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

type Job<Event, Result> = (
  plan: Plan,
  wiring: Wiring,
  signal: AbortSignal,
  tell: (event: Event) => void,
) => Promise<Result>;

async function perform<Event, Result>(
  plan: string | PlanDefinition,
  options: Control<Event>,
  known: readonly string[],
  job: Job<Event, Result>,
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
  const result = await job({ ...loaded, sharesProcess: true }, wiring, ended, tell).finally(() =>
    wiring.system.close?.(),
  );
  listener.signal.throwIfAborted();
  return result;
}

/** Runs a plan, given as a file or an object. It resolves whatever the verdict, and rejects what is invalid. */
export const run = (plan: string | PlanDefinition, options: RunOptions = {}): Promise<Run> =>
  perform(plan, options, runOptions, async (loaded, wiring, signal, tell) => {
    const reporter: Reporter = (event, current) => {
      if (event.type === 'scenario-finished') {
        // Only what comes from the result has been redacted.
        const scenario = current().scenarios.scenarios.find(({ name }) => name === event.scenario.name);
        tell({ ...event, scenario: scenario ?? event.scenario });
      } else if (event.type !== 'pass-finished') tell(event);
    };
    const { result, out } = await runJob(loaded, options, { wiring, signal, view: () => reporter });
    return runOf(result, out);
  });

/** Judges one build against another. */
export const compare = (
  plan: string | PlanDefinition,
  options: CompareOptions,
): Promise<Comparison & { out: string }> => {
  // A caller without types may give none, and is then told to name both builds.
  const settings = { ...options };
  return perform(
    plan,
    settings,
    compareOptions,
    async (loaded, wiring, signal, tell: (event: ComparisonEvent) => void) => {
      const { result, out } = await compareJob(loaded, settings, {
        wiring,
        signal,
        view: (): ComparisonReporter => tell,
      });
      return { ...result, out };
    },
  );
};

/** Gives a plan its types. It is checked when it is loaded. */
export const definePlan = (plan: PlanDefinition): PlanDefinition => plan;

/** Starts an app in a fresh home, and resolves once it is ready for steps. */
export async function launch(target: LaunchTarget, options: LaunchOptions = {}): Promise<Session> {
  const entry = fileURLToPath(new URL('../bin/session.js', import.meta.url));
  return openSession(entry, sessionStart(target, options, stackOfCaller(launch)), options.signal);
}
