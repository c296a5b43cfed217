import type { Deadline } from '../base/deadline.js';
import type { Clip } from '../model/clip.js';
import type { PostedAt } from '../ports/input.js';
import type { Drawing } from '../ui/drawing.js';
import type { Pacer } from './pacer.js';

/** Waits for something that an input must cause, and says when that was seen. */
export type Witness = (deadline: Deadline) => Promise<number>;

export interface Posted {
  /** Absent when there was nothing to send, and so nothing to time. */
  postedAt?: PostedAt;
  witness?: Witness;
  /** Where what its own witness waits for must show. */
  drawing?: Drawing;
  /** For an input that sets something moving: follows that to its end, and gives the time of each frame, and its start. */
  motion?(deadline: Deadline): Promise<{ times: readonly number[]; clip?: Clip }>;
  /** For an input that is sent bit by bit. */
  pacer?: Pacer;
  /** For an input that the app may yet take back, as it does a drop: waits for that. The effects must then still hold. */
  endsLater?(): Promise<void>;
  /** Whatever is left to do once the clock has stopped. */
  finish?(): Promise<void>;
}
