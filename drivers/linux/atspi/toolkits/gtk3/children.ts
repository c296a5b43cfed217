import { mapInBatches } from '../../../../../rig/base/batches.js';
import type { ElementRef } from '../../../../../rig/model/elements.js';
import { centreOf, inflate, intersect } from '../../../../../rig/model/geometry.js';
import { WhileListed } from '../../containers.js';
import { isRole, type RoleName } from '../../roles.js';
import type { Toolkit } from '../../toolkit.js';
import { isPlaced } from '../../views.js';
import { nearest } from './coordinates.js';

type List = ElementRef[];
type Place = 'drawn' | 'undrawn' | 'moved';

interface Known {
  /** The last few different answers, latest first. A stack has one for each page. */
  lists: List[];
  byIndex: Map<number, ElementRef>;
}

const mostLists = 16;
const mostKept = 1000;

/** These draw their children inside their own box, and a widget can be moved from one of them to another. */
const layouts: RoleName[] = ['filler', 'panel', 'splitPane', 'scrollPane', 'viewport', 'listBox', 'listItem', 'frame'];

/**
 * GTK 3 holds on to memory for each element that it hands out, be it a child or a parent. So while a tool measures the
 * app, an earlier answer is checked by questions that hand nothing out. At any other time the app is asked anew.
 */
export class Children {
  private readonly known = new WhileListed<Known>(() => ({ lists: [], byIndex: new Map() }));

  constructor(private readonly toolkit: Toolkit) {}

  async all(ref: ElementRef, count: number, signal?: AbortSignal): Promise<List | undefined> {
    const known = this.known.of(ref);
    const lists = known.lists.filter(({ length }) => length === count);
    const current = this.toolkit.context.isMeasured ? await this.currentAmong(lists, ref, signal) : undefined;
    if (current) return current;
    const list = await this.toolkit.calls.children(ref);
    if (list && count <= mostKept)
      known.lists = [list, ...known.lists.filter((other) => other.join() !== list.join())].slice(0, mostLists);
    return list;
  }

  async at(ref: ElementRef, index: number): Promise<ElementRef | undefined> {
    const { byIndex } = this.known.of(ref);
    const known = this.toolkit.context.isMeasured ? byIndex.get(index) : undefined;
    if (known && (await this.placeOf(known, ref, index)) !== 'moved') return known;
    const child = await this.toolkit.calls.childAt(ref, index);
    if (byIndex.size >= mostKept) byIndex.clear();
    if (child) byIndex.set(index, child);
    return child;
  }

  dropUnused(): void {
    this.known.dropUnused();
  }

  private async currentAmong(lists: List[], ref: ElementRef, signal?: AbortSignal): Promise<List | undefined> {
    const { containers, boxOf } = this.toolkit;
    const role = await containers.roleOf(ref);
    const mayBeStack = lists[0]?.length === 1 && isRole(role, 'panel');
    let undrawn: List | undefined;
    for (const list of lists) {
      // A stack lists only the page in front, whose index counts all pages.
      const placeAt = ([index, child]: [number, ElementRef]) => this.placeOf(child, ref, mayBeStack ? 'any' : index);
      const places = await mapInBatches([...list.entries()], placeAt, signal);
      if (places.includes('moved')) continue;
      if (places.includes('drawn'))
        return isRole(role, ...layouts) && (await this.showsOther(ref, list)) ? undefined : list;
      undrawn ??= list;
    }
    // The page that a stack has left keeps its index, and so do the items of a menu that another has replaced.
    // Where a stack is out of sight, a new page would not show either.
    const box = undrawn && mayBeStack ? await boxOf(ref) : undefined;
    if (!undrawn || (box && !isPlaced(box))) return undefined;
    return (await this.showsOther(ref, [])) ? undefined : undrawn;
  }

  /** Whether a child may show that is none of these, going by their roles. One may have been wrapped in a new box. */
  private async showsOther(ref: ElementRef, children: List): Promise<boolean> {
    const { calls } = this.toolkit;
    return (await calls.showsChildBut(ref, await mapInBatches(children, (child) => calls.role(child)))) !== false;
  }

  /** A child that has moved to another container may have the same index there. */
  private async placeOf(child: ElementRef, parent: ElementRef, index: number | 'any'): Promise<Place> {
    const { calls, containers, boxOf } = this.toolkit;
    const role = await containers.roleOf(parent);
    const [told = -1, box, outer] = await Promise.all([
      calls.indexInParent(child),
      boxOf(child),
      isRole(role, ...layouts) ? boxOf(parent) : undefined,
    ]);
    // A scrolled window's own scroll bars give no index.
    const isScrollBar = isRole(role, 'scrollPane') && index !== 0;
    if (!isScrollBar && (index === 'any' ? told < 0 : told !== index)) return 'moved';
    const around = outer && isPlaced(outer) ? outer : undefined;
    if (box && isPlaced(box))
      return !around || intersect(inflate(nearest(box, centreOf(around).y), 1), around) ? 'drawn' : 'moved';
    // A box draws each of its children that is visible, unless that is scrolled away.
    const drawsAll = around && isRole(role, 'filler') && !containers.isScrolled(parent);
    return drawsAll && (await calls.states(child))?.('visible') ? 'moved' : 'undrawn';
  }
}
