import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { allowedOf, type Digest, digestOfRuns, gistOf, problemsOf, titleOf, verdictWord } from '../reports/digest.js';
import { writeComparisonReports, writeRunReports } from '../reports/files.js';
import { toJson } from '../reports/json.js';
import { omissionLines } from '../reports/omissions.js';
import { painterFor } from '../reports/terminal.js';
import { markOf, printable, problemLines } from '../reports/text.js';
import { InvalidInput } from '../rig/base/fault.js';
import { ownershipMarker, ResultFolder } from '../rig/results/folder.js';
import { mergeRuns, runAlone, type SavedRun } from '../rig/results/merge.js';
import { readComparison, readRun, resultFolderOf } from '../rig/results/saved.js';
import { writeResultFile } from '../rig/results/write.js';
import type { Outcome } from './outcome.js';

/** Writes the reports that a run or a comparison would have written itself. */
export async function renderSaved(folder: string): Promise<Digest> {
  const comparison = await readComparison(folder);
  return comparison
    ? writeComparisonReports(folder, comparison)
    : writeRunReports(folder, runAlone(await readRun(folder), folder));
}

async function render(paths: readonly string[], wanted: string | undefined): Promise<[out: string, digest: Digest]> {
  const folders = paths.map(resultFolderOf);
  const runs = new Map<string, SavedRun>();
  const claim = async (): Promise<string> => (await ResultFolder.claim(wanted)).path;
  const isInPlace = (folder: string): boolean => wanted === undefined && existsSync(join(folder, ownershipMarker));
  for (const folder of folders) {
    const comparison = await readComparison(folder);
    if (comparison && folders.length > 1)
      throw new InvalidInput(`${folder} holds a comparison, which cannot be merged. Report it alone.`);
    if (comparison) {
      const out = isInPlace(folder) ? folder : await claim();
      return [out, await writeComparisonReports(out, comparison, folder)];
    }
    const run = await readRun(folder);
    runs.set(await realpath(folder), { ...run, folder: resolve(folder) });
  }
  const merged = mergeRuns([...runs.values()]);
  const [[first = ''], [only, second]] = [folders, merged.runs];
  if (only && !second && isInPlace(first)) {
    // Its own reports stay those of the run. A scenario that it left out is still a gap in what was asked for here.
    await writeRunReports(first, runAlone(only, first));
    return [first, digestOfRuns(merged)];
  }
  const out = await claim();
  const { status, unrun, missingShards } = merged;
  const parts = merged.runs.map(({ scenarios, environment }) => ({ ...scenarios, environment }));
  writeResultFile(join(out, 'merged.json'), toJson({ schemaVersion: 1, status, unrun, missingShards, runs: parts }));
  return [out, await writeRunReports(out, merged)];
}

export async function execute(paths: readonly string[], flags: { out?: string }): Promise<Outcome> {
  const [out, digest] = await render(paths, flags.out);
  const { status, tally } = digest;
  const paint = painterFor(process.stdout);
  const problems = problemsOf(digest);
  const omissions = omissionLines(digest.omissions.filter(({ name }) => name !== 'scenario'));
  const lines = [
    ...digest.jobs.map((job) => `${markOf(job.status, paint)} ${paint('bold', printable(job.label))}  ${job.tally}`),
    ...problems.flatMap((one) => problemLines(one.suite, one, one.plan, one.folder, paint)),
    ...allowedOf(digest).map((one) => `${markOf('allowed', paint)} ${printable(`${titleOf(one)}: ${gistOf(one)}`)}`),
    ...omissions.map(({ suites, text }) => paint('dim', printable(`${suites}: ${text}`))),
    `${paint('bold', verdictWord(status).toUpperCase())}  ${tally}`,
    `Report: ${printable(join(out, 'report.html'))}`,
  ];
  const isUnfinished = status === 'running' || status === 'interrupted';
  return { status: isUnfinished ? 'blocked' : status, document: { status, problems, out }, lines };
}
