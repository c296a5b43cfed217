import type { Build } from '../model/comparison.js';
import { builds } from '../model/comparison.js';

const falseAlarmRate = 0.05;

/** The numbers of pairs at which verdicts are tried. Trying after every pair would multiply the false alarms. */
export const looksUpTo = (maxPairs: number): number[] => [
  ...[10, 20, 30, 40, 80, 160, 320, 640].filter((pairs) => pairs < maxPairs),
  maxPairs,
];

/** Shares the false alarms out among every metric that decides, at every look. */
export const riskOf = (metrics: number, maxPairs: number): number =>
  falseAlarmRate / (Math.max(metrics, 1) * looksUpTo(maxPairs).length);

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
