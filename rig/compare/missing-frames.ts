// A launch without frames gives no frame time, and its pair drops out. That must not go unsaid.
import { count, listed, quote } from '../base/words.js';
import { undecided } from '../checks/verdict.js';
import { type Build, builds, type Comparison } from '../model/comparison.js';
import type { MetricsFile } from '../model/metrics-file.js';
import type { PlannedTrack } from './design.js';

/** For each launch, why it lacks a measure, if it does. */
export type Lacks = (string | undefined)[];

/** As when an app has only a status item, an effect has no transition, or a motion has one frame and so no gap. */
const nothingToTime = 'There was no window or motion to time.';

export function lackOf({ timings, quantities }: MetricsFile, name: string): string | undefined {
  const series = [...timings, ...quantities].find((one) => one.name === name);
  return series && (series.missing?.reason.replace(/^Not measured: /, 'Missing: ') ?? nothingToTime);
}

/** An effect that was not drawn has a check of its own, which fails unless the plan allows it. */
export function judgeMissingFrames(
  { scenario, pass, metrics }: PlannedTrack,
  lacksOf: (build: Build, name: string) => Lacks,
): Comparison['checks'] {
  return builds.flatMap((build) => {
    // One cause takes all of a step's frame measures with it, and is told once.
    const causes = new Map<string, { decides: boolean; names: string[] }>();
    for (const { name, decides } of metrics.filter(({ ofFrames }) => ofFrames)) {
      const lacks = lacksOf(build, name);
      const lack = lacks.find(Boolean);
      const neitherHasAny = builds.every((one) => lacksOf(one, name).every((other) => other === nothingToTime));
      if (!lack || (neitherHasAny && !decides)) continue;
      const outcome = decides ? 'A budget needs it from every launch' : 'Those pairs are not compared';
      const account = `in ${lacks.filter(Boolean).length} of ${count(lacks.length, 'launch', 'launches')}. ${outcome}.\n${lack}`;
      causes.set(account, { decides, names: [...(causes.get(account)?.names ?? []), name] });
    }
    return [...causes].map(([account, { decides, names }]) => ({
      ...undecided(`frames of ${names[0]}`, decides, `${listed(names.map(quote), 5)} ${account}`),
      stage: pass,
      scenario: scenario.name,
      build,
    }));
  });
}
