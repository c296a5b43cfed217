import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { asFault, blocked, worstStatus } from '../base/fault.js';
import { checkOfError } from '../checks/verdict.js';
import type { Reporter, RunEvent, RunResult, ScenarioOutcome, StagedVerdict } from '../model/result.js';
import { requireKnown, selectWork } from '../plan/select.js';
import { requireAll } from '../ports/desktop.js';
import { type CleanupOutcome, mergeCleanups } from '../process/cleanup.js';
import { makeWritable } from '../process/files.js';
import { complaintOf, type Host } from '../process/host.js';
import { emptyResult, type Request } from '../run/prepare.js';
import { conclude, runPlan } from '../run/run.js';
import { Runner } from '../run/runner.js';
import type { Wiring } from '../run/wiring.js';
import { tryBeliefs } from './belief-trials.js';
import { type Belief, beliefs, crashesApp } from './beliefs.js';
import { type Capability, capabilities } from './capabilities.js';
import { planFor, type Subject } from './control-plan.js';
import { type Trial, tryCapability } from './trials.js';
import { untriedBeliefs } from './untried-beliefs.js';

const buildLimit = 300_000;

const allBeliefs = 'beliefs';

export interface Choice {
  capabilities: readonly Capability[];
  beliefs: readonly Belief[];
}

export interface SelftestRequest extends Pick<Request, 'consent' | 'folder' | 'signal'> {
  chosen: Choice;
  reporters: readonly Reporter[];
  /** Gets the control app after the trials, while it still exists. */
  withControl?(app: string): Promise<void>;
}

export function choose(only: readonly string[] | undefined): Choice {
  const nameOf = ({ name }: { name: string }): string => name;
  requireKnown('capability', only, [...capabilities.map(nameOf), allBeliefs, ...beliefs.map(nameOf)]);
  const isChosen = (name: string): boolean => only?.includes(name) ?? true;
  return {
    capabilities: capabilities.filter(({ name }) => isChosen(name)),
    beliefs: beliefs.filter(({ name }) => isChosen(allBeliefs) || isChosen(name)),
  };
}

/** Copies the control app's sources into `out`, since an installed package may be read-only. Returns what builds them. */
async function builderIn(out: string, host: Host, { control }: Wiring, signal: AbortSignal) {
  await cp(control.source, out, { recursive: true, filter: (path) => path !== join(control.source, 'build') });
  await makeWritable(out);
  const env = { PATH: process.env.PATH ?? '/usr/bin:/bin', HOME: out, TMPDIR: out };
  return async (product: string): Promise<string> => {
    const command = { file: control.make, args: ['--silent', '-C', out, `build/${product}`], env };
    const result = await host.run(command, buildLimit, signal).catch((error: unknown) => {
      throw blocked(`${asFault(error).message} ${control.advice}`);
    });
    if (result.status !== 0)
      throw blocked(`${product} could not be built. ${control.advice}\n${complaintOf('make', result)}`);
    return join(out, 'build', product);
  };
}

