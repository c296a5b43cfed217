// A run and a comparison from end to end, for the command line and the library alike.

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Digest } from '../reports/digest.js';
import { comparisonJsonReporter, jsonReporter } from '../reports/json.js';
import { InvalidInput } from '../rig/base/fault.js';
import { quote } from '../rig/base/words.js';
import type { Comparison, ComparisonReporter } from '../rig/model/comparison.js';
import type { Plan } from '../rig/model/plan.js';
import type { Reporter, RunResult } from '../rig/model/result.js';
import { readShard, workOfShard } from '../rig/plan/shard.js';
import { noTemporaryFolder } from '../rig/process/files.js';
import { ownIdentity } from '../rig/process/host.js';
import { ResultFolder } from '../rig/results/folder.js';
import { runAlone } from '../rig/results/merge.js';
import { runPlan } from '../rig/run/run.js';
import type { Wiring } from '../rig/run/wiring.js';
import { readShare, readWholeNumber } from '../rig/schema/values.js';
import { readExpectations, readFlag, requestFor, type WorkOptions } from './request.js';

export interface RunSettings extends WorkOptions {
  /** Replaces the plan's `app.path`. */
  app?: string;
  calibrate?: boolean;
  /** Each is `FIELD=VALUE`. */
  expect?: string | readonly string[];
  updateBaselines?: boolean;
  /** Keeps a trace of the last steps also when a scenario passes. */
  trace?: boolean;
  /** Linux: how many passes may run at once. */
  jobs?: number | string;
  /** Such as `2/5`. */
  shard?: string;
}

export interface CompareSettings extends WorkOptions {
  before: string;
  after: string;
  /** Such as `5%`. */
  threshold?: string;
  maxPairs?: number | string;
}

const mostJobs = 256;

export interface JobOptions<View> {
  wiring: Wiring;
  signal: AbortSignal;
  view(out: string): View;
}

interface Done<Result> {
  result: Result;
  out: string;
  digest: Digest;
}

export async function claimFolder(out: string | undefined, { system }: Wiring): Promise<ResultFolder> {
  // A system that cannot list processes is reported by the run itself.
  return ResultFolder.claim(out, await ownIdentity(system).catch(() => undefined));
}

/** For work whose results are not kept. */
export async function inScratchFolder<T>(command: string, work: (folder: ResultFolder) => Promise<T>): Promise<T> {
  const scratch = await mkdtemp(join(tmpdir(), `apprig-${command}-`)).catch((error: unknown) =>
    Promise.reject(noTemporaryFolder(tmpdir(), error)),
  );
  try {
    return await work(await ResultFolder.claim(scratch));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

export async function runJob(
  plan: Plan,
  settings: RunSettings,
  { wiring, signal, view }: JobOptions<Reporter>,
): Promise<Done<RunResult>> {
  const request = await requestFor(plan, settings, wiring.system.platform);
  const jobs = readFlag('--jobs', settings.jobs, (typed) => readWholeNumber(typed, 1, mostJobs));
  const shard = readFlag('--shard', settings.shard, readShard);
  if (shard) request.work = workOfShard(request.work, shard);
  const { updateBaselines = false, trace } = settings;
  const acceptance = { expect: readExpectations(settings.expect), updateBaselines, trace };
  const folder = await claimFolder(settings.out, wiring);
  // The view goes first, so that a file that cannot be written hides no failure.
  const reporters = [view(folder.path), jsonReporter(folder)];
  const meanwhile = import('../reports/files.js');
  const result = await runPlan(
    { ...request, app: settings.app, jobs, acceptance, folder, reporters, signal, meanwhile },
    wiring,
  );
  const { writeRunReports } = await meanwhile;
  const root = folder.absolute('');
  return { result, out: folder.path, digest: await writeRunReports(root, runAlone(result, root)) };
}

function readThreshold(typed: string): number {
  const share = readShare(typed);
  if (share === 0) throw new Error(`${quote(typed)} is not a percentage above zero. Write it like 5%.`);
  return share;
}

export async function compareJob(
  plan: Plan,
  settings: CompareSettings,
  { wiring, signal, view }: JobOptions<ComparisonReporter>,
): Promise<Done<Comparison>> {
  const [{ comparePlan }, { designComparison }, { mostPairs }] = await Promise.all([
    import('../rig/compare/compare.js'),
    import('../rig/compare/design.js'),
    import('../rig/compare/inference.js'),
  ]);
  const { before, after } = settings;
  if (!before || !after)
    throw new InvalidInput(
      'Name both builds with --before APP and --after APP, or give two saved runs in place of the plan.',
    );
  const threshold = readFlag('--threshold', settings.threshold, readThreshold) ?? 0.1;
  const maxPairs = readFlag('--max-pairs', settings.maxPairs, (typed) => readWholeNumber(typed, 1, mostPairs)) ?? 40;
  const request = await requestFor(plan, settings, wiring.system.platform);
  const design = designComparison(plan, request.work, wiring.system.platform);
  const folder = await claimFolder(settings.out, wiring);
  const reporters = [view(folder.path), comparisonJsonReporter(folder)];
  const result = await comparePlan(
    { ...request, before, after, design, threshold, maxPairs, folder, reporters, signal },
    wiring,
  );
  const { writeComparisonReports } = await import('../reports/files.js');
  return { result, out: folder.path, digest: await writeComparisonReports(folder.absolute(''), result) };
}
