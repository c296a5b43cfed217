import type { ElementRef } from '../../../../../rig/model/elements.js';
import { besideHeaders, inflate, isEmpty, isWithin, type Rect } from '../../../../../rig/model/geometry.js';
import type { HasState } from '../../calls.js';
import { keepOnlyIn } from '../../containers.js';
import { isRole, lists } from '../../roles.js';
import { type Grid, hidden, type Identity, type Nature, type Sight, showing, Toolkit } from '../../toolkit.js';
import { boxAndViewOf, isCollapsed, sightByBox, sightOfParent } from '../../views.js';
import { eventsOn } from './events.js';
import { Focus } from './focus.js';

/** A list, table or tree, with the first cell of each header that it has. */
interface ItemView {
  top?: ElementRef;
  left?: ElementRef;
  columns: number;
}

const frameWidth = 1;

/** Qt 5 and 6, with widgets. Neither its hit test nor its order of children says what is on top. */
export class Qt extends Toolkit {
  static override readonly variables = { QT_QPA_PLATFORM: 'xcb', QT_LINUX_ACCESSIBILITY_ALWAYS_ON: '1' };
  static readonly matches = ({ name }: Identity): boolean => /^qt$/i.test(name);

  override readonly doubleClickDistance = 5;
  override readonly countsUtf16 = true;
  override readonly ownRoles = ['alert message'];
  /** Undefined for one that has been seen, and not yet listed. */
  private readonly itemViews = new Map<ElementRef, ItemView | undefined>();
  private readonly events = eventsOn(this.calls.bus);
  private readonly focusHolder = new Focus(this.calls, this.containers, this.events);

  override switchedOnBy(): string {
    return 'QT_LINUX_ACCESSIBILITY_ALWAYS_ON';
  }

  override keepOnly(refs: ReadonlySet<ElementRef>): void {
    keepOnlyIn(refs, this.itemViews);
  }

  /** A context menu is not in its tree. */
  override async unlistedWindows(isUnmanaged: boolean): Promise<ElementRef[]> {
    await this.events.listen();
    const shown = isUnmanaged ? [...this.events.shown] : [];
    const parents = await Promise.all(shown.map((ref) => this.calls.parent(ref)));
    const roles = await Promise.all(shown.map((ref) => this.calls.role(ref)));
    // What is inside a popup may be just as large.
    return shown.filter((_, index) => isRole(roles[index], 'popupMenu') || !shown.includes(parents[index] ?? ''));
  }

  override isLeaf(ref: ElementRef): boolean {
    return this.isItem(ref);
  }

  override async gridOf(ref: ElementRef): Promise<Grid | undefined> {
    const view = this.itemViews.get(ref);
    return view && { columns: view.columns, hasColumnHeaders: Boolean(view.top), hasRowHeaders: Boolean(view.left) };
  }

  override async scrolls(ref: ElementRef, role: number | undefined, count: number, has: HasState): Promise<boolean> {
    if (has('managesDescendants')) this.itemViews.set(ref, await this.readItemView(ref, role, count));
    if (has('managesDescendants') || this.containers.get(ref)?.scrolls) return true;
    // A scroll area and its viewport have the role of any plain widget, but only such an area takes the focus.
    const parent = this.containers.get(this.containers.parentOf(ref));
    if (!isRole(role, 'filler') || count !== 1 || !isRole(parent?.role, 'filler')) return false;
    if (parent?.isFocusable) return true;
    const content = await this.calls.childAt(ref, 0);
    const [outer, inner] = await Promise.all([ref, content].map((one) => one && this.boxOf(one)));
    return Boolean(outer && inner && !isWithin(inner, outer));
  }

  /** It marks every item view as showing, with its items. One that is hidden has no size. */
  override async sightOf(ref: ElementRef, has: HasState): Promise<Sight | undefined> {
    const isView = has('managesDescendants');
    if (isView && !this.itemViews.has(ref)) this.itemViews.set(ref, undefined);
    const isItem = this.isItem(ref);
    const isShown = has('visible') && has('showing');
    if ((!isShown && !isItem) || (await this.isPutAway(ref))) return hidden;
    if (!isView && !this.containers.isScrolled(ref)) return showing;
    const [box, view] = await boxAndViewOf(this, ref);
    if (!box) return (await this.calls.exists(ref)) ? showing : undefined;
    if (isEmpty(box)) return isItem || isView ? hidden : sightOfParent(this, ref);
    const header = isItem && view && !has('focusable') ? await this.headerBox(ref, view.box) : undefined;
    if (header === 'alone') return showing;
    const sight = await sightByBox(this, ref, header ?? box, view);
    if (sight.is === 'showing' && !isShown) return hidden;
    // A header says nothing of where the rows are.
    return header ? { is: sight.is } : sight;
  }

  override async isReachable(ref: ElementRef): Promise<boolean> {
    const isInSight = async (one: ElementRef): Promise<boolean> =>
      this.itemViews.has(one) ? this.takesRoom(one) : !(await this.isPutAway(one));
    return (await Promise.all(this.containers.ancestorsOf(ref).map(isInSight))).every(Boolean);
  }

