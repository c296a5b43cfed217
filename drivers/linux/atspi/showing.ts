import type { ElementRef } from '../../../rig/model/elements.js';
import type { Rect } from '../../../rig/model/geometry.js';
import { centreOf, isEmpty, isWithin } from '../../../rig/model/geometry.js';
import type { Calls, HasState } from './calls.js';
import type { Containers } from './containers.js';
import type { ListBoxes } from './list-boxes.js';
import { menusOfEntry } from './popovers.js';
import { isRole } from './roles.js';
import type { Toolkit } from './toolkit.js';
import { isPlaced, type View, type Views } from './views.js';

export interface Sight {
  is: 'showing' | 'outOfSight' | 'hidden';
  /** Where it is, if that was asked and the toolkit tells. */
  box?: Rect;
}

const showing: Sight = { is: 'showing' };
const outOfSight: Sight = { is: 'outOfSight' };
const hidden: Sight = { is: 'hidden' };

/** Whether an element is on screen, which no toolkit's state says for certain. Undefined once it has gone. */
export class Showing {
  /** Qt marks every list, table and tree as showing, with its items. One that is hidden has no size. */
  private readonly itemViews = new Set<ElementRef>();

  constructor(
    private readonly calls: Calls,
    private readonly containers: Containers,
    private readonly views: Views,
    private readonly listBoxes: ListBoxes,
    private readonly nativeRoleOf: (ref: ElementRef) => Promise<string | undefined>,
  ) {}

  /** Of an element that a walk has come to. Without `exactly`, one that is hidden may be given as out of sight. */
  async of(ref: ElementRef, has: HasState, toolkit: Toolkit, exactly: boolean): Promise<Sight | undefined> {
    if (toolkit.isQt) return this.inQt(ref, has, toolkit);
    if (!has('visible')) return hidden;
    if (toolkit.isGtk4) return this.inGtk4(ref, toolkit);
    if (toolkit.isFirefox && (await this.isClosedOption(ref, toolkit))) return hidden;
    if (this.containers.scrollersOf(ref).length === 0) return has('showing') ? showing : hidden;
    if (toolkit.isGtk3) return this.scrolledInGtk3(ref, has, toolkit, exactly);
    if (!has('showing')) return outOfSight;
    return toolkit.isSwing ? this.scrolledInSwing(ref, toolkit) : showing;
  }

  /** Whether a walk would still come to an element, which stays as it was when one of its ancestors is hidden. */
  async isReachable(ref: ElementRef, toolkit: Toolkit, evenOutOfSight: boolean): Promise<boolean> {
    const ancestors = this.containers.ancestorsOf(ref);
    const [parent] = ancestors;
    const answers = ancestors.map(async (ancestor) => {
      if (toolkit.isGtk4 || this.itemViews.has(ancestor)) return this.takesRoom(ancestor, toolkit);
      // In GTK 3, what is in a hidden container has no position, just as what is out of sight.
      if (!toolkit.isGtk3 || !evenOutOfSight || this.containers.scrollersOf(ancestor).length === 0) return true;
      const has = await this.calls.states(ancestor);
      return has !== undefined && ((await this.of(ancestor, has, toolkit, true)) ?? hidden).is !== 'hidden';
    });
    if (toolkit.listsOnlyMapped && parent) answers.push(this.isListed(ref, parent));
    // Chromium takes a closed find bar or bubble off the tree, and leaves its states as they were.
    if (toolkit.isChromium && !ancestors.some((one) => isRole(this.containers.get(one)?.role, 'documentWeb')))
      answers.push(...ancestors.map((ancestor, index) => this.isListed(ancestors[index - 1] ?? ref, ancestor)));
    return (await Promise.all(answers)).every(Boolean);
  }

  keepOnly(refs: ReadonlySet<ElementRef>): void {
    for (const ref of this.itemViews) if (!refs.has(ref)) this.itemViews.delete(ref);
  }

