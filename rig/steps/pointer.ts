import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '../base/clock.js';
import { Fault } from '../base/fault.js';
import type { PointerTarget, PostedAt } from '../ports/input.js';
import type { StepContext } from './context.js';

const patience = 500;
const interval = 20;

/** Aims again while the driver refuses the click: a popup may be on screen before it has been laid out. */
export async function clickWhenClear(
  { session, deadline }: StepContext,
  aim: () => Promise<PointerTarget>,
): Promise<PostedAt> {
  const end = now() + Math.min(patience, (deadline.limit - deadline.elapsed) / 2);
  for (;;) {
    try {
      return await session.scene.driver.input.click(await aim());
    } catch (error) {
      if (!(error instanceof Fault && error.status === 'blocked') || now() >= end) throw error;
    }
    await sleep(interval, undefined, { signal: deadline.signal });
  }
}
