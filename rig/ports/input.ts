import type { Point, Size } from '../model/geometry.js';
import type { Chord } from '../model/keys.js';
import type { ProcessIdentity } from '../model/processes.js';
import type { AppWindow } from '../model/windows.js';

/** When an input was posted, by `now()`. */
export type PostedAt = number;

/** A point of the screen, and what must be on top there for the pointer to go to it. */
export interface PointerTarget extends Point {
  owner: ProcessIdentity;
  /** The ids of the windows that may be. Without them, any of the owner's may. */
  windows?: string[];
}

export const directions = ['up', 'down', 'left', 'right'] as const;
export type Direction = (typeof directions)[number];

/** Real input. Each checks that it goes to the app, and throws a blocked `Fault` if it would not. */
export interface Input {
  press(...chords: Chord[]): Promise<PostedAt>;
  /** How many milliseconds must pass before this chord, where the system would hold up one that comes too soon. */
  restBefore?(chord: Chord): number;
  /** Why Tab may stop only at fields, through no fault of the app. */
  readonly tabDoubt?: string;
  /** Types as much of the text as can be in flight at once, and says how many UTF-16 units that was. */
  type(text: string): Promise<{ postedAt: PostedAt; sent: number }>;
  /** The keys that edit a field on this platform. */
  editingKeys: { selectAll: Chord; toEnd: Chord };
  click(target: PointerTarget): Promise<PostedAt>;
  /** Turns the wheel by one notch there. */
  scroll(target: PointerTarget, direction: Direction): Promise<PostedAt>;
  resize(window: AppWindow, size: Size): Promise<PostedAt>;
  /** Where the system can hand a URL to one app. */
  openUrl?(url: string): Promise<PostedAt>;
}
