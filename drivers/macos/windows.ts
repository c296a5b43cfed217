import { now, sleep } from '../../rig/base/clock.js';
import { blocked, ifAnswered, Unanswered } from '../../rig/base/fault.js';
import { getOrInsert } from '../../rig/base/maps.js';
import { listed, quote } from '../../rig/base/words.js';
import type { ElementRef } from '../../rig/model/elements.js';
import { centreOf, type Rect } from '../../rig/model/geometry.js';
import { joinWindow, type Likeness, sameFrame, sameTitle } from '../../rig/model/join.js';
import { identityOf, type ProcessIdentity } from '../../rig/model/processes.js';
import type { AppWindow } from '../../rig/model/windows.js';
import { mayHavePanels, panelClients, panelServiceOf } from './file-panels.js';
import type { LaunchedApp } from './launched-app.js';
import { constants } from './native/constants.js';
import type { Surface } from './native/elements.js';
import type { ScreenWindow } from './native/screen.js';

export interface MacWindow extends AppWindow {
  number: number;
  /** Above ordinary windows, as a panel is. */
  floats: boolean;
  /** The window server lists it under the service for Open and Save panels. */
  isOfService: boolean;
}

/** Beside a notch, a menu bar is up to about twice its usual 24 points. */
const isInMenuBar = ({ y, height }: Rect): boolean => height <= (y <= 0 ? 60 : 40);

// The two lists may disagree on the title of a sheet, a popover or a panel without a title bar.
export const likenesses: Likeness[] = [(a, b) => sameTitle(a, b) && sameFrame(a, b), sameFrame];

const idPrefix = 'window-';
export const numberOf = (id: string): number => Number(id.slice(idPrefix.length));

/** While an app is recorded, macOS marks its title bar with a window of 66×20 points, and credits that to the app. */
const isRecordingMark = ({ layer, title, bounds: { width, height } }: ScreenWindow): boolean =>
  layer === constants.kCGNormalWindowLevel &&
  // Its title may be translated, and its size may change with the system.
  ((width === 66 && height === 20) || (title === 'Window' && width <= 90 && height <= 28));

/** The mark of Caps Lock or of the input source floats by the cursor, as the app's own window. Only its tree tells. */
const mayBeIndicator = ({ floats, title, bounds: { width, height } }: MacWindow): boolean =>
  floats && title === '' && width <= 100 && height <= 100;

const indicatorLookInterval = 500;
/** How long a window may take to say that it is no Open or Save panel. */
const recognitionLimit = 2000;

/** Apps also own status items, tiny or transparent windows, and the picture of what is being dragged. */
const isSeen = ({ layer, alpha, bounds }: ScreenWindow): boolean =>
  alpha > 0 &&
  layer !== constants.kCGDraggingWindowLevel &&
  bounds.width > 1 &&
  bounds.height > 1 &&
  !(layer === constants.kCGStatusWindowLevel && isInMenuBar(bounds));

/** The app's windows by the window server's list, each paired on demand with the top of its accessibility tree. */
export class Windows {
  /** By the PID that the window server gives. A service's panels belong to the process that it works for. */
  private readonly owners = new Map<number, ProcessIdentity>();
  private readonly answering = new Set<number>();
  private readonly strangers = new Set<number>();
  private readonly joined = new Map<string, Surface>();
  /** Windows that could have been menus or indicators, and turned out to be panels. */
  private readonly panels = new Set<string>();
  /** Windows that are taken for indicators, each with the time at which the app was last asked. */
  private readonly indicators = new Map<string, number>();
  /** One answer for as long as a window is on screen, so that the rig agrees with its frames on what is masked. */
  private readonly privacy = new Map<string, Promise<boolean>>();

  constructor(private readonly app: LaunchedApp) {
    this.owners.set(app.main.pid, app.main);
  }

  /** Back to front. */
  async list(): Promise<MacWindow[]> {
    const { own, otherPids } = await this.app.system.ask('windows', this.pids());
    if (await this.meet(otherPids)) return this.list();
    const shown = own.filter((window) => isSeen(window) && !isRecordingMark(window));
    const isOfService = (pid: number): boolean => this.owners.get(pid)?.pid !== pid;
    // A panel may be listed twice, under the app and under the service.
    const seen = shown.filter(
      (window) =>
        !isOfService(window.pid) || !shown.some((other) => !isOfService(other.pid) && sameFrame(other, window)),
    );
    const windows = seen.map(({ number, pid, title, bounds, layer }): MacWindow => {
      const id = `${idPrefix}${number}`;
      const transient = layer >= constants.kCGPopUpMenuWindowLevel && !this.panels.has(id);
      return {
        id,
        number,
        title,
        bounds,
        owner: this.owners.get(pid) as ProcessIdentity,
        transient,
        floats: layer > constants.kCGNormalWindowLevel,
        isOfService: isOfService(pid),
        isPrivate: () => this.isPrivate(number),
      };
    });
    for (const known of [this.joined, this.privacy])
      for (const id of known.keys()) if (!windows.some((window) => window.id === id)) known.delete(id);
    for (const window of windows.filter((one) => one.transient || mayBeIndicator(one))) {
      const toldAt = mayBeIndicator(window) ? this.indicators.get(window.id) : undefined;
      // Only the app can tell such a panel from a menu or an indicator. Until it answers, the list is not known.
      if (toldAt === undefined) await this.classify(window, windows);
      else if (now() - toldAt > indicatorLookInterval) {
        // A small panel's tree may come late. An indicator stays, so to wait here would add a busy app's time to each measure.
        this.indicators.set(window.id, now());
        this.classify(window, windows).catch(() => {});
      }
      window.transient = !this.panels.has(window.id);
    }
    return windows.reverse();
  }

