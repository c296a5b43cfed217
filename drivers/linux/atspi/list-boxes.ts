import { mapInBatches } from '../../../rig/base/batches.js';
import { Unanswered } from '../../../rig/base/fault.js';
import type { ElementRef } from '../../../rig/model/elements.js';
import type { Rect } from '../../../rig/model/geometry.js';
import { isInView, isWithin } from '../../../rig/model/geometry.js';
import type { Calls } from './calls.js';
import type { Children } from './children.js';
import type { Containers } from './containers.js';
import { isRole } from './roles.js';
import type { Toolkit } from './toolkit.js';
import { isPlaced, type Views } from './views.js';

/** How far down its list each row starts. `filtered` where the rows would not fit, so that some must be hidden. */
type Layout = ((index: number) => number) | 'filtered';

const mostMeasured = 500;

/**
 * Works out what GTK 3 gets wrong about a list box. It judges whether a row is in view as if the list began at the top
 * of what is scrolled, and it describes a row that a filter hides just as one that is out of sight.
 */
export class ListBoxes {
  private readonly layouts = new Map<ElementRef, { height: number; layout: Promise<Layout> }>();

  constructor(
    private readonly calls: Calls,
    private readonly containers: Containers,
    private readonly children: Children,
    private readonly views: Views,
  ) {}

  /** For an element that has no position: the box of its row, if the list is scrolled along with something above it. */
  async rowBoxOf(ref: ElementRef, view: Rect, toolkit: Toolkit): Promise<Rect | undefined> {
    const chain = [ref, ...this.containers.ancestorsOf(ref)];
    const find = (role: 'listBox' | 'viewport'): number =>
      chain.findIndex((link, index) => index > 0 && isRole(this.containers.get(link)?.role, role));
    const [depth, viewport] = [find('listBox'), find('viewport')];
    const [row, list, page] = [chain[depth - 1], chain[depth], chain[viewport - 1]];
    if (!row || !list || !page || viewport - depth < 2) return undefined;
    const [own, outer, whole] = await Promise.all(
      [row, list, page].map(async (one) => {
        const box = await this.views.boxOf(one, toolkit);
        return box && this.views.unwrap(one, box, view, toolkit);
      }),
    );
    if (!own || !outer || !whole || whole.y >= view.y || outer.y <= whole.y || !isInView(outer, view)) return undefined;
    const [layout, index] = await Promise.all([this.layoutOf(list, outer, toolkit), this.calls.indexInParent(row)]);
    if (layout !== 'filtered') return { ...outer, y: outer.y + layout(index ?? 0), height: own.height };
    if (outer.y - whole.y < own.height) return undefined;
    throw new Unanswered(
      'GTK 3 does not tell which rows of a filtered list are in view on a scrolled page.',
      'blocked',
    );
  }

  /** Whether a list box hides rows that cannot be told from those that are out of sight. */
  async hidesDoubtfulRows(list: ElementRef, toolkit: Toolkit): Promise<boolean> {
    if (!isRole(this.containers.get(list)?.role, 'listBox')) return false;
    const [box, view] = await Promise.all([this.views.boxOf(list, toolkit), this.views.of(list, toolkit)]);
    if (!box || !view || (isPlaced(box) && isWithin(box, view.box))) return false;
    return (await this.layoutOf(list, box, toolkit, 'roughly')) === 'filtered';
  }

  keepOnly(refs: ReadonlySet<ElementRef>): void {
    for (const key of this.layouts.keys()) if (!refs.has(key.replace(/^roughly/, ''))) this.layouts.delete(key);
  }

  /** It holds for as long as the list keeps its height. */
  private layoutOf(list: ElementRef, { height }: Rect, toolkit: Toolkit, how: 'roughly' | '' = ''): Promise<Layout> {
    const [key, known] = [how + list, this.layouts.get(how + list)];
    if (known?.height === height) return known.layout;
    const layout = this.measure(list, height, toolkit, how === 'roughly');
    this.layouts.set(key, { height, layout });
    layout.catch(() => this.layouts.delete(key));
    return layout;
  }

  private async measure(list: ElementRef, height: number, toolkit: Toolkit, roughly: boolean): Promise<Layout> {
    const count = (await this.calls.childCount(list)) ?? 0;
    const heightOf = async (row: ElementRef | undefined): Promise<number> => {
      const [has, box] = row ? await Promise.all([this.calls.states(row), this.views.boxOf(row, toolkit)]) : [];
      return has?.('visible') && box && box.height > 1 ? box.height : 0;
    };
    if (count > mostMeasured) {
      const samples = [0, count >> 1, count - 1].map((index) => this.children.at(list, index, toolkit).then(heightOf));
      const heights = await Promise.all(samples);
      const least = Math.min(...heights);
      if (least * count > height) return 'filtered';
      // Separators add a pixel or two to each row.
      const isEven = least === Math.max(...heights) && height / count - least <= 2;
      if (isEven || roughly) return (index) => (index * height) / count;
    }
    const heights = await mapInBatches(await this.children.all(list, count, toolkit), heightOf);
    let sum = 0;
    const ends = heights.map((one) => {
      sum += one;
      return sum;
    });
    // Headers and separators are not listed, so their room is shared out among the rows.
    return sum > height ? 'filtered' : (index) => ((ends[index - 1] ?? 0) * height) / sum;
  }
}
