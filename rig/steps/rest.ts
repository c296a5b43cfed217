// No person presses keys or clicks as fast as the rig, and a system may treat what comes too soon differently.

import { sleep } from '../base/clock.js';
import type { Point } from '../model/geometry.js';
import type { Chord } from '../model/keys.js';
import type { StepContext } from './context.js';

async function rest(time: number | undefined, { deadline, offClock }: StepContext): Promise<void> {
  if (time === undefined || time <= 0) return;
  await offClock('rest', () => sleep(time));
  deadline.signal.throwIfAborted();
}

/** Waits, off the clock, until the system would take this chord at once. */
export const restBefore = (chord: Chord, context: StepContext): Promise<void> =>
  rest(context.session.scene.driver.input.restBefore?.(chord), context);

/** Waits, off the clock, until a click there would not make a double click with the last. */
export const restBeforeClick = (point: Point, context: StepContext): Promise<void> =>
  rest(context.session.scene.driver.input.restBeforeClick?.(point), context);
