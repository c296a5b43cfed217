import { worstStatus } from '../base/fault.js';
import { unusedAllowance } from '../checks/allow.js';
import { checkOfError, warning } from '../checks/verdict.js';
import type { Reporter, RunEvent, RunResult, StagedVerdict } from '../model/result.js';
import type { Check, ScenarioResult } from '../model/scenarios-file.js';
import type { Work } from '../plan/select.js';
import { currentLoad } from '../results/environment.js';
import { statusOfRun } from '../results/status.js';
import { collectCrashReports } from './context.js';
import { emptyResult, prepareRun, type Request, WrongBuild } from './prepare.js';
import { Runner } from './runner.js';
import { runScenarios } from './schedule.js';
import type { Wiring } from './wiring.js';

export interface RunRequest extends Request {
  /** Replaces the plan's `app.path`. */
  app?: string;
  /** How many passes may run at once. */
  jobs?: number;
  reporters: readonly Reporter[];
}

export function conclude({ scenarios: summary, environment }: RunResult, signal: AbortSignal): void {
  summary.status = signal.aborted ? 'interrupted' : statusOfRun(summary);
  summary.finishedAt = new Date().toISOString();
  environment.load.end = currentLoad();
}

/** Passes add to a result as they end, which with several jobs is in any order. */
function inPlanOrder({ scenarios: summary, metrics, environment }: RunResult, work: Work): RunResult {
  const rankOf = (name: string): number => work.scenarios.findIndex((one) => one.name === name);
  const sorted = <T extends { scenario: string }>(all: readonly T[]): T[] =>
    all.toSorted((a, b) => rankOf(a.scenario) - rankOf(b.scenario));
  return {
    scenarios: {
      ...summary,
      scenarios: summary.scenarios.toSorted((a, b) => rankOf(a.name) - rankOf(b.name)),
      leftOut: [...work.leftOut, ...sorted(summary.leftOut.slice(work.leftOut.length))],
    },
    metrics: {
      ...metrics,
      timings: sorted(metrics.timings),
      quantities: sorted(metrics.quantities),
      growth: sorted(metrics.growth),
      profiles: sorted(metrics.profiles),
      ...(metrics.processes && { processes: sorted(metrics.processes) }),
    },
    environment,
  };
}

/** An entry that several scenarios share need accept something in only one of them. */
function unusedAllowances({ scenarios }: Work, outcomes: readonly ScenarioResult[]): StagedVerdict[] {
  const checks = outcomes.flatMap((outcome) => outcome.checks);
  const entries = new Set(scenarios.flatMap(({ allow }) => allow));
  return [...entries].flatMap((entry) => unusedAllowance(entry, checks) ?? []).map((one) => ({ ...one, stage: 'run' }));
}

/** Runs the chosen scenarios. Whatever happens is in the result, which is safe to publish. Only a reporter's last error is thrown. */
export async function runPlan(request: RunRequest, wiring: Wiring): Promise<RunResult> {
  const { work, reporters, signal } = request;
  const runner = new Runner(request.plan, request, wiring);
  const result = emptyResult(request, wiring.system.platform);
  const summary = result.scenarios;
  const current = (): RunResult => runner.secrets.publishable(inPlanOrder(result, work));
  const emit = (event: RunEvent): void => {
    for (const reporter of reporters) reporter(event, current);
  };
  const warn = (name: string, reason: string): number =>
    summary.checks.push({ ...warning(name, reason), stage: 'run' });

  let { jobs = 1 } = request;
  if (jobs > 1 && wiring.system.platform === 'macos') {
    jobs = 1;
    warn('jobs', 'A Mac has one desktop, so its passes run one at a time. To use several Macs, see --shard.');
  }
  summary.shard = work.shard;
  if (work.scenarios.length === 0)
    warn('shard', 'No scenario is in this shard, so nothing was checked. "apprig report" judges all shards together.');

  let stage = 'prerequisites';
  try {
    emit({ type: 'run-started' });
    const run = await prepareRun(runner, request, request.app, result, emit);
    stage = 'run';
    await runScenarios(run, work.scenarios, jobs);
    for (const { scenario: name, ...check } of await collectCrashReports(run, signal)) {
      const scenario = summary.scenarios.find((one) => one.name === name);
      if (!scenario) continue;
      scenario.checks.push(check);
      scenario.status = worstStatus(scenario.checks.map(({ status }) => status));
      emit({ type: 'scenario-finished', scenario });
    }
  } catch (error) {
    if (!signal.aborted && !(error instanceof WrongBuild)) summary.checks.push(checkOfError(error, stage));
  }

  summary.cleanup = await runner.close();
  for (const { name } of work.scenarios) {
    if (summary.scenarios.some((one) => one.name === name)) continue;
    const cause = summary.checks.find(({ status }) => status !== 'passed');
    const checks: Check[] = cause ? [{ ...cause, status: 'blocked', reason: `It did not run. ${cause.reason}` }] : [];
    summary.scenarios.push({ name, status: cause ? 'blocked' : 'interrupted', checks, passes: [] });
  }
  if (!signal.aborted) summary.checks.push(...unusedAllowances(work, summary.scenarios));
  conclude(result, signal);
  emit({ type: 'run-finished' });
  return current();
}
