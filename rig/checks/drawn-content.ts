import { sum } from 'd3-array';
import { holds, intersect, type Rect } from '../model/geometry.js';
import { caretWidth, faint, type Image, type Patch, update } from '../model/image.js';
import {
  areFine,
  areStraight,
  type Edges,
  edgesOf,
  haveSlid,
  isInLine,
  sharp,
  signOf,
  someOf,
  stepAt,
} from './edges.js';
import { Cells } from './redrawn.js';
import { arrivalOf, type ContentFrame } from './transition.js';

/** Content has come when this much of it has. The rest may be a status line, or a late icon. */
const mostOfIt = 0.8;
/** Fewer edges are no content. */
const fewestEdges = 16;
/** A border and its corners have fewer. */
const picture = { detail: 150, edges: 1500 };
/** A spinner turns for at least so many frames, and has gone within a few of what replaces it. */
const spinner = { frames: 6, toLeave: 3 };
/** An element's own outline lies within this of its region's. */
const outline = 4;

/** What a region shows that it did not before the input. */
export interface Look {
  width: number;
  height: number;
  /** How many edges are new, and some of them with their steps. */
  edges: number;
  sample: [index: number, step: number][];
  hasFineDetail: boolean;
  /** It has only plain bars, as a skeleton has. */
  isBlocks: boolean;
}

export interface Arrival {
  /** The frame in which it began to come. */
  at: number;
  /** For one that came by a transition, the last frame of that. */
  settledAt?: number;
}

/** Whether an image has nearly all of a look, at nearly its strength. */
export function showsLook(image: Image, { width, height, sample }: Look): boolean {
  if (image.width !== width || image.height !== height || sample.length === 0) return false;
  return sample.filter(([index, step]) => stepAt(image, index) / step >= 0.7).length >= 0.9 * sample.length;
}

/** Follows a region from before an input, and tells when what it shows now came to be there. */
export class DrawnContent {
  private readonly edges: Edges;
  private readonly before: Int16Array;
  /** The edges as of the frame before the latest. */
  private earlier: Int16Array;
  /** For each pixel, the frame since which its edge has been there, and that which last changed it. */
  private readonly since: Uint32Array;
  private readonly changedIn: Uint32Array;
  private readonly isIgnored: Uint8Array;
  private readonly frames: ContentFrame[];
  private ink: number;
  /** The sharp edges that the latest frame has brought. */
  private brought: number[] = [];
  private fresh?: number[];

  /** `image` is the region before the input, and is kept up to date. */
  constructor(
    readonly image: Image,
    private readonly period: number,
  ) {
    const { length } = image.pixels;
    this.edges = edgesOf(image);
    this.before = this.edges.steps.slice();
    this.earlier = this.before;
    this.since = new Uint32Array(length);
    this.changedIn = new Uint32Array(length);
    this.isIgnored = new Uint8Array(length);
    this.ink = this.before.reduce((total, step) => total + Math.abs(step), 0);
    this.frames = [{ at: -Infinity, ink: this.ink, hasSlid: false }];
  }

  /** When it last changed, a caret and what is ignored aside. */
  get changedAt(): number {
    return this.frames.at(-1)?.at ?? -Infinity;
  }

  add(patch: Patch): void {
    const box = update(this.image, patch, faint);
    const changed = box ? this.changedEdges(box) : [];
    if (changed.length === 0) return;
    const { steps, width } = this.edges;
    const columns = new Set(someOf(changed, 200).map((index) => index % width));
    const isCaret = Math.max(...columns) - Math.min(...columns) <= caretWidth;
    if (!isCaret && patch.at - this.changedAt >= this.period / 4) this.startFrame(patch.at);
    const number = isCaret ? 0 : this.frames.length - 1;
    for (const index of changed) {
      const was = steps[index] ?? 0;
      const step = stepAt(this.image, index);
      steps[index] = step;
      this.ink += Math.abs(step) - Math.abs(was);
      this.changedIn[index] = number;
      if (signOf(step) === signOf(was)) continue;
      this.since[index] = number;
      if (!isCaret && Math.abs(step) >= sharp) this.brought.push(index);
    }
    this.fresh = undefined;
  }

  /** The parts that have changed since a time. */
  movingSince(time: number): Cells {
    const { width } = this.edges;
    const first = this.frames.findIndex(({ at }) => at >= time);
    const moving = new Cells();
    for (const [index, frame] of this.changedIn.entries())
      if (first > 0 && frame >= first) moving.add(index % width, Math.floor(index / width));
    return moving;
  }

  /** What is drawn there is no content, and keeps nothing from being still. */
  ignore(cells: Cells): void {
    const { width } = this.edges;
    for (const index of this.isIgnored.keys())
      this.isIgnored[index] = Number(cells.has(index % width, Math.floor(index / width)));
    this.fresh = undefined;
  }

