import { Unanswerable } from '../../../../../rig/base/fault.js';
import type { ElementRef } from '../../../../../rig/model/elements.js';
import { bottomOf, centreOf, isEmpty } from '../../../../../rig/model/geometry.js';
import type { AppWindow } from '../../../../../rig/model/windows.js';
import type { HasState } from '../../calls.js';
import { byHitTest, byLayers } from '../../covers.js';
import { natureOf } from '../../facts.js';
import { isListed } from '../../listing.js';
import { isRole } from '../../roles.js';
import { hasText, tiedLabelOf } from '../../texts.js';
import {
  type Grid,
  hidden,
  type Identity,
  type Nature,
  type ReachTest,
  type Sight,
  type Surface,
  Toolkit,
} from '../../toolkit.js';
import { boxAndViewOf, sightByBox, sightOfParent } from '../../views.js';
import { isMessageBox } from './alerts.js';
import { menusOfEntry, popoverAmong } from './popovers.js';

const byLine = 3;
/** A list view makes widgets for at least this many rows, however tall it is. */
const widgetsMade = 200;
const widestMargin = 24;
const cellDepth = 4;

export class Gtk4 extends Toolkit {
  /** Xvfb has no GPU, and the software GL is slower than Cairo. */
  static override readonly variables = { GDK_BACKEND: 'x11', GSK_RENDERER: 'cairo' };
  static readonly matches = ({ name, version }: Identity): boolean =>
    /^gtk$/i.test(name) && Number.parseInt(version, 10) >= 4;

  override readonly followsAppearance = true;
  override readonly doubleClickDistance = 5;
  override readonly origin = 'window';
  /** It calls a row selectable only once that has been selected. */
  override readonly selectsAnyRow = true;
  override readonly ownRoles = [
    'alert dialog',
    'grid cell',
    'search box',
    'tab list',
    'tab panel',
    'text box',
    'tree grid',
  ];

  /** From 4.12 on, it leaves what is not mapped out of its tree. */
  private readonly listsOnlyMapped = this.identity.version.localeCompare('4.12', 'en', { numeric: true }) >= 0;

  override async unlistedChildren(ref: ElementRef, has: HasState): Promise<ElementRef[]> {
    return has('editable') && (await this.popups()).length > 0 ? menusOfEntry(this.calls, ref) : [];
  }

  override listChildren(ref: ElementRef, count: number, signal?: AbortSignal): Promise<ElementRef[] | undefined> {
    if (this.identity.version === '4.10.1')
      throw new Unanswerable(
        'GTK 4.10.1 lists only the first child of each element. Run the app with another version.',
      );
    return super.listChildren(ref, count, signal);
  }

  override async gridOf(_ref: ElementRef, role: number | undefined): Promise<Grid | undefined> {
    return isRole(role, 'list', 'table') ? { columns: 1 } : undefined;
  }

  /**
   * A list may have rows for which it has no widgets. Newer versions say how many there are. In older ones a list
   * view looks like a list box, so a list is in doubt if its rows fill just the view.
   */
  override async isPartial(list: ElementRef, rows: readonly ElementRef[]): Promise<boolean> {
    const firstRow = rows[0];
    const lastRow = rows.at(-1);
    if (!firstRow || !lastRow || !this.containers.isScrolled(list) || !this.containers.is(list, 'list', 'table'))
      return false;
    const length = await this.calls.setSize(lastRow);
    if (length !== undefined) return length > rows.length;
    const [box, view] = await boxAndViewOf(this, list);
    const [first, last] = await Promise.all([firstRow, lastRow].map(this.boxOf));
    if (!view || !box || !first || !last || isEmpty(first) || isEmpty(last) || first.y < box.y) return true;
    const room = bottomOf(box) - bottomOf(last);
    if (room >= last.height) return rows.length >= widgetsMade;
    const isAsLongAsView =
      box.height <= view.box.height && Math.abs(bottomOf(view.box) - bottomOf(box)) <= widestMargin;
    return isAsLongAsView || room < -last.height / 2;
  }

  /** The rows of a column view are in a list of their own, below the header. */
  override async scrolls(ref: ElementRef, role: number | undefined, count: number, has: HasState): Promise<boolean> {
    if (isRole(role, 'list')) return this.containers.is(this.containers.parentOf(ref), 'treeTable');
    return super.scrolls(ref, role, count, has);
  }

  /** Its own state of showing is of no use. */
  override async sightOf(ref: ElementRef, has: HasState): Promise<Sight | undefined> {
    if (!has('visible')) return hidden;
    // A stack's page is no widget. One that is not in front may be listed, with extents that were never set.
    if (this.listsOnlyMapped && (await natureOf(this, ref))?.role.native === 'tab panel') {
      const children = await this.calls.children(ref);
      return children && (children.length > 0 ? sightOfParent(this, ref) : hidden);
    }
    const [box, view] = await boxAndViewOf(this, ref);
    // An element without extents is either no widget, or gone.
    if (!box) return (await this.calls.exists(ref)) ? sightOfParent(this, ref) : undefined;
    if (isEmpty(box)) return hidden;
    // Before 4.12 only this tells a page that was left, which keeps its size. From 4.14 on, the answer is wrong.
    const isMapped = this.listsOnlyMapped || (await this.calls.contains(ref, centreOf(box), 'window'));
    if (isMapped === undefined) return undefined;
    return isMapped ? sightByBox(this, ref, box, view) : hidden;
  }

