import { writeRunReports } from '../reports/files.js';
import { jsonReporter } from '../reports/json.js';
import { terminalReporter } from '../reports/terminal.js';
import type { Consent } from '../rig/ports/desktop.js';
import { runAlone } from '../rig/results/merge.js';
import { choose, selftest } from '../rig/selftest/selftest.js';
import { Bundle } from './bundle.js';
import { announce, streamFor } from './console.js';
import { listenForInterrupts } from './interrupts.js';
import { claimFolder } from './jobs.js';
import type { JsonFlag } from './outcome.js';
import type { Wire } from './wiring.js';

export interface SelftestFlags extends JsonFlag, Consent {
  only?: string[];
  out?: string;
  bundle?: string;
}

export async function selftestCommand(flags: SelftestFlags, wire: Wire): Promise<number> {
  const chosen = choose(flags.only);
  const bundle = flags.bundle === undefined ? undefined : Bundle.at(flags.bundle);
  const wiring = await wire();
  const { signal, exitCodeFor } = listenForInterrupts();
  const folder = await claimFolder(flags.out, wiring);
  const out = folder.path;
  const reporters = [terminalReporter(process.stderr, streamFor(flags), out), jsonReporter(folder)];
  const shared = { consent: flags, folder, signal };
  const withControl = bundle && ((app: string) => bundle.addTrees({ ...shared, app }, wiring));
  const result = await selftest({ ...shared, chosen, reporters, withControl }, bundle?.listenTo(wiring) ?? wiring);
  // Neither may be lost because the other cannot be written.
  const reports = await writeRunReports(out, runAlone(result, out)).finally(() => bundle?.write(result));
  await announce(reports, { ...result.scenarios, out }, undefined, flags);
  return exitCodeFor(result.scenarios.status);
}