/** Gives a result like that of a run, in which each capability is a scenario and each trial a check. */
export async function selftest(request: SelftestRequest, wiring: Wiring): Promise<RunResult> {
  const { chosen, reporters, withControl, consent, folder, signal } = request;
  const { platform } = wiring.system;
  const shared = { consent, folder, signal, seededHome: undefined };
  const nominal = planFor(capabilities[0] as Capability, []);
  const runner = new Runner(nominal, shared, wiring);
  const result = emptyResult({ ...shared, plan: nominal, work: { scenarios: [], leftOut: [] } }, platform);
  const summary = result.scenarios;
  const cleanups: CleanupOutcome[] = [];
  const emit = (event: RunEvent): void => {
    for (const reporter of reporters) reporter(event, () => runner.secrets.publishable(result));
  };

  function trialOf(capability: Subject, outcome: ScenarioOutcome, app: () => Promise<string>, scratch: string): Trial {
    const belief = outcome.name === capability.name ? undefined : capability.name;
    return async (flags, updateBaselines = false) => {
      const plan = planFor(capability, flags, scratch);
      const work = selectWork(plan, platform, { passes: [capability.pass ?? 'timing'] });
      const tell: Reporter = (event) =>
        (event.type === 'pass-started' || event.type === 'pass-finished') &&
        emit({ ...event, scenario: [capability.name, ...flags].join(' ') });
      const acceptance = { expect: [], updateBaselines };
      const run = await runPlan({ ...shared, plan, work, app: await app(), acceptance, reporters: [tell] }, wiring);
      const { status, errors } = run.scenarios.cleanup;
      if (status !== 'pending') cleanups.push({ status, errors });
      summary.cleanup.errors.push(...errors);
      signal.throwIfAborted();
      for (const pass of run.scenarios.scenarios[0]?.passes ?? [])
        outcome.passes.push({ ...pass, name: belief ?? flags[0] ?? 'clean', mayEndEarly: flags[0] ? true : undefined });
      const { runId, load, plan: own, tools } = result.environment;
      Object.assign(result.environment, run.environment, { runId, load, plan: own });
      result.environment.tools = { ...tools, ...run.environment.tools };
      return run;
    };
  }

  async function prove(
    name: string,
    checks: (outcome: ScenarioOutcome) => AsyncIterable<StagedVerdict>,
  ): Promise<void> {
    const outcome: ScenarioOutcome = { name, status: 'running', checks: [], passes: [] };
    summary.scenarios.push(outcome);
    try {
      for await (const check of checks(outcome)) outcome.checks.push(check);
    } catch (error) {
      if (!signal.aborted) outcome.checks.push(checkOfError(error, 'build'));
    }
    outcome.status = signal.aborted ? 'interrupted' : worstStatus(outcome.checks.map(({ status }) => status));
    // All of it was left out, and is listed as that.
    if (outcome.checks.length === 0 && !signal.aborted) summary.scenarios.pop();
    else emit({ type: 'scenario-finished', scenario: outcome });
  }

  emit({ type: 'run-started' });
  try {
    const { host, desktop } = await runner.open();
    requireAll(await desktop.prerequisites());
    const scratch = await host.scratchFolder();
    const build = await builderIn(scratch, host, wiring, signal);
    const control = await build(wiring.control.product);
    const proveBeliefs = async (name: string, isDue: (belief: Belief) => unknown): Promise<void> => {
      const due = chosen.beliefs.filter(isDue);
      if (platform !== 'macos' || due.length === 0 || signal.aborted) return;
      const leaveOut = (what: string, reason: string) => summary.leftOut.push({ scenario: allBeliefs, what, reason });
      await prove(name, (outcome) =>
        tryBeliefs(due, (belief) => trialOf(belief, outcome, async () => control, scratch), leaveOut),
      );
    };
    const proveCapability = async (capability: Capability): Promise<void> => {
      const [profiler] = planFor(capability, []).scenarios[0]?.profilers ?? [];
      const reason =
        (!chosen.capabilities.includes(capability) && 'not chosen with --only') ||
        (profiler && !wiring.instruments.profiler(profiler) && `not for ${platform}`);
      const app = async (): Promise<string> => (capability.needsSwiftUI ? build('SwiftUI/Control.app') : control);
      if (reason) summary.leftOut.push({ scenario: capability.name, what: 'capability', reason });
      else if (!signal.aborted)
        await prove(capability.name, (outcome) =>
          tryCapability(capability, trialOf(capability, outcome, app, scratch)),
        );
    };
    // A recording, a change of a setting or a crash may leave a dialog behind, which would spoil all that follows.
    await proveBeliefs(allBeliefs, (belief) => !crashesApp(belief) && !belief.changesSystem);
    for (const capability of capabilities) if (!capability.crashesApp) await proveCapability(capability);
    if (platform === 'macos') {
      if (chosen.beliefs.length === beliefs.length)
        summary.manual.push(
          ...untriedBeliefs.map(({ claim }) => ({ what: `That ${claim}`, status: 'not verified' as const })),
        );
      const skipped = beliefs.filter((belief) => !chosen.beliefs.includes(belief));
      const reason = 'not chosen with --only';
      if (chosen.beliefs.length === 0) summary.leftOut.push({ scenario: allBeliefs, what: 'capability', reason });
      else summary.leftOut.push(...skipped.map(({ name }) => ({ scenario: allBeliefs, what: name, reason })));
    } else if (chosen.beliefs.length > 0) {
      summary.leftOut.push({ scenario: allBeliefs, what: 'capability', reason: `not for ${platform}` });
    }
    if (!signal.aborted) await withControl?.(control);
    await proveBeliefs('beliefs about settings', ({ changesSystem }) => changesSystem);
    await proveBeliefs('beliefs about crashes', crashesApp);
    for (const capability of capabilities) if (capability.crashesApp) await proveCapability(capability);
  } catch (error) {
    if (!signal.aborted) summary.checks.push(checkOfError(error, 'prerequisites'));
  }
  summary.cleanup = mergeCleanups([...cleanups, await runner.close()]);
  conclude(result, signal);
  emit({ type: 'run-finished' });
  return runner.secrets.publishable(result);
}