  override async isReachable(ref: ElementRef): Promise<boolean> {
    const ancestors = this.containers.ancestorsOf(ref);
    const answers = ancestors.map((ancestor) => this.takesRoom(ancestor));
    if (this.listsOnlyMapped && ancestors[0]) answers.push(this.hangsFrom(ref, ancestors[0]));
    return (await Promise.all(answers)).every(Boolean);
  }

  /**
   * It gives places within a window, less its frame, and does not know where a popover went. So the way from there to
   * the screen is taken from the middle of the container that is the popover, or else the window.
   */
  override async surfaceOf(ref: ElementRef, found: AppWindow, onScreen: readonly AppWindow[]): Promise<Surface> {
    const chain = [ref, ...this.containers.ancestorsOf(ref)];
    const asked = onScreen.some(({ transient }) => transient) ? chain : chain.slice(-1);
    const boxes = await Promise.all(asked.map(this.boxOf));
    const popover = popoverAmong(boxes, onScreen);
    const window = popover?.window ?? found;
    const from = centreOf(popover?.box ?? boxes.at(-1) ?? { ...found.bounds, x: 0, y: 0 });
    const to = centreOf(window.bounds);
    return { window, offset: { x: to.x - from.x, y: to.y - from.y } };
  }

  override async popupIn(chain: readonly ElementRef[]): Promise<number | undefined> {
    const popups = await this.popups();
    return popups.length > 0 ? popoverAmong(await Promise.all(chain.map(this.boxOf)), popups)?.index : undefined;
  }

  /** From 4.12 on, its hit test is wrong. */
  override async reachTestFor(control: ElementRef): Promise<ReachTest | undefined> {
    if (this.listsOnlyMapped)
      return byLayers(this, control, { drawn: 'visible', above: (children, own) => children.slice(own + 1) });
    const top = this.containers.ancestorsOf(control).at(-1);
    if (!top) return undefined;
    return byHitTest(this, control, async (point) => (await this.calls.childAtPoint(top, point, 'window')) ?? top);
  }

  /** Only the number of its role tells a password field. A plain entry may hide its text too. */
  override async refineRole(ref: ElementRef, { role }: Nature): Promise<Partial<Nature['role']>> {
    const isAlert = await isMessageBox(this.calls, ref, role.native);
    if (role.portable === 'combobox' && (await this.drawsItsChoice(ref))) return { isAlert, untold: 'value' };
    if (role.portable !== 'textfield') return { isAlert };
    return { masking: isRole(await this.calls.role(ref), 'passwordText') ? 'always' : 'possible' };
  }

  override genericNameOf(name: string): string | undefined {
    const [, widget] = /^(?:Gtk|Adw)([A-Z]\w+)$/.exec(name) ?? [];
    return widget?.replace(/\B[A-Z]/g, ' $&').toLowerCase();
  }

  /** Newer versions leave a menu item's name to the label that it is tied to. */
  override async readName(ref: ElementRef): Promise<string | undefined> {
    const name = await this.calls.name(ref);
    if (name !== '' || !this.listsOnlyMapped) return name;
    const isItem = (await natureOf(this, ref))?.role.portable === 'menuitem';
    return isItem ? ((await tiedLabelOf(this.calls, ref)) ?? '') : '';
  }

  override async readValue(ref: ElementRef, nature: Nature): Promise<string | undefined> {
    const role = nature.role.portable;
    if (role === 'combobox') return (await this.faceOf(ref)) ?? '';
    return role === 'textfield' && hasText(nature.interfaces) ? this.lineOf(ref) : super.readValue(ref, nature);
  }

  override disablesSilently(): boolean {
    return true;
  }

  override async mayBeUnchecked(_ref: ElementRef, role: number | undefined, has: HasState): Promise<boolean> {
    return !this.listsOnlyMapped && isRole(role, 'pushButton') && !has('expandable');
  }

  override async focus(): Promise<boolean> {
    return false;
  }

  private async hangsFrom(ref: ElementRef, parent: ElementRef): Promise<boolean> {
    if (await isListed(this, ref, parent)) return true;
    return !(await this.calls.childCount(parent)) && (await menusOfEntry(this.calls, parent)).includes(ref);
  }

  /** Up to 4.14, an entry gives "" for an open range, and its password for a closed one. Its line is as drawn. */
  private async lineOf(ref: ElementRef): Promise<string | undefined> {
    return (await this.calls.call<string>(ref, 'Text', 'GetStringAtOffset', 'iu', [0, byLine])) ?? this.calls.text(ref);
  }

  /** The older kind of combo box draws its options as cells, which tell no text. */
  private async drawsItsChoice(ref: ElementRef): Promise<boolean> {
    let inner: ElementRef | undefined = ref;
    for (let depth = 0; inner && depth < cellDepth; depth += 1) inner = await this.calls.childAt(inner, 0);
    return inner !== undefined && (await this.calls.name(inner)) === 'GtkCellView';
  }

  /** A combo box shows its choice in the first field or label that takes room. Its list comes later. */
  private async faceOf(ref: ElementRef): Promise<string | undefined> {
    const [role, box] = await Promise.all([this.calls.role(ref), this.boxOf(ref)]);
    if ((box && isEmpty(box)) || isRole(role, 'list', 'listBox', 'menu', 'scrollPane')) return undefined;
    if (isRole(role, 'text', 'entry')) return this.lineOf(ref);
    if (isRole(role, 'label')) return this.calls.name(ref);
    for (const child of (await this.calls.children(ref)) ?? []) {
      const text = await this.faceOf(child);
      if (text !== undefined) return text;
    }
    return undefined;
  }
}
