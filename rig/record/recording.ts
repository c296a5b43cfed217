import type { ElementRef, TreeNode } from '../model/elements.js';
import type { Rect } from '../model/geometry.js';
import type { AppWindow, ShowState } from '../model/windows.js';
import type { InputEvent } from '../ports/listener.js';

export interface Element extends TreeNode {
  parent?: Element;
  /** The id of the window in whose tree it was found. */
  window: string;
  /** On the screen. */
  bounds?: Rect;
}

/** What the app showed at one time. */
export interface Snapshot {
  startedAt: number;
  endedAt: number;
  /** When the last look began that found all this unchanged, with no input in between. */
  confirmedAt: number;
  /** Back to front. */
  windows: AppWindow[];
  focusedWindow?: string;
  /** By id, the windows that are not in their normal state. */
  states?: Record<string, ShowState>;
  clipboard?: string;
  /** In tree order. What is in a popup may be listed twice. */
  elements: Element[];
  /** The entries of a menu bar that is in no window, and so out of any selector's reach. */
  menuBar: Element[];
}

/** With the window that was on top at its point as it was heard. */
export type HeardEvent = InputEvent & { window?: string };

/** All that was heard and seen. It holds every key, so it is never saved. */
export interface Recording {
  events: HeardEvent[];
  snapshots: Snapshot[];
  /** Whether the app's clean exit ended it. */
  hasExited: boolean;
  /** The fresh home, which a replay has in another place. */
  home: string;
}

export interface RecordedStep {
  action: string;
  value: unknown;
  /** The keys beside the action. */
  options: Record<string, unknown>;
  /** An `unchecked` step has no effect of its own. One that is `left out` is written as a comment. */
  status: 'checked' | 'unchecked' | 'left out';
  /** What the person should know of it. */
  note?: string;
}

export const lineOf = (element: Element): Element[] => [element, ...(element.parent ? lineOf(element.parent) : [])];

export const elementIn = (snapshot: Snapshot | undefined, ref: ElementRef): Element | undefined =>
  snapshot?.elements.find((element) => element.ref === ref);

export const ordinaryWindows = ({ windows }: Snapshot): AppWindow[] => windows.filter(({ transient }) => !transient);
