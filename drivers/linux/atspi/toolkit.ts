import { getOrInsert } from '../../../rig/base/maps.js';
import type { ElementFacts, ElementRef } from '../../../rig/model/elements.js';
import { isEmpty, type Point, type Rect } from '../../../rig/model/geometry.js';
import type { AppWindow } from '../../../rig/model/windows.js';
import type { WindowSystem } from '../../../rig/ports/windows.js';
import type { Calls, HasState } from './calls.js';
import type { Containers } from './containers.js';
import { isRole } from './roles.js';
import { centreInPage } from './scroll-to.js';
import { readValue } from './texts.js';

export type Variables = Record<string, string>;

/** What does not change in an element's life. */
export interface Nature {
  role: ElementFacts['role'];
  interfaces: string[];
}

/** What the toolkits of one launch share, since the tree of one may be embedded in that of another. */
export interface Context {
  calls: Calls;
  containers: Containers;
  windows: Pick<WindowSystem, 'list'>;
  natures: Map<ElementRef, Nature>;
  isMeasured: boolean;
}

/** What an app says of its toolkit. `root` is the top of its tree. */
export interface Identity {
  name: string;
  version: string;
  root: ElementRef;
}

export interface Sight {
  is: 'showing' | 'outOfSight' | 'hidden';
  /** Where it is, if that was asked and the toolkit tells. */
  box?: Rect;
}

export const showing: Sight = { is: 'showing' };
export const outOfSight: Sight = { is: 'outOfSight' };
export const hidden: Sight = { is: 'hidden' };

/** How a container lays its children out, in their order. */
export interface Grid {
  columns: number;
  hasColumnHeaders?: boolean;
  hasRowHeaders?: boolean;
  /** A child that is out of sight has no position. */
  placesOnlyInView?: boolean;
  /** A child that a filter hides may be given as out of sight. */
  mayFilter?: boolean;
}

/** Tells what a click at a point would reach. */
export type ReachTest = (point: Point) => Promise<'target' | 'unknown' | { cover: ElementRef }>;

/** The window that an element is drawn in, and the way from its box to the screen. */
export interface Surface {
  window: AppWindow;
  offset: Point;
}

/** Those who ask about an element at once, as a container's children do, share one answer. */
export function shared<T>(ask: (ref: ElementRef) => Promise<T>): (ref: ElementRef) => Promise<T> {
  const pending = new Map<ElementRef, Promise<T>>();
  return (ref) => getOrInsert(pending, ref, () => ask(ref).finally(() => pending.delete(ref)));
}

/** One app's toolkit, taken to follow AT-SPI. Each module in toolkits/ overrides what its own does otherwise. */
export class Toolkit {
  /** What every app gets in its environment, unless the plan says otherwise. */
  static readonly variables: Variables = {};
  /** Variables that hold a list of settings, to which the plan's own are appended. */
  static readonly settingsFor?: (executable: string) => Variables;
  /** What to do about a process that has a window and can never have a tree. */
  static readonly remedyFor?: (pid: number) => string | undefined;

  /** Whether it follows the appearance that the rig sets. */
  readonly followsAppearance: boolean = false;
  /** What its boxes are measured from. */
  readonly origin: 'screen' | 'window' = 'screen';
  /** Whether a row can be selected although it does not say so. */
  readonly selectsAnyRow: boolean = false;
  readonly countsUtf16: boolean = false;
  readonly takesValues: boolean = true;
  /** Its names for roles, where those are not AT-SPI's. */
  readonly ownRoles: readonly string[] = [];

  readonly doubleClickDistance?: number;
  readonly calls: Calls;
  readonly containers: Containers;
  readonly boxOf = shared((ref) => this.readBox(ref));
  readonly statesOf = shared((ref) => this.calls.states(ref));

  constructor(
    readonly context: Context,
    readonly identity: Identity,
  ) {
    this.calls = context.calls;
    this.containers = context.containers;
  }

  /** What turned its tree on, for `environment.json`. */
  switchedOnBy?(settings: Variables): string | undefined;
  /** Forgets all elements but these. */
  keepOnly?(refs: ReadonlySet<ElementRef>): void;
  /** Resolves once the app has freed what it held for the queries so far. */
  quiesce?(signal: AbortSignal): Promise<void>;

  /** For a toolkit whose windows take no ping: resolves true once its main loop has answered. */
  ping?(): Promise<boolean>;

  /** The tops of windows that the app does not list among its children. */
  unlistedWindows?(isUnmanaged: boolean): Promise<ElementRef[]>;
  /** False while a window's tree is still being built. */
  isComplete?(root: ElementRef): Promise<boolean>;