  async surfaceOf(window: AppWindow, onScreen: readonly AppWindow[]): Promise<Surface | undefined> {
    const known = this.joined.get(window.id);
    if (known) return known;
    const taken = this.roots();
    const menuAt = window.transient ? centreOf(window.bounds) : null;
    const surfaces = (await this.app.ask('surfaces', window.owner.pid, menuAt)).filter(
      ({ ref }) => !taken.includes(ref),
    );
    this.answering.add(window.owner.pid);
    const unpaired = onScreen.filter(({ id, owner }) => owner.pid === window.owner.pid && !this.joined.has(id));
    // Its bounds may have changed since the caller saw it.
    const current = unpaired.find(({ id }) => id === window.id);
    const found = current && joinWindow(current, unpaired, surfaces, likenesses);
    if (found === 'ambiguous') {
      const describe = ({ title, bounds }: AppWindow): string => `${quote(title)} ${bounds.width}×${bounds.height}`;
      const alike = listed(
        unpaired.map((one) => `${describe(one)} at ${one.bounds.x}, ${one.bounds.y}`),
        5,
      );
      throw new Unanswered(
        `The window ${describe(window)} cannot be told from another with the same title and bounds. On screen: ${alike}.`,
        'blocked',
      );
    }
    if (found) this.joined.set(window.id, found);
    return found ?? this.joined.get(window.id);
  }

  /** The process that takes a window's keys. */
  async keyTaker({ id, owner, isOfService }: MacWindow): Promise<ProcessIdentity> {
    if (!isOfService && !this.joined.get(id)?.isFilePanel) return owner;
    const service = await panelServiceOf(this.app, owner);
    if (!service)
      throw blocked('macOS does not say which process draws the Open or Save panel, so no key was sent to it.');
    return service;
  }

  isPrivate(number: number): Promise<boolean> {
    return getOrInsert(this.privacy, `${idPrefix}${number}`, () => this.mayBeFilePanel(number).catch(() => true));
  }

  async privateAreas(): Promise<Rect[]> {
    if (!(await mayHavePanels(this.app))) return [];
    const areas = [];
    for (const { number, bounds } of await this.list()) if (await this.isPrivate(number)) areas.push(bounds);
    return areas;
  }

  /** The PIDs under which the app's windows are listed. */
  pids(): number[] {
    return [...this.owners.keys()];
  }

  /** Whether a process has ever told its windows to accessibility. */
  hasAnswered(pid: number): boolean {
    return this.answering.has(pid);
  }

  roots(): ElementRef[] {
    return [...this.joined.values()].map(({ ref }) => ref);
  }

  /** While the service runs, only the app can tell a panel from its own windows. No answer counts as a yes. */
  private async mayBeFilePanel(number: number): Promise<boolean> {
    if (!(await mayHavePanels(this.app))) return false;
    for (const start = now(); now() - start < recognitionLimit; await sleep(10)) {
      const all = await ifAnswered(this.list());
      if (!all) continue;
      const window = all.find((one) => one.number === number);
      if (!window || window.isOfService) return true;
      if (window.transient) {
        // It may be a panel's menu of folders.
        const others = all.filter(({ transient }) => !transient);
        return (await Promise.all(others.map((other) => this.isPrivate(other.number)))).includes(true);
      }
      const surface = await ifAnswered(this.surfaceOf(window, all));
      if (surface) return surface.isFilePanel;
    }
    return true;
  }

  private async classify(window: MacWindow, onScreen: readonly MacWindow[]): Promise<void> {
    const surface = await this.surfaceOf(window, onScreen);
    if (mayBeIndicator(window) && (surface?.isBare ?? true)) this.indicators.set(window.id, now());
    else if (surface && !surface.isPopup) this.panels.add(window.id);
  }

  /** Says whether any of these processes is a helper or a service of the app that had no window before. */
  private async meet(pids: readonly number[]): Promise<boolean> {
    const unknown = pids.filter((pid) => !this.strangers.has(pid));
    if (unknown.length === 0) return false;
    const members = await this.app.members();
    const clients = await panelClients(this.app, unknown, members);
    for (const pid of unknown) {
      const member = members.find((one) => one.pid === pid) ?? clients.get(pid);
      if (member) this.owners.set(pid, identityOf(member));
      else this.strangers.add(pid);
    }
    return unknown.some((pid) => this.owners.has(pid));
  }
}
