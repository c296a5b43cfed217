import type { Awaited, Deadline, Probe } from '../base/deadline.js';
import { asFault, Unanswerable, Unanswered } from '../base/fault.js';
import type { WindowSystem } from '../ports/windows.js';

/** What a wait is for, and what its time-out says. */
export interface Wording extends Awaited {
  goal: string;
  /** Where `unmet` tells what was seen, this stands in for it while the app has not answered. */
  unread?: string;
}

/** Polls a probe. One that the app leaves unanswered is tried again, and explains the time-out. */
export function until<T>(windows: WindowSystem, deadline: Deadline, wording: Wording, probe: Probe<T>): Promise<T> {
  let excuse: Unanswered | undefined;
  let isRead = false;
  const attempt: Probe<T> = async (elapsed) => {
    try {
      const found = await probe(elapsed);
      excuse = undefined;
      isRead = true;
      return found;
    } catch (error) {
      if (error instanceof Unanswerable) throw asFault(error);
      if (!(error instanceof Unanswered)) throw error;
      excuse = error;
      return undefined;
    }
  };
  const verdict = (): Awaited => {
    const unmet = (!isRead && wording.unread) || wording.unmet;
    if (!excuse) return { ...wording, unmet };
    // On a Mac, an app that hangs also refuses every question.
    const isHang = wording.code === 'hang' && excuse.status === 'failed';
    return { unmet, status: excuse.status, code: isHang ? 'hang' : 'unanswered', seen: excuse.message };
  };
  return deadline.poll(verdict, attempt, (milliseconds) => windows.pause(milliseconds));
}

/** Several matches for one target are the plan's fault, and none is the app's. */
export function noteAmbiguity(awaited: Awaited, isAmbiguous: boolean): void {
  awaited.status = isAmbiguous ? 'blocked' : 'failed';
  awaited.code = isAmbiguous ? 'ambiguous' : undefined;
}
