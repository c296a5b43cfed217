import dbus from '@particle/dbus-next';
import { Unanswered } from '../../../rig/base/fault.js';
import { quote } from '../../../rig/base/words.js';
import type { ElementRef } from '../../../rig/model/elements.js';
import type { AppWindow } from '../../../rig/model/windows.js';
import { joinWindow, type Likeness, type Outline, sameFrame, sameSize, sameTitle } from '../../../rig/ui/join.js';
import type { Bus } from './bus.js';
import { busNameOf } from './calls.js';
import type { Elements } from './elements.js';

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

/** Pairs the app's X windows with the tops of their accessibility trees. */
export class Roots {
  private readonly applications = new Map<number, ElementRef>();
  private readonly joined = new Map<string, ElementRef>();

  constructor(
    private readonly bus: Bus,
    private readonly elements: Elements,
  ) {}

  /** The accessible application of a process, once it has registered. */
  async applicationOf(pid: number): Promise<ElementRef | undefined> {
    if (!this.applications.has(pid)) {
      for (const application of await this.elements.applications())
        if ((await this.ownerOf(application)) === pid) this.applications.set(pid, application);
    }
    return this.applications.get(pid);
  }

  async of(window: AppWindow, onScreen: readonly AppWindow[]): Promise<ElementRef | undefined> {
    const known = this.joined.get(window.id);
    if (known && (await this.elements.read(known, ['showing']))?.showing) return known;
    const application = await this.applicationOf(window.owner.pid);
    if (!application) return undefined;

    const rivals = onScreen.filter(({ id, owner }) => owner.pid === window.owner.pid && id !== window.id);
    const taken = new Set(rivals.map(({ id }) => this.joined.get(id)));
    const outlines = await Promise.all(
      (await this.elements.children(application)).filter((ref) => !taken.has(ref)).map((ref) => this.outlineOf(ref)),
    );
    const unpaired = [window, ...rivals.filter(({ id }) => !this.joined.has(id))];
    const found = joinWindow(window, unpaired, outlines.flat(), window.transient ? [sameFrame] : likenesses);
    if (found === 'ambiguous') {
      throw new Unanswered(
        `The window ${quote(window.title)} cannot be told from another with the same title and bounds.`,
        'blocked',
      );
    }
    if (found) this.joined.set(window.id, found.ref);
    return found?.ref;
  }

  keepOnly(windows: readonly AppWindow[]): void {
    for (const id of this.joined.keys()) if (!windows.some((window) => window.id === id)) this.joined.delete(id);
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
