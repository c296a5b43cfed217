import type { ElementRef } from '../../../rig/model/elements.js';
import type { Rect } from '../../../rig/model/geometry.js';
import { centreOf } from '../../../rig/model/geometry.js';
import type { Calls, HasState } from './calls.js';
import type { Toolkit } from './toolkit.js';

const isEmpty = ({ width, height }: Rect): boolean => width <= 0 || height <= 0;

/** Whether an element is on screen. Only GTK 3 says so in its state. */
export class Showing {
  /** Qt marks every list, table and tree as showing, with its items. One that is hidden has no size. */
  private readonly itemViews = new Set<ElementRef>();

  constructor(
    private readonly calls: Calls,
    private readonly nativeRoleOf: (ref: ElementRef) => Promise<string | undefined>,
  ) {}

  /** Of an element that a walk has come to. */
  async isShowing(ref: ElementRef, has: HasState, toolkit: Toolkit): Promise<boolean> {
    if (toolkit.isQt && has('managesDescendants')) this.itemViews.add(ref);
    if (!has('visible')) return false;
    if (!toolkit.isGtk4) return has('showing') && (!this.itemViews.has(ref) || this.takesRoom(ref, 'screen'));
    if (!toolkit.listsOnlyMapped) return this.containsItsCentre(ref);
    // A stack's page is no widget. One that is not in front may be listed, with extents that GTK never set.
    if ((await this.nativeRoleOf(ref)) === 'tab panel') return (await this.calls.children(ref)).length > 0;
    return this.takesRoom(ref, 'window');
  }

  /** Whether a walk would still come to an element, which stays as it was when one of its `ancestors` is hidden. */
  async isReachable(ref: ElementRef, ancestors: readonly ElementRef[], toolkit: Toolkit): Promise<boolean> {
    const [parent] = ancestors;
    const doubtful = ancestors.filter((ancestor) => toolkit.isGtk4 || this.itemViews.has(ancestor));
    const answers = doubtful.map((ancestor) => this.takesRoom(ancestor, toolkit.isGtk4 ? 'window' : 'screen'));
    if (toolkit.listsOnlyMapped && parent) answers.push(this.calls.children(parent).then((refs) => refs.includes(ref)));
    return (await Promise.all(answers)).every(Boolean);
  }

  keepOnly(refs: ReadonlySet<ElementRef>): void {
    for (const ref of this.itemViews) if (!refs.has(ref)) this.itemViews.delete(ref);
  }

  private async takesRoom(ref: ElementRef, relativeTo: 'screen' | 'window'): Promise<boolean> {
    const box = await this.calls.extents(ref, relativeTo);
    return box ? !isEmpty(box) : this.exists(ref);
  }

  /** Before GTK 4.12 only this tells a page that was left, which keeps its size. From 4.14 on, the answer is wrong. */
  private async containsItsCentre(ref: ElementRef): Promise<boolean> {
    const box = await this.calls.extents(ref, 'window');
    if (!box) return this.exists(ref);
    if (isEmpty(box)) return false;
    const { x, y } = centreOf(box);
    return (
      (await this.calls.call<boolean>(ref, 'Component', 'Contains', 'iiu', [Math.floor(x), Math.floor(y), 1])) === true
    );
  }

  /** An element without extents is either no widget, or gone. */
  private async exists(ref: ElementRef): Promise<boolean> {
    return (await this.calls.states(ref)) !== undefined;
  }
}
