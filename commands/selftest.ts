import { writeRunReports } from '../reports/files.js';
import { jsonReporter } from '../reports/json.js';
import { terminalReporter } from '../reports/terminal.js';
import type { Consent } from '../rig/ports/desktop.js';
import { runAlone } from '../rig/results/merge.js';
import { chooseCapabilities, selftest } from '../rig/selftest/selftest.js';
import { announce, streamFor } from './console.js';
import { listenForInterrupts } from './interrupts.js';
import { claimFolder } from './jobs.js';
import type { JsonFlag } from './outcome.js';
import type { Wire } from './wiring.js';

export interface SelftestFlags extends JsonFlag, Consent {
  only?: string[];
  out?: string;
}

export async function selftestCommand(flags: SelftestFlags, wire: Wire): Promise<number> {
  const chosen = chooseCapabilities(flags.only);
  const wiring = await wire();
  const { signal, exitCodeFor } = listenForInterrupts();
  const folder = await claimFolder(flags.out, wiring);
  const out = folder.path;
  const reporters = [terminalReporter(process.stderr, streamFor(flags), out), jsonReporter(folder)];
  const result = await selftest({ chosen, consent: flags, folder, signal, reporters }, wiring);
  await announce(await writeRunReports(out, runAlone(result, out)), { ...result.scenarios, out }, undefined, flags);
  return exitCodeFor(result.scenarios.status);
}
