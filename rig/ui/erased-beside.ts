import { DrawnArea } from '../checks/drawn-area.js';
import { intersect, type Rect } from '../model/geometry.js';
import { isFlat } from '../model/image.js';
import type { ScreenHistory } from './screen-history.js';

/**
 * A label that has only lost its end, as "Saved*" does, looks as before in its new, smaller place.
 * Gives the time at which the rest was erased.
 */
export function erasedBeside(screen: ScreenHistory, region: Rect, since: number): number | undefined {
  const own = screen.current(region);
  if (!own || isFlat(own)) return undefined;
  const width = Math.ceil(region.height / 2);
  for (const x of [region.x + region.width, region.x - width]) {
    const strip = intersect({ ...region, x, width }, screen.frames.screen);
    const replay = strip && screen.replay(strip, since);
    if (!replay) continue;
    const image = replay.before;
    const detector = new DrawnArea(image, { unmetAt: since });
    if (replay.feed(detector) && detector.drawn && isFlat(image)) return detector.drawn.at;
  }
  return undefined;
}
