// A click soon after another at the same point makes a double click. One at another point of its target does not.
import { ifAnswered } from '../base/fault.js';
import type { Role } from '../model/elements.js';
import type { Point } from '../model/geometry.js';
import { type Click, Covered } from '../ports/input.js';
import type { Spot } from '../schema/pointer.js';
import type { Scene } from '../ui/scene.js';
import type { Aim } from './pointer.js';

/** From the last click, and from the one before it, at which no toolkit counts on. */
const far = 13;
const near = 6;

const across = (...distances: number[]): Point[] => distances.map((x) => ({ x, y: 0 }));
const down = (...distances: number[]): Point[] => distances.map((y) => ({ x: 0, y }));

/** A click means the same all over these. But the right end may hold a menu's arrow, or be empty beside a label. */
const uniform: (Role | undefined)[] = ['button', 'checkbox', 'radio', 'link', 'text', 'menuitem'];
/** Along these lie a caret's places, close buttons and expanders. */
const linear: (Role | undefined)[] = ['tab', 'row', 'cell', 'listitem', 'combobox', 'textfield', 'password'];

async function offsetsIn({ at, ocr, image }: Spot, { match }: Aim, scene: Scene): Promise<Point[]> {
  if (at || image || !match) return [];
  if (ocr) return across(-far, far, near);
  const role = (await ifAnswered(scene.accessibility.read(match.ref, ['role'])))?.role.portable;
  if (uniform.includes(role)) return [...across(-far, -2 * far), ...down(-far, far), ...across(-near)];
  return linear.includes(role) ? down(near) : [];
}

/** The same aim at a point that can be clicked without a rest, if there is one. */
export async function aimApart(spot: Spot, aim: Aim, { count }: Click, scene: Scene): Promise<Aim> {
  const { input } = scene.driver;
  const isFree = ({ x, y }: Point): boolean => input.restBefore({ x, y, count }) <= 0;
  if (isFree(aim.target)) return aim;
  for (const offset of await offsetsIn(spot, aim, scene)) {
    if (!isFree({ x: aim.target.x + offset.x, y: aim.target.y + offset.y })) continue;
    try {
      const target = await ifAnswered(aim.locate(offset));
      if (!target || !isFree(target)) continue;
      await input.hitTest(target);
      return { ...aim, target, locate: () => aim.locate(offset) };
    } catch (error) {
      if (!(error instanceof Covered)) throw error;
    }
  }
  return aim;
}
