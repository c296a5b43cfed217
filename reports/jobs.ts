// The runs of a merged report, as every format names and orders them.
import { basename } from 'node:path';
import { sort } from 'd3-array';
import type { SavedRun } from '../rig/results/merge.js';

export interface Job {
  /** Empty for a run that is reported alone. */
  label: string;
  run: SavedRun;
}

const differ = (texts: readonly string[]): boolean => new Set(texts).size > 1;

/** Drops the first words while all names share them. A bare number would say too little, so `shard-1` stays whole. */
function withoutSharedStart(names: readonly string[]): readonly string[] {
  const parts = names.map((name) => /^(.+?[-_ ])(\p{L}.*)$/u.exec(name) ?? []);
  const starts = parts.map(([, start = '']) => start);
  return starts[0] && !differ(starts) ? withoutSharedStart(parts.map(([, , rest = '']) => rest)) : names;
}

/** Tells each run from the others of a matrix, by its folder and its system where those differ. One alone needs none. */
function labelsOf(runs: readonly SavedRun[]): string[] {
  if (runs.length === 1) return [''];
  const folders = runs.map(({ folder }) => basename(folder));
  const systems = runs.map(({ environment: { os } }) => os.name ?? os.platform);
  const names = differ(folders)
    ? withoutSharedStart(folders).map((name, index) => (differ(systems) ? `${name} (${systems[index]})` : name))
    : systems.map((system) => (differ(systems) ? system : 'run'));
  const isUnique = (name: string): boolean => names.indexOf(name) === names.lastIndexOf(name);
  return names.map((name, index) => (isUnique(name) ? name : `${name} ${index + 1}`));
}

const worstFirst = ['failed', 'blocked', 'interrupted', 'running', 'passed'];

/** Failed ones first, and otherwise in the order given. */
export function jobsOf(runs: readonly SavedRun[]): Job[] {
  const labels = labelsOf(runs);
  const jobs = runs.map((run, index) => ({ label: labels[index] ?? '', run }));
  return sort(jobs, ({ run }) => worstFirst.indexOf(run.scenarios.status));
}

export const suiteOf = ({ label }: Job, name = 'run'): string => [label, name].filter(Boolean).join(': ');
