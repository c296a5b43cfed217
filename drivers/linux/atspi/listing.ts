import { mapInBatches } from '../../../rig/base/batches.js';
import type { ElementRef } from '../../../rig/model/elements.js';
import type { Rect } from '../../../rig/model/geometry.js';
import { isEmpty, overlapOf } from '../../../rig/model/geometry.js';
import { Gone, type ListingOptions } from '../../../rig/ports/accessibility.js';
import type { Calls } from './calls.js';
import type { Children } from './children.js';
import type { Container, Containers } from './containers.js';
import { guessesAt, needsGuesses } from './guesses.js';
import { indicesOf, type Place, type Span, spanInView } from './long-list.js';
import { menusOfEntry } from './popovers.js';
import { isRole } from './roles.js';
import type { Showing, Sight } from './showing.js';
import type { Toolkit } from './toolkit.js';
import type { Views } from './views.js';

/** What is cheap to get on each side of the view. */
const nearbyRows = 100;
const mostNearby = 400;

interface List extends ListingOptions {
  ref: ElementRef;
  count: number;
  container: Container;
  toolkit: Toolkit;
}

/** Whether the toolkit lays such a container out in the order of its children. To GTK 3, only a box is a filler. */
function keepsOrder({ role, itemView }: Container, { isGtk3, isGtk4, isSwing }: Toolkit): boolean {
  if (isGtk3) return isRole(role, 'table', 'treeTable', 'layeredPane', 'list', 'listBox', 'filler');
  return isGtk4 || isSwing ? isRole(role, 'list', 'table') : itemView !== undefined;
}

/** Lists a container's children. Of a long one that scrolls, it takes those in view. */
export class Listing {
  constructor(
    private readonly calls: Calls,
    private readonly containers: Containers,
    private readonly children: Children,
    private readonly views: Views,
    private readonly showing: Showing,
  ) {}

  async of(ref: ElementRef, toolkit: Toolkit, options: ListingOptions): Promise<ElementRef[]> {
    // An item of Qt never has children.
    if (this.containers.get(this.containers.parentOf(ref))?.itemView) return [];
    // The states come second: they tell whether a count of none was that of a destroyed container.
    const [told, has] = await Promise.all([this.calls.childCount(ref), this.calls.states(ref)]);
    const count = has && (told ?? (await this.calls.children(ref))?.length);
    if (!has || (count === undefined && !(await this.calls.exists(ref)))) throw new Gone();
    if (!count) return toolkit.isGtk4 && has('editable') ? this.menusOf(ref) : [];
    const container = await this.containers.meet(ref, count, has, toolkit);
    const isScrolled = container.scrolls || this.containers.scrollersOf(ref).length > 0;
    if (!container.isLong || !isScrolled || options.outOfSight === 'all') {
      const all = await this.children.all(ref, count, toolkit, options.signal);
      if (toolkit.isGtk3) await this.containers.noticeScrollBars(ref, all);
      return all;
    }
    const list = { ...options, ref, count, container, toolkit };
    return (keepsOrder(container, toolkit) ? await this.bySearch(list) : undefined) ?? this.oneByOne(list);
  }

  private async menusOf(entry: ElementRef): Promise<ElementRef[]> {
    const menus = (await this.views.hasPopups()) ? await menusOfEntry(this.calls, entry) : [];
    for (const menu of menus) this.containers.adopt(entry, menu);
    return menus;
  }

