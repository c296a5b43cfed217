import type { ElementFacts, ElementRef, Fact } from '../model/elements.js';
import type { Rect, Size } from '../model/geometry.js';
import type { ProcessIdentity } from '../model/processes.js';
import type { AppWindow } from '../model/windows.js';
import type { PointerTarget, PostedAt } from './input.js';

/** What the app tells assistive tools. */
export interface Accessibility {
  /** The top of a window's tree, if it has one yet. */
  rootOf(window: AppWindow): Promise<ElementRef | undefined>;
  childrenOf(element: ElementRef): Promise<ElementRef[]>;
  /** Only the facts asked for, since each costs the app time. Undefined once the element is gone. */
  read<Wanted extends Fact>(
    element: ElementRef,
    facts: readonly Wanted[],
  ): Promise<Pick<ElementFacts, Wanted> | undefined>;
  /** Where an element is, from the top left of the window's capture. */
  boundsOf(element: ElementRef, window: AppWindow): Promise<Rect | undefined>;
  /** Where to point at an element. Throws a blocked `Fault` if it has no place there, or is known to be covered. */
  pointAt(element: ElementRef, window: AppWindow): Promise<PointerTarget>;
  /** Lets go of every handle but these. */
  keepOnly(elements: ReadonlySet<ElementRef>): Promise<void>;

  /** Asks for the focus. False where the toolkit lets no client move it. */
  focus(element: ElementRef): Promise<boolean>;
  invoke(element: ElementRef): Promise<PostedAt>;

  /** Where the menus for this window start: an element that is, or holds, the menu bar. */
  menusOf(window: AppWindow | undefined): Promise<ElementRef | undefined>;
  /** Whether an item can be invoked while its menu is closed. Elsewhere each menu on the way to it is clicked. */
  invokesMenuItems: boolean;
  /** Where the window system resizes a window without asking the app, this shows that the app has followed. */
  sizeKnownToApp?(window: AppWindow): Promise<Size>;
  statusBar?: StatusBar;
}

export interface StatusItem {
  ref: ElementRef;
  owner: ProcessIdentity;
}

export interface StatusBar {
  items(): Promise<StatusItem[]>;
  pointAt(item: StatusItem): Promise<PointerTarget>;
}
