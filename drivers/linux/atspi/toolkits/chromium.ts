import { now, sleep } from '../../../../rig/base/clock.js';
import { Unanswered } from '../../../../rig/base/fault.js';
import type { ElementRef } from '../../../../rig/model/elements.js';
import { type Point, type Rect, scaled } from '../../../../rig/model/geometry.js';
import { isListed } from '../listing.js';
import { isRole } from '../roles.js';
import { centreInPage } from '../scroll-to.js';
import type { Identity, Nature } from '../toolkit.js';
import { Browser } from './browser.js';

/** Its hit test answers with what it found the last time, and looks again meanwhile. This is how long that takes. */
const lookTime = 20;
/** An older answer may be of a page that has changed since. */
const freshFor = 100;

/** Chromium and Electron. */
export class Chromium extends Browser {
  static override readonly variables = { ACCESSIBILITY_ENABLED: '1' };
  static readonly matches = ({ name }: Identity): boolean => name === 'Chromium';

  private tree?: 'waking' | 'woken' | 'awake';
  private asked?: { key: string; at: number };
  private pageScale?: number;

  override switchedOnBy(): string {
    return `ACCESSIBILITY_ENABLED${this.tree && this.tree !== 'awake' ? ' and a request for the pages' : ''}`;
  }

  /**
   * Without a flag, it lists empty windows until a client asks what only a screen reader would. A page then comes
   * later than the frame around it, and until then all that it holds would seem absent.
   */
  override async isComplete(root: ElementRef): Promise<boolean> {
    if (!this.tree) {
      const children = await this.calls.children(root);
      this.tree ??= children?.length ? 'awake' : 'waking';
    }
    if (this.tree !== 'waking') return true;
    await Promise.all([this.calls.attributes(root), this.calls.call(root, 'Accessible', 'GetRelationSet')]);
    if (await this.holdsPage(root)) this.tree = 'woken';
    return this.tree === 'woken';
  }

  /** It takes a closed find bar or bubble off the tree, and leaves its states as they were. */
  override async isReachable(ref: ElementRef): Promise<boolean> {
    if (this.containers.isInside(ref, 'documentWeb')) return true;
    const ancestors = this.containers.ancestorsOf(ref);
    const links = ancestors.map((ancestor, index) => isListed(this, ancestors[index - 1] ?? ref, ancestor));
    return (await Promise.all(links)).every(Boolean);
  }

  /** Only its heading, such as "This page says", tells a script's `alert` from the browser's other dialogs. */
  override async refineRole(ref: ElementRef, nature: Nature): Promise<Partial<Nature['role']>> {
    const isOwnDialog = nature.role.native === 'dialog' && !this.containers.isInside(ref, 'documentWeb');
    return isOwnDialog ? { isAlert: / says$/.test((await this.calls.name(ref)) ?? '') } : super.refineRole(ref, nature);
  }

  /** It converts from UTF-16 units to characters twice. If the second time splits a character, it gives 0 for both ends. */
  override trueEnds(given: readonly number[], text: string): number[] {
    const characters = [...text];
    if (characters.length < text.length && given.every((end) => end === 0))
      throw new Unanswered('Chromium does not tell where this selection is, in a text with emoji.', 'blocked');
    return given.map((end) => characters.slice(0, end).join('').length);
  }

  /** Asked again, it would move an element that is in view already. */
  override async scrollTo(ref: ElementRef): Promise<boolean> {
    return (await centreInPage(this.calls, this.containers, ref)) || this.calls.scrollTo(ref);
  }

  /** It places what is in a page in pixels, and its own controls in points. */
  protected override async readBox(ref: ElementRef): Promise<Rect | undefined> {
    const page = [ref, ...this.containers.ancestorsOf(ref)].findLast((one) => this.containers.is(one, 'documentWeb'));
    const [box, scale] = await Promise.all([super.readBox(ref), page ? this.scaleOf(page) : 1]);
    return box && scaled(box, 1 / scale);
  }

  /** A page fills the view that holds it, except while that is being resized. */
  private async scaleOf(page: ElementRef): Promise<number> {
    if (this.pageScale) return this.pageScale;
    const [view] = this.containers.ancestorsOf(page);
    const [pixels, points] = await Promise.all([super.readBox(page), view ? super.readBox(view) : undefined]);
    if (!pixels?.width || !points?.width) return 1;
    const scale = Math.round((20 * pixels.width) / points.width) / 20;
    if (scale >= 1 && Math.abs(pixels.height / scale - points.height) <= 2) this.pageScale = scale;
    return this.pageScale ?? 1;
  }

  protected async hitAt(page: ElementRef, { x, y }: Point): Promise<ElementRef> {
    const scale = await this.scaleOf(page);
    const point = { x: x * scale, y: y * scale };
    const key = JSON.stringify([page, point]);
    if (this.asked?.key !== key || now() - this.asked.at > freshFor) {
      await this.calls.childAtPoint(page, point);
      this.asked = { key, at: now() };
    }
    const left = this.asked.at + lookTime - now();
    if (left > 0) await sleep(left);
    return (await this.calls.childAtPoint(page, point)) ?? page;
  }

  private async holdsPage(ref: ElementRef): Promise<boolean> {
    const { calls } = this;
    const [role, has, children = []] = await Promise.all([calls.role(ref), calls.states(ref), calls.children(ref)]);
    if (!has?.('showing')) return false;
    if (isRole(role, 'documentWeb')) return children.length > 0;
    return (await Promise.all(children.map((child) => this.holdsPage(child)))).includes(true);
  }
}
