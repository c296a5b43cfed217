import type { ElementRef } from '../../../../rig/model/elements.js';
import type { Point, Rect } from '../../../../rig/model/geometry.js';
import { byHitTest } from '../covers.js';
import { isControl, isRole, type RoleName } from '../roles.js';
import { type Nature, type ReachTest, Toolkit } from '../toolkit.js';

/** Pages hide the real control under what they draw in its place. That is about its size, and a backdrop is not. */
const redrawn: RoleName[] = [
  'checkBox',
  'radioButton',
  'switch',
  'comboBox',
  'slider',
  'entry',
  'text',
  'passwordText',
];
const tallestDrawing = 3;

/** What Chromium and Firefox have in common. */
export abstract class Browser extends Toolkit {
  override readonly doubleClickDistance = 5;

  /** The innermost element at a point of a page. */
  protected abstract hitAt(page: ElementRef, point: Point): Promise<ElementRef>;

  override async reachTestFor(control: ElementRef, box: Rect): Promise<ReachTest | undefined> {
    const page = this.containers.ancestorsOf(control).findLast((one) => this.containers.is(one, 'documentWeb'));
    if (!page) return undefined;
    const reachAt = byHitTest(this, control, (point) => this.hitAt(page, point));
    return async (point) => {
      const reach = await reachAt(point);
      return typeof reach === 'object' && (await this.standsFor(reach.cover, control, box)) ? 'target' : reach;
    };
  }

  /** A page says which of its dialogs are alerts. The browser's own bars have that role too, and are none. */
  override async refineRole(ref: ElementRef, { role }: Nature): Promise<Partial<Nature['role']>> {
    if (!['alert', 'dialog', 'list'].includes(role.native) || !this.containers.isInside(ref, 'documentWeb')) return {};
    const attributes = await this.calls.attributes(ref);
    if (role.native === 'list') return { isStatus: /^(polite|assertive)$/.test(attributes?.['container-live'] ?? '') };
    return { isAlert: attributes?.['xml-roles'] === 'alertdialog' };
  }

  private async standsFor(hit: ElementRef, control: ElementRef, { height }: Rect): Promise<boolean> {
    const [own, role, box] = await Promise.all([
      this.containers.roleOf(control),
      this.calls.role(hit),
      this.boxOf(hit),
    ]);
    return isRole(own, ...redrawn) && !isControl(role) && (box?.height ?? 0) <= tallestDrawing * height;
  }
}
