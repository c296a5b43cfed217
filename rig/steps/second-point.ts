// A click soon after another at the same point makes a double click. One at another point of its target does not.

import { ifAnswered } from '../base/fault.js';
import { type Role, roleOf, type TreeNode } from '../model/elements.js';
import type { Point } from '../model/geometry.js';
import { type Click, Covered, type PlacedClick } from '../ports/input.js';
import type { Spot } from '../schema/pointer.js';
import type { Match } from '../ui/match.js';
import { isPixelMatch } from '../ui/pixel-engine.js';
import type { Scene } from '../ui/scene.js';
import { walk } from '../ui/tree.js';
import type { StepContext } from './context.js';
import type { Aim } from './pointer.js';
import { restBefore } from './rest.js';

/** Near enough to be on a control's label, whatever margin or parts lie around that. */
const aboveAndBelow = [-6, 6].map((y) => ({ x: 0, y }));
/** Where there is only text, the toolkit is not known, and may count clicks that are far apart. */
const alongTheWord = [-13, 13, 6].map((x) => ({ x, y: 0 }));

/** A click means the same just above and below the middle of these. */
const uniform: (Role | undefined)[] = [
  ...(['button', 'checkbox', 'radio', 'link', 'menuitem', 'tab'] as const),
  ...(['row', 'cell', 'listitem', 'combobox', 'textfield', 'password'] as const),
];
const inert: (Role | undefined)[] = ['text', 'image', 'group', 'cell'];

/** For each launch, the elements of the last two clicks and where their middles were. */
const lastClicks = new WeakMap<Scene, { ref?: string; middle: Point }[]>();

async function offsetsIn({ at, image }: Spot, match: Match | undefined, { accessibility }: Scene): Promise<Point[]> {
  if (at || image || !match) return [];
  // Each word of a text may be a link of its own.
  if (isPixelMatch(match)) return match.find.text?.trim().includes(' ') ? [] : alongTheWord;
  // A tab holds its whole page in the tree.
  const descend = (node: TreeNode): boolean =>
    roleOf(node) !== 'tab' && (node.parent ? inert : uniform).includes(roleOf(node));
  const [own, ...parts] = (await ifAnswered(walk(accessibility, match.ref, ['role'], { descend }))) ?? [];
  return own && uniform.includes(roleOf(own)) && parts.every((part) => inert.includes(roleOf(part)))
    ? aboveAndBelow
    : [];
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
    places.map((place) => ({ ...middle, x: x + place.x - middle.x, y: y + place.y - middle.y, count }));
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
