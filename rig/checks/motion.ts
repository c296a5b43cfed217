import { sum } from 'simple-statistics';
import type { Patch } from '../model/frames.js';
import type { Size } from '../model/geometry.js';
import type { Look } from './look.js';
import { caretWidth } from './look.js';

/** Patches that are closer than this share of a period are one frame. */
const sameFrame = 0.25;
/** A gap of more periods than this has missed a frame. */
const lateness = 1.5;

/** Notes the frames in which a part of the screen changes by `least`, over more than `ignored` covers. */
export class Motion {
  readonly times: number[] = [];

  constructor(
    private readonly look: Look,
    private readonly period: number,
    private readonly least: number,
    private readonly ignored: Size = { width: caretWidth, height: 0 },
  ) {}

  add(patch: Patch): void {
    const changed = this.look.update(patch, this.least);
    const last = this.times.at(-1) ?? -Infinity;
    const moves = changed && changed.width > this.ignored.width && changed.height > this.ignored.height;
    if (moves && patch.at - last >= sameFrame * this.period) this.times.push(patch.at);
  }
}

export const gapsOf = (times: readonly number[]): number[] =>
  times.slice(1).map((time, index) => time - (times[index] ?? time));

/** Milliseconds late for each second of motion. A late gap counts with its excess over one period. */
export function hitchRatio(gaps: readonly number[], period: number): number {
  const late = sum(gaps.filter((gap) => gap > lateness * period).map((gap) => gap - period));
  return late === 0 ? 0 : (1000 * late) / sum([...gaps]);
}
