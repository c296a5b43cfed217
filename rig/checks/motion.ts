import { sum } from 'simple-statistics';
import type { Size } from '../model/geometry.js';
import { caretWidth, faint, type Image, type Patch, update } from '../model/image.js';

/** Patches that are closer than this share of a period are one frame. */
const sameFrame = 0.25;
/** A gap of more periods than this has missed a frame. */
const lateness = 1.5;

/** What a frame must change to count. */
export interface LeastMotion {
  contrast: number;
  /** More than this `length` of the width or height. It may do so in several patches, one for each row. */
  side: keyof Size;
  length: number;
}

/** Notes the frames in which a part of the screen changes, a blinking caret aside. */
export class Motion {
  readonly times: number[] = [];
  private frame = { at: -Infinity, length: 0 };

  constructor(
    private readonly image: Image,
    private readonly period: number,
    private readonly least: LeastMotion = { contrast: faint, side: 'width', length: 0 },
  ) {}

  add(patch: Patch): void {
    const changed = update(this.image, patch, this.least.contrast);
    if (!changed || changed.width <= caretWidth) return;
    if (patch.at - this.frame.at >= sameFrame * this.period) this.frame = { at: patch.at, length: 0 };
    const { frame, least, times } = this;
    frame.length += changed[least.side];
    if (frame.length > least.length && times.at(-1) !== frame.at) times.push(frame.at);
  }
}

export const gapsOf = (times: readonly number[]): number[] =>
  times.slice(1).map((time, index) => time - (times[index] ?? time));

/** Milliseconds late for each second of motion. A late gap counts with its excess over one period. */
export function hitchRatio(gaps: readonly number[], period: number): number {
  const late = sum(gaps.filter((gap) => gap > lateness * period).map((gap) => gap - period));
  return late === 0 ? 0 : (1000 * late) / sum([...gaps]);
}

/** A frame may follow its input by this much. */
const longestLatency = 100;

/** What the gaps between frames would at least have been, had the input not paused for longer than a period. */
export function leastGapsOf(times: readonly number[], inputs: readonly number[], period: number): number[] {
  const pauses = gapsOf(inputs)
    .map((length, index) => ({ from: inputs[index] ?? 0, length }))
    .filter(({ length }) => length > period);
  return gapsOf(times).map((gap, index) => {
    const start = times[index] ?? 0;
    const near = pauses.filter(({ from, length }) => from < start + gap && from + length > start - longestLatency);
    return Math.max(Math.min(gap, period), gap - Math.max(0, ...near.map(({ length }) => length)));
  });
}
