// No person presses keys or clicks as fast as the rig, and a system may treat what comes too soon differently.
import { sleep } from '../base/clock.js';
import type { Chord } from '../model/keys.js';
import type { PlacedClick } from '../ports/input.js';
import type { StepContext } from './context.js';

/** Waits, off the clock, until the system would take this input at once and by itself. */
export async function restBefore(
  input: Chord | PlacedClick,
  { scene, deadline, offClock }: StepContext,
): Promise<void> {
  const time = scene.driver.input.restBefore(input);
  if (time <= 0) return;
  await offClock('rest', () => sleep(time));
  deadline.signal.throwIfAborted();
}
