import { lstat, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../base/fault.js';
import type { ProcessTable } from '../model/processes.js';
import { type Marker, ownershipMarker } from './folder.js';
import { readComparison, readRun } from './saved.js';

export interface PastRun {
  folder: string;
  /** As the run recorded it: copying a folder changes its files' times. */
  startedAt: string;
  state: 'live' | 'unfinished' | 'passed' | 'not passed' | 'no verdict' | 'unreadable';
  /** Why a result that says "passed" is `unreadable`. */
  reason?: string;
  /** What somebody else has put into the folder. It keeps the folder from being removed. */
  foreign?: string[];
}

/** The file that holds a folder's status, by the command that made it. */
const statusFiles = [
  'scenarios.json',
  'comparison.json',
  'merged.json',
  'side-by-side.json',
  'private/inspection.json',
];

const ownEntries = [
  ...[ownershipMarker, ...statusFiles, 'metrics.json', 'environment.json', 'evidence', 'private'],
  ...['report.html', 'junit.xml', 'summary.md', '.DS_Store'],
];

const isA = (kind: 'isFile' | 'isDirectory', path: string): Promise<boolean> =>
  lstat(path).then(
    (stats) => stats[kind](),
    () => false,
  );

async function examine(folder: string, processes: ProcessTable): Promise<PastRun | undefined> {
  if (!(await isA('isFile', join(folder, ownershipMarker))) || !(await isA('isDirectory', folder))) return undefined;
  const read = async <T>(name: string): Promise<T> => JSON.parse(await readFile(join(folder, name), 'utf8'));
  try {
    const { owner, createdAt } = await read<Marker>(ownershipMarker);
    if (owner && (await processes.find(owner.pid))?.started === owner.started)
      return { folder, startedAt: createdAt, state: 'live' };
    const { status = 'passed', startedAt = createdAt } = await Promise.any(
      statusFiles.map(read<{ status?: string; startedAt?: string }>),
    );
    if (Number.isNaN(Date.parse(startedAt))) throw new Error('it has no time');
    const names = await readdir(folder);
    const state = status === 'running' ? 'unfinished' : status === 'passed' ? 'passed' : 'not passed';
    return {
      folder,
      startedAt,
      foreign: names.filter((name) => !ownEntries.includes(name)),
      state: names.includes('side-by-side.json') && !names.includes('scenarios.json') ? 'no verdict' : state,
    };
  } catch {
    return { folder, startedAt: '', state: 'unreadable' };
  }
}

/** The result folders right under `parent`, or else itself, newest first. A link is none. */
export async function findPastRuns(parent: string, processes: ProcessTable): Promise<PastRun[]> {
  const itself = await examine(parent, processes);
  if (itself) return [itself];
  const entries = await readdir(parent, { withFileTypes: true });
  const runs = [];
  for (const entry of entries) if (entry.isDirectory()) runs.push(await examine(join(parent, entry.name), processes));
  return runs
    .filter((run) => run !== undefined)
    .sort((a, b) => (Date.parse(b.startedAt) || 0) - (Date.parse(a.startedAt) || 0));
}

/** Holds a stored "passed" to its checks. That reads the whole result, so `findPastRuns` does not. */
export async function confirmPassed(run: PastRun): Promise<PastRun> {
  if (run.state !== 'passed') return run;
  try {
    if (!(await readComparison(run.folder)) && (await isA('isFile', join(run.folder, 'scenarios.json'))))
      await readRun(run.folder);
    return run;
  } catch (error) {
    return { ...run, state: 'unreadable', reason: messageOf(error) };
  }
}

export function surplusRuns(runs: readonly PastRun[], keep: number, includeFailed: boolean): PastRun[] {
  return runs
    .filter(({ state }) => state !== 'live' && state !== 'unreadable')
    .slice(keep)
    .filter(
      ({ state, foreign = [] }) =>
        foreign.length === 0 && (includeFailed || state === 'passed' || state === 'no verdict'),
    );
}
