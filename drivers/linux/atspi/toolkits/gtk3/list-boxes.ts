import { mapInBatches } from '../../../../../rig/base/batches.js';
import { Unanswered } from '../../../../../rig/base/fault.js';
import type { ElementRef } from '../../../../../rig/model/elements.js';
import { intersect, isWithin, type Rect } from '../../../../../rig/model/geometry.js';
import { keepOnlyIn } from '../../containers.js';
import { allChildren } from '../../listing.js';
import type { Toolkit } from '../../toolkit.js';
import { boxAndViewOf, isPlaced } from '../../views.js';

/** How far down its list each row starts. `filtered` where the rows would not fit, so that some must be hidden. */
type Layout = ((index: number) => number) | 'filtered';
type Precision = 'exact' | 'rough';

const mostMeasured = 500;

/**
 * Works out what GTK 3 gets wrong about a list box. It judges whether a row is in view as if the list began at the top
 * of what is scrolled, and it describes a row that a filter hides just as one that is out of sight.
 */
export class ListBoxes {
  private readonly layouts: Record<Precision, Map<ElementRef, { height: number; layout: Promise<Layout> }>> = {
    exact: new Map(),
    rough: new Map(),
  };

  constructor(private readonly toolkit: Toolkit) {}

  /** For an element that has no position: the box of its row, if the list is scrolled along with something above it. */
  async rowBoxOf(ref: ElementRef, view: Rect): Promise<Rect | undefined> {
    const { toolkit } = this;
    const chain = [ref, ...toolkit.containers.ancestorsOf(ref)];
    const depth = chain.findIndex((link, index) => index > 0 && toolkit.containers.is(link, 'listBox'));
    const viewport = chain.findIndex((link, index) => index > 0 && toolkit.containers.is(link, 'viewport'));
    const [row, list, page] = [depth - 1, depth, viewport - 1].map((index) => chain[index]);
    if (!row || !list || !page || viewport - depth < 2) return undefined;
    const [own, outer, whole] = await Promise.all(
      [row, list, page].map(async (one) => {
        const box = await toolkit.boxOf(one);
        return box && toolkit.placeInView(one, box, view);
      }),
    );
    if (!own || !outer || !whole || whole.y >= view.y || outer.y <= whole.y || !intersect(outer, view))
      return undefined;
    const [layout, index] = await Promise.all([this.layoutOf(list, outer, 'exact'), toolkit.calls.indexInParent(row)]);
    if (layout !== 'filtered') return { ...outer, y: outer.y + layout(index ?? 0), height: own.height };
    if (outer.y - whole.y < own.height) return undefined;
    throw new Unanswered(
      'GTK 3 does not tell which rows of a filtered list are in view on a scrolled page.',
      'blocked',
    );
  }

  /** Whether a list box hides rows that cannot be told from those that are out of sight. */
  async hidesDoubtfulRows(list: ElementRef): Promise<boolean> {
    if (!this.toolkit.containers.is(list, 'listBox')) return false;
    const [box, view] = await boxAndViewOf(this.toolkit, list);
    if (!box || !view || (isPlaced(box) && isWithin(box, view.box))) return false;
    return (await this.layoutOf(list, box, 'rough')) === 'filtered';
  }

  keepOnly(refs: ReadonlySet<ElementRef>): void {
    keepOnlyIn(refs, this.layouts.exact, this.layouts.rough);
  }

  /** It holds for as long as the list keeps its height. */
  private layoutOf(list: ElementRef, { height }: Rect, precision: Precision): Promise<Layout> {
    const layouts = this.layouts[precision];
    const known = layouts.get(list);
    if (known?.height === height) return known.layout;
    const layout = this.measure(list, height, precision);
    layouts.set(list, { height, layout });
    layout.catch(() => layouts.delete(list));
    return layout;
  }

  private async measure(list: ElementRef, height: number, precision: Precision): Promise<Layout> {
    const { toolkit } = this;
    const count = (await toolkit.calls.childCount(list)) ?? 0;
    const heightOf = async (row: ElementRef | undefined): Promise<number> => {
      const [has, box] = row ? await Promise.all([toolkit.calls.states(row), toolkit.boxOf(row)]) : [];
      return has?.('visible') && box && box.height > 1 ? box.height : 0;
    };
    if (count > mostMeasured) {
      const samples = [0, count >> 1, count - 1].map((index) => toolkit.childAt(list, index).then(heightOf));
      const heights = await Promise.all(samples);
      const least = Math.min(...heights);
      if (least * count > height) return 'filtered';
      // Separators add a pixel or two to each row.
      const isEven = least === Math.max(...heights) && height / count - least <= 2;
      if (isEven || precision === 'rough') return (index) => (index * height) / count;
    }
    const heights = await mapInBatches(await allChildren({ toolkit, ref: list, count }), heightOf);
    let sum = 0;
    const ends = heights.map((one) => {
      sum += one;
      return sum;
    });
    // Headers and separators are not listed, so their room is shared out among the rows.
    return sum > height ? 'filtered' : (index) => ((ends[index - 1] ?? 0) * height) / sum;
  }
}
