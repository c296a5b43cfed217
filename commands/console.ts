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
import { type JsonFlag, print, printJson } from './outcome.js';

/** With `--json`, standard output holds nothing else. */
export const streamFor = ({ json }: JsonFlag): NodeJS.WriteStream => (json ? process.stderr : process.stdout);

export async function pointOutUnfinished(system: System, out: string | undefined): Promise<void> {
  const parent = out === undefined ? usualParent : dirname(out);
  // Only a courtesy, so a folder that cannot be listed stops nothing.
  const past = await findPastRuns(parent, system.processes).catch(() => []);
  const [unfinished] = past.filter(({ state }) => state === 'unfinished');
  const abandoned = await recoverRuns(system, false).catch(() => []);
  const say = (line: string): boolean => process.stderr.write(`${printable(line)}\n`);
  if (unfinished)
    say(
      `An earlier run is unfinished: ${unfinished.folder}. "apprig clean${out ? ` ${parent}` : ''} --apply" closes it.`,
    );
  if (abandoned.length > 0)
    say(`${count(abandoned.length, 'killed run')} left changes behind. "apprig clean" lists them.`);
}

/** Says the verdict last, when the reports and the document for `--json` are written. */
export async function announce<Document extends { out: string }>(
  digest: Digest,
  document: Document,
  plan: string | undefined,
  flags: JsonFlag,
): Promise<void> {
  const { out } = document;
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
  if (!flags.json) return print(lines);
  await printJson(document);
  process.stderr.write(`${lines.join('\n')}\n`);
}
