import { Fault } from '../base/fault.js';
import { centreOf, type Point, type Rect, type Size } from '../model/geometry.js';
import type { Chord, Modifier } from '../model/keys.js';
import type { ProcessIdentity } from '../model/processes.js';
import type { AppWindow, ShowState } from '../model/windows.js';

/** When an input was posted, by `now()`. */
export type PostedAt = number;

/** A point of the screen, and what must be on top there for the pointer to go to it. */
export interface PointerTarget extends Point {
  owner: ProcessIdentity;
  /** The ids of the windows that may be. Without them, any of the owner's may. */
  windows?: string[];
  /** How far apart two clicks may be and make a double click, where the toolkit is known. */
  doubleClickDistance?: number;
}

export const directions = ['up', 'down', 'left', 'right'] as const;
export type Direction = (typeof directions)[number];

/** The pointer would miss its element. Nothing was sent, so the rig may aim again. */
export class Covered extends Fault {}

const margin = 2;

/** The middle of a box, or the point at an offset from there. Throws `Covered` unless that is well inside. */
export function pointWithin(box: Rect, offset: Point = { x: 0, y: 0 }): Point {
  const fits = (distance: number, extent: number): boolean =>
    distance === 0 || Math.abs(distance) <= extent / 2 - margin;
  if (!fits(offset.x, box.width) || !fits(offset.y, box.height))
    throw new Covered('blocked', 'The element has become too small for the point.');
  const { x, y } = centreOf(box);
  return { x: x + offset.x, y: y + offset.y };
}

export const buttons = ['left', 'middle', 'right'] as const;
export type Button = (typeof buttons)[number];

export interface Click {
  button?: Button;
  count?: number;
  modifiers?: readonly Modifier[];
}

export type PlacedClick = Omit<PointerTarget, 'owner'> & Pick<Click, 'count'>;

export interface HeldKey {
  pressedAt: PostedAt;
  /** Does nothing the second time. */
  release(): Promise<PostedAt>;
}

/** A button while it is down, with any modifiers. */
export interface Grip {
  pressedAt: PostedAt;
  /** Passes over a point, whatever is there. */
  moveTo(point: Point): Promise<PostedAt>;
  /** Lets go there. If something else is on top, it throws `Covered` and holds on. */
  drop(target: PointerTarget): Promise<PostedAt>;
  /** Lets go where the button went down, unless it is up already. */
  cancel(): Promise<void>;
}

/** Posts a key after a pause, unless the step has been abandoned by then. */
export type Later = (milliseconds: number, post: () => Promise<unknown>) => Promise<unknown>;

/** Real input. Each checks that it goes to the app, and throws a blocked `Fault` if it would not: `Covered`, for the pointer. */
export interface Input {
  press(...chords: Chord[]): Promise<PostedAt>;
  /** Its keys stay down, also for other inputs, and do not repeat. */
  hold(chord: Chord): Promise<HeldKey>;
  /** How many milliseconds must pass before this input, lest it be held up or be counted with an earlier one. */
  restBefore(input: Chord | PlacedClick): number;
  /** Why Tab may stop only at fields, through no fault of the app. */
  readonly tabDoubt: string | undefined;
  /**
   * Types as much of the text as can be in flight at once, and says how many UTF-16 units that was.
   * A driver that paces its keys sends each but the first through `later`.
   */
  type(text: string, later: Later): Promise<{ postedAt: PostedAt; sent: number }>;
  /** The keys that edit a field on this platform. */
  editingKeys: { selectAll: Chord; toEnd: [Chord, ...Chord[]] };
  /** Throws `Covered` as an input there would, where finding an element's point does not do that already. */
  hitTest(target: PointerTarget): Promise<void>;
  click(target: PointerTarget, click?: Click): Promise<PostedAt>;
  hover(target: PointerTarget, modifiers?: readonly Modifier[]): Promise<PostedAt>;
  /** Presses a button. Where it would outlive a rig that is killed, its release is in the journal first. */
  grip(target: PointerTarget, press?: Omit<Click, 'count'>): Promise<Grip>;
  /** Turns the wheel by one notch there. */
  scroll(target: PointerTarget, direction: Direction, modifiers?: readonly Modifier[]): Promise<PostedAt>;
  /** Asks a window to close, as its close button does. Throws a failed `Fault` if it has none that works. */
  close(window: AppWindow): Promise<PostedAt>;
  resize(window: AppWindow, size: Size): Promise<PostedAt>;
  move(window: AppWindow, topLeft: Point): Promise<PostedAt>;
  /** The window may be minimised. Throws a failed `Fault` if it cannot take this state. */
  setState(window: AppWindow, state: ShowState): Promise<PostedAt>;
  /** Where the system can hand a URL to one app. */
  openUrl?(url: string): Promise<PostedAt>;
}
