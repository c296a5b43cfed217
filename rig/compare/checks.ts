// A comparison keeps each check once for a build, however many launches make it.
import { gravityOf, keyOf } from '../checks/soft-checks.js';
import type { Build, Comparison } from '../model/comparison.js';
import type { ScenarioOutcome } from '../model/result.js';

type Checks = Comparison['checks'];

/** Adds whatever has something to tell. A check keeps its worst verdict, with the evidence of the first that had it. */
export function withChecksOfLaunch(
  known: Checks,
  { name: scenario, checks }: Pick<ScenarioOutcome, 'name' | 'checks'>,
  build: Build,
): Checks {
  const isSame = (old: Checks[number], check: Checks[number]): boolean =>
    old.scenario === scenario && old.build === build && keyOf(old) === keyOf(check);
  const news = checks
    .filter((check) => gravityOf(check) > 0 || check.allowed)
    .filter((check) => !known.some((old) => isSame(old, check) && gravityOf(old) >= gravityOf(check)));
  const kept = known.filter((old) => !news.some((check) => isSame(old, check)));
  return [...kept, ...news.map((check) => ({ ...check, scenario, build }))];
}

/** These count the launches that lack frames, and so take the place of what a single launch said of that. */
export function withFrameChecks(known: Checks, ofFrames: Checks): Checks {
  const hasStopped = (scenario?: string): boolean =>
    known.some((old) => old.scenario === scenario && old.status !== 'passed');
  const added = ofFrames.filter(({ scenario }) => !hasStopped(scenario));
  const isRepeated = ({ scenario, build, reason, notMeasured }: Checks[number]): boolean =>
    notMeasured === true &&
    added.some(
      (one) =>
        one.scenario === scenario && one.build === build && one.reason.includes(reason.replace(/^Not measured: /, '')),
    );
  return [...known.filter((old) => !isRepeated(old)), ...added];
}
