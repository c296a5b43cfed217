import { sleep } from '../base/clock.js';
import type { Match } from '../ui/match.js';
import { untilStill } from '../ui/stillness.js';
import type { StepContext } from './context.js';
import { boxOf } from './out-of-sight.js';

/** An element that has kept its place for this long could not be scrolled. */
const patience = 1500;
const interval = 20;

/** Has the app scroll to an element, if it can. A browser gives the old place for a while, so the new one is awaited. */
export async function askToScroll(match: Match, { scene, deadline, send }: StepContext): Promise<boolean> {
  const placeNow = async (): Promise<string> => JSON.stringify(await deadline.race(boxOf(match)));
  const before = await placeNow();
  if (!(await send(async () => scene.driver.accessibility.scrollIntoView(match.ref)))) return false;
  const pause = (): Promise<void> => sleep(interval, deadline.signal);
  await untilStill(before, { look: placeNow, quietAtFirst: patience, quiet: 0, pause });
  return true;
}
