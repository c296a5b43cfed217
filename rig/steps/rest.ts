import { setTimeout as sleep } from 'node:timers/promises';
import type { Chord } from '../model/keys.js';
import type { StepContext } from './context.js';

/** Waits, off the clock, until the system would take this chord at once. No person presses keys as fast as the rig. */
export async function restBefore(chord: Chord, { session, deadline, aside }: StepContext): Promise<void> {
  const rest = session.scene.driver.input.restBefore?.(chord) ?? 0;
  if (rest <= 0) return;
  await aside(() => sleep(rest));
  deadline.signal.throwIfAborted();
}
