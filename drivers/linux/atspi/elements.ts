import { now } from '../../../rig/base/clock.js';
import { Unanswered } from '../../../rig/base/fault.js';
import { type ElementFacts, type ElementRef, type Fact, type Role, states } from '../../../rig/model/elements.js';
import type { Point, Rect } from '../../../rig/model/geometry.js';
import type { ListingOptions } from '../../../rig/ports/accessibility.js';
import type { WindowSystem } from '../../../rig/ports/windows.js';
import { untoldByAccessKit } from './accesskit.js';
import { isMessageBox } from './alerts.js';
import { type Bus, registryName } from './bus.js';
import { Calls, refOf, rootPath } from './calls.js';
import { Children } from './children.js';
import { Containers } from './containers.js';
import { Covers } from './covers.js';
import { Layers } from './layers.js';
import { ListBoxes } from './list-boxes.js';
import { Listing } from './listing.js';
import { QtEvents } from './qt-events.js';
import { QtFocus } from './qt-focus.js';
import { isRecycling, lengthToldBy } from './recycling.js';
import { isControl, isRole, isTextInput, nameOfRole, portableRole } from './roles.js';
import { scrollTo } from './scroll-to.js';
import { Showing } from './showing.js';
import { States } from './states.js';
import { genericNameOf, type Nature, Texts } from './texts.js';
import { type Toolkit, Toolkits } from './toolkit.js';
import { Views } from './views.js';

const stateFacts: readonly Fact[] = ['showing', 'outOfSight', ...states];

/** GTK 3's bridge keeps each element that it hands out for 16 s, by a timer that may be a second late. */
const leaseTime = 17_000;

/** Reads and acts on elements over AT-SPI. */
export class Elements {
  readonly qtEvents: QtEvents;
  leasedUntil = -Infinity;

  private readonly natures = new Map<ElementRef, Nature>();
  private readonly calls: Calls;
  private readonly toolkits: Toolkits;
  private readonly containers: Containers;
  private readonly lists: Children;
  private readonly views: Views;
  private readonly listBoxes: ListBoxes;
  private readonly showing: Showing;
  private readonly listing: Listing;
  private readonly texts: Texts;
  private readonly states: States;
  private readonly covers: Covers;
  private readonly qtFocus: QtFocus;

  constructor(bus: Bus, windows: Pick<WindowSystem, 'list'>) {
    const calls = new Calls(bus);
    this.calls = calls;
    this.toolkits = new Toolkits(calls);
    this.containers = new Containers(calls);
    this.lists = new Children(calls, this.containers);
    this.views = new Views(calls, this.containers, windows);
    this.listBoxes = new ListBoxes(calls, this.containers, this.lists, this.views);
    const nativeRoleOf = async (ref: ElementRef): Promise<string | undefined> =>
      (await this.natureOf(ref))?.role.native;
    this.showing = new Showing(calls, this.containers, this.views, this.listBoxes, nativeRoleOf);
    this.listing = new Listing(calls, this.containers, this.lists, this.views, this.showing);
    this.texts = new Texts(calls, this.toolkits, (ref) => this.natureOf(ref));
    this.states = new States(calls, this.containers);
    this.covers = new Covers(calls, this.containers, new Layers(calls, this.containers, this.lists));
    this.qtEvents = new QtEvents(bus);
    this.qtFocus = new QtFocus(calls, this.containers, this.qtEvents);
  }

  async applications(): Promise<ElementRef[]> {
    const listed = await this.calls.children(refOf(registryName, rootPath));
    if (!listed) throw new Unanswered("The rig's accessibility registry gives no list of apps.", 'blocked');
    return listed;
  }

  async children(ref: ElementRef, options: ListingOptions = {}): Promise<ElementRef[]> {
    const toolkit = await this.toolkitOf(ref);
    const children = await this.listing.of(ref, toolkit, options);
    if (toolkit.isGtk3) this.leasedUntil = now() + leaseTime;
    return children;
  }

  async isPartial(ref: ElementRef, children: readonly ElementRef[]): Promise<boolean> {
    const toolkit = await this.toolkitOf(ref);
    if (toolkit.isAccessKit) return ((await lengthToldBy(this.calls, children.at(-1))) ?? 0) > children.length;
    if (children.length === 0 || this.containers.scrollersOf(ref).length === 0) return false;
    if (toolkit.isGtk3) return this.listBoxes.hidesDoubtfulRows(ref, toolkit);
    const isList = toolkit.isGtk4 && isRole(await this.containers.roleOf(ref), 'list', 'table');
    return isList && isRecycling(this.calls, ref, children, (await this.views.of(ref, toolkit))?.box);
  }

