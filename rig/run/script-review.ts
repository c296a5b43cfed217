import { sourceLineOf } from '../base/source.js';
import { type Budget, budgetName, knownSteps, type Scenario } from '../model/plan.js';
import { appliesTo } from '../model/platform.js';
import type { StagedVerdict } from '../model/result.js';
import { lateCallReason } from '../model/script.js';
import { allSteps } from '../model/steps.js';
import { budgetProblems } from '../plan/lint-measures.js';
import { measuresOf } from '../plan/measures.js';
import { budgetCheck } from './budgets.js';
import { leaveOut, type PassContext } from './context.js';

/** Says of a script that has run what is said of a list before it runs. Gives the budgets that can be judged. */
export function reviewScript(run: PassContext, complete: boolean): Budget[] {
  const { scenario, outcome } = run;
  const { platform } = run.host.system;
  const { setup, steps } = knownSteps(scenario);
  for (const step of allSteps([...setup, ...steps]))
    if (!appliesTo(step, platform)) leaveOut(run, `step on line ${step.line}`, `not for ${platform}`);
  const [anywhere, here] = [measuresOf(scenario), measuresOf(scenario, platform)];
  return scenario.budgets.filter((budget) => {
    const name = budgetName(budget);
    const [problem] = budgetProblems({ ...scenario, budgets: [budget] });
    if (problem && complete)
      outcome.checks.push(budgetCheck({ ...budget, line: problem.line }, 'timing', 'blocked', problem.message));
    else if (problem) leaveOut(run, name, 'its samples are not complete');
    else if (anywhere.has(budget.measure) && !here.has(budget.measure))
      leaveOut(run, name, `not measured on ${platform}`);
    return !problem;
  });
}

/** A check for each script that called a step after it had returned. That step did not run. */
export function takeLateCalls({ scripts }: Scenario, stage: string): StagedVerdict[] {
  return [scripts.setup, scripts.steps].flatMap((script): StagedVerdict[] => {
    const [stack] = script?.lateCalls?.splice(0) ?? [];
    if (!script || stack === undefined) return [];
    const place = sourceLineOf(stack) ?? { line: script.line };
    return [{ name: 'steps', stage, status: 'blocked', reason: lateCallReason, place }];
  });
}
