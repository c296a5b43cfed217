import { Unanswerable } from '../base/fault.js';
import { areaOf, type Rect } from './geometry.js';
import type { ProcessIdentity } from './processes.js';

export interface AppWindow {
  /** Stays the same while a window is hidden and shown again, and is never given to another. */
  id: string;
  title: string;
  bounds: Rect;
  owner: ProcessIdentity;
  /** A menu or tooltip. Its elements can be found, but no window selector matches it. */
  transient: boolean;
  /** Whether the app has told the window system that it is a dialog. Not every window system can tell. */
  isDialog?: boolean;
  /** It tells the window system that it is a splash screen. */
  isSplash?: boolean;
  /** It asks for no title bar. Where the system draws those, only the window's tree tells. */
  isBorderless?: boolean;
  /** Patches from this time on were drawn after it last came on screen. Not every window system can tell. */
  shownAt?: number;
  /**
   * Whether it shows the user's real files, whatever the app's home. A driver hands over no pixel of such a window.
   * It is asked for when needed, since the answer may take the app's time.
   */
  isPrivate?(): Promise<boolean>;
}

export const showStates = ['normal', 'maximized', 'minimized', 'fullscreen'] as const;
export type ShowState = (typeof showStates)[number];

export const largestOf = (windows: readonly AppWindow[]): AppWindow | undefined =>
  windows.toSorted((a, b) => areaOf(b.bounds) - areaOf(a.bounds))[0];

export const privateReason = "It shows the user's files, so it is not read.";

/** For what cannot be done without the text or the pixels of a window. */
export async function requirePublic(window: AppWindow): Promise<void> {
  if (await window.isPrivate?.()) throw new Unanswerable(privateReason);
}
