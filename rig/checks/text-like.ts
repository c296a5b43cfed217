// Finds what looks like writing, without reading it: many upright strokes of about one height, side by side.
import { bottomOf, type Rect, scaled, union } from '../model/geometry.js';
import { contrast, type Image } from '../model/image.js';

/** A gradient changes by less than this from one pixel to the next. */
const leastContrast = 24;
/** In points. */
export const textHeight = { least: 5, most: 72 };
export const leastStrokes = 4;
/** How much of a word's box is its ground. A photograph has none. */
const leastGround = 0.3;

export interface Strokes {
  /** In points from the picture's top left. */
  bounds: Rect;
  /** The most strokes that a row of its pixels crosses. A letter has one to three. */
  strokes: number;
}

/** A word, or several that stand close together, and may belong to different elements. */
export interface Word extends Strokes {
  /** Its letters, or those that touch. */
  parts: Strokes[];
}

const brightnessOf = (pixel = 0): number => (((pixel >> 16) & 255) + 2 * ((pixel >> 8) & 255) + (pixel & 255)) >> 2;

/** For each pixel, 1 or -1 if the next one is much brighter or darker. Lines taller than any text are left out. */
function edgesOf({ pixels, width, height }: Image, tallest: number): Int8Array {
  const edges = new Int8Array(pixels.length);
  const runs = new Uint32Array(width);
  for (let y = 0; y <= height; y += 1)
    for (let x = 0; x < width - 1; x += 1) {
      const index = y * width + x;
      const own = pixels[index] ?? 0;
      const next = pixels[index + 1] ?? 0;
      const run = runs[x] ?? 0;
      if (own !== next && contrast(own, next) >= leastContrast) {
        edges[index] = brightnessOf(next) > brightnessOf(own) ? 1 : -1;
        runs[x] = run + 1;
      } else if (run > 0) {
        if (run > tallest) for (let above = 1; above <= run; above += 1) edges[index - above * width] = 0;
        runs[x] = 0;
      }
    }
  return edges;
}

/** The box around each set of edges that touch, or nearly. */
function piecesOf(edges: Int8Array, width: number): Rect[] {
  const left = edges.slice();
  const pieces: Rect[] = [];
  for (let start = 0; start < left.length; start += 1) {
    if (!left[start]) continue;
    left[start] = 0;
    const top = Math.floor(start / width);
    const box = { first: width, last: 0, bottom: top };
    const pending = [start];
    for (let index = pending.pop(); index !== undefined; index = pending.pop()) {
      const x = index % width;
      box.first = Math.min(box.first, x);
      box.last = Math.max(box.last, x);
      box.bottom = Math.max(box.bottom, (index - x) / width);
      for (let row = index - x - width; row <= index - x + width; row += width)
        for (let near = row + Math.max(x - 2, 0); near <= row + Math.min(x + 2, width - 1); near += 1) {
          if (!left[near]) continue;
          left[near] = 0;
          pending.push(near);
        }
    }
    pieces.push({ x: box.first, y: top, width: box.last - box.first + 1, height: box.bottom - top + 1 });
  }
  return pieces;
}

interface Group {
  box: Rect;
  pieces: Rect[];
}

function goesOnWith(word: Rect, piece: Rect): boolean {
  const lower = Math.min(word.height, piece.height);
  const taller = Math.max(word.height, piece.height);
  const shared = Math.min(bottomOf(word), bottomOf(piece)) - Math.max(word.y, piece.y);
  return taller <= 2.2 * lower && shared >= 0.6 * lower && piece.x - word.x - word.width <= taller;
}

function joined(pieces: readonly Rect[], tallest: number): Group[] {
  const words: Group[] = [];
  let open: Group[] = [];
  for (const piece of pieces.toSorted((a, b) => a.x - b.x)) {
    open = open.filter(({ box }) => piece.x - box.x - box.width <= tallest);
    const word = open.find(({ box }) => goesOnWith(box, piece));
    if (word) {
      word.box = union(word.box, piece);
      word.pieces.push(piece);
    } else {
      const group = { box: piece, pieces: [piece] };
      open.push(group);
      words.push(group);
    }
  }
  return words;
}

function strokesIn(box: Rect, edges: Int8Array, width: number): number {
  let most = 0;
  for (let y = box.y; y < bottomOf(box); y += 1) {
    let turns = 0;
    let last = 0;
    for (const edge of edges.subarray(y * width + box.x, y * width + box.x + box.width)) {
      if (edge === 0 || edge === last) continue;
      turns += 1;
      last = edge;
    }
    most = Math.max(most, turns);
  }
  return Math.floor(most / 2);
}

function hasGround(box: Rect, { pixels, width }: Image): boolean {
  const shades = new Uint32Array(17);
  for (let y = box.y; y < bottomOf(box); y += 1)
    for (const pixel of pixels.subarray(y * width + box.x, y * width + box.x + box.width)) {
      // Two neighbouring shades count together, since a ground may lie on the border between them.
      const shade = brightnessOf(pixel) >> 4;
      for (const one of [shade, shade + 1]) shades[one] = (shades[one] ?? 0) + 1;
    }
  return Math.max(...shades) >= leastGround * box.width * box.height;
}

/** `density` is in pixels a point. */
export function wordsIn(image: Image, density = 1): Word[] {
  const tallest = textHeight.most * density;
  const edges = edgesOf(image, tallest);
  const pieces = piecesOf(edges, image.width).filter(
    ({ height }) => height >= textHeight.least * density && height <= tallest,
  );
  const measured = (box: Rect): Strokes => ({
    bounds: scaled(box, 1 / density),
    strokes: strokesIn(box, edges, image.width),
  });
  return joined(pieces, tallest).flatMap(({ box, pieces: own }) => {
    const word = box.width >= 1.2 * box.height && measured(box);
    return word && word.strokes >= leastStrokes && hasGround(box, image) ? [{ ...word, parts: own.map(measured) }] : [];
  });
}
