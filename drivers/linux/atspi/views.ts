// Where scrolling containers show their contents now. Nothing is remembered, since they move.

import type { ElementRef } from '../../../rig/model/elements.js';
import { intersect, isWithin, overlapOf, type Rect } from '../../../rig/model/geometry.js';
import { hidden, type Sight, showing, type Toolkit } from './toolkit.js';

/** What the scrolling containers around an element leave of the screen. */
export interface View {
  box: Rect;
  /** One of them is hidden, and not just scrolled away by another. */
  isHidden: boolean;
}

/** ATK gives the least integer as the position of what it takes to be off screen. */
export const isPlaced = ({ x }: Rect): boolean => x !== -(2 ** 31);

const nowhere: Rect = { x: 0, y: 0, width: 0, height: 0 };

async function viewThrough(toolkit: Toolkit, scrollers: readonly ElementRef[]): Promise<View | undefined> {
  const boxes = await toolkit.viewportsOf(scrollers);
  const [first, ...others] = boxes.map((box) => box ?? nowhere);
  if (!first) return undefined;
  const isHidden = boxes.includes(undefined) || !isPlaced(others.at(-1) ?? first);
  return { box: isHidden ? nowhere : overlapOf(first, ...others), isHidden };
}

/** The scrolling containers that an element does not pop up over. */
async function cuttingOff(toolkit: Toolkit, ref: ElementRef): Promise<ElementRef[]> {
  const scrollers = toolkit.containers.scrollersOf(ref);
  const chain = [ref, ...toolkit.containers.ancestorsOf(ref)];
  const popup = scrollers.length > 0 ? await toolkit.popupIn(chain) : undefined;
  return scrollers.filter((scroller) => popup === undefined || chain.indexOf(scroller) < popup);
}

/** An element's box and its view. One that is in no scrolling container has no view, which costs no question. */
export function boxAndViewOf(toolkit: Toolkit, ref: ElementRef): Promise<[Rect | undefined, View | undefined]> {
  return Promise.all([toolkit.boxOf(ref), viewThrough(toolkit, toolkit.containers.scrollersOf(ref))]);
}

/** The view of a container's children. */
export async function viewInside(toolkit: Toolkit, ref: ElementRef): Promise<View | undefined> {
  const own = toolkit.containers.get(ref)?.scrolls ? [ref] : [];
  return viewThrough(toolkit, [...own, ...(await cuttingOff(toolkit, ref))]);
}

/** An element's box, less what is scrolled out of sight. */
export async function partInView(toolkit: Toolkit, ref: ElementRef): Promise<Rect | undefined> {
  const [told, whole] = await boxAndViewOf(toolkit, ref);
  if (!told || !isPlaced(told)) return undefined;
  if (!whole) return told;
  const box = await toolkit.placeInView(ref, told, whole.box);
  if (isWithin(box, whole.box) || (await toolkit.isPinned?.(ref))) return box;
  const view = await viewThrough(toolkit, await cuttingOff(toolkit, ref));
  return view ? overlapOf(box, view.box) : box;
}

export async function sightByBox(toolkit: Toolkit, ref: ElementRef, box: Rect, view: View | undefined): Promise<Sight> {
  if (!view || intersect(box, view.box)) return { is: 'showing', box };
  const left = await cuttingOff(toolkit, ref);
  if (left.length < toolkit.containers.scrollersOf(ref).length) {
    const wider = await viewThrough(toolkit, left);
    if (!wider || intersect(box, wider.box)) return { is: 'showing', box };
  }
  return view.isHidden ? hidden : { is: 'outOfSight', box };
}

/** A pane whose divider has been pushed to the edge may still say that it shows. It has no size, or has been moved out. */
export async function isCollapsed(toolkit: Toolkit, ref: ElementRef): Promise<boolean> {
  const splitter = toolkit.containers.parentOf(ref);
  if (!splitter || !toolkit.containers.is(splitter, 'splitPane')) return false;
  const [box, around] = await Promise.all([ref, splitter].map(toolkit.boxOf));
  return box !== undefined && around !== undefined && !intersect(box, around);
}

/** For an element whose own box tells nothing. */
export async function sightOfParent(toolkit: Toolkit, ref: ElementRef): Promise<Sight | undefined> {
  const parent = toolkit.containers.parentOf(ref);
  if (!parent || !toolkit.containers.isScrolled(ref)) return showing;
  const sight = await readSight(toolkit, parent);
  return sight && { is: sight.is };
}

/** Undefined once the element has gone. */
export async function readSight(toolkit: Toolkit, ref: ElementRef, exactly = false): Promise<Sight | undefined> {
  const has = await toolkit.calls.states(ref);
  return has && toolkit.sightOf(ref, has, exactly);
}

/** How far a scroll pane has gone down, and can go. Its last child is that scroll bar. */
export async function scrollingOf(toolkit: Toolkit, pane: ElementRef): Promise<{ current: number; most: number }> {
  const { calls } = toolkit;
  const bar = (await toolkit.listChildren(pane, (await calls.childCount(pane)) ?? 0))?.slice(1).at(-1);
  const [current = 0, most = 0] = await Promise.all(
    ['CurrentValue', 'MaximumValue'].map((name) => (bar ? calls.property<number>(bar, 'Value', name) : 0)),
  );
  return { current, most };
}
