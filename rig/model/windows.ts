import type { Rect } from './geometry.js';
import type { ProcessIdentity } from './processes.js';

export interface AppWindow {
  /** Stays the same while a window is hidden and shown again, and is never given to another. */
  id: string;
  title: string;
  bounds: Rect;
  owner: ProcessIdentity;
  /** A menu or tooltip. Its elements can be found, but no window selector matches it. */
  transient: boolean;
  /** Patches from this time on were drawn after it last came on screen. Not every window system can tell. */
  shownAt?: number;
}
