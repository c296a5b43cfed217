import { now } from '../../../rig/base/clock.js';
import { blocked, failed, Unanswered } from '../../../rig/base/fault.js';
import { quote } from '../../../rig/base/words.js';
import { type ElementFacts, type ElementRef, type Fact, portableRoles } from '../../../rig/model/elements.js';
import { type Point, type Rect, type Size, scaled } from '../../../rig/model/geometry.js';
import type { ProcessIdentity } from '../../../rig/model/processes.js';
import type { AppWindow } from '../../../rig/model/windows.js';
import type { Accessibility, ListingOptions } from '../../../rig/ports/accessibility.js';
import type { PointerTarget, PostedAt } from '../../../rig/ports/input.js';
import type { XWindowSystem } from '../x11/window-system.js';
import { aimAt, boundsIn } from './aim.js';
import type { Bus } from './bus.js';
import { Calls } from './calls.js';
import { Containers, keepOnlyIn } from './containers.js';
import { natureOf, readFacts } from './facts.js';
import { childrenOf } from './listing.js';
import { atspiRoles } from './role-names.js';
import { Roots } from './roots.js';
import { Scales } from './scales.js';
import { select } from './selection.js';
import type { Context } from './toolkit.js';
import { Toolkits } from './toolkits/registry.js';

/** The app's elements through AT-SPI. */
export class AtspiAccessibility implements Accessibility {
  readonly reachBeforeScrolling = 'all';
  readonly globalMenu = undefined;
  readonly statusBar = undefined;
  readonly roots: Roots;

  private readonly context: Context;
  private readonly toolkits: Toolkits;
  /** Within this class and its toolkits, places are in the toolkit's units. */
  private readonly windows: Scales;

  constructor(bus: Bus, inPixels: Pick<XWindowSystem, 'list'>, displayScale: number) {
    const calls = new Calls(bus);
    const windows = new Scales(inPixels, displayScale);
    this.windows = windows;
    this.context = { calls, containers: new Containers(calls), windows, natures: new Map(), isMeasured: false };
    this.toolkits = new Toolkits(this.context);
    this.roots = new Roots(calls, this.toolkits, windows);
  }

  async rootOf(window: AppWindow): Promise<ElementRef | undefined> {
    return this.roots.of(window);
  }

  async childrenOf(element: ElementRef, options?: ListingOptions): Promise<ElementRef[]> {
    return childrenOf(await this.toolkits.of(element), element, options);
  }

  async isPartial(element: ElementRef, children: readonly ElementRef[]): Promise<boolean> {
    return (await this.toolkits.of(element)).isPartial?.(element, children) ?? false;
  }

  knownRoles(): string[] {
    return [...portableRoles, ...atspiRoles, ...this.toolkits.inUse.flatMap(({ ownRoles }) => ownRoles)];
  }

  async read<Wanted extends Fact>(
    element: ElementRef,
    facts: readonly Wanted[],
  ): Promise<Pick<ElementFacts, Wanted> | undefined> {
    return readFacts(await this.toolkits.of(element), element, facts);
  }

  async boundsOf(element: ElementRef, window: AppWindow): Promise<Rect | undefined> {
    const onScreen = await this.windows.list();
    const scale = this.windows.pointsAUnit(window);
    const current = onScreen.find(({ id }) => id === window.id) ?? {
      ...window,
      bounds: scaled(window.bounds, 1 / scale),
    };
    const box = await boundsIn(await this.toolkits.of(element), element, current, onScreen);
    return box && scaled(box, scale);
  }

