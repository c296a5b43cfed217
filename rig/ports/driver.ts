import type { ElementFacts, ElementRef, Fact } from '../model/elements.js';
import type { Rect, Size } from '../model/geometry.js';
import type { Chord } from '../model/keys.js';
import type { ProcessIdentity } from '../model/processes.js';
import type { AppWindow } from '../model/windows.js';

/** When an input was posted, by `now()`. */
export type PostedAt = number;

export interface StatusItem {
  ref: ElementRef;
  owner: ProcessIdentity;
}

export interface StatusBar {
  items(): Promise<StatusItem[]>;
  click(item: StatusItem): Promise<PostedAt>;
}

/** Something outside the app that bears on a failure. If it `blocks`, the failure was not the app's. */
export interface Circumstance {
  blocks: boolean;
  note: string;
}

/**
 * One launched app's windows and input. These are primitives: they never wait for an effect, retry an input or
 * judge. A read that the app cannot answer yet throws `Unanswered`; the rig asks again until its deadline.
 * Each input checks that it goes to the app, and throws a blocked `Fault` if it would not.
 */
export interface Driver {
  /** The app's windows that are on screen, back to front. It asks the window system, never the app. */
  windows(): Promise<AppWindow[]>;
  /** Resolves after this long, or sooner if the windows may have changed. */
  pause(milliseconds: number): Promise<void>;
  focusedWindow(): Promise<string | undefined>;
  /** A PNG of one window. */
  capture(window: AppWindow): Promise<Buffer>;

  /** The top of a window's accessibility tree, if it has one yet. */
  rootOf(window: AppWindow): Promise<ElementRef | undefined>;
  childrenOf(element: ElementRef): Promise<ElementRef[]>;
  /** Only the facts asked for, since each costs the app time. Undefined once the element is gone. */
  read<Wanted extends Fact>(
    element: ElementRef,
    facts: readonly Wanted[],
  ): Promise<Pick<ElementFacts, Wanted> | undefined>;
  /** Where an element is, from the top left of the window's capture. */
  boundsOf(element: ElementRef, window: AppWindow): Promise<Rect | undefined>;
  /** Lets go of every handle but these. */
  keepOnly(elements: ReadonlySet<ElementRef>): Promise<void>;
  /** Where the menus for this window start: an element that is, or holds, the menu bar. */
  menusOf(window: AppWindow | undefined): Promise<ElementRef | undefined>;

  /** Asks for the keyboard focus, and says whether this window (or any of the app's) has it now. */
  takeFocus(window?: AppWindow): Promise<boolean>;
  focusElement(element: ElementRef, window: AppWindow): Promise<void>;
  press(...chords: Chord[]): Promise<PostedAt>;
  /** Types as much of the text as can be in flight at once, and says how many UTF-16 units that was. */
  type(text: string): Promise<{ postedAt: PostedAt; sent: number }>;
  /** The keys that edit a field on this platform. */
  editingKeys: { selectAll: Chord; toEnd: Chord };
  click(element: ElementRef, window: AppWindow): Promise<PostedAt>;
  invoke(element: ElementRef): Promise<PostedAt>;
  /** Opens a menu on the way to an item, or chooses the item itself. */
  chooseMenu(element: ElementRef, window: AppWindow | undefined, last: boolean): Promise<PostedAt>;
  resize(window: AppWindow, size: Size): Promise<PostedAt>;

  // Not every platform has these.
  statusBar?: StatusBar;
  /** Whether a capture holds a title bar that the system drew. */
  drawsTitleBars?: boolean;
  /** Where the window system resizes a window without asking the app, this shows that the app has followed. */
  sizeKnownToApp?(window: AppWindow): Promise<Size>;
  openUrl?(url: string): Promise<PostedAt>;
  circumstance?(): Promise<Circumstance | undefined>;
}