  async read<Wanted extends Fact>(
    ref: ElementRef,
    wanted: readonly Wanted[],
  ): Promise<Pick<ElementFacts, Wanted> | undefined> {
    const wants = (fact: Fact): boolean => (wanted as readonly Fact[]).includes(fact);
    const needsNature = wants('role') || wants('value');
    const nature = needsNature ? await this.natureOf(ref) : undefined;
    if (needsNature && !nature) return undefined;
    const [state, reachable, name, id, value] = await Promise.all([
      stateFacts.some(wants) ? this.stateOf(ref, wants) : {},
      wants('reachable') && this.isReachable(ref, wants('outOfSight')),
      wants('name') || wants('label') ? this.texts.nameOf(ref) : '',
      wants('id') ? this.calls.property<string>(ref, 'Accessible', 'AccessibleId') : '',
      wants('value') ? nature && this.texts.valueOf(ref, nature) : '',
    ]);
    if (!state) return undefined;
    const label = wants('label') ? await this.texts.labelOf(ref, name ?? '') : '';
    // A text is missing either since the toolkit has no such thing, or since the element went a moment ago.
    if ([name, id, value, label].includes(undefined) && !(await this.calls.exists(ref))) return undefined;
    const texts = { name: name ?? '', label: label ?? '', id: id ?? '', value: value ?? '' };
    return {
      ...state,
      reachable,
      role: nature?.role,
      genericName: genericNameOf(texts.name),
      ...texts,
    } as ElementFacts;
  }

  spareApp(spares: boolean): void {
    this.lists.sparesApp = spares;
  }

  keepOnly(refs: ReadonlySet<ElementRef>): void {
    for (const ref of this.natures.keys()) if (!refs.has(ref)) this.natures.delete(ref);
    const chains = new Set([...refs].flatMap((ref) => [ref, ...this.ancestorsOf(ref)]));
    for (const part of [this.containers, this.showing, this.listBoxes]) part.keepOnly(chains);
    this.lists.dropUnused();
  }

  ancestorsOf(ref: ElementRef): ElementRef[] {
    return this.containers.ancestorsOf(ref);
  }

  async extents(ref: ElementRef, relativeTo: 'screen' | 'window'): Promise<Rect | undefined> {
    const toolkit = await this.toolkitOf(ref);
    return toolkit.isSwing ? this.views.boxOf(ref, toolkit) : this.calls.extents(ref, relativeTo);
  }

  /** An element's box, less what is scrolled out of sight. */
  async partInView(ref: ElementRef): Promise<Rect | undefined> {
    return this.views.partOf(ref, await this.toolkitOf(ref));
  }

  /** A point of an element's `box` that nothing in its window covers, or else what is on top. */
  async clearPoint(ref: ElementRef, box: Rect): Promise<Point | { cover: ElementRef }> {
    return this.covers.clearPoint(ref, box, await this.toolkitOf(ref));
  }

  isPlainContainer(ref: ElementRef): boolean {
    const container = this.containers.get(ref);
    return container !== undefined && !isControl(container.role);
  }

  /** Whether an element is in a menu or in the list of a combo box, which may be a window of its own. */
  popsUp(ref: ElementRef): boolean {
    return this.ancestorsOf(ref).some((one) => isRole(this.containers.get(one)?.role, 'menu', 'popupMenu', 'comboBox'));
  }

  async grabFocus(ref: ElementRef): Promise<boolean> {
    return (await this.calls.call<boolean>(ref, 'Component', 'GrabFocus')) === true;
  }

  async scrollTo(ref: ElementRef): Promise<boolean> {
    if (!(await this.natureOf(ref))?.interfaces.includes('org.a11y.atspi.Component')) return false;
    return scrollTo(this.calls, this.containers, ref, await this.toolkitOf(ref));
  }

  async hasAction(ref: ElementRef): Promise<boolean> {
    // GTK 3 answers with a general error when the interface is missing.
    if (!(await this.natureOf(ref))?.interfaces.includes('org.a11y.atspi.Action')) return false;
    return ((await this.calls.property<number>(ref, 'Action', 'NActions')) ?? 0) > 0;
  }

