import { now, sleep } from '../base/clock.js';
import { blocked, type Fault } from '../base/fault.js';
import { timerRemedy } from '../base/timers.js';
import type { Missing } from '../events/events.js';

/** Two in each frame, as from a trackpad, so that a smooth app has something new for every one. */
export const paceInterval = 1000 / 120;
/** With more of its time lost to late timers, an input is no steady one. */
const mostLost = 0.5;

/** Paces the notches of a wheel or the moves of a drag, and knows how steadily they were sent. */
export class Pacer {
  readonly times: number[];
  private lost = 0;

  constructor(
    private readonly start: number,
    private readonly span: number,
  ) {
    this.times = [start];
  }

  /** Waits for the turn of that part. False if the rig has fallen so far behind that it would come in a burst. */
  async turn(index: number, signal: AbortSignal): Promise<boolean> {
    const dueAt = this.start + index * paceInterval;
    if (now() < dueAt) {
      await sleep(dueAt - now(), signal);
      this.lost += now() - dueAt;
    }
    return now() < dueAt + 2 * paceInterval;
  }

  /** Why the motion's figures would be the rig's own. */
  get missing(): Missing | undefined {
    if (this.lost <= mostLost * this.span) return undefined;
    const share = Math.min(100, Math.round((100 * this.lost) / this.span));
    const reason = `apprig's timers came late for ${share}% of the input's time, so the input was not steady. ${timerRemedy}`;
    return { status: 'blocked', reason };
  }

  /** An effect may need all of the input. */
  blame(fault: Fault): Fault | undefined {
    const { missing } = this;
    return missing && fault.status === 'failed' && !fault.code
      ? blocked(`${fault.message}\n${missing.reason}`, 'host')
      : undefined;
  }
}
