import { type Clip, changeTimes, clipUntil, imageAt } from '../model/clip.js';
import { pngOfWindows } from './picture.js';

const mostPictures = 6;
const longestSide = 480;
/** Patches that are closer than this are one frame. */
const sameFrame = 4;

/** Pictures of one window from an input to its effect, each with the milliseconds since the input. */
export type Film = { atMs: number; png(): Promise<Buffer> }[];

/** The window before the input, the frame of the effect, and some of those between in which it changed. */
export function filmOf(whole: Clip, inputAt: number, drawnAt: number): Film {
  const clip = clipUntil(whole, drawnAt + sameFrame);
  const changes = changeTimes(clipUntil(clip, drawnAt - sameFrame));
  const between = changes.filter((at, index) => (changes[index + 1] ?? Infinity) - at >= sameFrame);
  const stride = Math.ceil(between.length / (mostPictures - 2));
  const pngAt = (time: number): Promise<Buffer> => pngOfWindows([imageAt(clip, time)], longestSide);
  return [
    { atMs: 0, png: () => pngAt(-Infinity) },
    ...between.filter((_, index) => index % stride === 0).map((at) => ({ atMs: at - inputAt, png: () => pngAt(at) })),
    { atMs: drawnAt - inputAt, png: () => pngAt(Infinity) },
  ];
}
