import type { Deadline } from '../base/deadline.js';
import type { PostedAt } from '../ports/input.js';
import type { Session } from '../session/session.js';
import type { Scene, Scope } from '../ui/scene.js';

export interface StepContext {
  session: Session;
  /** Throws in a scenario that launches no app. */
  readonly scene: Scene;
  deadline: Deadline;
  /** The step's `in`. */
  scope: Scope;
  /** Runs an input, unless time is up or the app is no longer the process that was launched. */
  send<T>(input: () => Promise<T>): Promise<T>;
}

export interface Posted {
  /** Absent when there was nothing to send, and so nothing to time. */
  postedAt?: PostedAt;
  /** Waits for what the input itself must cause, and says when that was seen. */
  witness?(): Promise<number>;
  /** Whatever is left to do once the clock has stopped. */
  finish?(): Promise<void>;
}

/** An input with its target found and focused, so that only the posting is left to time. */
export type Prepared = () => Promise<Posted>;
