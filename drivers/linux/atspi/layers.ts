import type { ElementRef } from '../../../rig/model/elements.js';
import type { Point } from '../../../rig/model/geometry.js';
import { isWithin } from '../../../rig/model/geometry.js';
import { Gone } from '../../../rig/ports/accessibility.js';
import type { Calls } from './calls.js';
import type { Children } from './children.js';
import type { Containers } from './containers.js';
import { isControl, isRole } from './roles.js';
import type { Toolkit } from './toolkit.js';

/** What holds more is a list, whose rows lie side by side. */
const mostLayers = 64;

/** Finds what lies over an element from the order of its ancestors' children, where a toolkit's hit test is wrong. */
export class Layers {
  constructor(
    private readonly calls: Calls,
    private readonly containers: Containers,
    private readonly children: Children,
  ) {}

  /** What is drawn after an element, and so would be on top where the two meet. */
  async above(ref: ElementRef, toolkit: Toolkit): Promise<ElementRef[]> {
    const ancestors = this.containers.ancestorsOf(ref);
    const levels = ancestors.map(async (parent, depth) => {
      const { role, isLong } = this.containers.get(parent) ?? {};
      // Of GTK 3's containers, only such panels as an overlay stack their children. A window lists a popover first.
      if (isLong || (toolkit.isGtk3 && !isRole(role, 'panel'))) return [];
      const siblings = await this.childrenOf(parent, toolkit);
      const own = siblings.indexOf(ancestors[depth - 1] ?? ref);
      if (own < 0) return [];
      return toolkit.isSwing ? siblings.slice(0, own) : siblings.slice(own + 1);
    });
    return (await Promise.all(levels)).flat();
  }

  /** What takes a click at a point. No toolkit tells whether a container or a label lets it through. */
  async coverAt(point: Point, layers: readonly ElementRef[], toolkit: Toolkit): Promise<ElementRef | undefined> {
    const covers = await Promise.all(layers.map((layer) => this.coverIn(layer, point, toolkit)));
    return covers.findLast((cover) => cover !== undefined);
  }

  private async coverIn(ref: ElementRef, point: Point, toolkit: Toolkit): Promise<ElementRef | undefined> {
    const box = await this.calls.extents(ref, toolkit.isGtk4 ? 'window' : 'screen');
    if (!box || !isWithin({ ...point, width: 1, height: 1 }, box)) return undefined;
    const [has, role] = await Promise.all([this.calls.states(ref), this.containers.roleOf(ref)]);
    if (!has?.(toolkit.isGtk4 ? 'visible' : 'showing')) return undefined;
    if (isControl(role) || isRole(role, 'table', 'treeTable')) return ref;
    const children = await this.childrenOf(ref, toolkit);
    // An event box of GTK 3 is a panel around one child. It is there to take the clicks that a label would not.
    const [only] = toolkit.isGtk3 && isRole(role, 'panel') && children.length === 1 ? children : [];
    const isEventBox = only && isRole(await this.containers.roleOf(only), 'label', 'icon', 'image', 'animation');
    if (isEventBox && (await this.calls.states(only))?.('showing') && (await this.fills(only, ref))) return only;
    return this.coverAt(point, children, toolkit);
  }

  /** A GtkFixed with one label is such a panel too, but leaves room around it. */
  private async fills(child: ElementRef, parent: ElementRef): Promise<boolean> {
    const [inner, outer] = await Promise.all([child, parent].map((ref) => this.calls.extents(ref, 'screen')));
    return Boolean(inner && outer && isWithin(outer, inner));
  }

  private async childrenOf(ref: ElementRef, toolkit: Toolkit): Promise<ElementRef[]> {
    const count = (await this.calls.childCount(ref)) ?? 0;
    if (count === 0 || count > mostLayers) return [];
    return this.children
      .all(ref, count, toolkit)
      .catch((error) => (error instanceof Gone ? [] : Promise.reject(error)));
  }
}
