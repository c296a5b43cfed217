import { blocked, Unanswered } from '../base/fault.js';
import { count } from '../base/words.js';
import type { ElementFacts, ElementRef, Fact } from '../model/elements.js';
import type { Point, Rect, Size } from '../model/geometry.js';
import type { ProcessIdentity } from '../model/processes.js';
import type { AppWindow } from '../model/windows.js';
import type { PointerTarget, PostedAt } from './input.js';

export interface ListingOptions {
  /**
   * How much of what is scrolled out of sight is wanted too: by default none. `nearby` takes what is cheap to get,
   * and `all` takes whatever the toolkit can give.
   */
  outOfSight?: 'nearby' | 'all';
  signal?: AbortSignal;
}

/** A container went away, so what it held is not known. Another may have taken its place. */
export class Gone extends Unanswered {
  constructor() {
    super('The app replaced part of its window while that was being read.');
  }
}

/** The app has answered a question about one element with an error. It may well answer for the others. */
export class Unreadable extends Unanswered {}

export const unlessUnreadable = (error: unknown): Promise<undefined> =>
  error instanceof Unreadable ? Promise.resolve(undefined) : Promise.reject(error);

const mostElements = 50_000;

/** Refuses to go through more elements than the rig's time and memory allow. */
export function requireSearchable(elements: number): void {
  if (elements > mostElements)
    throw blocked(`The window has over ${count(mostElements, 'element')} to search, which is the rig's limit.`);
}

/** What the app tells assistive tools. */
export interface Accessibility {
  /** The top of a window's tree, if it has one yet. */
  rootOf(window: AppWindow): Promise<ElementRef | undefined>;
  /** A long list leaves out what is scrolled out of sight, unless that is wanted. Throws `Gone` if the element is. */
  childrenOf(element: ElementRef, options?: ListingOptions): Promise<ElementRef[]>;
  /** How much of a long list to read before scrolling through it. Not all, where the app builds each row to answer. */
  readonly reachBeforeScrolling: 'nearby' | 'all';
  /** Whether a container may hold more than the toolkit gave, when all its `children` were asked for. */
  isPartial(element: ElementRef, children: readonly ElementRef[]): Promise<boolean>;
  /** The roles that an element can have here, portable and native. An app may have more of its own. */
  knownRoles(): readonly string[];
  /** Only the facts asked for, since each costs the app time. Undefined once the element is gone. */
  read<Wanted extends Fact>(
    element: ElementRef,
    facts: readonly Wanted[],
  ): Promise<Pick<ElementFacts, Wanted> | undefined>;
  /** Where an element is, from the top left of the window's capture. */
  boundsOf(element: ElementRef, window: AppWindow): Promise<Rect | undefined>;
  /**
   * Where to point at an element. Throws `Covered` if it has no place there, or something else is on top.
   * An `offset` from its middle is asked only of a driver that makes clicks rest.
   */
  pointAt(element: ElementRef, window: AppWindow, offset?: Point): Promise<PointerTarget>;
  /** Asks the app to scroll an element into view. False where its toolkit cannot, and the rig turns the wheel instead. */
  scrollIntoView(element: ElementRef): Promise<boolean>;
  /** Where a list's contents start, in view or not, if the toolkit tells. Some tell a place that never changes. */
  originOfContents(list: ElementRef): Promise<Point | undefined>;
  /** A window's size as the app has it. That lags where the window system resizes a window without asking. */
  sizeKnownToApp(window: AppWindow): Promise<Size>;

  /** Stands in for the window system's, where a process takes none and its main loop serves its tree. */
  ping?(process: ProcessIdentity): Promise<boolean>;

  /** Lets go of every handle but these. */
  keepOnly(elements: ReadonlySet<ElementRef>): Promise<void>;
  /** While a tool measures the app, leaves out what costs it memory. */
  setMeasured(isMeasured: boolean): void;
  /** Resolves once the app has freed what it held for the queries so far. */
  quiesce(signal: AbortSignal): Promise<void>;

  /** Asks for the focus. False where the toolkit lets no client move it. */
  focus(element: ElementRef): Promise<boolean>;
  invoke(element: ElementRef): Promise<PostedAt>;
  /** Of an element with a range. */
  setValue(element: ElementRef, value: number): Promise<PostedAt>;
  /** Selects a part of an element's value, given in UTF-16 units. */
  select(element: ElementRef, start: number, end: number): Promise<PostedAt>;
  /** The question that the app was to answer next when it went, if it had just answered the one before. */
  lastQuery(): { what: string; answeredAt: number } | undefined;

  /** Undefined where menu bars are in the windows. There each menu on the way to an item is clicked. */
  readonly globalMenu: GlobalMenu | undefined;
  readonly statusBar: StatusBar | undefined;
}

/** A menu bar outside the app's windows, whose items can be invoked while their menus are closed. */
export interface GlobalMenu {
  barOf(window: AppWindow | undefined): Promise<ElementRef | undefined>;
  /** A closed menu may wrongly say that an item is disabled. This opens it, reads the item and closes it. */
  isEnabledWhenOpen(item: ElementRef): Promise<boolean>;
}

export interface StatusItem {
  ref: ElementRef;
  owner: ProcessIdentity;
}

export interface StatusBar {
  items(): Promise<StatusItem[]>;
  pointAt(item: StatusItem): Promise<PointerTarget>;
}