  private async bySearch(list: List): Promise<ElementRef[] | undefined> {
    const { ref, count, container, toolkit, signal } = list;
    const [told, around] = await Promise.all([this.views.boxOf(ref, toolkit), this.views.inside(ref, toolkit)]);
    if (!told || !around) return undefined;
    const box = await this.views.unwrap(ref, told, around.box, toolkit);
    const view = overlapOf(box, around.box);
    const isTreeView = toolkit.isGtk3 && isRole(container.role, 'table', 'treeTable');
    const columns =
      container.itemView?.columns ??
      (isTreeView || (toolkit.isSwing && isRole(container.role, 'table'))
        ? await this.calls.property<number>(ref, 'Table', 'NColumns')
        : 1) ??
      1;
    const headers = isTreeView || container.itemView?.top ? columns : 0;

    const asked = new Map<number, Promise<Sight | undefined>>();
    const refs = new Map<number, Promise<ElementRef | undefined>>();
    const childAt = (index: number): Promise<ElementRef | undefined> => {
      signal?.throwIfAborted();
      if (!refs.has(index)) refs.set(index, this.children.at(ref, index, toolkit));
      return refs.get(index) as Promise<ElementRef | undefined>;
    };
    const sightAt = (index: number): Promise<Sight | undefined> => {
      if (!asked.has(index))
        asked.set(
          index,
          childAt(index).then((child) => this.sightOf(child, toolkit)),
        );
      return asked.get(index) as Promise<Sight | undefined>;
    };
    const placeOf = async (index: number): Promise<Place> => {
      const sight = index < headers ? undefined : await sightAt(index);
      // What shows without a box of its own is somewhere in the view, unless it is a header of Qt.
      if (sight?.box || !needsGuesses(toolkit)) return sight?.box ?? 'hidden';
      return sight?.is === 'showing' ? view : (sight?.is ?? 'hidden');
    };
    const known = this.children.of(ref);
    const mayFilter = toolkit.isGtk3 && isRole(container.role, 'list', 'listBox');
    const guesses = (): AsyncIterable<number> => this.guesses(list, box, view, known.inView ?? headers);
    const span = isEmpty(view)
      ? { first: 0, last: -1 }
      : await spanInView({ count, columns, view, mayFilter, placeOf, guesses });
    if (!span) return undefined;
    known.inView = span.first;

    // A row of Qt starts with its header, which has no place of its own.
    const first = container.itemView?.left ? span.first - (span.first % columns) : span.first;
    const inView = indicesOf({ first, last: span.last });
    const wanted = list.outOfSight ? indicesOf(widened(span, count, columns)) : inView;
    const sights = await mapInBatches(inView, sightAt, signal);
    const isLeftOut = new Set(inView.filter((_, at) => !list.outOfSight && sights[at] && sights[at].is !== 'showing'));
    const indices = [...new Set([...indicesOf({ first: 0, last: headers - 1 }), ...wanted])];
    const found = await mapInBatches(
      indices.filter((index) => !isLeftOut.has(index)),
      childAt,
      signal,
    );
    return found.filter((child) => child !== undefined);
  }

  private async *guesses({ ref, count, toolkit }: List, box: Rect, view: Rect, last: number): AsyncIterable<number> {
    yield last;
    if (needsGuesses(toolkit)) yield* guessesAt(this.calls, this.containers, this.views, { ref, count, box, view });
  }

  /** Where the order says nothing, any child may be the one in view. One that has gone is left to the walk. */
  private async oneByOne({ ref, count, toolkit, outOfSight, signal }: List): Promise<ElementRef[]> {
    const all = await this.children.all(ref, count, toolkit, signal);
    const sights = await mapInBatches(all, (child) => this.sightOf(child, toolkit), signal);
    const start = Math.max(
      sights.findIndex((sight) => sight?.is === 'showing'),
      0,
    );
    const near = widened({ first: start, last: start }, count, 1);
    return all.filter((_, index) => {
      const is = sights[index]?.is ?? 'showing';
      return is === 'showing' || (outOfSight && is === 'outOfSight' && index >= near.first && index <= near.last);
    });
  }

  private async sightOf(child: ElementRef | undefined, toolkit: Toolkit): Promise<Sight | undefined> {
    const has = child ? await this.calls.states(child) : undefined;
    return child && has ? this.showing.of(child, has, toolkit, false) : undefined;
  }
}

function widened({ first, last }: Span, count: number, columns: number): Span {
  const more = Math.min(nearbyRows * columns, mostNearby);
  return { first: Math.max(first - more, 0), last: Math.min(last + more, count - 1) };
}
