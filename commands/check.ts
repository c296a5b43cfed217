import { count } from '../rig/base/words.js';
import { loadPlan } from '../rig/plan/load.js';
import type { Outcome } from './outcome.js';

export async function execute(file: string): Promise<Outcome> {
  const plan = await loadPlan(file);
  if (plan.app.home) await (await import('../rig/process/home.js')).hashSeededHome(plan);
  const scenarios = plan.scenarios.map(({ name, hasApp, launches, warmup, cycles, budgets }) => ({
    name,
    launches: hasApp && (launches > 1 || cycles === 0) ? launches : undefined,
    warmup,
    cycles,
    budgets: budgets.length,
  }));
  const lines = [`${file} is valid: ${count(scenarios.length, 'scenario')}.`];
  return { status: 'passed', document: { status: 'passed', scenarios }, lines };
}
