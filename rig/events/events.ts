// What a session records. Each event has its time, by `now()`.

import type { CallLogEntry } from '../base/call-log.js';
import type { Delayed } from '../base/deadline.js';
import type { Clip } from '../model/clip.js';
import type { Rect } from '../model/geometry.js';
import type { AppProcess, Ending } from '../model/processes.js';
import type { ElementSelector } from '../model/selectors.js';
import type { Step } from '../model/steps.js';
import type { AppWindow } from '../model/windows.js';

/** Why a measure has no sample. It decides a budget on that measure. */
export interface Missing {
  status: 'failed' | 'blocked';
  reason: string;
}

/** What a step's selector has matched, of which the step needed at least so many. */
export interface Selection {
  selector: ElementSelector;
  matched: string[];
  least: number;
}

/** What the rig does while it is off the clock. */
export type OffClockWork = 'rest' | 'search' | 'pixels' | 'frames' | 'dismissal' | 'health' | 'script' | 'listeners';

/** A step, or without one, the launch. `events` are its own so far. */
export interface EndedStep {
  step?: Step;
  /** Absent in `setup`. */
  cycle?: number;
  startedAt: number;
  endedAt: number;
  isComplete: boolean;
  events: readonly SessionEvent[];
  callLog: CallLogEntry[];
}

type EventData =
  /** Without a number, `setup` starts. */
  | { type: 'cycle-started'; cycle?: number }
  | { type: 'cycle-ended' }
  | { type: 'step-started'; step?: Step }
  | ({ type: 'step-ended' } & EndedStep)
  /** What the step aims at, on the screen. One without a size is where the pointer goes. */
  | { type: 'targets'; targets: Rect[] }
  /** Comes just before the input, whether or not that can be sent. */
  | { type: 'sending' }
  | { type: 'input' }
  /** The kind `own` is what the input causes by its nature, such as a field that holds the text. */
  | { type: 'effect'; kind: string }
  /** The effect was seen, but not when it came. */
  | { type: 'no time'; missing: Missing }
  /** The frame that drew an effect, and the window that it is in. `clip` is that window up to it, if kept.
   * `settledAt` ends the transition by which it came. */
  | { type: 'frame'; bounds: Rect; clip?: Clip; settledAt?: number }
  /** `isOfAll`: no frame of the step has a true time. */
  | { type: 'no frame'; missing: Missing; isOfAll?: boolean }
  /** `inputs` are the times of an input that went on for many frames, so that a single jump is no smooth motion. */
  | { type: 'motion'; times: readonly number[]; period: number; inputs?: readonly number[]; missing?: Missing }
  /** A timer of the rig's has come late: before a part of an input, or before the look that saw what was awaited. */
  | { type: 'late'; by: number; before: Delayed }
  /** All of the app's, each time that they are seen to have changed. */
  | { type: 'windows'; windows: readonly AppWindow[] }
  /** A step has found what it awaited in this window. */
  | { type: 'window-awaited'; id: string; selection?: Selection }
  | { type: 'process-started'; process: AppProcess }
  | { type: 'process-ended'; process: AppProcess; ending: Ending }
  /** It is logged as it ends. */
  | { type: 'off-clock'; work: OffClockWork; from: number }
  /** Of a measure that is no time of the rig's, such as CPU time or an app's mark. */
  | { type: 'sample'; name: string; value: number; byProcess?: Record<string, number> };

export type SessionEvent = EventData & { at: number };
/** Without a time, it has happened now. */
export type NewEvent = EventData & { at?: number };
export type EventOf<Type extends SessionEvent['type']> = Extract<SessionEvent, { type: Type }>;

export const eventsOf = <Type extends SessionEvent['type']>(
  type: Type,
  events: readonly SessionEvent[],
): EventOf<Type>[] => events.filter((event): event is EventOf<Type> => event.type === type);
