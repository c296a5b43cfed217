import { now, sleep } from '../base/clock.js';
import { briefly } from '../base/deadline.js';
import { unlessFault } from '../base/fault.js';
import {
  type Alert,
  alertsIn,
  alertWithoutTree,
  failureToasts,
  unexpectedAlerts,
  unexpectedWindows,
  unreadWindows,
} from '../checks/alerts.js';
import type { SessionEvent } from '../events/events.js';
import { intersect } from '../model/geometry.js';
import type { Verdict } from '../model/result.js';
import type { Step } from '../model/steps.js';
import type { AppWindow } from '../model/windows.js';
import type { RunningApp } from '../session/running-app.js';
import type { Session } from '../session/session.js';
import { isInput } from '../steps/define.js';
import { moduleOf } from '../steps/registry.js';
import { pictureOfWindows } from '../ui/picture.js';
import type { Scene } from '../ui/scene.js';
import { LookSchedule } from './look-schedule.js';
import { type LastInput, mayBeToast, type Suspect, UnexpectedAlerts } from './unexpected-alerts.js';
import { WatchedWindow } from './watched-window.js';

/** How long the app gets for one question between two steps. */
const quickLook = 2000;
const pictureLimit = 10_000;
const idleInterval = 400;
/** How long a message may stay, and still count as a toast or a progress box. */
const longestToast = 6000;
/** The same for a window that is no alert, and would only be warned of. */
const longestStray = 3000;
const leaveInterval = 100;
const mostLooks = 3;
const mostKept = 20;

/** Follows the app's windows, and reads them for alerts. An alert is read when it is first seen, since it may not stay. */
export class UnexpectedWindows {
  private readonly open = new Map<string, WatchedWindow>();
  /** By id, whether the window itself was awaited, and not only an element in it. */
  private readonly awaited = new Map<string, boolean>();
  /** The outlines of windows that were read and came to nothing. Their like is not read only for being new. */
  private readonly familiar = new Set<string>();
  /** Windows that nothing meant, and that a key closed. */
  private readonly closedStrays: WatchedWindow[] = [];
  private readonly unread: AppWindow[] = [];
  private readonly alerts: UnexpectedAlerts;
  private readonly schedule: LookSchedule;
  private readonly scene: Scene;
  private readonly signal: AbortSignal;
  /** The window that had the focus after the last step, where that matters. */
  private focused?: string;
  private strayPicture?: Buffer;
  private idling?: { ended: AbortController; looks: Promise<void> };

  constructor(
    readonly app: RunningApp,
    private readonly session: Session,
  ) {
    this.scene = app.scene;
    this.signal = session.signal;
    this.alerts = new UnexpectedAlerts(session);
    const budgeted = session.options.budgets?.map(({ measure }) => measure) ?? [];
    this.schedule = new LookSchedule(app.screen, budgeted);
  }

  onEvent(event: SessionEvent): void {
    if (event.type === 'window-awaited') {
      this.awaited.set(event.id, this.awaited.get(event.id) || !event.selection);
      if (event.selection) this.alerts.selections.add(event.selection, event.id, this.scene.variables);
    }
    if (event.type === 'step-ended') this.idling?.ended.abort();
    if (event.type === 'step-started' && event.step?.action.kind === 'idle') {
      const ended = new AbortController();
      this.idling = { ended, looks: this.lookWhileIdle(event.step, ended.signal).catch(() => {}) };
    }
  }

  /** What the app does not answer now is asked again after the next step. */
  async afterStep(step: Step | undefined, windows: readonly AppWindow[] | undefined): Promise<void> {
    await this.idling?.looks;
    this.idling = undefined;
    if (!windows) return;
    const isKeyFor = step?.action.kind === 'press' && step.in === undefined ? this.focused : undefined;
    const input = step && isInput(moduleOf(step)) ? { id: step.id, isKeyFor } : undefined;
    const isAllRead = await this.look(windows, step, false, input);
    if (input && isAllRead) for (const { outlasted } of this.alerts.suspects) outlasted.add(input.id);
    const mayBeAnswered = this.strays.length > 0 || this.alerts.suspects.some(({ saysFailure }) => !saysFailure);
    this.focused = mayBeAnswered ? await this.briefly(() => this.scene.driver.windows.focused()) : undefined;
  }

