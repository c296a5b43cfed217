import { InvalidInput } from '../base/fault.js';
import { count, size } from '../base/words.js';
import { type Build, builds, type MemoryChange } from '../model/comparison.js';
import type { EnvironmentFile } from '../model/environment-file.js';
import type { Series } from '../model/metrics-file.js';
import type { RunResult } from '../model/result.js';
import { isUnfinished } from '../results/status.js';
import { disturbed, type Figure, figuresOf } from './figures.js';
import { memoryChange } from './gains.js';

export interface Row extends Omit<Figure, 'value'> {
  before: number;
  after: number;
  change: number;
  changePercent: number | null;
}

/** Two saved runs. One launch a side says nothing about significance, so there is no verdict. */
export interface SideBySide {
  schemaVersion: 1;
  status: 'compared';
  /** A run that passed its own checks is only `finished` here, which nobody can take for a verdict on the pair. */
  runs: Record<Build, { folder: string; status: string }>;
  metrics: Row[];
  /** The figures of frames that only one of the runs has. */
  unmatched: { scenario: string; name: string; only: Build }[];
  /** Those that both have, measured in different ways. */
  unlike: { scenario: string; name: string; boundaries: Record<Build, string> }[];
  memory: MemoryChange[];
}

export function debuggabilityDifference({ before, after }: Record<Build, EnvironmentFile>): string | undefined {
  if (Boolean(before.app?.debuggable) === Boolean(after.app?.debuggable)) return undefined;
  const [debuggable, release] = before.app?.debuggable ? builds : builds.toReversed();
  return `The ${debuggable} build is debuggable, and the ${release} build is a release build.`;
}

/** All that must be equal for two runs' numbers to compare. */
function conditionsOf({ environment, scenarios }: RunResult): Map<string, string> {
  const { hardware, os, plan, seededHome } = environment;
  const passes = scenarios.scenarios.flatMap(({ name, passes: all }) =>
    all.map(({ name: pass, launches, warmup, cycles }): [string, string] => [
      `The cycle count of ${name} (${pass})`,
      `${count(cycles.completed, 'cycle')} after ${warmup.completed} to warm up${launches ? `, in ${count(launches.completed, 'launch', 'launches')}` : ''}`,
    ]),
  );
  return new Map([
    ['The host', `${hardware.tag} (${hardware.cpu}, ${count(hardware.cores, 'core')}, ${size(hardware.memoryBytes)})`],
    ['The OS', `${os.name ?? os.platform} (${os.platform} ${os.kernel}, ${os.architecture})`],
    ['The plan', `sha256 ${plan.sha256}`],
    ['The seeded home', seededHome ? `sha256 ${seededHome.sha256}` : 'none'],
    ['The display', scenarios.checks.some(({ name }) => name === 'watched') ? 'watched' : 'not watched'],
    ...passes,
  ]);
}

function differencesOf(runs: Record<Build, RunResult>): string[] {
  const [before, after] = [conditionsOf(runs.before), conditionsOf(runs.after)];
  const shown = (value = 'not run'): string => value.replace(/^(sha256 \w{12})\w+/, '$1…');
  return [
    ...[...new Set([...before.keys(), ...after.keys()])]
      .filter((what) => before.get(what) !== after.get(what))
      .map((what) => `${what} differs: ${shown(before.get(what))} before, and ${shown(after.get(what))} after.`),
    debuggabilityDifference({ before: runs.before.environment, after: runs.after.environment }) ?? [],
  ].flat();
}

function unmatchedFrames(runs: Record<Build, RunResult>): SideBySide['unmatched'] {
  const drawnIn = ({ metrics: { timings, quantities } }: RunResult): Series[] =>
    [...timings, ...quantities].filter(({ ofFrames, complete, samples }) => ofFrames && complete && samples.length > 0);
  return builds.flatMap((only) => {
    const others = drawnIn(runs[only === 'before' ? 'after' : 'before']);
    return drawnIn(runs[only])
      .filter(({ scenario, name }) => !others.some((other) => other.scenario === scenario && other.name === name))
      .map(({ scenario, name }) => ({ scenario, name, only }));
  });
}

export function setSideBySide(folders: Record<Build, string>, runs: Record<Build, RunResult>): SideBySide {
  for (const build of builds) {
    const { status } = runs[build].scenarios;
    if (isUnfinished(status)) throw new InvalidInput(`The run in ${folders[build]} did not finish: it is ${status}.`);
  }
  const differences = differencesOf(runs);
  if (differences.length > 0) throw new InvalidInput(['These runs are not alike.', ...differences].join('\n  '));

  const keyOf = ({ scenario, name }: Omit<Figure, 'value'>): string => JSON.stringify([scenario, name]);
  const later = new Map(figuresOf(runs.after.metrics).map((figure) => [keyOf(figure), figure]));
  const unlike: SideBySide['unlike'] = [];
  const metrics = figuresOf(runs.before.metrics).flatMap(({ value: before, ...about }) => {
    const { scenario, name } = about;
    const { value: after, boundary } = later.get(keyOf(about)) ?? {};
    if (after === undefined || boundary === undefined) return [];
    if (boundary !== about.boundary || boundary === disturbed) {
      unlike.push({ scenario, name, boundaries: { before: about.boundary, after: boundary } });
      return [];
    }
    const changePercent = before > 0 ? Math.round((1000 * (after - before)) / before) / 10 + 0 : null;
    return [{ ...about, before, after, change: Number((after - before).toPrecision(6)), changePercent }];
  });
  if (metrics.length === 0) throw new InvalidInput('These runs have no complete, undisturbed measurement in common.');
  const launches = { before: [runs.before.metrics], after: [runs.after.metrics] };
  const about = (build: Build): SideBySide['runs'][Build] => ({
    folder: folders[build],
    status: runs[build].scenarios.status === 'passed' ? 'finished' : runs[build].scenarios.status,
  });
  return {
    ...{ schemaVersion: 1, status: 'compared', runs: { before: about('before'), after: about('after') }, metrics },
    unmatched: unmatchedFrames(runs),
    unlike,
    memory: runs.before.scenarios.scenarios.flatMap(({ name }) => memoryChange(name, launches)),
  };
}