  override async isPinned(ref: ElementRef): Promise<boolean> {
    return this.isItem(ref) && isRole(await this.containers.roleOf(ref), 'columnHeader', 'rowHeader');
  }

  /** Items scroll away behind the frame and the headers. */
  override viewportsOf(scrollers: readonly ElementRef[]): Promise<(Rect | undefined)[]> {
    const viewports = scrollers.map(async (scroller) => {
      const view = this.itemViews.get(scroller);
      const parts = [scroller, view?.top, view?.left];
      const [box, top, left] = await Promise.all(parts.map((ref) => (ref ? this.boxOf(ref) : undefined)));
      if (!box || isEmpty(box)) return undefined;
      return view ? besideHeaders(inflate(box, -frameWidth), top, left) : box;
    });
    return Promise.all(viewports);
  }

  /** Only the number of its role tells a password field. */
  override async refineRole(ref: ElementRef, { role }: Nature): Promise<Partial<Nature['role']>> {
    if (role.native === 'alert message') return { isAlert: true };
    // Qt Quick gives the entries of a menu bar the role of the bar.
    const parent = role.portable === 'menubar' ? this.containers.parentOf(ref) : undefined;
    if (parent && isRole(await this.containers.roleOf(parent), 'menuBar')) return { portable: 'menuitem' };
    const isPassword = role.portable === 'textfield' && isRole(await this.calls.role(ref), 'passwordText');
    return isPassword ? { masking: 'always' } : {};
  }

  override async readValue(ref: ElementRef, nature: Nature): Promise<string | undefined> {
    if (nature.role.portable === 'combobox') return this.calls.name(ref);
    if (nature.role.masking !== 'always') return super.readValue(ref, nature);
    // A password field of Qt 5 gives no text, only its length.
    const length = await this.calls.property<number>(ref, 'Text', 'CharacterCount');
    return length === undefined ? undefined : '•'.repeat(length);
  }

  /** Items are no widgets. */
  override disablesSilently(container: ElementRef): boolean {
    return this.containers.is(container, ...lists);
  }

  override async mayBeUnchecked(_ref: ElementRef, role: number | undefined): Promise<boolean> {
    return isRole(role, 'menuItem', 'listItem', 'tableCell');
  }

  /** A button is pressed while the pointer holds it down. */
  override isOn(has: HasState): boolean {
    return has('checked');
  }

  override async isFocused(ref: ElementRef, has: HasState): Promise<boolean> {
    return has('focused') && !(await this.focusHolder.isElsewhere(ref));
  }

  private async isPutAway(ref: ElementRef): Promise<boolean> {
    return (await isCollapsed(this, ref)) || this.isDockBehind(ref);
  }

  /** A dock whose tab is not in front still says that it shows. It is moved far beyond its window's top left. */
  private async isDockBehind(ref: ElementRef): Promise<boolean> {
    const window = this.containers.parentOf(ref);
    if (!window || !this.containers.is(window, 'frame') || !isRole(await this.containers.roleOf(ref), 'frame'))
      return false;
    const [box, around] = await Promise.all([ref, window].map(this.boxOf));
    if (!box || !around) return false;
    const [left, above] = [around.x - box.x - box.width, around.y - box.y - box.height];
    return left > 0 && Math.abs(left - above) <= 2;
  }

  private isItem(ref: ElementRef): boolean {
    return this.itemViews.get(this.containers.parentOf(ref) ?? '') !== undefined;
  }

  /** A tree starts with its header. A table starts with a corner, and each of its rows with a header. */
  private async readItemView(ref: ElementRef, role: number | undefined, count: number): Promise<ItemView> {
    if (isRole(role, 'list')) return { columns: 1 };
    const columns = await this.calls.columnCount(ref);
    const header = async (index: number, kind: 'columnHeader' | 'rowHeader'): Promise<ElementRef | undefined> => {
      const child = index < count ? await this.calls.childAt(ref, index) : undefined;
      return child && isRole(await this.containers.roleOf(child), kind) ? child : undefined;
    };
    if (!isRole(role, 'table')) return { top: await header(0, 'columnHeader'), columns };
    const [top, left] = await Promise.all([header(1, 'columnHeader'), header(columns + 1, 'rowHeader')]);
    return { top, left, columns: columns + 1 };
  }

  /** It places a header as if nothing were scrolled, so that goes by the first cell of its row or column. */
  private async headerBox(ref: ElementRef, view: Rect): Promise<Rect | 'alone' | undefined> {
    const table = this.containers.parentOf(ref);
    const role = await this.containers.roleOf(ref);
    if (!table || !isRole(role, 'rowHeader', 'columnHeader')) return undefined;
    const step = isRole(role, 'rowHeader') ? 1 : (this.itemViews.get(table)?.columns ?? 1);
    const [index = 0, count = 0] = await Promise.all([this.calls.indexInParent(ref), this.calls.childCount(table)]);
    const cell = index + step < count ? await this.calls.childAt(table, index + step) : undefined;
    const box = cell && (await this.boxOf(cell));
    if (!box || isEmpty(box)) return 'alone';
    return isRole(role, 'rowHeader') ? { ...box, x: view.x } : { ...box, y: view.y };
  }
}