  /** Reads all the windows, and gives what may be a toast the time to leave. */
  async lastLook(patience: number): Promise<void> {
    const { alerts, open } = this;
    const read = new Set<WatchedWindow>();
    const readNew = async (): Promise<void> => {
      await this.relist(patience);
      const holders = alerts.suspects.filter((one) => !one.isWindow && mayBeToast(one)).map(({ place }) => place);
      for (const watched of [...open.values()].filter((one) => !read.has(one) || holders.includes(one))) {
        read.add(watched);
        await this.readForGood(watched, patience);
      }
    };
    await readNew();
    const start = now();
    // An app may go on showing toasts for ever, so those that come later are not waited for.
    const mayLeave = (one: Suspect): boolean =>
      mayBeToast(one) && one.since <= start && !alerts.isExcused(one, this.isLeftAlone(one));
    const isYoung = ({ openedAt }: WatchedWindow): boolean => now() - openedAt < longestStray;
    while (now() - start < longestToast && (alerts.suspects.some(mayLeave) || this.strays.some(isYoung))) {
      await sleep(leaveInterval, this.signal);
      await readNew();
    }
    await this.relist(patience);
    alerts.suspects = alerts.suspects.filter((one) => !mayBeToast(one) || one.since <= start);
    if (this.strays.length > 0) this.strayPicture = await this.picture();
  }

  /** It asks the app nothing, since that may have gone. */
  async judge(): Promise<Verdict[]> {
    const { alerts, open } = this;
    alerts.dropSelected();
    for (const suspect of alerts.suspects) alerts.count(suspect, this.isLeftAlone(suspect));
    const strays = [...this.closedStrays, ...this.strays.filter(({ texts }) => texts)];
    const unread = this.unread.filter(({ id }) => open.has(id));
    const verdicts = unread.length > 0 ? [unreadWindows(unread)] : [];
    if (alerts.found.size > 0) {
      const picture = await this.save([...alerts.found.values()].find(Boolean));
      verdicts.push({ ...unexpectedAlerts([...alerts.found.keys()]), picture });
    }
    if (alerts.toasts.size > 0) verdicts.push(failureToasts([...alerts.toasts]));
    if (strays.length > 0) {
      const verdict = unexpectedWindows(strays.map(({ window, texts = [] }) => ({ window, texts })));
      verdicts.push({ ...verdict, picture: await this.save(this.strayPicture) });
    }
    return verdicts;
  }

  /** The open windows that are no alerts, and that nothing in the plan means. */
  private get strays(): WatchedWindow[] {
    return [...this.open.values()].filter((one) => one.isUnknown && !one.isToast && !this.isAlert(one));
  }

  private isAlert(watched: WatchedWindow): boolean {
    return this.alerts.suspects.some(({ place, isWindow }) => isWindow && place === watched);
  }

  private isLeftAlone({ isWindow }: Suspect): boolean {
    return isWindow && this.open.size === 1 && !this.app.end;
  }

  private async lookWhileIdle(step: Step, ended: AbortSignal): Promise<void> {
    while (!this.app.end) {
      await sleep(idleInterval, ended);
      const windows = await this.briefly(() => this.scene.windows());
      if (windows) await this.look(windows, step, true);
    }
  }

  /** Reads the windows that are new, those in which something new is drawn, and those whose alert the input may have closed.
   * Says whether none was left out. */
  private async look(
    windows: readonly AppWindow[],
    step: Step | undefined,
    isIdle: boolean,
    input?: LastInput,
  ): Promise<boolean> {
    this.follow(windows, input);
    const { isMeasured } = this.scene.finder;
    const due = isMeasured ? undefined : this.schedule.due(step, windows, isIdle);
    const isNew = (one: WatchedWindow): boolean =>
      !one.texts && one.looks < mostLooks && !this.familiar.has(one.outline) && this.mayBeAlert(one);
    const hasChanged = ({ window }: WatchedWindow): boolean =>
      due !== undefined && (!due.area || intersect(due.area, window.bounds) !== undefined);
    const closable = this.alerts.suspects.filter(({ outlasted }) => input && !isMeasured && !outlasted.has(input.id));
    const mayHaveClosed = (one: WatchedWindow): boolean => closable.some(({ place }) => place === one);
    let isAllRead = true;
    for (const watched of [...this.open.values()].filter(
      (one) => isNew(one) || hasChanged(one) || mayHaveClosed(one),
    )) {
      watched.looks += 1;
      const alerts = await watched.read(quickLook);
      isAllRead &&= alerts !== undefined;
      const byTitle = watched.texts ? [] : alertWithoutTree(watched.window.title, false);
      if (alerts || byTitle.length > 0) await this.note(watched, alerts ?? byTitle, quickLook, input);
    }
    due?.done(isAllRead);
    return isAllRead && !isMeasured;
  }

