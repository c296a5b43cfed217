// A series has one rate, wherever it is told. Its parts are told as shares of that.
import { sum } from 'simple-statistics';
import type { Growth } from './metrics-file.js';

/** The rate that its verdict rests on. */
export const judgedRate = ({ perCycle, latePerCycle }: Growth): number => latePerCycle ?? perCycle;

/** Each part has a slope of its own, so the parts may add up to more than the whole. */
export function shareOfGrowth(part: number, parts: number[], whole: number): string {
  const percent = (100 * part) / Math.max(whole, sum(parts));
  return percent >= 1 ? `${Math.round(percent)}%` : 'under 1%';
}
