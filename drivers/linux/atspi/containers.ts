import type { ElementRef } from '../../../rig/model/elements.js';
import { isWithin } from '../../../rig/model/geometry.js';
import { type Calls, type HasState, rootPath } from './calls.js';
import { isRole, roleNumbers } from './roles.js';
import type { Toolkit } from './toolkit.js';

const mostInShortList = 64;

export interface Container {
  role?: number;
  /** It shows only a part of what it holds. */
  scrolls: boolean;
  /** It has too many children to go through each time. */
  isLong: boolean;
  isFocusable: boolean;
  /** A list, table or tree of Qt, with the first cell of each header that it has. */
  itemView?: { top?: ElementRef; left?: ElementRef; columns: number };
}

/** What walks have learned of the containers that they went through. */
export class Containers {
  private readonly parents = new Map<ElementRef, ElementRef>();
  private readonly roles = new Map<ElementRef, number>();
  private readonly known = new Map<ElementRef, Container>();

  constructor(private readonly calls: Calls) {}

  adopt(parent: ElementRef, child: ElementRef): void {
    this.parents.set(child, parent);
  }

  parentOf(ref: ElementRef): ElementRef | undefined {
    return this.parents.get(ref);
  }

  /** Nearest first. */
  ancestorsOf(ref: ElementRef): ElementRef[] {
    const chain = new Set([ref]);
    for (const link of chain) chain.add(this.parents.get(link) ?? link);
    return [...chain].slice(1).filter((link) => !link.endsWith(rootPath));
  }

  get(ref: ElementRef | undefined): Container | undefined {
    return ref === undefined ? undefined : this.known.get(ref);
  }

  /** Those that can scroll an element out of sight, nearest first. What pops up is not cut off by what it hangs from. */
  scrollersOf(ref: ElementRef): ElementRef[] {
    const scrollers: ElementRef[] = [];
    for (const ancestor of this.ancestorsOf(ref)) {
      const { role, scrolls } = this.known.get(ancestor) ?? {};
      if (isRole(role, 'menu', 'popupMenu', 'window')) break;
      if (scrolls) scrollers.push(ancestor);
    }
    return scrollers;
  }

  async roleOf(ref: ElementRef): Promise<number | undefined> {
    const role = this.roles.get(ref) ?? (await this.calls.role(ref));
    if (role !== undefined) this.roles.set(ref, role);
    return role;
  }

  /** Call this as a container is listed. */
  async meet(ref: ElementRef, count: number, has: HasState, toolkit: Toolkit): Promise<Container> {
    const role = await this.roleOf(ref);
    const itemView = toolkit.isQt && has('managesDescendants') ? await this.headersOf(ref, count) : undefined;
    const scrolls =
      itemView !== undefined ||
      this.known.get(ref)?.scrolls === true ||
      (await this.scrolls(ref, role, count, toolkit));
    const container = { role, scrolls, isLong: count > mostInShortList, isFocusable: has('focusable'), itemView };
    this.known.set(ref, container);
    return container;
  }

  /** An app can give a scrolled window of GTK 3 another role, as Thunar does. It still ends with its two scroll bars. */
  async noticeScrollBars(ref: ElementRef, children: readonly ElementRef[]): Promise<void> {
    const container = this.known.get(ref);
    if (!container || container.scrolls || children.length !== 3) return;
    const roles = await Promise.all(children.slice(1).map((child) => this.roleOf(child)));
    if (!roles.every((role) => isRole(role, 'scrollBar'))) return;
    this.roles.set(ref, roleNumbers.scrollPane);
    this.known.set(ref, { ...container, role: roleNumbers.scrollPane, scrolls: true });
  }

  keepOnly(refs: ReadonlySet<ElementRef>): void {
    for (const map of [this.parents, this.roles, this.known])
      for (const ref of map.keys()) if (!refs.has(ref)) map.delete(ref);
  }

  private async scrolls(ref: ElementRef, role: number | undefined, count: number, toolkit: Toolkit): Promise<boolean> {
    const parent = this.get(this.parentOf(ref));
    // The rows of GTK 4's column view are in a list of their own, below the header.
    if (toolkit.isGtk4 && isRole(role, 'list')) return isRole(parent?.role, 'treeTable');
    // A tree view can also be scrolled without a scrolled window.
    if (toolkit.isGtk3 && isRole(role, 'table', 'treeTable')) return this.scrollersOf(ref).length === 0;
    if (!toolkit.isQt) return isRole(role, 'scrollPane', 'documentWeb');
    // Qt gives a scroll area and its viewport the role of any plain widget, but only such an area takes the focus.
    if (!isRole(role, 'filler') || count !== 1 || !isRole(parent?.role, 'filler')) return false;
    if (parent?.isFocusable) return true;
    const content = await this.calls.childAt(ref, 0);
    const [outer, inner] = await Promise.all([ref, content].map((one) => one && this.calls.extents(one, 'screen')));
    return Boolean(outer && inner && !isWithin(inner, outer));
  }

  /** A tree starts with its header. A table starts with a corner, and each of its rows with a header. */
  private async headersOf(ref: ElementRef, count: number): Promise<Container['itemView']> {
    const role = await this.roleOf(ref);
    if (isRole(role, 'list')) return { columns: 1 };
    const columns = (await this.calls.property<number>(ref, 'Table', 'NColumns')) ?? 1;
    const header = async (index: number, kind: 'columnHeader' | 'rowHeader'): Promise<ElementRef | undefined> => {
      const child = index < count ? await this.calls.childAt(ref, index) : undefined;
      return child && isRole(await this.roleOf(child), kind) ? child : undefined;
    };
    if (!isRole(role, 'table')) return { top: await header(0, 'columnHeader'), columns };
    const [top, left] = await Promise.all([header(1, 'columnHeader'), header(columns + 1, 'rowHeader')]);
    return { top, left, columns: columns + 1 };
  }
}
