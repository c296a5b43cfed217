import { now, sleep } from '../base/clock.js';
import type { Rect } from '../model/geometry.js';
import { caretWidth, crop, isFlat, update } from '../model/image.js';
import type { ScreenHistory } from '../ui/screen-history.js';

/** Text and edges change by this much in one frame. A fading focus ring does not. */
const leastChange = 40;
/** The pixels may be this far ahead of the tree. */
const treeLag = 120;
const stillTime = 100;
const longestWait = 1000;

export interface Content {
  region: Rect;
  /** When the window was first drawn, if that is known. */
  windowAt?: number;
  /** When the app last said that the content was not there, and when it said that it was. */
  missedAt?: number;
  seenAt: number;
}

/**
 * When what a launch waits for was drawn: the last change to its place before that came to rest. Where the frames
 * cannot tell, it is the time of the app's report, which is not earlier.
 */
export async function contentDrawnAt(screen: ScreenHistory, content: Content, signal: AbortSignal): Promise<number> {
  const { region, windowAt, missedAt = -Infinity, seenAt } = content;
  await screen.frames.flush();
  // An animation before it may have used up the older frames.
  const since = [windowAt, seenAt - longestWait, seenAt - treeLag].find(
    (time) => time !== undefined && screen.countAt(time) !== undefined,
  );
  const replay = since === undefined ? undefined : screen.replay(region, since);
  if (since === undefined || !replay) return seenAt;
  const image = crop(replay.before);
  const changes = since === windowAt ? [since] : [];
  const start = now();
  for (;;) {
    const isWhole = replay.feed({
      add(patch) {
        if ((update(image, patch, leastChange)?.width ?? 0) > caretWidth) changes.push(patch.at);
      },
    });
    const last = changes.at(-1) ?? -Infinity;
    const isDrawn = changes.length > 0 && last >= missedAt - treeLag && !isFlat(image);
    if (isWhole && isDrawn && now() - Math.max(last, start) >= stillTime) return last;
    // A place that never rests shows the content in its first frame after the report.
    if (!isWhole || now() - start >= longestWait) return changes.find((at) => at >= seenAt) ?? seenAt;
    await sleep(screen.frames.period, signal);
  }
}