  /** Whether there is text or a picture inside the region's outline, apart from what moves and these parts of the screen. */
  showsMoreThan(moving: Cells, parts: readonly Rect[]): boolean {
    const { edges, image } = this;
    const { width, height } = edges;
    const rest = this.newEdges().filter((index) => {
      const x = index % width;
      const y = Math.floor(index / width);
      const isInside = Math.min(x, y, width - 1 - x, height - 1 - y) > outline;
      return isInside && !moving.has(x, y) && !parts.some((part) => holds(part, { x: image.x + x, y: image.y + y }));
    });
    const detail = rest.filter((index) => !isInLine(edges, index));
    return areFine(edges, detail) || detail.length >= picture.detail || rest.length >= picture.edges;
  }

  /** Whether anything that stands still is drawn in a part of the screen. */
  showsAnyIn(part: Rect, moving: Cells): boolean {
    const { image, edges } = this;
    const { x = 0, y = 0, width = 0, height = 0 } = intersect(part, image) ?? {};
    let found = 0;
    for (let row = y - image.y; row < y - image.y + height; row += 1)
      for (let column = x - image.x; column < x - image.x + width; column += 1)
        if (signOf(edges.steps[row * image.width + column]) !== 0 && !moving.has(column, row)) found += 1;
    return found >= fewestEdges;
  }

  get look(): Look {
    const { width, height, steps } = this.edges;
    const detail = this.detail();
    const sample = someOf(this.awaitedIn(detail), 400).map((index): [number, number] => [index, steps[index] ?? 0]);
    const hasFineDetail = areFine(this.edges, detail);
    const isBlocks = !hasFineDetail && areStraight(this.edges, detail);
    return { width, height, edges: detail.length, sample, hasFineDetail, isBlocks };
  }

  /** Undefined where there are no edges to go by. */
  get arrival(): Arrival | undefined {
    const detail = this.awaitedIn(this.detail());
    if (detail.length === 0) return undefined;
    this.endFrame();
    const numbers = Uint32Array.from(detail, (index) => this.since[index] ?? 0).sort();
    const inPlace = numbers[Math.ceil(mostOfIt * numbers.length) - 1] ?? 0;
    const ink = sum(detail, (index) => Math.abs(this.edges.steps[index] ?? 0));
    const { start, isTransition } = arrivalOf(this.frames, inPlace, ink);
    const last = detail.reduce((latest, index) => Math.max(latest, this.changedIn[index] ?? 0), 0);
    return { at: this.frames[start]?.at ?? -Infinity, settledAt: isTransition ? this.frames[last]?.at : undefined };
  }

  private changedEdges({ x, y, width, height }: Rect): number[] {
    const { image, edges, isIgnored } = this;
    const changed: number[] = [];
    const left = Math.max(0, x - image.x - 1);
    for (let row = y - image.y; row < y - image.y + height; row += 1)
      for (let index = row * image.width + left; index < row * image.width + x - image.x + width; index += 1)
        if (!isIgnored[index] && Math.abs(stepAt(image, index) - (edges.steps[index] ?? 0)) >= faint)
          changed.push(index);
    return changed;
  }

  private startFrame(at: number): void {
    this.endFrame();
    this.earlier = this.edges.steps.slice();
    this.brought = [];
    this.frames.push({ at, ink: this.ink, hasSlid: false });
  }

  private endFrame(): void {
    const latest = this.frames.at(-1);
    if (!latest || this.frames.length === 1) return;
    latest.ink = this.ink;
    latest.hasSlid = haveSlid(this.earlier, this.edges, this.brought);
  }

  private newEdges(): number[] {
    if (this.fresh) return this.fresh;
    const { since, before, isIgnored } = this;
    const { steps } = this.edges;
    this.fresh = [];
    for (let index = 0; index < steps.length; index += 1) {
      const step = steps[index] ?? 0;
      if (since[index] && Math.abs(step) >= sharp && (before[index] ?? 0) / step < 0.5 && !isIgnored[index])
        this.fresh.push(index);
    }
    return this.fresh;
  }

  /** Text that has taken over from a spinner is what was waited for, however much stood around that. */
  private awaitedIn(detail: number[]): number[] {
    const { since, frames, edges } = this;
    const ending = frames.length - 1 - spinner.toLeave;
    const late = detail.filter((index) => (since[index] ?? 0) >= ending);
    // A spinner's frames leave nothing behind.
    const rest = detail.reduce(
      (last, index) => ((since[index] ?? 0) < ending ? Math.max(last, since[index] ?? 0) : last),
      0,
    );
    return ending - rest >= spinner.frames && areFine(edges, late) ? late : detail;
  }

  /** A border is there with the placeholder too, and must not outweigh a few words. */
  private detail(): number[] {
    const detail = this.newEdges().filter((index) => !isInLine(this.edges, index));
    return detail.length >= fewestEdges ? detail : [];
  }
}