  async pointAt(element: ElementRef, { id, title }: AppWindow, offset?: Point): Promise<PointerTarget> {
    const onScreen = await this.windows.list();
    // It may have moved since the element was found.
    const window = onScreen.find((one) => one.id === id);
    if (!window) throw failed(`The window ${quote(title)} closed unexpectedly.`);
    // What is in a popup may be listed both there and under what it hangs from.
    const ancestors = this.context.containers.ancestorsOf(element);
    const popup = onScreen.findLast((one) => one.unmanaged && this.roots.startsAt(one, ancestors));
    const scale = this.windows.pointsAUnit(window);
    const inUnits = offset && { x: offset.x / scale, y: offset.y / scale };
    const target = await aimAt(await this.toolkits.of(element), element, popup ?? window, onScreen, inUnits);
    const distance = target.doubleClickDistance;
    return { ...target, x: target.x * scale, y: target.y * scale, doubleClickDistance: distance && distance * scale };
  }

  async scrollIntoView(element: ElementRef): Promise<boolean> {
    return (await this.offers(element, 'Component')) && (await this.toolkits.of(element)).scrollTo(element);
  }

  /** AT-SPI has no such question. */
  async originOfContents(): Promise<undefined> {}

  async sizeKnownToApp(window: AppWindow): Promise<Size> {
    const root = await this.rootOf(window);
    const box = root && (await (await this.toolkits.of(root)).boxOf(root));
    if (!box) throw new Unanswered(`The window ${quote(window.title)} offers no accessibility tree.`, 'blocked');
    return { width: box.width, height: box.height };
  }

  async keepOnly(elements: ReadonlySet<ElementRef>): Promise<void> {
    const { containers, natures } = this.context;
    keepOnlyIn(elements, natures);
    const chains = new Set([...elements].flatMap((ref) => [ref, ...containers.ancestorsOf(ref)]));
    for (const part of [containers, ...this.toolkits.inUse]) part.keepOnly?.(chains);
    this.roots.keepOnly(await this.windows.list());
  }

  async ping({ pid }: ProcessIdentity): Promise<boolean> {
    return (await this.roots.toolkitOf(pid))?.ping?.() ?? false;
  }

  setMeasured(isMeasured: boolean): void {
    this.context.isMeasured = isMeasured;
  }

  async quiesce(signal: AbortSignal): Promise<void> {
    await Promise.all(this.toolkits.inUse.map((toolkit) => toolkit.quiesce?.(signal)));
  }

  async focus(element: ElementRef): Promise<boolean> {
    return (await this.toolkits.of(element)).focus(element);
  }

  async invoke(element: ElementRef): Promise<PostedAt> {
    const { calls } = this.context;
    if (!(await this.offers(element, 'Action')) || !(await calls.property<number>(element, 'Action', 'NActions')))
      throw failed('The element offers no accessibility action. Use "click".');
    const postedAt = now();
    // No reply is awaited: an action that opens a modal dialog sends none until that closes.
    calls.call(element, 'Action', 'DoAction', 'i', [0]).catch(() => {});
    return postedAt;
  }

  async setValue(element: ElementRef, value: number): Promise<PostedAt> {
    if (!(await this.toolkits.of(element)).takesValues)
      throw blocked('This toolkit takes no value through accessibility. Use keys or "drag", with an effect.');
    const postedAt = now();
    await this.context.calls.setNumber(element, 'Value', 'CurrentValue', value);
    return postedAt;
  }

  async select(element: ElementRef, ...ends: [start: number, end: number]): Promise<PostedAt> {
    const [toolkit, facts] = await Promise.all([this.toolkits.of(element), this.read(element, ['value'])]);
    const postedAt = now();
    await select(toolkit, element, facts?.value ?? '', ends);
    return postedAt;
  }

  lastQuery(): ReturnType<Accessibility['lastQuery']> {
    const { calls, natures } = this.context;
    if (!calls.dropped) return undefined;
    const { name, ref, answeredAt } = calls.dropped;
    const role = natures.get(ref)?.role.native;
    return { what: `${name} of ${role ? `an element with the role ${quote(role)}` : 'an element'}`, answeredAt };
  }

  /** A call to an interface that is missing may get a general error. */
  private async offers(element: ElementRef, name: string): Promise<boolean> {
    const nature = await natureOf(await this.toolkits.of(element), element);
    return nature?.interfaces.includes(`org.a11y.atspi.${name}`) === true;
  }
}
