import type { Rect } from '../model/geometry.js';
import type { Patch } from '../model/image.js';

/** What is drawn of the app's windows, as it reaches the screen. Nothing of any other app is in it. */
export interface Frames {
  /** The screen that is watched, in the coordinates of windows. It starts out black. */
  screen: Rect;
  /** The time between two frames of steady motion, in milliseconds. */
  period: number;
  /** Patches come in order. Their pixels are the listener's only until it returns. */
  listen(listener: (patch: Patch) => void): void;
  /** Resolves once all that has been drawn so far has been handed over. Throws a blocked `Fault` if no more can be. */
  flush(): Promise<void>;
  /**
   * Where frames can stop without an error: looks at the whole screen anew, and hands over what differs.
   * Says whether the app's windows did, and is undefined if no frame came.
   */
  restart?(): Promise<boolean | undefined>;
  /** What the user can do about frames that stop. */
  remedy?: string;
}

export interface NoFrames {
  unavailable: string;
  screen: Rect;
}
