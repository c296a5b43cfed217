import { now } from '../base/clock.js';
import { Deadline } from '../base/deadline.js';
import { asFault, Unanswered } from '../base/fault.js';
import type { UnexpectedWindow } from '../checks/health.js';
import { healthChecks } from '../checks/health.js';
import type { AppWindow } from '../model/windows.js';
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

interface Sighted extends UnexpectedWindow {
  since: number;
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
  private readonly open = new Map<string, Sighted>();
  private readonly closed: Sighted[] = [];
  /** Of those that a later step came to await, or that have a name. Their like is not read again, which would cost the app in each cycle. */
  private readonly expected = new Set<string>();
  private excusedFrom = Infinity;

  constructor(
    private readonly scene: Scene,
    private readonly signal: AbortSignal,
  ) {}

  /** What the app does not answer now is asked again after the next step. */
  async afterStep(): Promise<void> {
    const { scene } = this;
    const windows = await this.briefly(quickLook, () => scene.windows());
    if (windows) await this.update(windows);
    for (const sighted of this.open.values()) {
      const { window } = sighted;
      const isExpected = sighted.isNamed || this.expected.has(outlineOf(window));
      if (isExpected || sighted.isAlert !== undefined || sighted.looks++ >= mostLooks) continue;
      sighted.isAlert = await this.briefly(quickLook, () => this.isAlert(window));
      if (sighted.isAlert) await this.read(sighted, quickLook);
      else if (sighted.isAlert === false && window.id !== scene.firstWindow)
        sighted.isNamed = await this.briefly(quickLook, () => scene.named.includes(window, true));
      if (sighted.isNamed) this.expectLike(window);
    }
  }

  /** For what the app shows in answer to inputs that the plan did not ask for. */
  excuseFrom(time: number): void {
    this.excusedFrom = time;
  }

  /** Those that were never awaited and have no name. `save` stores a picture of the first alert, and of the first other. */
  async finish(patience: number, save: (png: Buffer) => Promise<string>): Promise<UnexpectedWindow[]> {
    const { scene, signal } = this;
    const wording = { goal: "the app's windows", unmet: "The app's windows could not be listed" };
    await this.update(
      await Deadline.within(patience, signal, (deadline) => scene.until(deadline, wording, () => scene.windows())),
    );
    for (const sighted of [...this.open.values()].filter((one) => this.counts(one))) {
      const isFirst = sighted.window.id === scene.firstWindow;
      sighted.isAlert ??= await (isFirst
        ? this.briefly(quickLook, () => this.isAlert(sighted.window))
        : this.mustTell(sighted.window, patience));
      if (!isFirst || sighted.isAlert) await this.read(sighted, patience);
    }
    return this.seenSoFar(save);
  }

  /** The same without a question to the app, which may have gone. */
  async seenSoFar(save: (png: Buffer) => Promise<string>): Promise<UnexpectedWindow[]> {
    const { firstWindow, awaitedWindows } = this.scene;
    const unexpected = [
      ...this.closed,
      ...[...this.open.values()].filter(
        ({ window: { id }, isAlert }) => !awaitedWindows.has(id) && (isAlert || id !== firstWindow),
      ),
    ].filter((sighted) => this.counts(sighted));
    for (const kind of [true, false]) {
      const first = unexpected.find(({ isAlert = false, png }) => isAlert === kind && png);
      if (first?.png) first.picture = await save(first.png);
    }
    return unexpected;
  }

  private async update(windows: readonly AppWindow[]): Promise<void> {
    const { scene, open, closed } = this;
    const { awaitedWindows, named } = scene;
    const isOpen = (id: string): boolean => windows.some((window) => window.id === id);
    for (const [id, sighted] of open) {
      const isAwaited = awaitedWindows.has(id);
      if (isOpen(id) && !isAwaited) continue;
      open.delete(id);
      const { window, isAlert, isNamed } = sighted;
      if (isAwaited) this.expectLike(window);
      if (isAwaited || (id === scene.firstWindow && !isAlert)) continue;
      if (isNamed ?? (this.expected.has(outlineOf(window)) && (await named.includes(window, false)))) continue;
      if (closed.filter((other) => !other.isAlert === !isAlert).length < mostKept) closed.push(sighted);
    }
    // When it opens again, it must be awaited again.
    for (const id of awaitedWindows) if (!isOpen(id)) awaitedWindows.delete(id);
    for (const window of windows.filter(({ id }) => !awaitedWindows.has(id))) {
      const sighted: Sighted = { texts: [], looks: 0, since: now(), ...open.get(window.id), window };
      if (named.matchesByOutline(window)) sighted.isNamed = true;
      open.set(window.id, sighted);
    }
  }

  private counts({ isNamed, since }: Sighted): boolean {
    return !isNamed && since < this.excusedFrom;
  }

  private expectLike(window: AppWindow): void {
    if (this.expected.size < mostKept) this.expected.add(outlineOf(window));
  }

  /** Undefined while the window has no tree. */
  private async isAlert(window: AppWindow): Promise<boolean | undefined> {
    const { accessibility } = this.scene.driver;
    const root = await accessibility?.rootOf(window);
    const facts = root === undefined ? undefined : await accessibility?.read(root, ['role']);
    return facts && facts.role.isAlert === true;
  }

  /** A window may have no tree, or none that the rig can tell from another's. One that gives no answer does not pass. */
  private async mustTell(window: AppWindow, patience: number): Promise<boolean | undefined> {
    const { isAlert } = await Deadline.within(patience, this.signal, (deadline) => {
      const unmet = `No step awaited the window ${describeWindow(window)}, and it did not tell whether it is an alert`;
      const unlessBlind = (error: unknown): Promise<undefined> =>
        error instanceof Unanswered && error.status === 'blocked' ? Promise.resolve(undefined) : Promise.reject(error);
      return this.scene.until(deadline, { goal: "the window's role", unmet }, async (elapsed) => {
        const isAlert = await this.isAlert(window).catch(unlessBlind);
        return (isAlert !== undefined || elapsed > treeWait) && { isAlert };
      });
    }).catch((error: unknown) => {
      throw this.signal.aborted ? error : Object.assign(asFault(error), { check: healthChecks.alert });
    });
    return isAlert;
  }

  /** Learns whether a name means the window, and else what it says and looks like. */
  private async read(sighted: Sighted, limit: number): Promise<void> {
    const { driver, named } = this.scene;
    const [{ accessibility }, { window }] = [driver, sighted];
    sighted.isNamed = await this.briefly(limit, () => named.includes(window, true));
    if (sighted.isNamed) return;
    const texts = accessibility && (await this.briefly(limit, (signal) => textsIn(accessibility, window, signal)));
    sighted.texts = texts ?? sighted.texts;
    if (this.closed.length < mostKept)
      sighted.png = (await this.briefly(pictureLimit, () => pictureOfWindows(driver))) ?? sighted.png;
  }

  /** For what the verdict can do without, or what is asked again. */
  private briefly<T>(limit: number, work: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    return Deadline.within(limit, this.signal, (deadline) => deadline.race(work(deadline.signal))).catch(() => {
      this.signal.throwIfAborted();
      return undefined;
    });
  }
}
