import { count } from '../rig/base/words.js';
import { loadPlan } from '../rig/plan/load.js';
import { exitCodes, type JsonFlag, print, printJson } from './outcome.js';

export async function checkCommand(file: string, { json }: JsonFlag): Promise<number> {
  const plan = await loadPlan(file);
  if (plan.app.home) await (await import('../rig/process/home.js')).hashSeededHome(plan);
  const scenarios = plan.scenarios.map(({ name, hasApp, launches, warmup, cycles, budgets }) => ({
    name,
    launches: hasApp && (launches > 1 || cycles === 0) ? launches : undefined,
    warmup,
    cycles,
    budgets: budgets.length,
  }));
  if (json) await printJson({ status: 'passed', scenarios });
  else await print([`${file} is valid: ${count(scenarios.length, 'scenario')}.`]);
  return exitCodes.passed;
}
