import { lstat } from 'node:fs/promises';
import { join, normalize } from 'node:path';
import { toJson } from '../reports/json.js';
import { painterFor } from '../reports/terminal.js';
import { markOf, printable } from '../reports/text.js';
import { Fault, InvalidInput, messageOf, worstStatus } from '../rig/base/fault.js';
import { listed } from '../rig/base/words.js';
import { removeTree } from '../rig/process/files.js';
import type { UndoRecord } from '../rig/process/journal.js';
import { recoverRuns } from '../rig/process/recover.js';
import type { System } from '../rig/process/system.js';
import { usualParent } from '../rig/results/folder.js';
import { confirmPassed, findPastRuns, type PastRun, surplusRuns } from '../rig/results/past-runs.js';
import { readComparison, readRun } from '../rig/results/saved.js';
import { writeResultFile } from '../rig/results/write.js';
import { readWholeNumber } from '../rig/schema/values.js';
import type { Outcome } from './outcome.js';
import { renderSaved } from './report.js';
import { readFlag } from './request.js';
import type { Wire } from './wiring.js';

interface CleanFlags {
  apply?: boolean;
  keep?: string;
  includeFailed?: boolean;
}

const describe = (record: UndoRecord & { path?: string; domain?: string; bundle?: string; setting?: string }): string =>
  [record.kind, record.path ?? record.domain ?? record.bundle ?? record.setting].filter(Boolean).join(': ');

async function runsIn(written: string | undefined, { processes }: System): Promise<PastRun[]> {
  // With a slash at its end, the system would follow a link.
  const parent = normalize(written ?? usualParent).replace(/(?<=.)\/$/, '');
  const stats = await lstat(parent).catch(() => undefined);
  if (stats?.isDirectory()) return findPastRuns(parent, processes);
  if (!stats && written === undefined) return [];
  throw new InvalidInput(
    `${parent} is ${stats?.isSymbolicLink() ? 'a link, and clean follows none' : 'not a folder'}.`,
  );
}

/** Says in a killed run's own files that it is over, and gives it the reports that it never wrote. */
async function closeRun(folder: string): Promise<void> {
  const comparison = await readComparison(folder);
  const [name, saved] = comparison
    ? ['comparison.json', comparison]
    : ['scenarios.json', (await readRun(folder)).scenarios];
  for (const part of [saved, ...('scenarios' in saved ? saved.scenarios : [])])
    if (part.status === 'running') part.status = 'interrupted';
  writeResultFile(join(folder, name), toJson(saved));
  await renderSaved(folder);
}

async function clean(parent: string | undefined, flags: CleanFlags, system: System) {
  const { apply = false, includeFailed = false } = flags;
  const keep = readFlag('--keep', flags.keep, (typed) => readWholeNumber(typed, 0, 1_000_000));
  if (includeFailed && keep === undefined) throw new InvalidInput('--include-failed goes with --keep.');
  const found: PastRun[] = [];
  for (const run of await runsIn(parent, system)) found.push(await confirmPassed(run));
  const surplus = keep === undefined ? [] : surplusRuns(found, keep, includeFailed);
  const recoveries = await recoverRuns(system, apply);
  const folders = [];
  const statuses = recoveries.map(({ status }) => status);
  for (const run of found) {
    const action = surplus.includes(run) ? 'remove' : run.state === 'unfinished' ? 'close' : 'keep';
    const work = { remove: removeTree, close: closeRun, keep: async () => {} }[apply ? action : 'keep'];
    const errors: string[] = [];
    await work(run.folder).catch((error: unknown) => {
      errors.push(messageOf(error));
      statuses.push(error instanceof Fault ? error.status : 'failed');
    });
    folders.push({ ...run, action, errors });
  }
  return {
    status: worstStatus(['passed', ...statuses]),
    folders,
    runs: recoveries.map(({ journal, records, errors }) => ({ journal, changes: records.map(describe), errors })),
  };
}

export async function execute(parent: string | undefined, flags: CleanFlags, wire: Wire): Promise<Outcome> {
  const { system } = await wire();
  const { status, runs, folders } = await clean(parent, flags, system);
  const complaint = (error: string): string => `  ${markOf(status, painterFor(process.stdout))} ${printable(error)}`;
  const hasWork = runs.length > 0 || folders.some(({ action }) => action !== 'keep');
  const done = status === 'passed' ? 'Cleaned up.' : 'Could not clean up all.';
  const lines = [
    ...runs.flatMap(({ changes, errors }) => [
      ...changes.map((change) => `undo    ${printable(change)}`),
      ...errors.map(complaint),
    ]),
    ...folders.flatMap(({ folder, action, state, foreign = [], reason, errors }) => [
      printable(
        `${action.padEnd(8)}${folder} (${state}${foreign.length > 0 ? `; it also holds ${listed(foreign, 3)}` : ''})`,
      ),
      ...(reason ? [`  ${printable(reason)}`] : []),
      ...errors.map(complaint),
    ]),
    !hasWork ? 'No run has left anything behind.' : flags.apply ? done : 'This was a dry run. Pass --apply to do it.',
  ];
  return { status, document: { status, applied: flags.apply ?? false, runs, folders }, lines };
}
