import { now, sleep } from '../../../../../rig/base/clock.js';
import type { ElementRef } from '../../../../../rig/model/elements.js';
import { isEmpty, isWithin, type Rect } from '../../../../../rig/model/geometry.js';
import { busNameOf, type HasState } from '../../calls.js';
import { byLayers } from '../../covers.js';
import { isRole, lists, roleNumbers, toggles } from '../../roles.js';
import type { Grid, Identity, ReachTest, Sight } from '../../toolkit.js';
import { hidden, outOfSight, showing, Toolkit } from '../../toolkit.js';
import { boxAndViewOf, isPlaced, readSight, scrollingOf, sightByBox, sightOfParent } from '../../views.js';
import { Children } from './children.js';
import { coordinateRange, nearest } from './coordinates.js';
import { ListBoxes } from './list-boxes.js';

/** Its bridge keeps each element that it hands out for 16 s, by a timer that may be a second late. */
const leaseTime = 17_000;

export class Gtk3 extends Toolkit {
  static override readonly variables = { GDK_BACKEND: 'x11' };
  static readonly matches = ({ name, version }: Identity): boolean => /^gtk$/i.test(name) && version.startsWith('3.');

  override readonly followsAppearance: boolean = true;
  override readonly doubleClickDistance = 5;

  private readonly children = new Children(this);
  private readonly listBoxes = new ListBoxes(this);
  private listedAt = -Infinity;

  override keepOnly(refs: ReadonlySet<ElementRef>): void {
    this.listBoxes.keepOnly(refs);
    this.children.dropUnused();
  }

  override quiesce(signal: AbortSignal): Promise<void> {
    return sleep(this.listedAt + leaseTime - now(), signal);
  }

  /** Only a box is a filler, and an icon view is a layered pane. */
  override async gridOf(ref: ElementRef, role: number | undefined): Promise<Grid | undefined> {
    if (isRole(role, 'table', 'treeTable'))
      return { columns: await this.calls.columnCount(ref), hasColumnHeaders: true, placesOnlyInView: true };
    if (!isRole(role, 'layeredPane', 'list', 'listBox', 'filler')) return undefined;
    return { columns: 1, mayFilter: isRole(role, 'list', 'listBox'), placesOnlyInView: true };
  }

  override async isPartial(ref: ElementRef, children: readonly ElementRef[]): Promise<boolean> {
    return children.length > 0 && this.containers.isScrolled(ref) && this.listBoxes.hidesDoubtfulRows(ref);
  }

  override async listChildren(ref: ElementRef, count: number, signal?: AbortSignal): Promise<ElementRef[] | undefined> {
    const listed = await this.children.all(ref, count, signal);
    // The tree of another process is given only by its index.
    const embedded = count === 1 && listed?.length === 0 ? await this.childAt(ref, 0) : undefined;
    const children = embedded ? [embedded] : listed;
    this.listedAt = now();
    // An app can give a scrolled window another role, as Thunar does. It still ends with its two scroll bars.
    const container = this.containers.get(ref);
    if (container && !container.scrolls && children?.length === 3) {
      const roles = await Promise.all(children.slice(1).map((child) => this.containers.roleOf(child)));
      if (roles.every((role) => isRole(role, 'scrollBar')))
        this.containers.set(ref, { ...container, role: roleNumbers.scrollPane, scrolls: true });
    }
    return children;
  }

  override async childAt(ref: ElementRef, index: number): Promise<ElementRef | undefined> {
    const child = await this.children.at(ref, index);
    this.listedAt = now();
    return child;
  }

  /** A tree view can also be scrolled without a scrolled window. */
  override async scrolls(ref: ElementRef, role: number | undefined, count: number, has: HasState): Promise<boolean> {
    return isRole(role, 'table', 'treeTable') ? !this.containers.isScrolled(ref) : super.scrolls(ref, role, count, has);
  }

