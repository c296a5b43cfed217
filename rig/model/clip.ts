import { crop, faint, type Image, type Patch, paste, update } from '../model/image.js';

/** A region of the screen as it was at some time, and the patches that followed. */
export interface Clip {
  before: Image;
  patches: readonly Patch[];
}

/** The clip as far as a time. */
export const clipUntil = ({ before, patches }: Clip, time: number): Clip => ({
  before,
  patches: patches.filter(({ at }) => at <= time),
});

/** The region as it was at a time. */
export const imageAt = (clip: Clip, time: number): Image => paste(crop(clip.before), clipUntil(clip, time).patches);

/** The times at which its pixels changed, in order. */
export function changeTimes({ before, patches }: Clip): number[] {
  const image = crop(before);
  const times = patches.filter((patch) => update(image, patch, faint)).map(({ at }) => at);
  return [...new Set(times)].sort((a, b) => a - b);
}

/**
 * The first frame of a clip from which something holds that is known to hold at the time `seenAt`. It asks only if
 * several frames changed the pixels, and then as seldom as it can. Undefined if none did.
 */
export async function firstFrame(
  clip: Clip,
  seenAt: number,
  holds: (image: Image) => Promise<boolean> | boolean,
): Promise<number | undefined> {
  const times = changeTimes(clipUntil(clip, seenAt));
  // What seems to hold before the input cannot be told in these frames, which may be coarser than a capture.
  if (times.length < 2 || (await holds(clip.before))) return times.at(-1);
  let unmet = -1;
  let met = times.length - 1;
  while (met - unmet > 1) {
    const middle = (unmet + met) >> 1;
    if (await holds(imageAt(clip, times[middle] ?? 0))) met = middle;
    else unmet = middle;
  }
  return times[met];
}
