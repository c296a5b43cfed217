import { type Build, builds } from '../model/comparison.js';
import type { Rule } from './inference.js';

/**
 * How often identical builds may get each kind of verdict. Every metric is in the sum, since any can fail a comparison.
 * The sum is well under the 5% that is promised, since with few pairs a trimmed interval misses more often than it says.
 * The metrics that decide get most, because their intervals must also narrow to `unchanged` for a comparison to pass.
 */
const falseAlarmRates = { decidingRegressed: 0.02, otherRegressed: 0.005, improved: 0.0025 };

export type Risks = Required<Pick<Rule, 'risk' | 'improvedRisk'>>;

/** The numbers of pairs at which verdicts are tried. Trying after every pair would multiply the false alarms. */
export const looksUpTo = (maxPairs: number): number[] => [
  ...[10, 20, 30, 40, 80, 160, 320, 640].filter((pairs) => pairs < maxPairs),
  maxPairs,
];

/** Shares the false alarms out among all the metrics of a comparison, at every look. Gives the share of one of them. */
export function risksOf(
  { decides }: { decides: boolean },
  all: readonly { decides: boolean }[],
  maxPairs: number,
): Risks {
  const looks = looksUpTo(maxPairs).length;
  const alike = all.filter((other) => other.decides === decides).length;
  const { decidingRegressed, otherRegressed, improved } = falseAlarmRates;
  return {
    risk: (decides ? decidingRegressed : otherRegressed) / (alike * looks),
    improvedRisk: improved / (all.length * looks),
  };
}

/** One pass of one scenario, launched pair by pair. */
export interface Track {
  /** Returns false when the track cannot go on. */
  launch(build: Build, pair: number): Promise<boolean>;
  /** Whether it needs no more pairs. Only at a look may that depend on what was measured. */
  isDone(pairs: number, isLook: boolean): boolean;
}

/** Launches in the order ABBA, so that a drift in the host's speed meets both builds alike. */
export async function runSequence(tracks: readonly Track[], maxPairs: number, onLook?: () => void): Promise<void> {
  const open = new Set(tracks);
  const looks = looksUpTo(maxPairs);
  for (let pair = 1; pair <= maxPairs && open.size > 0; pair += 1) {
    const [first, second] = pair % 2 === 1 ? builds : ([builds[1], builds[0]] as const);
    for (const track of open) {
      const whole = (await track.launch(first, pair)) && (await track.launch(second, pair));
      if (!whole || track.isDone(pair, looks.includes(pair))) open.delete(track);
    }
    if (looks.includes(pair)) onLook?.();
  }
}
