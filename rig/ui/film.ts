import { faint, Look } from '../checks/look.js';
import type { Pixels } from '../checks/pixels.js';
import type { Clip } from './screen-history.js';

const mostPictures = 6;
const widest = 480;
/** Patches that are closer than this are one frame. */
const sameFrame = 4;

/** Pictures of one window from an input to its effect, each with the milliseconds since the input. */
export type Film = { atMs: number; picture: Pixels }[];

/** Scales down by a whole factor, each pixel the mean of those that it stands for. */
function thumbnailOf({ rect, pixels }: Look): Pixels {
  const factor = Math.ceil(Math.max(rect.width, rect.height) / widest);
  const [width, height] = [Math.max(1, Math.floor(rect.width / factor)), Math.max(1, Math.floor(rect.height / factor))];
  const sums = new Uint32Array(4 * width * height);
  for (let y = 0; y < Math.min(rect.height, height * factor); y += 1) {
    for (let x = 0; x < Math.min(rect.width, width * factor); x += 1) {
      const pixel = pixels[y * rect.width + x] ?? 0;
      const at = 4 * (Math.floor(y / factor) * width + Math.floor(x / factor));
      for (let channel = 0; channel < 3; channel += 1)
        sums[at + channel] = (sums[at + channel] ?? 0) + ((pixel >> (16 - 8 * channel)) & 255);
    }
  }
  return {
    width,
    height,
    data: Buffer.from(sums.map((total, index) => (index % 4 === 3 ? 255 : total / factor ** 2))),
  };
}

/** The look before the input, the frame of the effect, and some of those between in which the window changed. */
export function filmOf(clip: Clip, inputAt: number, drawnAt: number): Film {
  const [scout, look] = [new Look(clip.look.rect).paste(clip.look), new Look(clip.look.rect).paste(clip.look)];
  const patches = clip.patches.filter(({ at }) => at < drawnAt + sameFrame);
  const changes = patches.filter((patch) => scout.update(patch, faint) && patch.at < drawnAt - sameFrame);
  const between = changes.filter(({ at }, index) => (changes[index + 1]?.at ?? Infinity) - at >= sameFrame);
  const stride = Math.ceil(between.length / (mostPictures - 2));
  const chosen = new Set(between.filter((_, index) => index % stride === 0));
  const film: Film = [{ atMs: 0, picture: thumbnailOf(look) }];
  for (const patch of patches) {
    look.paste(patch);
    if (chosen.has(patch)) film.push({ atMs: patch.at - inputAt, picture: thumbnailOf(look) });
  }
  return [...film, { atMs: drawnAt - inputAt, picture: thumbnailOf(look) }];
}
