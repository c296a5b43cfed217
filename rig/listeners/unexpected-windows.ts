import { briefly } from '../base/deadline.js';
import { asCheck, Unanswered } from '../base/fault.js';
import { healthChecks, judgeUnexpectedWindows, type UnexpectedWindow } from '../checks/health.js';
import type { Verdict } from '../model/result.js';
import type { AppWindow } from '../model/windows.js';
import type { RunningApp } from '../session/running-app.js';
import { describeWindow, textsIn } from '../ui/describe.js';
import { pictureOfWindows } from '../ui/picture.js';
import type { Scene } from '../ui/scene.js';

/** How long the app gets for one question between two steps. */
const quickLook = 1000;
/** A new window's tree may come some time after the window. */
const treeWait = 2000;
const pictureLimit = 10_000;
const mostLooks = 3;
const mostKept = 20;

interface SeenWindow extends UnexpectedWindow {
  looks: number;
  png?: Buffer;
  isNamed?: boolean;
}

const outlineOf = ({ title, bounds }: AppWindow): string => `${bounds.width}×${bounds.height} ${title}`;

/**
 * Follows the windows that no step has awaited. A later step still may, so none is judged before the end.
 * An alert is read when it is first seen, since it may be gone by then.
 */
export class UnexpectedWindows {
  private readonly open = new Map<string, SeenWindow>();
  private readonly closed: SeenWindow[] = [];
  /** Of those that a later step came to await, or that have a name. Their like is not read again, which would cost the app in each cycle. */
  private readonly expected = new Set<string>();
  private readonly awaited = new Set<string>();
  private readonly scene: Scene;

  /** `save` stores a picture, and gives its path. */
  constructor(
    readonly app: RunningApp,
    private readonly signal: AbortSignal,
    private readonly save: (png: Buffer) => Promise<string>,
  ) {
    this.scene = app.scene;
  }

  noteAwaited(id: string): void {
    this.awaited.add(id);
  }

  /** What the app does not answer now is asked again after the next step. */
  async afterStep(windows: readonly AppWindow[] | undefined): Promise<void> {
    const { scene } = this;
    if (windows) await this.update(windows);
    for (const seen of this.open.values()) {
      const { window } = seen;
      const isExpected = seen.isNamed || this.expected.has(outlineOf(window));
      if (isExpected || seen.isAlert !== undefined || seen.looks++ >= mostLooks) continue;
      seen.isAlert = await briefly(quickLook, this.signal, () => this.isAlert(window));
      if (seen.isAlert) await this.read(seen, quickLook);
      else if (seen.isAlert === false && window.id !== this.app.firstWindow)
        seen.isNamed = await briefly(quickLook, this.signal, () => scene.named.includes(window, true));
      if (seen.isNamed) this.expectLike(window);
    }
  }

  /** Reads the windows that are still open. */
  async lastLook(patience: number): Promise<void> {
    const { scene, signal } = this;
    const wording = { goal: "the app's windows", unmet: "The app's windows could not be listed" };
    await this.update(await scene.untilWithin(patience, signal, wording, () => scene.windows()));
    for (const seen of [...this.open.values()].filter(({ isNamed }) => !isNamed)) {
      const isFirst = seen.window.id === this.app.firstWindow;
      seen.isAlert ??= await (isFirst
        ? briefly(quickLook, this.signal, () => this.isAlert(seen.window))
        : this.mustTell(seen.window, patience));
      if (!isFirst || seen.isAlert) await this.read(seen, patience);
    }
  }

  /** Judges those that were never awaited and have no name. It asks the app nothing, since that may have gone. */
  async judge(): Promise<Verdict[]> {
    const { firstWindow } = this.app;
    const unexpected = [
      ...this.closed,
      ...[...this.open.values()].filter(
        ({ window: { id }, isAlert }) => !this.awaited.has(id) && (isAlert || id !== firstWindow),
      ),
    ].filter(({ isNamed }) => !isNamed);
    for (const kind of [true, false]) {
      const first = unexpected.find(({ isAlert = false, png }) => isAlert === kind && png);
      if (first?.png) first.picture = await this.save(first.png);
    }
    return judgeUnexpectedWindows(unexpected);
  }

  private async update(windows: readonly AppWindow[]): Promise<void> {
    const { open, closed, awaited } = this;
    const { named } = this.scene;
    const isOpen = (id: string): boolean => windows.some((window) => window.id === id);
    for (const [id, seen] of open) {
      const isAwaited = awaited.has(id);
      if (isOpen(id) && !isAwaited) continue;
      open.delete(id);
      const { window, isAlert, isNamed } = seen;
      if (isAwaited) this.expectLike(window);
      if (isAwaited || (id === this.app.firstWindow && !isAlert)) continue;
      if (isNamed ?? (this.expected.has(outlineOf(window)) && (await named.includes(window, false)))) continue;
      if (closed.filter((other) => !other.isAlert === !isAlert).length < mostKept) closed.push(seen);
    }
    // When it opens again, it must be awaited again.
    for (const id of awaited) if (!isOpen(id)) awaited.delete(id);
    for (const window of windows.filter(({ id }) => !awaited.has(id))) {
      const seen: SeenWindow = { texts: [], looks: 0, ...open.get(window.id), window };
      if (named.matchesByOutline(window)) seen.isNamed = true;
      open.set(window.id, seen);
    }
  }

  private expectLike(window: AppWindow): void {
    if (this.expected.size < mostKept) this.expected.add(outlineOf(window));
  }

  /** Undefined while the window has no tree. */
  private async isAlert(window: AppWindow): Promise<boolean | undefined> {
    const { accessibility } = this.scene.driver;
    const root = await accessibility.rootOf(window);
    const facts = root === undefined ? undefined : await accessibility.read(root, ['role']);
    return facts && facts.role.isAlert === true;
  }

  /** A window may have no tree, or none that the rig can tell from another's. One that gives no answer does not pass. */
  private async mustTell(window: AppWindow, patience: number): Promise<boolean | undefined> {
    const { scene, signal } = this;
    const unmet = `No step awaited the window ${describeWindow(window)}, and it did not tell whether it is an alert`;
    const unlessBlind = (error: unknown): Promise<undefined> =>
      error instanceof Unanswered && error.status === 'blocked' ? Promise.resolve(undefined) : Promise.reject(error);
    const asking = scene.untilWithin(patience, signal, { goal: "the window's role", unmet }, async (elapsed) => {
      const isAlert = await this.isAlert(window).catch(unlessBlind);
      return (isAlert !== undefined || elapsed > treeWait) && { isAlert };
    });
    return (await asCheck(healthChecks.alert, signal, () => asking)).isAlert;
  }

  /** Learns whether a name means the window, and else what it says and looks like. */
  private async read(seen: SeenWindow, limit: number): Promise<void> {
    const { driver, named } = this.scene;
    const { accessibility } = driver;
    const { window } = seen;
    seen.isNamed = await briefly(limit, this.signal, () => named.includes(window, true));
    if (seen.isNamed) return;
    const texts = await briefly(limit, this.signal, (signal) => textsIn(accessibility, window, signal));
    seen.texts = texts ?? seen.texts;
    if (this.closed.length < mostKept)
      seen.png = (await briefly(pictureLimit, this.signal, () => pictureOfWindows(driver))) ?? seen.png;
  }
}
