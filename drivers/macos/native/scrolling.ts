import type { ElementRef } from '../../../rig/model/elements.js';
import { besideHeaders, intersect, overlapOf, type Point, type Rect } from '../../../rig/model/geometry.js';
import { requireSearchable } from '../../../rig/ports/accessibility.js';
import type { Attributes } from './attributes.js';
import type { Pointer } from './bindings.js';
import type { Handles } from './handles.js';
import { filePanelId, surfaceRoles, windowButtons } from './roles.js';

/** Some of a container's children, and where the next of them start. */
export interface Page {
  refs: ElementRef[];
  next?: number;
}

const mostInShortList = 64;
/** An app builds each row that it lists, and has only a second to answer. */
const pageSize = 500;
const tableRoles = ['AXTable', 'AXOutline'];
const listRoles = [...tableRoles, 'AXColumn', 'AXList', 'AXGrid'];

/** Scroll areas, and the long lists in them. macOS lists every row of a table, whether it is in view or not. */
export class Scrolling {
  constructor(
    private readonly ax: Attributes,
    private readonly handles: Handles,
  ) {}

  /** Those around an element, nearest first. A menu or a popover is not cut off by what it hangs from. */
  areasOf(ref: ElementRef): ElementRef[] {
    const chain = this.handles.chainOf(ref);
    const surface = chain.findIndex((link) => surfaceRoles.includes(this.roleOf(link)));
    return chain.slice(1, surface < 0 ? undefined : surface).filter((link) => this.roleOf(link) === 'AXScrollArea');
  }

  /** What they leave of the screen. Undefined where there are none, or none says where it is. */
  viewOf(ref: ElementRef): Rect | undefined {
    const frameOf = (link?: ElementRef): Rect | undefined => this.ax.frameOf(link ? this.handles.get(link) : undefined);
    const [nearest, ...others] = this.areasOf(ref).flatMap((area) => frameOf(area) ?? []);
    if (!nearest) return undefined;
    const chain = this.handles.chainOf(ref);
    const row = chain.findIndex((link) => this.roleOf(link) === 'AXRow');
    const header = row < 0 ? undefined : frameOf(this.handles.notesOn(chain[row + 1]).header);
    return besideHeaders(overlapOf(nearest, ...others), header);
  }

  /** What a scroll area scrolls, such as a table, says that it is as large as all its contents. It is cut to the view. */
  frameOf(ref: ElementRef): Rect | undefined {
    const frame = this.ax.frameOf(this.handles.get(ref));
    const view = frame && this.isScrolled(ref) && this.viewOf(ref);
    if (!view || (frame.width <= view.width && frame.height <= view.height)) return frame;
    return intersect(frame, view) ?? frame;
  }

  /** Of a scroll area, or of what one scrolls. */
  originOfContents(ref: ElementRef): Point | undefined {
    const { ax, handles } = this;
    const element = handles.get(ref);
    if (element && this.roleOf(ref) === 'AXScrollArea') return ax.frameOf(ax.someChildren(element, 0, 1)?.[0]);
    return this.isScrolled(ref) ? ax.frameOf(element) : undefined;
  }

  /** Of a long list, those in view unless `all` are wanted. Undefined when the element is gone. */
  children(ref: ElementRef, all: boolean, from: number): Page | undefined {
    const { ax, handles } = this;
    const element = handles.get(ref);
    if (!element) return undefined;
    // Asking the full-screen button for its children starts services of the system for the app.
    if (this.roleOf(ref) === 'AXButton' && windowButtons.test(ax.text(element, 'Subrole'))) return { refs: [] };
    const count = this.mayBeLong(ref) ? ax.childCount(element) : mostInShortList;
    if (count === undefined) return undefined;
    if (count === 0) return { refs: [] };
    const keep = (children: Pointer[]): ElementRef[] => children.map((child) => handles.keep(child, ref));
    if (from === 0) this.noteHeader(ref, element);
    if (count <= mostInShortList) {
      const values = ax.read(element, ['Children']);
      return values && { refs: keep(this.withoutFilePanels(ref, ax.elementsIn(values.Children))) };
    }
    const inView = all || from > 0 ? [] : this.inView(ref, element);
    if (inView.length > 0) return { refs: keep(inView) };
    requireSearchable(count);
    const page = ax.someChildren(element, from, pageSize);
    return page && { refs: keep(page), next: from + pageSize < count ? from + pageSize : undefined };
  }

