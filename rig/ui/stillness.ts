import { now } from '../base/clock.js';
import type { Deadline } from '../base/deadline.js';
import { blocked } from '../base/fault.js';
import type { Motion } from '../checks/motion.js';
import type { ProcessIdentity } from '../model/processes.js';
import type { Scene } from './scene.js';
import type { Replay, ScreenHistory } from './screen-history.js';

/** After this long without a frame, from an app whose main loop answers, a motion is over. */
const stillTime = 300;

/** Follows a motion to its end. A stall is not one, so the quiet counts from the app's answer to a ping. */
export async function followToRest(
  scene: Scene,
  screen: ScreenHistory,
  replay: Replay,
  motion: Motion,
  owner: ProcessIdentity,
  deadline: Deadline,
  unmet: string,
): Promise<void> {
  const catchUp = (): number => {
    const patches = replay.next();
    if (!patches) throw blocked('The app drew more than the rig could follow.');
    for (const patch of patches) motion.add(patch);
    return motion.times.length;
  };
  const wording = { goal: 'the motion to end', unmet };
  // Half of the quiet goes first, since a ping costs a moving app time.
  const staysStill = async (): Promise<boolean> => {
    const frames = catchUp();
    for (const end = now() + stillTime / 2; now() < end; await deadline.race(screen.pause(end - now()), wording))
      if (catchUp() > frames) return false;
    await deadline.race(screen.frames.flush());
    return catchUp() === frames;
  };
  for (;;) {
    if (!(await staysStill())) continue;
    const frames = motion.times.length;
    await scene.until(deadline, wording, () => scene.driver.windows.ping(owner).then(() => true));
    if ((await staysStill()) && motion.times.length === frames) return;
  }
}
