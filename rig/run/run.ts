import { asFault, worstStatus } from '../base/fault.js';
import type { Check, Reporter, RunEvent, RunResult } from '../model/result.js';
import { currentLoad } from '../results/environment.js';
import { redactor } from '../results/redact.js';
import { statusOfRun } from '../results/status.js';
import { collectCrashReports } from './crash-reports.js';
import type { Request } from './runner.js';
import { emptyResult, Runner, requireSameBuild, WrongBuild } from './runner.js';
import { runScenario } from './scenario.js';
import type { Wiring } from './wiring.js';

export interface RunRequest extends Request {
  /** Replaces the plan's `app.path`. */
  app?: string;
  reporters: readonly Reporter[];
}

export function conclude({ scenarios: summary, environment }: RunResult, signal: AbortSignal): void {
  summary.status = signal.aborted ? 'interrupted' : statusOfRun(summary);
  summary.finishedAt = new Date().toISOString();
  environment.load.end = currentLoad();
}

/** Runs the chosen scenarios. Whatever happens is in the result, which is safe to publish. Only a reporter's last error is thrown. */
export async function runPlan(request: RunRequest, wiring: Wiring): Promise<RunResult> {
  const { work, reporters, signal } = request;
  const result = emptyResult(request, wiring.system.platform);
  const summary = result.scenarios;
  const runner = new Runner(request, wiring);
  const redact = (whole: RunResult): RunResult => redactor(runner.secrets)(whole);
  const emit = (event: RunEvent): void => {
    for (const reporter of reporters) reporter(event, () => redact(result));
  };

  let stage = 'prerequisites';
  try {
    emit({ type: 'run-started' });
    const run = await runner.prepare(request.app, result, emit);
    stage = 'run';
    for (const scenario of work.scenarios) {
      await runScenario(run, scenario);
      await requireSameBuild(run);
    }
    for (const { scenario: name, ...check } of await collectCrashReports(run, signal)) {
      const scenario = summary.scenarios.find((one) => one.name === name);
      if (!scenario) continue;
      scenario.checks.push(check);
      scenario.status = worstStatus(scenario.checks.map(({ status }) => status));
      emit({ type: 'scenario-finished', scenario });
    }
  } catch (error) {
    const { status, message: reason } = asFault(error);
    if (!signal.aborted && !(error instanceof WrongBuild)) summary.checks.push({ name: stage, status, stage, reason });
  }

  summary.cleanup = await runner.close(summary.cleanup.errors);
  for (const { name } of work.scenarios.slice(summary.scenarios.length)) {
    const cause = summary.checks.find(({ status }) => status !== 'passed');
    const checks: Check[] = cause ? [{ ...cause, status: 'blocked', reason: `It did not run. ${cause.reason}` }] : [];
    summary.scenarios.push({ name, status: cause ? 'blocked' : 'interrupted', checks, passes: [] });
  }
  conclude(result, signal);
  emit({ type: 'run-finished' });
  return redact(result);
}
