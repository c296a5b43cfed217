// A click soon after another at the same point makes a double click. One at another point of its target does not.

import { ifAnswered } from '../base/fault.js';
import type { Role } from '../model/elements.js';
import type { Point } from '../model/geometry.js';
import { type Click, Covered, type PlacedClick } from '../ports/input.js';
import type { Spot } from '../schema/pointer.js';
import type { Match } from '../ui/match.js';
import { isPixelMatch } from '../ui/pixel-engine.js';
import type { Scene } from '../ui/scene.js';
import type { StepContext } from './context.js';
import type { Aim } from './pointer.js';
import { restBefore } from './rest.js';

/** From the last click, and from the one before it, at which no toolkit counts on. */
const far = 13;
const near = 6;

const across = (...distances: number[]): Point[] => distances.map((x) => ({ x, y: 0 }));
const down = (...distances: number[]): Point[] => distances.map((y) => ({ x: 0, y }));

/** A click means the same all over these. But the right end may hold a menu's arrow, or be empty beside a label. */
const uniform: (Role | undefined)[] = ['button', 'checkbox', 'radio', 'link', 'menuitem'];
/** Along these lie a caret's places, close buttons and expanders. */
const linear: (Role | undefined)[] = ['tab', 'row', 'cell', 'listitem', 'combobox', 'textfield', 'password'];

/** For each launch, the elements of the last two clicks and where their middles were. */
const lastClicks = new WeakMap<Scene, { ref?: string; middle: Point }[]>();

async function offsetsIn({ at, image }: Spot, match: Match | undefined, { accessibility }: Scene): Promise<Point[]> {
  if (at || image || !match) return [];
  // Each word of a text may be a link of its own.
  if (isPixelMatch(match)) return match.find.text?.trim().includes(' ') ? [] : across(-far, far, near);
  const role = (await ifAnswered(accessibility.read(match.ref, ['role'])))?.role.portable;
  if (!uniform.includes(role)) return linear.includes(role) ? down(near) : [];
  // Parts that do something else, such as the cross on a tag, lie side by side.
  const isOnePart = (await ifAnswered(accessibility.childrenOf(match.ref)))?.length === 0;
  return [...down(-far, far), ...(isOnePart ? across(-far, -2 * far, -near) : [])];
}

/** The same aim at a point that can be clicked without a rest, if there is one. Otherwise it rests. */
export async function aimApart(spot: Spot, aim: Aim, { count }: Click, context: StepContext): Promise<Aim> {
  const { scene } = context;
  const { input } = scene.driver;
  const { match, target: middle } = aim;
  const earlier = lastClicks.get(scene) ?? [];
  lastClicks.set(scene, [{ ref: match?.ref, middle }, ...earlier.slice(0, 1)]);
  // A toolkit may measure from the element, so a point also counts where it was before that moved.
  const places = [middle, ...earlier.filter(({ ref }) => !spot.at && ref === match?.ref).map((click) => click.middle)];
  const clicksAt = ({ x, y }: Point): PlacedClick[] =>
    places.map((place) => ({ x: x + place.x - middle.x, y: y + place.y - middle.y, count }));
  const isFree = (point: Point): boolean => clicksAt(point).every((click) => input.restBefore(click) <= 0);

  for (const offset of isFree(middle) ? [] : await offsetsIn(spot, match, scene)) {
    if (!isFree({ x: middle.x + offset.x, y: middle.y + offset.y })) continue;
    try {
      const target = await ifAnswered(aim.locate(offset));
      if (!target || !isFree(target)) continue;
      await input.hitTest(target);
      context.noteTarget(match, target);
      return { ...aim, target, locate: () => aim.locate(offset) };
    } catch (error) {
      if (!(error instanceof Covered)) throw error;
    }
  }
  for (const click of clicksAt(middle)) await restBefore(click, context);
  return aim;
}
