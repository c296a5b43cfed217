import { writeRunReports } from '../reports/files.js';
import { jsonReporter } from '../reports/json.js';
import { terminalReporter } from '../reports/terminal.js';
import type { Consent } from '../rig/ports/desktop.js';
import { runAlone } from '../rig/results/merge.js';
import { choose, selftest } from '../rig/selftest/selftest.js';
import { Bundle } from './bundle.js';
import { streamFor, verdictOf } from './console.js';
import { listenForInterrupts } from './interrupts.js';
import { claimFolder } from './jobs.js';
import type { JsonFlag, Outcome } from './outcome.js';
import type { Wire } from './wiring.js';

interface SelftestFlags extends JsonFlag, Consent {
  only?: string[];
  out?: string;
  bundle?: string;
}

export async function execute(flags: SelftestFlags, wire: Wire): Promise<Outcome> {
  const chosen = choose(flags.only);
  const bundle = flags.bundle === undefined ? undefined : new Bundle(flags.bundle);
  const wiring = await wire();
  const signal = listenForInterrupts();
  const folder = await claimFolder(flags.out, wiring);
  const out = folder.path;
  const reporters = [terminalReporter(process.stderr, streamFor(flags), out), jsonReporter(folder)];
  const shared = { consent: flags, folder, signal };
  const withControl = bundle && ((app: string) => bundle.addTrees({ ...shared, app }, wiring));
  const result = await selftest({ ...shared, chosen, reporters, withControl }, bundle?.listenTo(wiring) ?? wiring);
  // Neither may be lost because the other cannot be written.
  const reports = await writeRunReports(out, runAlone(result, out)).finally(() => bundle?.write(result));
  return verdictOf(reports, { ...result.scenarios, out }, undefined, flags);
}
