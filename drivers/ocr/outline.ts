// The detector's boxes are rough: one may cut off a last digit, or take in a button's edge. Pixels on a screen are
// exact, so a line on a plain ground is outlined by its ink.

import { areaOf, inflate, intersect, type Rect, union } from '../../rig/model/geometry.js';
import { contrast, crop, type Image } from '../../rig/model/image.js';

export interface Outline {
  bounds: Rect;
  /** The colour behind the text. Absent where that is not plain, and the bounds are then the detector's. */
  ground?: number;
}

/** What a row or a column holds. A rule is an edge or a border. */
type Kind = 'ink' | 'rule' | 'none';

/** In heights of the text: how far apart two boxes of one line can be, and how far ink is followed beyond a box. */
const widestSpace = 1.4;
const reach = 0.7;

/** The colour of middling brightness, if much of the picture is near it. A button's gentle gradient is plain enough. */
function plainGround({ pixels }: Image): number | undefined {
  const brightness = (pixel: number): number => ((pixel >> 16) & 255) + ((pixel >> 8) & 255) + (pixel & 255);
  const middle = pixels.toSorted((a, b) => brightness(a) - brightness(b))[pixels.length >> 1] ?? 0;
  return pixels.filter((pixel) => contrast(pixel, middle) < 24).length > 0.45 * pixels.length ? middle : undefined;
}

export const strongestInk = ({ pixels }: Image, ground: number): number =>
  pixels.reduce((most, pixel) => Math.max(most, contrast(pixel, ground)), 1);

/** The last place with ink on the way from `start` to `limit`, before a rule or more than `gap` empty ones. */
function follow(start: number, limit: number, gap: number, kindAt: (place: number) => Kind): number {
  const step = Math.sign(limit - start);
  let last = start;
  for (let place = start; place !== limit && Math.abs(place - last) <= gap; ) {
    place += step;
    const kind = kindAt(place);
    if (kind === 'rule') break;
    if (kind === 'ink') last = place;
  }
  return last;
}

function outlineOf(picture: Image, found: Rect): Outline | undefined {
  const whole = { x: 0, y: 0, width: picture.width, height: picture.height };
  // PP-OCR's rule for the line around a core.
  const margin = (1.6 * areaOf(found)) / (2 * (found.width + found.height));
  const [core, rough] = [intersect(inflate(found, 0), whole), intersect(inflate(found, margin), whole)];
  if (!core || !rough) return undefined;
  const ground = plainGround(crop(picture, rough));
  if (ground === undefined) return { bounds: rough };
  const least = Math.max(8, 0.3 * strongestInk(crop(picture, core), ground));
  const inkIn = (x: number, y: number, width: number, height: number): number => {
    const part = intersect({ x, y, width, height }, whole);
    const pixels = part ? crop(picture, part).pixels : [];
    return pixels.filter((pixel) => contrast(pixel, ground) >= least).length / Math.max(1, pixels.length);
  };
  const middle = core.y + Math.floor(core.height / 2);
  const rowsOf = (left: number, right: number): [number, number] => {
    const inRow = (y: number): Kind => {
      if (inkIn(rough.x, y, rough.width, 1) > 0.95) return 'rule';
      return inkIn(left, y, right - left + 1, 1) > 0 ? 'ink' : 'none';
    };
    // The dot of an i stands apart.
    const dotGap = Math.max(1, Math.round(core.height / 5));
    const lowest = Math.min(whole.height - 1, rough.y + rough.height + 1);
    return [follow(middle, Math.max(0, rough.y - 2), dotGap, inRow), follow(middle, lowest, 1, inRow)];
  };
  const [top, bottom] = rowsOf(core.x - 1, core.x + core.width);
  const height = bottom - top + 1;
  if (height < 4) return { bounds: rough };
  const inColumn = (x: number): Kind => {
    if (inkIn(x, top - 2, 1, height + 4) === 1) return 'rule';
    return inkIn(x, top, 1, height) > 0 ? 'ink' : 'none';
  };
  const inked = Array.from({ length: core.width }, (_, x) => core.x + x).filter((x) => inColumn(x) === 'ink');
  const [first, last] = [inked[0], inked.at(-1)];
  if (first === undefined || last === undefined) return { bounds: rough };
  const left = follow(first, 0, reach * height, inColumn);
  const right = follow(last, whole.width - 1, reach * height, inColumn);
  // A first or a last letter may reach higher or lower than those in the core.
  const [above, below] = rowsOf(left, right);
  return { bounds: { x: left, y: above, width: right - left + 1, height: below - above + 1 }, ground };
}

function areOneLine({ bounds: a, ground }: Outline, other: Outline): boolean {
  const { bounds: b } = other;
  const [lower, taller] = [Math.min(a.height, b.height), Math.max(a.height, b.height)];
  const both = union(a, b);
  const isLevel = a.height + b.height - both.height >= 0.7 * lower && taller < 2 * lower;
  const gap = both.width - a.width - b.width;
  const isSameGround = ground !== undefined && other.ground !== undefined && contrast(ground, other.ground) < 16;
  return isLevel && gap < (isSameGround ? widestSpace * taller : lower / 3);
}

export function outlinesOf(picture: Image, cores: readonly Rect[]): Outline[] {
  const lines: Outline[] = [];
  for (const outline of cores
    .flatMap((core) => outlineOf(picture, core) ?? [])
    .sort((a, b) => a.bounds.x - b.bounds.x)) {
    const line = lines.find((one) => areOneLine(one, outline));
    if (line) line.bounds = union(line.bounds, outline.bounds);
    else lines.push(outline);
  }
  return lines;
}
