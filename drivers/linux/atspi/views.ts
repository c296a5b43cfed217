import type { ElementRef } from '../../../rig/model/elements.js';
import type { Rect } from '../../../rig/model/geometry.js';
import { besideHeaders, isEmpty, isInView, isWithin, overlapOf } from '../../../rig/model/geometry.js';
import type { WindowSystem } from '../../../rig/ports/windows.js';
import type { Calls } from './calls.js';
import type { Containers } from './containers.js';
import { popoverAmong } from './popovers.js';
import { isRole } from './roles.js';
import { SwingPlaces } from './swing-places.js';
import type { Toolkit } from './toolkit.js';

/** What the scrolling containers around an element leave of the screen. */
export interface View {
  box: Rect;
  /** One of them is hidden, and not just scrolled away by another. */
  isHidden: boolean;
}

/** GTK 3 gives the least integer as the position of what it takes to be off screen. */
export const isPlaced = ({ x }: Rect): boolean => x !== -(2 ** 31);

const nowhere: Rect = { x: 0, y: 0, width: 0, height: 0 };
const qtFrame = 1;
/** GTK 3 gets positions from the X server, where they wrap around. */
const coordinateRange = 2 ** 16;

/** Of the places that a wrapped position may stand for, the one whose top is nearest to `y`. */
const nearest = (box: Rect, y: number): Rect => ({
  ...box,
  y: box.y + coordinateRange * Math.round((y - box.y) / coordinateRange),
});

/** Where scrolling containers show their contents now. Nothing is remembered, since they move. */
export class Views {
  private readonly asked = new Map<ElementRef, Promise<Rect | undefined>>();
  private readonly swing: SwingPlaces;

  constructor(
    private readonly calls: Calls,
    private readonly containers: Containers,
    private readonly windows: Pick<WindowSystem, 'list'>,
  ) {
    this.swing = new SwingPlaces(calls, containers, windows);
  }

  /** The rows of a list all ask for its box at once, and share one answer. */
  boxOf(ref: ElementRef, { isGtk4, isSwing }: Toolkit): Promise<Rect | undefined> {
    const ask = (): Promise<Rect | undefined> =>
      isSwing ? this.swing.boxOf(ref) : this.calls.extents(ref, isGtk4 ? 'window' : 'screen');
    const asked = this.asked.get(ref) ?? ask().finally(() => this.asked.delete(ref));
    this.asked.set(ref, asked);
    return asked;
  }

  /** A box as `boxOf` gave it, with its position put right in what GTK 3 has scrolled far. */
  async unwrap(ref: ElementRef, box: Rect, view: Rect, { isGtk3 }: Toolkit): Promise<Rect> {
    if (!isGtk3 || !isPlaced(box)) return box;
    // It has a position only when it is near the view. That is not enough to place one that is very tall.
    const [pane] = this.containers.scrollersOf(ref);
    if (!pane || box.height < coordinateRange / 2) return nearest(box, view.y - box.height / 2);
    return nearest(box, view.y - (await this.scrollingOf(pane)).current);
  }

  /** How far a scrolled window of GTK 3 has gone down, and can go. Its last child is that scroll bar. */
  async scrollingOf(pane: ElementRef): Promise<{ current: number; most: number }> {
    const bar = (await this.calls.children(pane))?.slice(1).at(-1);
    const [current = 0, most = 0] = await Promise.all(
      ['CurrentValue', 'MaximumValue'].map((name) => (bar ? this.calls.property<number>(bar, 'Value', name) : 0)),
    );
    return { current, most };
  }

  /** Undefined for an element that is in no scrolling container, which costs no question. */
  async of(ref: ElementRef, toolkit: Toolkit): Promise<View | undefined> {
    return this.through(this.containers.scrollersOf(ref), toolkit);
  }

  /** The view of a container's children. */
  async inside(ref: ElementRef, toolkit: Toolkit): Promise<View | undefined> {
    const own = this.containers.get(ref)?.scrolls ? [ref] : [];
    return this.through([...own, ...(await this.cuttingOff(ref, toolkit))], toolkit);
  }

