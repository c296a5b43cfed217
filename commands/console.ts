// What the commands that launch apps say before and after their work.

import { dirname, join, relative, resolve } from 'node:path';
import type { Digest } from '../reports/digest.js';
import { painterFor } from '../reports/terminal.js';
import { printable, verdictLine } from '../reports/text.js';
import { count } from '../rig/base/words.js';
import { recoverRuns } from '../rig/process/recover.js';
import type { System } from '../rig/process/system.js';
import { usualParent } from '../rig/results/folder.js';
import { findPastRuns } from '../rig/results/past-runs.js';
import type { Wiring } from '../rig/run/wiring.js';
import { listenForInterrupts } from './interrupts.js';
import type { JobOptions } from './jobs.js';
import type { JsonFlag, Outcome } from './outcome.js';

/** With `--json`, standard output holds nothing else. */
export const streamFor = ({ json }: JsonFlag): NodeJS.WriteStream => (json ? process.stderr : process.stdout);

export const say = (text: string): boolean => process.stderr.write(`${text.split('\n').map(printable).join('\n')}\n`);

async function pointOutUnfinished(system: System, out: string | undefined): Promise<void> {
  const parent = out === undefined ? usualParent : dirname(out);
  // Only a courtesy, so a folder that cannot be listed stops nothing.
  const past = await findPastRuns(parent, system.processes).catch(() => []);
  const [unfinished] = past.filter(({ state }) => state === 'unfinished');
  const abandoned = await recoverRuns(system, false).catch(() => []);
  const clean = printable(`apprig clean${out ? ` ${parent}` : ''} --apply`);
  if (unfinished) say(`An earlier run is unfinished: ${printable(unfinished.folder)}. "${clean}" closes it.`);
  if (abandoned.length > 0)
    say(`${count(abandoned.length, 'killed run')} left changes behind. "apprig clean" lists them.`);
}

/** Readies a run or a comparison that this reporter shows. */
export async function inTerminal<View>(
  reporter: (progress: NodeJS.WriteStream, results: NodeJS.WriteStream, out: string) => View,
  flags: JsonFlag & { out?: string },
  wiring: Wiring,
): Promise<JobOptions<View>> {
  const signal = listenForInterrupts();
  await pointOutUnfinished(wiring.system, flags.out);
  return { wiring, signal, view: (out) => reporter(process.stderr, streamFor(flags), out) };
}

/** The verdict comes last, when the reports and the document for `--json` are written. */
export async function verdictOf<Document extends { status: Outcome['status']; out: string }>(
  digest: Digest,
  document: Document,
  plan: string | undefined,
  flags: JsonFlag,
): Promise<Outcome> {
  const { status, out } = document;
  const { GITHUB_ACTIONS, GITHUB_WORKSPACE = '.' } = process.env;
  const annotations =
    GITHUB_ACTIONS === 'true'
      ? (await import('../reports/annotations.js')).annotationsOf(
          digest,
          plan && relative(GITHUB_WORKSPACE, resolve(plan)),
        )
      : [];
  const lines = [
    verdictLine(digest.status, digest.tally, painterFor(streamFor(flags))),
    `Results: ${printable(out)}`,
    ...annotations,
    `Report: ${printable(join(out, 'report.html'))}`,
  ];
  return { status, document, lines, alwaysShowsLines: true };
}
