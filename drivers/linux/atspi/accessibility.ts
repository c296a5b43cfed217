import { now, sleep } from '../../../rig/base/clock.js';
import { failed, Unanswered } from '../../../rig/base/fault.js';
import { quote } from '../../../rig/base/words.js';
import type { ElementFacts, ElementRef, Fact } from '../../../rig/model/elements.js';
import type { Rect, Size } from '../../../rig/model/geometry.js';
import type { AppWindow } from '../../../rig/model/windows.js';
import type { Accessibility, ListingOptions } from '../../../rig/ports/accessibility.js';
import type { PointerTarget, PostedAt } from '../../../rig/ports/input.js';
import type { XWindowSystem } from '../x11/window-system.js';
import { aimAt, boundsIn } from './aim.js';
import type { Elements } from './elements.js';
import type { Roots } from './roots.js';

/** The app's elements through AT-SPI. */
export class AtspiAccessibility implements Accessibility {
  readonly reachBeforeScrolling = 'all';
  readonly globalMenu = undefined;
  readonly statusBar = undefined;

  constructor(
    private readonly windows: Pick<XWindowSystem, 'list'>,
    private readonly elements: Elements,
    private readonly roots: Roots,
  ) {}

  async rootOf(window: AppWindow): Promise<ElementRef | undefined> {
    return this.roots.of(window, await this.windows.list());
  }

  childrenOf(element: ElementRef, options?: ListingOptions): Promise<ElementRef[]> {
    return this.elements.children(element, options);
  }

  isPartial(element: ElementRef, children: readonly ElementRef[]): Promise<boolean> {
    return this.elements.isPartial(element, children);
  }

  read<Wanted extends Fact>(
    element: ElementRef,
    facts: readonly Wanted[],
  ): Promise<Pick<ElementFacts, Wanted> | undefined> {
    return this.elements.read(element, facts);
  }

  async boundsOf(element: ElementRef, window: AppWindow): Promise<Rect | undefined> {
    return boundsIn(this.elements, element, window, await this.windows.list());
  }

  async pointAt(element: ElementRef, { id, title }: AppWindow): Promise<PointerTarget> {
    const onScreen = await this.windows.list();
    // It may have moved since the element was found.
    const window = onScreen.find((one) => one.id === id);
    if (!window) throw failed(`The window ${quote(title)} closed unexpectedly.`);
    // What is in a popup may be listed both there and under what it hangs from.
    const ancestors = this.elements.ancestorsOf(element);
    const popup = onScreen.findLast((one) => one.unmanaged && this.roots.startsAt(one, ancestors));
    return aimAt(this.elements, element, popup ?? window, onScreen);
  }

  scrollIntoView(element: ElementRef): Promise<boolean> {
    return this.elements.scrollTo(element);
  }

  /** AT-SPI has no such question. */
  async originOfContents(): Promise<undefined> {}

  setMeasured(isMeasured: boolean): void {
    this.elements.spareApp(isMeasured);
  }

  quiesce(signal: AbortSignal): Promise<void> {
    return sleep(this.elements.leasedUntil - now(), signal);
  }

  async keepOnly(elements: ReadonlySet<ElementRef>): Promise<void> {
    this.elements.keepOnly(elements);
    this.roots.keepOnly(await this.windows.list());
  }

  async focus(element: ElementRef): Promise<boolean> {
    if ((await this.elements.toolkitOf(element)).isGtk4) return false;
    await this.elements.grabFocus(element);
    return true;
  }

  async invoke(element: ElementRef): Promise<PostedAt> {
    if (!(await this.elements.hasAction(element)))
      throw failed('The element offers no accessibility action. Use "click".');
    const postedAt = now();
    this.elements.doAction(element);
    return postedAt;
  }

  async sizeKnownToApp(window: AppWindow): Promise<Size> {
    const root = await this.rootOf(window);
    const box = root && (await this.elements.extents(root, 'window'));
    if (!box) throw new Unanswered(`The window ${quote(window.title)} offers no accessibility tree.`, 'blocked');
    return { width: box.width, height: box.height };
  }
}
