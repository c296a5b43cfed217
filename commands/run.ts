import { terminalReporter } from '../reports/terminal.js';
import type { Reporter } from '../rig/model/result.js';
import { loadPlan } from '../rig/plan/load.js';
import { announce, pointOutUnfinished, streamFor } from './console.js';
import { listenForInterrupts } from './interrupts.js';
import { type RunSettings, runJob } from './jobs.js';
import type { JsonFlag } from './outcome.js';
import type { Wire } from './wiring.js';

export type RunFlags = JsonFlag & RunSettings;

export async function runCommand(file: string, flags: RunFlags, wire: Wire): Promise<number> {
  const plan = await loadPlan(file);
  const wiring = await wire();
  const { signal, exitCodeFor } = listenForInterrupts();
  await pointOutUnfinished(wiring.system, flags.out);
  const view = (out: string): Reporter => terminalReporter(process.stderr, streamFor(flags), out);
  const { result, out, digest } = await runJob(plan, flags, { wiring, signal, view });
  await announce(digest, { ...result.scenarios, metrics: result.metrics, out }, file, flags);
  return exitCodeFor(result.scenarios.status);
}