  /** Whether a container still lists a child. A long one is not asked for them all: a row that is removed is gone. */
  lists(parent: ElementRef, child: ElementRef): boolean {
    const { ax, handles } = this;
    const [outer, inner] = [handles.get(parent), handles.get(child)];
    const count = outer && this.mayBeLong(parent) ? (ax.childCount(outer) ?? 0) : 0;
    if (!outer || count <= mostInShortList) return ax.children(outer).some((one) => ax.cf.equal(one, inner));
    if (listRoles.includes(this.roleOf(parent))) return ax.cf.equal(ax.one(inner, 'Parent'), outer);
    for (let from = 0; from < count; from += pageSize)
      if (ax.someChildren(outer, from, pageSize)?.some((one) => ax.cf.equal(one, inner))) return true;
    return false;
  }

  /** A collection view and SwiftUI's lazy stacks may list only what they have laid out. */
  isPartial(ref: ElementRef): boolean {
    const role = this.roleOf(ref);
    if (this.areasOf(ref).length === 0 || (role !== 'AXList' && role !== 'AXOpaqueProviderGroup')) return false;
    const subrole = this.ax.text(this.handles.get(ref), 'Subrole');
    return role !== 'AXList' || /^AX(Collection|Section|OpaqueProvider)/.test(subrole);
  }

  /** A sheet hangs from its window. One that shows the user's files is only read as a private window of its own. */
  private withoutFilePanels(ref: ElementRef, children: Pointer[]): Pointer[] {
    const { ax } = this;
    const isTop = this.handles.chainOf(ref).length === 1;
    return isTop ? children.filter((child) => !filePanelId.test(ax.text(child, 'Identifier'))) : children;
  }

  private roleOf(ref: ElementRef | undefined): string {
    return this.handles.notesOn(ref).role ?? '';
  }

  private isScrolled(ref: ElementRef): boolean {
    return this.roleOf(this.handles.chainOf(ref)[1]) === 'AXScrollArea';
  }

  private mayBeLong(ref: ElementRef): boolean {
    const role = this.roleOf(ref);
    return listRoles.includes(role) || role === 'AXScrollArea' || this.areasOf(ref).length > 0;
  }

  /** Empty where the app does not tell. */
  private inView(ref: ElementRef, element: Pointer): Pointer[] {
    const { ax } = this;
    const role = this.roleOf(ref);
    if (role === 'AXColumn') return ax.elementsIn(ax.one(element, 'VisibleRows'));
    if (!tableRoles.includes(role)) return ax.elementsIn(ax.one(element, 'VisibleChildren'));
    const table = ax.read(element, ['VisibleRows', 'Columns', 'Header']);
    if (!table || !ax.cf.is('CFArray', table.VisibleRows)) return [];
    const rows = ax.elementsIn(table.VisibleRows);
    const header = ax.cf.is('AXUIElement', table.Header) ? [table.Header] : [];
    return rows.length > 0 ? [...rows, ...ax.elementsIn(table.Columns), ...header] : [];
  }

  /** In a web page the header is a row like the others, and covers none. */
  private noteHeader(ref: ElementRef, element: Pointer): void {
    const { ax, handles } = this;
    if (!tableRoles.includes(this.roleOf(ref)) || !this.isScrolled(ref)) return;
    const header = ax.one(element, 'Header');
    handles.notesOn(ref).header = ax.cf.is('AXUIElement', header) ? handles.keep(header, ref) : undefined;
  }
}
