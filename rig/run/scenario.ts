import { readFile } from 'node:fs/promises';
import { worstStatus } from '../base/fault.js';
import { underAllow } from '../checks/allow.js';
import type { Plan, Scenario } from '../model/plan.js';
import type { ScenarioOutcome } from '../model/result.js';
import { passesOf } from '../plan/select.js';
import { leaveOut, type PassContext, type RunContext } from './context.js';
import { excerptOf } from './excerpt.js';
import { memoryPass } from './memory.js';
import { profilerPass } from './profile.js';
import { takeLateCalls } from './script-review.js';
import { timingPass } from './timing.js';

function chosenPass(run: PassContext, pass: string): Promise<boolean> {
  const { scenario } = run;
  const profiler = scenario.profilers.find(({ name }) => name === pass);
  if (profiler) return profilerPass(run, profiler);
  if (pass === 'memory' && scenario.memory) return memoryPass(run, scenario.memory);
  return timingPass(run);
}

/** A script's step may stand in another file, which need not be there any more. */
const linesOf = async (plan: Plan, file = plan.file): Promise<string[]> =>
  file === plan.file ? plan.lines : (await readFile(file, 'utf8').catch(() => '')).split(/\r\n?|\n/);

/** Each pass has a launch of its own, so that no measurement disturbs another. Returns whether it completed. */
export async function runNamedPass(run: PassContext, pass: string): Promise<boolean> {
  const { scenario, outcome } = run;
  const earlier = outcome.checks.length;
  const complete = await chosenPass(run, pass);
  // What has ended a pass cannot be accepted, since the rest was not checked.
  if (complete) outcome.checks.push(...outcome.checks.splice(earlier).map((one) => underAllow(scenario.allow, one)));
  outcome.checks.push(...takeLateCalls(scenario, pass));
  for (const { place, status } of outcome.checks)
    if (place && status !== 'passed') place.source = excerptOf(await linesOf(run.plan, place.file), place.line);
  return complete;
}

/** One scenario's passes, which run one after another. */
export class ScenarioRun {
  /** Those that have not ended. */
  readonly passes: string[];
  /** Whether another scenario has run beside one of its passes. */
  isDisturbed = false;
  private readonly outcome: ScenarioOutcome;

  constructor(
    private readonly run: RunContext,
    readonly scenario: Scenario,
  ) {
    this.passes = passesOf(scenario);
    this.outcome = { name: scenario.name, status: 'running', checks: [], passes: [] };
  }

  async runNextPass(): Promise<void> {
    const { run, scenario, outcome, passes } = this;
    const { name } = scenario;
    const context = { ...run, scenario, outcome };
    const { scenarios } = run.result.scenarios;
    const [pass = ''] = passes;
    run.signal.throwIfAborted();
    if (!scenarios.includes(outcome)) scenarios.push(outcome);
    const complete = await runNamedPass(context, pass).finally(() => {
      const { timings, quantities } = run.result.metrics;
      if (pass === 'timing' && this.isDisturbed)
        for (const series of [...timings, ...quantities]) if (series.scenario === name) series.disturbed = true;
      run.emit({ type: 'pass-finished', scenario: name });
    });
    passes.shift();
    if (!complete && pass === 'timing')
      for (const later of passes.splice(0)) leaveOut(context, `${later} pass`, 'the cycles did not complete');
    if (passes.length === 0) outcome.status = worstStatus(outcome.checks.map(({ status }) => status));
  }

  /** Tells of it, if it has started. */
  finish(): void {
    const { run, outcome } = this;
    if (outcome.status === 'running') outcome.status = 'interrupted';
    if (run.result.scenarios.scenarios.includes(outcome)) run.emit({ type: 'scenario-finished', scenario: outcome });
  }
}
