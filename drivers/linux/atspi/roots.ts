import dbus from '@particle/dbus-next';
import { Unanswerable, Unanswered } from '../../../rig/base/fault.js';
import { quote } from '../../../rig/base/words.js';
import type { ElementRef } from '../../../rig/model/elements.js';
import { joinWindow, type Likeness, type Outline, sameFrame, sameSize, sameTitle } from '../../../rig/model/join.js';
import type { AppWindow } from '../../../rig/model/windows.js';
import { remedyFor } from '../accessibility-switches.js';
import type { XWindow } from '../x11/windows.js';
import type { Bus } from './bus.js';
import { busNameOf, Calls } from './calls.js';
import { ChromiumTrees } from './chromium.js';
import type { Elements } from './elements.js';
import { isRole } from './roles.js';

const widestFrame = 6;

const isFrameOf: Likeness = ({ bounds: outer }, { bounds: inner }) => {
  const margin = outer.width - inner.width;
  return margin > 0 && margin <= 2 * widestFrame && margin === outer.height - inner.height;
};

// GTK 4 knows no positions and leaves its frame out of a size, and an untitled window gets the program's name in X.
const likenesses: Likeness[] = [
  (a, b) => sameTitle(a, b) && sameFrame(a, b),
  (a, b) => sameTitle(a, b) && sameSize(a, b),
  (a, b) => sameTitle(a, b) && a.title !== '',
  sameFrame,
  sameSize,
  isFrameOf,
];

function refuseIfHopeless({ title, owner }: AppWindow): undefined {
  const remedy = remedyFor(owner.pid);
  if (remedy) throw new Unanswerable(`The window ${quote(title)} offers no accessibility tree. ${remedy}`);
}

/** Pairs the app's X windows with the tops of their accessibility trees. */
export class Roots {
  readonly chromium: ChromiumTrees;

  private readonly calls: Calls;
  private readonly applications = new Map<number, ElementRef>();
  private readonly joined = new Map<string, ElementRef>();

  constructor(
    private readonly bus: Bus,
    private readonly elements: Elements,
  ) {
    this.calls = new Calls(bus);
    this.chromium = new ChromiumTrees(this.calls);
  }

  /** The accessible application of a process, once it has registered. */
  async applicationOf(pid: number): Promise<ElementRef | undefined> {
    if (!this.applications.has(pid)) {
      for (const application of await this.elements.applications())
        if ((await this.ownerOf(application)) === pid) this.applications.set(pid, application);
    }
    return this.applications.get(pid);
  }

  async of(window: AppWindow, onScreen: readonly XWindow[]): Promise<ElementRef | undefined> {
    const known = this.joined.get(window.id);
    if (known && (await this.elements.read(known, ['showing']))?.showing) return known;
    const application = await this.applicationOf(window.owner.pid);
    if (!application) return refuseIfHopeless(window);
    const { isQt, isChromium } = await this.elements.toolkitOf(application);
    if (isQt) await this.elements.qtEvents.listen();

    const rivals = onScreen.filter(({ id, owner }) => owner.pid === window.owner.pid && id !== window.id);
    const taken = new Set(rivals.map(({ id }) => this.joined.get(id)));
    const isQtPopup = isQt && onScreen.some(({ id, unmanaged }) => unmanaged && id === window.id);
    const tops = new Set([
      ...(await this.elements.children(application)),
      ...(isQtPopup ? await this.popupsOfQt() : []),
    ]);
    const outlines = await Promise.all([...tops].filter((ref) => !taken.has(ref)).map((ref) => this.outlineOf(ref)));
    const unpaired = [window, ...rivals.filter(({ id }) => !this.joined.has(id))];
    const found = joinWindow(window, unpaired, outlines.flat(), window.transient ? [sameFrame] : likenesses);
    if (found === 'ambiguous') {
      throw new Unanswered(
        `The window ${quote(window.title)} cannot be told from another with the same title and bounds. Close or move one of them first.`,
        'blocked',
      );
    }
    if (found && isChromium && !(await this.chromium.isComplete(found.ref))) return undefined;
    if (found) this.joined.set(window.id, found.ref);
    return found?.ref;
  }

  /** Whether a window's tree starts at one of these. */
  startsAt({ id }: AppWindow, elements: readonly ElementRef[]): boolean {
    return elements.includes(this.joined.get(id) ?? '');
  }

  keepOnly(windows: readonly AppWindow[]): void {
    for (const id of this.joined.keys()) if (!windows.some((window) => window.id === id)) this.joined.delete(id);
  }

  private async popupsOfQt(): Promise<ElementRef[]> {
    const candidates = [...this.elements.qtEvents.shown];
    const parents = await Promise.all(candidates.map((ref) => this.calls.parent(ref)));
    // What is inside a popup may be just as large.
    const isMenu = await Promise.all(candidates.map(async (ref) => isRole(await this.calls.role(ref), 'popupMenu')));
    return candidates.filter((_, index) => isMenu[index] || !candidates.includes(parents[index] ?? ''));
  }

  /** Undefined for one that has left the bus since it was listed. */
  private async ownerOf(application: ElementRef): Promise<number | undefined> {
    try {
      return await this.bus.askDaemon<number>('GetConnectionUnixProcessID', busNameOf(application));
    } catch (error) {
      if (!(error instanceof dbus.DBusError)) throw error;
      if (error.type.endsWith('.NameHasNoOwner')) return undefined;
      throw new Unanswered(`The rig's D-Bus daemon does not say whose an app is (${error.type}).`, 'blocked');
    }
  }

  private async outlineOf(ref: ElementRef): Promise<(Outline & { ref: ElementRef })[]> {
    const facts = await this.elements.read(ref, ['name', 'showing']);
    const bounds =
      facts?.showing &&
      (await this.elements.extents(ref, (await this.elements.toolkitOf(ref)).isGtk4 ? 'window' : 'screen'));
    return facts && bounds ? [{ ref, title: facts.name, bounds }] : [];
  }
}
