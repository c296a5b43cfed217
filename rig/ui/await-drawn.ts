import { now } from '../base/clock.js';
import { Deadline } from '../base/deadline.js';
import { ifAnswered } from '../base/fault.js';
import type { DrawnAt } from '../checks/drawn-area.js';
import { inflate, intersect, type Rect, sameRect } from '../model/geometry.js';
import type { Image } from '../model/image.js';
import type { Detector, Replay, ScreenHistory } from './screen-history.js';

/** How long a clearer frame is waited for, once one has come that may be the effect's. */
const grace = 120;
/** A look at the whole screen may take this long. */
const flushLimit = 20_000;

interface DrawnDetector extends Detector {
  readonly drawn?: DrawnAt;
}

export type Drawn<D extends DrawnDetector> =
  | (Omit<DrawnAt, 'isClear'> & { region: Rect })
  | { why: 'not drawn'; region: Rect; detector: D }
  /** `lost`: more was drawn than the rig keeps. */
  | { why: 'no place' | 'lost' };

export interface FrameWait {
  since: number;
  limit: number;
  /** Whether a frame from well before the app's report is taken without waiting for the whole limit. */
  trustsEarly?: boolean;
  signal: AbortSignal;
}

interface RegionWait<D extends DrawnDetector> extends FrameWait {
  locate(): Promise<Rect | undefined>;
  detectorFor(before: Image): Promise<D> | D;
}

/** Waits until a region, which may still be moving to its place, shows what its detector looks for. */
export async function awaitDrawn<D extends DrawnDetector>(
  screen: ScreenHistory,
  wait: RegionWait<D>,
): Promise<Drawn<D>> {
  const { since, limit, signal } = wait;
  let watched: { region: Rect; replay: Replay; detector: D } | undefined;
  let isLost = false;
  const catchUp = (): DrawnAt | undefined => {
    if (watched && !watched.replay.feed(watched.detector)) isLost = true;
    return isLost ? undefined : watched?.detector.drawn;
  };
  const locate = async (deadline: Deadline): Promise<void> => {
    const found = await deadline.race(ifAnswered(wait.locate()));
    const region = found && intersect(inflate(found, 0), screen.frames.screen);
    if (!region || (watched && sameRect(region, watched.region))) return;
    const replay = screen.replay(region, since);
    isLost = !replay;
    if (replay)
      watched = { region, replay, detector: await deadline.race(Promise.resolve(wait.detectorFor(replay.before))) };
  };

  let drawn: DrawnAt | undefined;
  await Deadline.within(limit, signal, async (deadline) => {
    let seenAt = since;
    let graceEnd = Infinity;
    try {
      while (!isLost && !drawn?.isClear && now() < graceEnd) {
        // Until something is drawn, a question would only delay the drawing.
        if (screen.lastDrawnAt <= seenAt) await deadline.race(screen.pause(Math.min(grace, graceEnd - now())));
        else {
          seenAt = screen.lastDrawnAt;
          await locate(deadline);
        }
        drawn = catchUp();
        graceEnd = drawn && (wait.trustsEarly || !drawn.isEarly) ? Math.min(graceEnd, now() + grace) : Infinity;
      }
    } catch (error) {
      if (error !== deadline.signal.reason || signal.aborted) throw error;
    }
  });
  if (!drawn?.isClear) {
    await Deadline.within(flushLimit, signal, async (deadline) => {
      await deadline.race(screen.frames.flush(), { unmet: 'The frames did not come', status: 'blocked' });
      if (!catchUp()) await deadline.race(screen.frames.recheck());
    });
    if (!watched) await Deadline.within(Math.max(limit, 1000), signal, locate).catch(() => signal.throwIfAborted());
    drawn = catchUp();
  }
  if (isLost || !watched) return { why: isLost ? 'lost' : 'no place' };
  const { region, detector } = watched;
  return drawn ? { at: drawn.at, isEarly: drawn.isEarly, region } : { why: 'not drawn', region, detector };
}