  override async sightOf(ref: ElementRef, has: HasState, exactly: boolean): Promise<Sight | undefined> {
    const { containers } = this;
    if (!has('visible') && !has('sensitive') && (await this.showsOtherProcess(ref))) return showing;
    if (!has('visible') || !containers.isScrolled(ref)) return super.sightOf(ref, has, exactly);
    const parent = containers.parentOf(ref);
    // A viewport that has scrolled takes itself to be off screen, and a tab goes by its label, not by its page.
    const isFrontTab = containers.is(parent, 'pageTabList') && has('selected');
    if (isFrontTab || (containers.is(parent, 'scrollPane') && isRole(await containers.roleOf(ref), 'viewport')))
      return sightOfParent(this, ref);
    const [box, view] = await boxAndViewOf(this, ref);
    if (!box) return (await this.calls.exists(ref)) ? (has('showing') ? showing : hidden) : undefined;
    if (!view || view.isHidden) return hidden;
    if (isPlaced(box) && has('showing')) {
      // An icon view leaves its scrolling out of the positions of its icons, but has their states right.
      if (containers.is(parent, 'layeredPane') || isEmpty(box)) return sightOfParent(this, ref);
      return sightByBox(this, ref, await this.placeInView(ref, box, view.box), view);
    }
    if (containers.is(parent, 'table', 'treeTable', 'layeredPane') || has('showing')) return outOfSight;
    if (box.width <= 1 || box.height <= 1 || !parent) return hidden;
    if (containers.is(parent, 'pageTab') && !(await this.calls.states(parent))?.('selected')) return hidden;
    const row = await this.listBoxes.rowBoxOf(ref, view.box);
    if (row) return sightByBox(this, ref, row, view);
    if (!exactly || containers.is(parent, 'pageTab')) return outOfSight;
    const around = await this.boxOf(parent);
    if (containers.is(parent, 'scrollPane') || (around && isPlaced(around) && isWithin(around, view.box)))
      return hidden;
    return (await this.listBoxes.hidesDoubtfulRows(parent)) ? hidden : outOfSight;
  }

  /** What is in a hidden container has no position, just as what is out of sight. */
  override async isReachable(ref: ElementRef, evenOutOfSight: boolean): Promise<boolean> {
    if (!evenOutOfSight) return true;
    const scrolled = this.containers.ancestorsOf(ref).filter((one) => this.containers.isScrolled(one));
    const sights = await Promise.all(scrolled.map((one) => readSight(this, one, true)));
    return sights.every((sight) => sight !== undefined && sight.is !== 'hidden');
  }

  override reachTestFor(control: ElementRef): Promise<ReachTest> {
    return byLayers(this, control, {
      drawn: 'showing',
      above: (children, own) => children.slice(own + 1),
      // Only such panels as an overlay stack their children. A window lists a popover first.
      stacks: (container) => this.containers.is(container, 'panel'),
      takerIn: (container, children) => this.contentOfEventBox(container, children),
    });
  }

  /** An element has a position only when it is near the view. That is not enough to place one that is very tall. */
  override async placeInView(ref: ElementRef, box: Rect, view: Rect): Promise<Rect> {
    const [pane] = this.containers.scrollersOf(ref);
    if (!pane || !isPlaced(box) || box.height < coordinateRange / 2) return nearest(box, view.y - box.height / 2);
    return nearest(box, view.y - (await scrollingOf(this, pane)).current);
  }

  override async viewportsOf(scrollers: readonly ElementRef[]): Promise<(Rect | undefined)[]> {
    const boxes = await super.viewportsOf(scrollers);
    return boxes.map((box) => box && nearest(box, boxes.at(-1)?.y ?? 0));
  }

  /** Items are no widgets. */
  override disablesSilently(container: ElementRef): boolean {
    return this.containers.is(container, ...lists);
  }

  /** An expander is a toggle button, and checked while it is open. Only its action tells a cell with a check box. */
  override async mayBeUnchecked(ref: ElementRef, role: number | undefined): Promise<boolean> {
    if (!isRole(role, 'tableCell')) return isRole(role, ...toggles);
    const count = (await this.calls.property<number>(ref, 'Action', 'NActions')) ?? 0;
    const names = Array.from({ length: count }, (_, index) => this.calls.call(ref, 'Action', 'GetName', 'i', [index]));
    return (await Promise.all(names)).includes('toggle');
  }

  /** A widget that holds the tree of another process, as a web view does, has no states. */
  private async showsOtherProcess(ref: ElementRef): Promise<boolean> {
    if (!isRole(await this.containers.roleOf(ref), 'filler')) return false;
    const box = await this.boxOf(ref);
    const child = box && isPlaced(box) ? await this.childAt(ref, 0) : undefined;
    return child !== undefined && busNameOf(child) !== busNameOf(ref);
  }

  /** An event box is a panel around one child, there to take the clicks that a label would not. */
  private async contentOfEventBox(ref: ElementRef, children: readonly ElementRef[]): Promise<ElementRef | undefined> {
    const [only] = children.length === 1 && isRole(await this.containers.roleOf(ref), 'panel') ? children : [];
    if (!only || !isRole(await this.containers.roleOf(only), 'label', 'icon', 'image', 'animation')) return undefined;
    const [has, inner, outer] = await Promise.all([this.calls.states(only), this.boxOf(only), this.boxOf(ref)]);
    // A GtkFixed with one label is such a panel too, but leaves room around it.
    return has?.('showing') && inner && outer && isWithin(outer, inner) ? only : undefined;
  }
}