  /** Whether an element with this box is in view. */
  async shows(ref: ElementRef, box: Rect, view: View | undefined, toolkit: Toolkit): Promise<boolean> {
    if (!view || isInView(box, view.box)) return true;
    const [all, left] = [this.containers.scrollersOf(ref), await this.cuttingOff(ref, toolkit)];
    return left.length < all.length && this.isIn(box, await this.through(left, toolkit));
  }

  async partOf(ref: ElementRef, toolkit: Toolkit): Promise<Rect | undefined> {
    const [told, whole] = await Promise.all([this.boxOf(ref, toolkit), this.of(ref, toolkit)]);
    if (!told || !isPlaced(told)) return undefined;
    if (!whole) return told;
    const box = await this.unwrap(ref, told, whole.box, toolkit);
    if (isWithin(box, whole.box) || (await this.isQtHeader(ref))) return box;
    const view = await this.through(await this.cuttingOff(ref, toolkit), toolkit);
    return view ? overlapOf(box, view.box) : box;
  }

  async hasPopups(): Promise<boolean> {
    return (await this.windows.list()).some(({ transient }) => transient);
  }

  private async isQtHeader(ref: ElementRef): Promise<boolean> {
    const isItem = this.containers.get(this.containers.parentOf(ref))?.itemView !== undefined;
    return isItem && isRole(await this.containers.roleOf(ref), 'columnHeader', 'rowHeader');
  }

  private isIn(box: Rect, view: View | undefined): boolean {
    return !view || isInView(box, view.box);
  }

  /**
   * The scrolling containers that an element does not pop up over. No role tells a popover of GTK 4, but it has a
   * window of its own size. The list of a combo box pops up too.
   */
  private async cuttingOff(ref: ElementRef, toolkit: Toolkit): Promise<ElementRef[]> {
    const scrollers = this.containers.scrollersOf(ref);
    const chain = [ref, ...this.containers.ancestorsOf(ref)];
    const upTo = (index: number): ElementRef[] => scrollers.filter((scroller) => chain.indexOf(scroller) < index);
    const comboBox = chain.findIndex((link, index) => index > 0 && isRole(this.containers.get(link)?.role, 'comboBox'));
    if (scrollers.length === 0 || !(toolkit.isGtk4 || comboBox > 0)) return scrollers;
    const popups = (await this.windows.list()).filter(({ transient }) => transient);
    if (popups.length === 0) return scrollers;
    if (!toolkit.isGtk4) return upTo(comboBox);
    const boxes = await Promise.all(chain.map((link) => this.boxOf(link, toolkit)));
    const popover = popoverAmong(boxes, popups);
    return popover ? upTo(popover.index) : scrollers;
  }

  private async through(scrollers: readonly ElementRef[], toolkit: Toolkit): Promise<View | undefined> {
    const boxes = await Promise.all(scrollers.map((scroller) => this.contentsOf(scroller, toolkit)));
    const top = boxes.at(-1)?.y ?? 0;
    const unwrapped = (box: Rect): Rect => (toolkit.isGtk3 && isPlaced(box) ? nearest(box, top) : box);
    const [first, ...others] = boxes.map((box) => unwrapped(box ?? nowhere));
    if (!first) return undefined;
    const isHidden = boxes.includes(undefined) || !isPlaced(others.at(-1) ?? first);
    return { box: isHidden ? nowhere : overlapOf(first, ...others), isHidden };
  }

  /** Undefined for one that has gone, or has no size. */
  private async contentsOf(scroller: ElementRef, toolkit: Toolkit): Promise<Rect | undefined> {
    const { itemView } = this.containers.get(scroller) ?? {};
    const [box, top, left] = await Promise.all(
      [scroller, itemView?.top, itemView?.left].map((ref) => (ref ? this.boxOf(ref, toolkit) : undefined)),
    );
    if (!box || isEmpty(box)) return undefined;
    if (!itemView) return box;
    const { x, y, width, height } = box;
    const framed = { x: x + qtFrame, y: y + qtFrame, width: width - 2 * qtFrame, height: height - 2 * qtFrame };
    return besideHeaders(framed, top, left);
  }
}