  /** No reply is awaited: an action that opens a modal dialog sends none until that closes. */
  doAction(ref: ElementRef): void {
    this.calls.call(ref, 'Action', 'DoAction', 'i', [0]).catch(() => {});
  }

  toolkitOf(ref: ElementRef): Promise<Toolkit> {
    return this.toolkits.of(ref);
  }

  private async stateOf(ref: ElementRef, wants: (fact: Fact) => boolean): Promise<Partial<ElementFacts> | undefined> {
    const [toolkit, has] = await Promise.all([this.toolkitOf(ref), this.calls.states(ref)]);
    if (!has) return undefined;
    const needsSight = wants('showing') || wants('outOfSight');
    const [sight, control, isFocusElsewhere] = await Promise.all([
      needsSight ? this.showing.of(ref, has, toolkit, wants('outOfSight')) : { is: 'hidden' },
      this.states.of(ref, has, toolkit, wants),
      toolkit.isQt && wants('focused') && has('focused') && this.qtFocus.isElsewhere(ref),
    ]);
    return (
      sight && {
        showing: sight.is === 'showing',
        outOfSight: sight.is === 'outOfSight',
        focused: has('focused') && !isFocusElsewhere,
        editable: has('editable'),
        ...control,
      }
    );
  }

  private async isReachable(ref: ElementRef, evenOutOfSight: boolean): Promise<boolean> {
    return this.showing.isReachable(ref, await this.toolkitOf(ref), evenOutOfSight);
  }

  /** What does not change in an element's life, asked once. */
  private async natureOf(ref: ElementRef): Promise<Nature | undefined> {
    const known = this.natures.get(ref);
    if (known) return known;
    const [native, interfaces] = await Promise.all([
      this.roleNameOf(ref),
      this.calls.call<string[]>(ref, 'Accessible', 'GetInterfaces'),
    ]);
    if (native === undefined || interfaces === undefined) {
      if (await this.calls.exists(ref))
        throw new Unanswered('The app does not name the roles of its elements.', 'blocked');
      return undefined;
    }
    const multiLine = isTextInput(native) && (await this.calls.states(ref))?.('multiLine') === true;
    const toolkit = await this.toolkitOf(ref);
    const portable = this.roleByPlace(ref, native, toolkit) ?? portableRole(native, multiLine);
    const masking = isTextInput(native) && !multiLine ? await this.maskingOf(ref) : undefined;
    const isAlert = await isMessageBox(this.calls, ref, native, toolkit);
    const untold = toolkit.isAccessKit ? untoldByAccessKit(portable, interfaces) : undefined;
    const nature: Nature = { role: { native, portable, masking, isAlert, untold }, interfaces };
    if (isAlert !== undefined) this.natures.set(ref, nature);
    return nature;
  }

  private async roleNameOf(ref: ElementRef): Promise<string | undefined> {
    const name = await this.calls.call<string>(ref, 'Accessible', 'GetRoleName');
    const number = name === undefined ? await this.calls.role(ref) : undefined;
    return number === undefined ? name : nameOfRole(number);
  }

  /** To Qt, a frame is also a box with a border. To Swing, an item is the label that draws it. */
  private roleByPlace(ref: ElementRef, native: string, { isSwing }: Toolkit): Role | undefined {
    if (native === 'frame' && this.ancestorsOf(ref).length > 0) return 'group';
    if (!isSwing || native !== 'label') return undefined;
    const around = this.ancestorsOf(ref).map((ancestor) => this.containers.get(ancestor)?.role);
    if (isRole(around[0], 'table')) return 'cell';
    return around.some((role) => isRole(role, 'list', 'tree')) ? 'listitem' : undefined;
  }

  /** GTK 4 and Qt tell a password field only by its role's number. A plain entry of GTK 4 may hide its text too. */
  private async maskingOf(ref: ElementRef): Promise<ElementFacts['role']['masking']> {
    const { isGtk4, isQt } = await this.toolkitOf(ref);
    if (!isGtk4 && !isQt) return undefined;
    if (isRole(await this.calls.role(ref), 'passwordText')) return 'always';
    return isGtk4 ? 'possible' : undefined;
  }
}
