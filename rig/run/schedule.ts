import { setMaxListeners } from 'node:events';
import { isScripted, type Scenario } from '../model/plan.js';
import { stepsOf } from '../model/steps.js';
import type { RunContext } from './context.js';
import { requireSameBuild } from './prepare.js';
import { ScenarioRun } from './scenario.js';

/** Whether other work would spoil what the plan asks of a pass. */
export function needsHostAlone(scenario: Scenario, pass: string): boolean {
  // A script's measures are not known beforehand, and its code shares variables and the event loop with the others.
  if (isScripted(scenario)) return true;
  if (pass === 'memory') return false;
  // A profiler loses samples on a busy host.
  if (pass !== 'timing') return true;
  const { budgets, launches, cycles } = scenario;
  return budgets.length > 0 || launches > 1 || cycles === 0 || stepsOf(scenario).some((step) => step.namesMeasure);
}

/**
 * Runs up to `jobs` passes at once, always the first in plan order that may start, and tells of finished scenarios in
 * that order. After an error no pass starts, and it is thrown once the others have ended.
 */
export async function runScenarios(run: RunContext, scenarios: readonly Scenario[], jobs: number): Promise<void> {
  const untold = scenarios.map((scenario) => new ScenarioRun(run, scenario));
  const running = new Map<ScenarioRun, Promise<unknown>>();
  const errors: unknown[] = [];
  setMaxListeners(0, run.signal);

  const isExclusive = ({ scenario, passes: [pass = ''] }: ScenarioRun): boolean => needsHostAlone(scenario, pass);
  const mayStart = (one: ScenarioRun): boolean =>
    one.passes.length > 0 &&
    !running.has(one) &&
    (running.size === 0 || (running.size < jobs && ![one, ...running.keys()].some(isExclusive)));
  const runPass = async (one: ScenarioRun): Promise<void> => {
    await one.runNextPass();
    while (untold[0]?.passes.length === 0) untold.shift()?.finish();
    if (one.passes.length === 0) await requireSameBuild(run);
  };

  for (;;) {
    const next = errors.length === 0 && untold.find(mayStart);
    if (next) {
      for (const other of running.keys()) {
        other.isDisturbed = true;
        next.isDisturbed = true;
      }
      const ended = runPass(next)
        .catch((error: unknown) => errors.push(error))
        .then(() => running.delete(next));
      running.set(next, ended);
    } else if (running.size > 0) await Promise.race(running.values());
    else break;
  }
  for (const one of untold) one.finish();
  if (errors.length > 0) throw errors[0];
}
