import type { Deadline } from '../base/deadline.js';
import { blocked } from '../base/fault.js';
import { type LeastMotion, Motion } from '../checks/motion.js';
import type { Clip } from '../model/clip.js';
import type { Rect } from '../model/geometry.js';
import type { ProcessIdentity } from '../model/processes.js';
import type { Scene } from './scene.js';
import type { Replay, ScreenHistory } from './screen-history.js';
import { untilStill } from './stillness.js';

/** After this long without a frame, from an app whose main loop answers, a motion is over. */
const stillTime = 300;

interface Watched {
  region: Rect;
  since: number;
  least?: LeastMotion;
  /** The part of the screen to keep a clip of. */
  filmed?: Rect;
}

/** Notes the frames in which a region of the screen moves. */
export class MotionWatch {
  /** Up to the first of them. By the end of a long motion, the history no longer has that. */
  clip?: Clip;
  private readonly motion: Motion;

  private constructor(
    private readonly screen: ScreenHistory,
    private readonly watched: Watched,
    private readonly replay: Replay,
  ) {
    this.motion = new Motion(replay.before, screen.frames.period, watched.least);
  }

  /** Undefined if the region is off screen, or if what it was at that time is no longer known. */
  static start(screen: ScreenHistory, watched: Watched): MotionWatch | undefined {
    const replay = screen.replay(watched.region, watched.since);
    return replay && new MotionWatch(screen, watched, replay);
  }

  get times(): readonly number[] {
    return this.motion.times;
  }

  /** Takes in what has been drawn. False once some of that was dropped first. */
  catchUp(): boolean {
    const { filmed, since } = this.watched;
    const isWhole = this.replay.feed(this.motion);
    if (filmed && this.times.length > 0) this.clip ??= this.screen.clip(filmed, since);
    return isWhole;
  }

  /** Follows the motion to its end. A stall is not one, so the quiet counts from the app's answer to a ping. */
  async untilRest(scene: Scene, owner: ProcessIdentity, deadline: Deadline, unmet: string): Promise<this> {
    const wording = { goal: 'the motion to end', unmet };
    const pause = (time: number): Promise<void> => deadline.race(this.screen.pause(time), wording);
    const look = (): number => {
      if (!this.catchUp()) throw blocked('The app drew more than the rig could follow.');
      return this.times.length;
    };
    const framesWhenQuiet = async (): Promise<number> => {
      const { last } = await untilStill(look(), { look, quiet: stillTime / 2, pause });
      await deadline.race(this.screen.frames.flush());
      return last;
    };
    for (;;) {
      // Half of the quiet goes first, since a ping costs a moving app time.
      const frames = await framesWhenQuiet();
      await scene.awaitAnswer(owner, deadline, wording);
      await framesWhenQuiet();
      if (look() !== frames) continue;
      // A stream that has stopped looks like rest too.
      await deadline.race(this.screen.frames.recheck(stillTime / 2));
      return this;
    }
  }
}
