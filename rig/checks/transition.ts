// A fade or a slide leads to the content, and a spinner does not.
/** A frame that has changed some edges. */
export interface ContentFrame {
  at: number;
  /** The sum of all edges. */
  ink: number;
  /** What it drew had only moved. */
  hasSlid: boolean;
}

/** Frames that are further apart are not one motion. */
export const longestGap = 100;
const leastFrames = 3;

type Frames = readonly ContentFrame[];

const gapBetween = (frames: Frames, earlier: number, later: number): number =>
  (frames[later]?.at ?? Infinity) - (frames[earlier]?.at ?? -Infinity);

const inkOf = (frames: Frames, index: number): number => frames[index]?.ink ?? 0;

function startOfSlide(frames: Frames, last: number): number {
  let start = last;
  while (frames[start]?.hasSlid && gapBetween(frames, start - 1, start) <= longestGap) start -= 1;
  return last - start >= leastFrames - 1 ? start : last;
}

/** The first of several frames, without a stall, that each add a little of the content. */
function startOfGrowth(frames: Frames, last: number, ink: number): number {
  // A zoom may go on moving when nearly all is there.
  let end = last;
  const isNearlyAll = (index: number): boolean => Math.abs(inkOf(frames, last) - inkOf(frames, index)) < 0.1 * ink;
  while (isNearlyAll(end - 1) && gapBetween(frames, end - 1, end) <= longestGap) end -= 1;
  const gains: number[] = [];
  let start = end;
  for (let index = end; index > 0 && gapBetween(frames, index, start) <= longestGap; index -= 1) {
    const gain = inkOf(frames, index) - inkOf(frames, index - 1);
    if (gain < 0.01 * ink) continue;
    gains.push(gain);
    start = index;
  }
  const grown = inkOf(frames, end) - inkOf(frames, start - 1);
  return gains.length >= leastFrames && grown >= 0.5 * ink && Math.max(...gains) < 0.4 * grown ? start : last;
}

/**
 * Given the frame by which the content, with this much ink, was in its place: the frame in which it began to come,
 * and whether it came by a transition. Frame 0 stands for the time before the input.
 */
export function arrivalOf(frames: Frames, inPlace: number, ink: number): { start: number; isTransition: boolean } {
  const start = Math.min(startOfSlide(frames, inPlace), startOfGrowth(frames, inPlace, ink));
  let end = inPlace;
  while (gapBetween(frames, end, end + 1) <= longestGap) end += 1;
  // What fades in is in its place from the start.
  const fadesIn = end - inPlace >= leastFrames && inkOf(frames, end) - inkOf(frames, inPlace) >= 0.4 * ink;
  return { start, isTransition: start < inPlace || fadesIn };
}
