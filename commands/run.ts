import { terminalReporter } from '../reports/terminal.js';
import { loadPlan } from '../rig/plan/load.js';
import { inTerminal, verdictOf } from './console.js';
import { type RunSettings, runJob } from './jobs.js';
import type { JsonFlag, Outcome } from './outcome.js';
import type { Wire } from './wiring.js';

export async function execute(file: string, flags: JsonFlag & RunSettings, wire: Wire): Promise<Outcome> {
  const plan = await loadPlan(file);
  const { result, out, digest } = await runJob(plan, flags, await inTerminal(terminalReporter, flags, await wire()));
  return verdictOf(digest, { ...result.scenarios, metrics: result.metrics, out }, file, flags);
}