  /** Whether nothing accounts for a window but a name that another has too. */
  private mayBeAlert({ isAwaited, isFirst, window }: WatchedWindow): boolean {
    if (isAwaited || isFirst) return false;
    const { named } = this.scene;
    const others = [...this.open.values()].filter((other) => other.window.id !== window.id);
    const isShared = (name: string): boolean =>
      others.some((other) => named.namesByOutline(other.window).includes(name));
    return named.namesByOutline(window).every(isShared);
  }

  /** A window that nothing means does not pass if it gives no answer. */
  private async readForGood(watched: WatchedWindow, patience: number): Promise<void> {
    const { window } = watched;
    if (await this.briefly(async () => window.isPrivate?.())) return;
    const mustAnswer = this.mayBeAlert(watched) && watched.names.size === 0;
    const root = await watched.awaitRoot(patience).catch((error: unknown) => {
      if (mustAnswer || this.signal.aborted) throw error;
      return unlessFault(error);
    });
    let alerts = root && (await watched.read(patience));
    if (!alerts && root?.facts.role?.isAlert) {
      if (this.alerts.suspects.some(({ place }) => place === watched)) return;
      alerts = alertsIn([root], { title: window.title, standing: 'new', earlier: new Set() });
    }
    const mayBeMessage = !watched.isAwaited && (!watched.isFirst || window.isDialog);
    if (!root)
      alerts = await watched.recognise(this.session.context.reader, mayBeMessage ? 'as a message' : 'for its labels');
    if (alerts) await this.note(watched, alerts, patience);
    if (!alerts || watched.isPartlyRead) this.unread.push(window);
  }

  private async note(watched: WatchedWindow, shown: readonly Alert[], limit: number, input?: LastInput): Promise<void> {
    const { alerts, scene } = this;
    const { window } = watched;
    alerts.update(watched, shown, input);
    const suspects = alerts.suspects.filter(({ place }) => place === watched);
    const needsNames = suspects.length > 0 || watched.isUnknown;
    const names = needsNames && (await briefly(limit, this.signal, () => scene.named.namesOf(window)));
    for (const name of names || []) watched.names.add(name);
    for (const suspect of suspects)
      if (alerts.found.size === 0 && !alerts.isMeant(suspect)) suspect.png ??= await this.picture();
  }

  private async relist(patience: number): Promise<void> {
    const { scene } = this;
    const wording = { goal: "the app's windows", unmet: "The app's windows could not be listed" };
    this.follow(await scene.untilWithin(patience, this.signal, wording, () => scene.windows()));
  }

  private follow(windows: readonly AppWindow[], input?: LastInput): void {
    const { open, awaited, alerts, scene } = this;
    for (const window of windows) {
      const watched =
        open.get(window.id) ?? new WatchedWindow(window, window.id === this.app.firstWindow, scene, this.signal);
      watched.window = window;
      watched.wasAlone ||= windows.length === 1;
      const isOrdinary = watched.standing !== 'new' && !this.isAlert(watched);
      for (const name of scene.named.namesByOutline(window)) {
        watched.names.add(name);
        if (isOrdinary) alerts.ordinaryByName.set(name, window.id);
      }
      open.set(window.id, watched);
    }
    for (const [id, watched] of open) {
      watched.isAwaited ||= awaited.has(id);
      watched.isAwaitedItself ||= awaited.get(id) === true;
    }
    // When a window opens again, it must be awaited again.
    awaited.clear();
    alerts.dropSelected();
    for (const [id, watched] of open) {
      if (windows.some((window) => window.id === id)) continue;
      const gotKey = id === input?.isKeyFor;
      if (gotKey && watched.texts && this.strays.includes(watched) && this.closedStrays.length < mostKept)
        this.closedStrays.push(watched);
      if (watched.texts && this.familiar.size < mostKept) this.familiar.add(watched.outline);
      alerts.update(watched, [], input);
      open.delete(id);
    }
  }

  private briefly<T>(ask: () => Promise<T>): Promise<T | undefined> {
    return briefly(quickLook, this.signal, ask);
  }

  private picture(): Promise<Buffer | undefined> {
    return briefly(pictureLimit, this.signal, () => pictureOfWindows(this.scene.driver));
  }

  private async save(png: Buffer | undefined): Promise<string | undefined> {
    return png && this.session.workspace.save('evidence', 'unexpected-window', 'png', png);
  }
}