  /** Whether an element is known to have no children without asking. */
  isLeaf?(ref: ElementRef): boolean;
  /** The children of an element that says it has none. */
  unlistedChildren?(ref: ElementRef, has: HasState): Promise<ElementRef[]>;
  /** Undefined where the order of a container's children says nothing of their places. */
  gridOf?(ref: ElementRef, role: number | undefined): Promise<Grid | undefined>;
  /** Whether a container may hold more than these, which are all that it gave. */
  isPartial?(ref: ElementRef, children: readonly ElementRef[]): Promise<boolean>;

  listChildren(ref: ElementRef, _count: number, _signal?: AbortSignal): Promise<ElementRef[] | undefined> {
    return this.calls.children(ref);
  }

  childAt(ref: ElementRef, index: number): Promise<ElementRef | undefined> {
    return this.calls.childAt(ref, index);
  }

  /** Whether a container shows only a part of what it holds. Asked each time that it is listed. */
  async scrolls(_ref: ElementRef, role: number | undefined, _count: number, _has: HasState): Promise<boolean> {
    return isRole(role, 'scrollPane', 'documentWeb');
  }

  /** Of an element that a walk has come to. Without `exactly`, one that is hidden may be given as out of sight. */
  async sightOf(ref: ElementRef, has: HasState, _exactly: boolean): Promise<Sight | undefined> {
    if (!has('visible')) return hidden;
    if (has('showing')) return showing;
    return this.containers.isScrolled(ref) ? outOfSight : hidden;
  }

  /** Whether a walk would still come to an element, where it stays as it was when an ancestor is hidden. */
  isReachable?(ref: ElementRef, evenOutOfSight: boolean): Promise<boolean>;
  /** Where boxes are not measured from the screen. */
  surfaceOf?(ref: ElementRef, window: AppWindow, onScreen: readonly AppWindow[]): Promise<Surface>;
  /** Whether an element stays in place while its container scrolls. */
  isPinned?(ref: ElementRef): Promise<boolean>;
  /** Without one, nothing is known to cover a control. */
  reachTestFor?(control: ElementRef, box: Rect): Promise<ReachTest | undefined>;

  protected readBox(ref: ElementRef): Promise<Rect | undefined> {
    return this.calls.extents(ref, this.origin);
  }

  protected async takesRoom(ref: ElementRef): Promise<boolean> {
    const box = await this.boxOf(ref);
    return box ? !isEmpty(box) : this.calls.exists(ref);
  }

  /** A box as `boxOf` gave it, with its position put right by the view that it is near. */
  async placeInView(_ref: ElementRef, box: Rect, _view: Rect): Promise<Rect> {
    return box;
  }

  /** Where each of these containers, nearest first, shows its contents. Undefined for one that has no size. */
  async viewportsOf(scrollers: readonly ElementRef[]): Promise<(Rect | undefined)[]> {
    const boxes = await Promise.all(scrollers.map(this.boxOf));
    return boxes.map((box) => (box && !isEmpty(box) ? box : undefined));
  }

  /** Which of an element and its ancestors pops up over those that follow, as the list of a combo box does. */
  async popupIn(chain: readonly ElementRef[]): Promise<number | undefined> {
    const comboBox = chain.findIndex((link, index) => index > 0 && this.containers.is(link, 'comboBox'));
    return comboBox > 0 && (await this.popups()).length > 0 ? comboBox : undefined;
  }

  async popups(): Promise<AppWindow[]> {
    return (await this.context.windows.list()).filter(({ transient }) => transient);
  }

  /** What it knows of an element's role beyond the role's name. */
  refineRole?(ref: ElementRef, nature: Nature): Promise<Partial<Nature['role']>>;
  /** The class in words, if this name is only that of an unnamed widget's class. */
  genericNameOf?(name: string): string | undefined;

  readName(ref: ElementRef): Promise<string | undefined> {
    return this.calls.name(ref);
  }

  readValue(ref: ElementRef, { role, interfaces }: Nature): Promise<string | undefined> {
    return readValue(this.calls, ref, role.portable, interfaces);
  }

  /** Where the ends of a selection are, if the toolkit gives them wrongly. */
  trueEnds?(given: readonly number[], text: string): number[];
  /** Whether the contents of this container are not marked when it is disabled. */
  disablesSilently?(container: ElementRef): boolean;
  /** Whether an element that shows no sign of being a toggle may be one that is off. */
  mayBeUnchecked?(ref: ElementRef, role: number | undefined, has: HasState): Promise<boolean>;

  isOn(has: HasState): boolean {
    return has('checked') || has('pressed');
  }

  async isFocused(_ref: ElementRef, has: HasState): Promise<boolean> {
    return has('focused');
  }

  /** False where no client may move the focus. */
  async focus(ref: ElementRef): Promise<boolean> {
    await this.calls.call(ref, 'Component', 'GrabFocus');
    return true;
  }

  /** False where it cannot scroll to an element. */
  async scrollTo(ref: ElementRef): Promise<boolean> {
    await centreInPage(this.calls, this.containers, ref);
    return this.calls.scrollTo(ref);
  }
}