  /** Firefox draws the options of a page's combo box in a menu of its own. Those in the page never have a place. */
  private async isClosedOption(ref: ElementRef, toolkit: Toolkit): Promise<boolean> {
    const isOption = this.containers.ancestorsOf(ref).some((one) => isRole(this.containers.get(one)?.role, 'comboBox'));
    const box = isOption ? await this.views.boxOf(ref, toolkit) : undefined;
    return box !== undefined && isEmpty(box);
  }

  /** To Swing, only an item of a list stops showing when it is scrolled away. */
  private async scrolledInSwing(ref: ElementRef, toolkit: Toolkit): Promise<Sight> {
    const [box, view] = await Promise.all([this.views.boxOf(ref, toolkit), this.views.of(ref, toolkit)]);
    return box && !isEmpty(box) ? this.byBox(ref, box, view, toolkit) : showing;
  }

  private async inGtk4(ref: ElementRef, toolkit: Toolkit): Promise<Sight | undefined> {
    // A stack's page is no widget. One that is not in front may be listed, with extents that GTK never set.
    if (toolkit.listsOnlyMapped && (await this.nativeRoleOf(ref)) === 'tab panel') {
      const children = await this.calls.children(ref);
      return children && (children.length > 0 ? this.asParent(ref, toolkit) : hidden);
    }
    const [box, view] = await Promise.all([this.views.boxOf(ref, toolkit), this.views.of(ref, toolkit)]);
    // An element without extents is either no widget, or gone.
    if (!box) return (await this.calls.exists(ref)) ? this.asParent(ref, toolkit) : undefined;
    const isMapped = !isEmpty(box) && (toolkit.listsOnlyMapped || (await this.containsItsCentre(ref, box)));
    if (isMapped === undefined) return undefined;
    return isMapped ? this.byBox(ref, box, view, toolkit) : hidden;
  }

  private async inQt(ref: ElementRef, has: HasState, toolkit: Toolkit): Promise<Sight | undefined> {
    if (has('managesDescendants')) this.itemViews.add(ref);
    const isItem = this.containers.get(this.containers.parentOf(ref))?.itemView !== undefined;
    const isShown = has('visible') && has('showing');
    if (!isShown && !isItem) return hidden;
    if (!this.itemViews.has(ref) && this.containers.scrollersOf(ref).length === 0) return showing;
    const [box, view] = await Promise.all([this.views.boxOf(ref, toolkit), this.views.of(ref, toolkit)]);
    if (!box) return (await this.calls.exists(ref)) ? showing : undefined;
    if (isEmpty(box)) return isItem || this.itemViews.has(ref) ? hidden : this.asParent(ref, toolkit);
    const header = isItem && view && !has('focusable') ? await this.headerBox(ref, view.box, toolkit) : undefined;
    if (header === 'alone') return showing;
    const sight = await this.byBox(ref, header ?? box, view, toolkit);
    if (sight.is === 'showing' && !isShown) return hidden;
    // A header says nothing of where the rows are.
    return header ? { is: sight.is } : sight;
  }

  /** Qt places a header as if nothing were scrolled, so it goes by the first cell of its row or column. */
  private async headerBox(ref: ElementRef, view: Rect, toolkit: Toolkit): Promise<Rect | 'alone' | undefined> {
    const [table, role] = [this.containers.parentOf(ref), await this.containers.roleOf(ref)];
    if (!table || !isRole(role, 'rowHeader', 'columnHeader')) return undefined;
    const step = isRole(role, 'rowHeader') ? 1 : (this.containers.get(table)?.itemView?.columns ?? 1);
    const [index = 0, count = 0] = await Promise.all([this.calls.indexInParent(ref), this.calls.childCount(table)]);
    const cell = index + step < count ? await this.calls.childAt(table, index + step) : undefined;
    const box = cell && (await this.views.boxOf(cell, toolkit));
    if (!box || isEmpty(box)) return 'alone';
    return isRole(role, 'rowHeader') ? { ...box, x: view.x } : { ...box, y: view.y };
  }

