import { briefly } from '../base/deadline.js';
import type { AreaExpectation } from '../checks/drawn-area.js';
import { areaOf, centreOf, inflate, intersect, moved, type Rect } from '../model/geometry.js';
import type { AppWindow } from '../model/windows.js';
import type { Match } from '../ui/match.js';
import type { Scene } from '../ui/scene.js';

/** A window that must newly be drawn. */
export interface WindowDrawing {
  window(): Promise<AppWindow | undefined>;
}

/** A part of the screen whose pixels must change. */
export interface AreaDrawing extends Omit<AreaExpectation, 'unmetAt'> {
  /** What it is, in a message. */
  label: string;
  /** The window that it lies in, for pictures. */
  in: AppWindow;
  /** The time of its frame, where the effect itself was found in the pixels. */
  drawnAt?: number;
  /** For one whose first look may be a placeholder: its element, and whether that still has the effect. */
  content?: { element: Match; holds(): Promise<boolean> };
  /** It can be right that no pixel shows it. */
  mayBeUnseen?: boolean;
  /** Whether so little of it is in view that this part may look the same. */
  isCutOff?(): Promise<boolean>;
  /** When it was last seen there, if that was after the input. */
  since?: number;
  /** On the screen. It is asked again after each frame, since a toolkit places an element only as it draws. */
  locate(): Promise<Rect | undefined>;
}

export type Expected = Omit<AreaDrawing, 'label' | 'in' | 'locate'>;

/** Where on the screen an effect must show. */
export type Drawing = WindowDrawing | AreaDrawing;

/** A focus ring or an edge lies this far outside an element. */
const margin = 2;
const answerLimit = 1000;

/** The part of an element that lies in its window, in the screen's coordinates. */
export async function placeOnScreen(scene: Scene, match: Match): Promise<Rect | undefined> {
  const window = await scene.current(match.window);
  const bounds = window && (await match.engine.boundsOf({ ...match, window }));
  if (!window || !bounds || bounds.width <= 1 || bounds.height <= 1) return undefined;
  const place = inflate({ ...bounds, x: bounds.x + window.bounds.x, y: bounds.y + window.bounds.y }, margin);
  // The items of a menu belong to a window that they hang out of.
  return intersect(place, window.bounds) ?? place;
}

/** The pointer would go to the middle of the part that is in view. */
export async function isCutOff(match: Match): Promise<boolean> {
  const { engine, window } = match;
  const [bounds, point] = await Promise.all([engine.boundsOf(match), engine.pointAt(match)]);
  if (!bounds) return false;
  const { x, y } = centreOf(moved(bounds, window.bounds));
  return Math.abs(point.x - x) > bounds.width / 4 || Math.abs(point.y - y) > bounds.height / 4;
}

export const elementDrawing = (scene: Scene, match: Match, label: string, expected: Expected = {}): AreaDrawing => ({
  ...expected,
  label,
  in: match.window,
  locate: () => placeOnScreen(scene, match),
  isCutOff: () => isCutOff(match),
});

export const fixedDrawing = (window: AppWindow, label: string, place: Rect | undefined): AreaDrawing => ({
  label,
  in: window,
  locate: async () => place,
});

/** Why it is no fault that no pixel of a region has shown an effect. `stacks` are the app's windows before and after it. */
export async function excuseFor(
  { mayBeUnseen, isCutOff: ask, in: { id } }: AreaDrawing,
  region: Rect,
  stacks: readonly (readonly AppWindow[])[],
): Promise<string | undefined> {
  const covers = ({ bounds }: AppWindow): boolean => {
    const shared = intersect(bounds, region);
    return shared !== undefined && areaOf(shared) >= areaOf(region) / 2;
  };
  const isCovered = stacks.some((windows) => {
    const own = windows.findIndex((window) => window.id === id);
    return own >= 0 && windows.slice(own + 1).some(covers);
  });
  if (isCovered) return 'Another window is in front of it.';
  if (mayBeUnseen) return 'It need not change any pixel.';
  return ask && (await briefly(answerLimit, undefined, ask)) ? 'Most of it is out of view.' : undefined;
}
