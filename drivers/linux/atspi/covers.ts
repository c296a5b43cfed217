// Two ways to tell what a click on a control would reach.
import type { ElementRef } from '../../../rig/model/elements.js';
import { isWithin, type Point } from '../../../rig/model/geometry.js';
import { Gone } from '../../../rig/ports/accessibility.js';
import { allChildren, mostInShortList } from './listing.js';
import { isControl, isRole } from './roles.js';
import type { ReachTest, Toolkit } from './toolkit.js';

export const deepestHit = 64;

/** Asks the toolkit what is at a point, and follows that up to the control or one of its ancestors. */
export function byHitTest(
  { calls, containers }: Toolkit,
  control: ElementRef,
  hitAt: (point: Point) => Promise<ElementRef>,
): ReachTest {
  const known = [control, ...containers.ancestorsOf(control)];
  return async (point) => {
    const hit = await hitAt(point);
    const chain = new Set([hit]);
    for (const link of chain)
      if (!known.includes(link) && chain.size < deepestHit) chain.add((await calls.parent(link)) ?? link);
    const joint = [...chain].at(-1) ?? hit;
    if (joint === control) return 'target';
    return joint !== hit && known.includes(joint) ? { cover: hit } : 'unknown';
  };
}

export interface Layering {
  /** The state of what is drawn. */
  drawn: 'showing' | 'visible';
  /** Those of a container's children that are drawn after the one at `own`. */
  above(children: readonly ElementRef[], own: number): ElementRef[];
  /** Whether a container may draw its children over one another. By default any may. */
  stacks?(container: ElementRef): boolean;
  /** What takes the clicks on a container that is no control. */
  takerIn?(container: ElementRef, children: readonly ElementRef[]): Promise<ElementRef | undefined>;
}

/** Where the hit test is wrong, the order of the ancestors' children tells what lies over a control. */
export async function byLayers(toolkit: Toolkit, control: ElementRef, layering: Layering): Promise<ReachTest> {
  const { calls, containers } = toolkit;

  /** None of a long list, whose rows lie side by side. */
  async function layersOf(ref: ElementRef): Promise<ElementRef[]> {
    const count = (await calls.childCount(ref)) ?? 0;
    if (count === 0 || count > mostInShortList) return [];
    return allChildren({ toolkit, ref, count }).catch((error) => (error instanceof Gone ? [] : Promise.reject(error)));
  }

  /** No toolkit tells whether a container or a label lets a click through. */
  async function coverAmong(layers: readonly ElementRef[], point: Point): Promise<ElementRef | undefined> {
    const covers = layers.map(async (ref) => {
      const box = await calls.extents(ref, toolkit.origin);
      if (!box || !isWithin({ ...point, width: 1, height: 1 }, box)) return undefined;
      const [has, role] = await Promise.all([calls.states(ref), containers.roleOf(ref)]);
      if (!has?.(layering.drawn)) return undefined;
      if (isControl(role) || isRole(role, 'table', 'treeTable')) return ref;
      const children = await layersOf(ref);
      return (await layering.takerIn?.(ref, children)) ?? coverAmong(children, point);
    });
    return (await Promise.all(covers)).findLast((cover) => cover !== undefined);
  }

  const ancestors = containers.ancestorsOf(control);
  const levels = ancestors.map(async (parent, depth) => {
    if (containers.get(parent)?.isLong || layering.stacks?.(parent) === false) return [];
    const siblings = await layersOf(parent);
    const own = siblings.indexOf(ancestors[depth - 1] ?? control);
    return own < 0 ? [] : layering.above(siblings, own);
  });
  const above = (await Promise.all(levels)).flat();
  return async (point) => {
    const cover = await coverAmong(above, point);
    return cover ? { cover } : 'target';
  };
}