  private async scrolledInGtk3(
    ref: ElementRef,
    has: HasState,
    toolkit: Toolkit,
    exactly: boolean,
  ): Promise<Sight | undefined> {
    const parent = this.containers.parentOf(ref);
    const parentRole = this.containers.get(parent)?.role;
    // A viewport that has scrolled takes itself to be off screen, and a tab goes by its label, not by its page.
    const isFrontTab = isRole(parentRole, 'pageTabList') && has('selected');
    if (isFrontTab || (isRole(parentRole, 'scrollPane') && isRole(await this.containers.roleOf(ref), 'viewport')))
      return this.asParent(ref, toolkit);
    const [box, view] = await Promise.all([this.views.boxOf(ref, toolkit), this.views.of(ref, toolkit)]);
    if (!box) return (await this.calls.exists(ref)) ? (has('showing') ? showing : hidden) : undefined;
    if (!view || view.isHidden) return hidden;
    if (isPlaced(box) && has('showing')) {
      // An icon view leaves its scrolling out of the positions of its icons, but has their states right.
      const isIcon = isRole(parentRole, 'layeredPane');
      if (isIcon || isEmpty(box)) return this.asParent(ref, toolkit);
      return this.byBox(ref, await this.views.unwrap(ref, box, view.box, toolkit), view, toolkit);
    }
    if (isRole(parentRole, 'table', 'treeTable', 'layeredPane') || has('showing')) return outOfSight;
    if (box.width <= 1 || box.height <= 1 || !parent) return hidden;
    if (isRole(parentRole, 'pageTab') && !(await this.calls.states(parent))?.('selected')) return hidden;
    const row = await this.listBoxes.rowBoxOf(ref, view.box, toolkit);
    if (row) return this.byBox(ref, row, view, toolkit);
    if (!exactly || isRole(parentRole, 'pageTab')) return outOfSight;
    const around = await this.views.boxOf(parent, toolkit);
    if (isRole(parentRole, 'scrollPane') || (around && isPlaced(around) && isWithin(around, view.box))) return hidden;
    return (await this.listBoxes.hidesDoubtfulRows(parent, toolkit)) ? hidden : outOfSight;
  }

  private async byBox(ref: ElementRef, box: Rect, view: View | undefined, toolkit: Toolkit): Promise<Sight> {
    if (await this.views.shows(ref, box, view, toolkit)) return { is: 'showing', box };
    return view?.isHidden ? hidden : { is: 'outOfSight', box };
  }

  /** For an element whose own box tells nothing. */
  private async asParent(ref: ElementRef, toolkit: Toolkit): Promise<Sight | undefined> {
    const parent = this.containers.parentOf(ref);
    if (!parent || this.containers.scrollersOf(ref).length === 0) return showing;
    const has = await this.calls.states(parent);
    const sight = has && (await this.of(parent, has, toolkit, false));
    return sight && { is: sight.is };
  }

  /** Before GTK 4.12 only this tells a page that was left, which keeps its size. From 4.14 on, the answer is wrong. */
  private containsItsCentre(ref: ElementRef, box: Rect): Promise<boolean | undefined> {
    const { x, y } = centreOf(box);
    return this.calls.call<boolean>(ref, 'Component', 'Contains', 'iiu', [Math.floor(x), Math.floor(y), 1]);
  }

  private async takesRoom(ref: ElementRef, toolkit: Toolkit): Promise<boolean> {
    const box = await this.views.boxOf(ref, toolkit);
    return box ? !isEmpty(box) : this.calls.exists(ref);
  }

  /** A long list is asked for just the one child. */
  private async isListed(ref: ElementRef, parent: ElementRef): Promise<boolean> {
    const isInList = this.containers.get(parent)?.isLong === true;
    if (!isInList) {
      const children = await this.calls.children(parent);
      return (children?.length === 0 ? await menusOfEntry(this.calls, parent) : children)?.includes(ref) === true;
    }
    const [index = -1, count = 0] = await Promise.all([this.calls.indexInParent(ref), this.calls.childCount(parent)]);
    return index >= 0 && index < count && (await this.calls.childAt(parent, index)) === ref;
  }
}
