// Takes a launch from its first process to the app's own window, drawn.

import { briefly } from '../base/deadline.js';
import { withCode } from '../base/fault.js';
import { quote } from '../base/words.js';
import { watchFor } from '../checks/mark-match.js';
import type { Missing, NewEvent } from '../events/events.js';
import { type AppWindow, largestOf } from '../model/windows.js';
import { placeOnScreen } from '../ui/drawing.js';
import type { Dismissals } from './dismissals.js';
import type { SessionOptions } from './options.js';
import { type Readiness, ReadyWait } from './ready.js';
import { contentDrawnAt } from './ready-frame.js';
import type { RunningApp } from './running-app.js';
import { type FirstWindow, watchFirstWindow } from './splash.js';
import type { SessionState } from './workspace.js';

const answerLimit = 1000;
const noWindow: Missing = {
  status: 'blocked',
  reason: "Not measured: the launch's frame, since the app was ready before it had a window. Name one in app.ready.",
};

/** By launcher, the first windows that were watched and stayed, so that only one launch of a kind waits for that. */
const stayed = new WeakMap<object, Set<string>>();

export const hasLaunchBudget = ({ budgets = [] }: SessionOptions): boolean =>
  budgets.some(({ measure }) => /^(re)?launch(\.frame)?$/.test(measure));

export class StartUp {
  private readonly wait: ReadyWait;

  constructor(
    private readonly session: SessionState,
    private readonly app: RunningApp,
    private readonly dismissals: Dismissals,
    private readonly signal: AbortSignal,
  ) {
    this.wait = new ReadyWait(app.scene, session.subject, dismissals, app.startedAt, app.follows?.windows);
  }

  /** Logs the launch as an input, its effect and its frame. */
  async run(): Promise<void> {
    const { session, app, wait } = this;
    const { subject, workspace, stopwatch } = session;
    const { ready: { mark } = {}, timeout } = subject.app;
    if (!app.follows) stopwatch.log.add({ type: 'input', at: app.startedAt });
    await stopwatch.within(timeout, this.signal, async (deadline) => {
      const dismiss = this.dismissals.during(app.scene, deadline);
      const awaitMark = mark && watchFor(workspace.marks, mark, app.scene.variables);
      const markAt = await awaitMark?.(deadline, `The app did not report the mark ${quote(mark?.name ?? '')}`);
      // The mark ends the launch, but only a window or a status item shows which process is the app.
      for (;;) {
        const ready = await wait.until(deadline);
        if (await deadline.excluding(() => wait.during(this.endAt(ready, markAt, dismiss)))) return;
        deadline.note('saw a splash screen give way');
      }
    });
  }

  /** False if that was a splash screen after all. */
  private async endAt(ready: Readiness, markAt: number | undefined, dismiss: () => Promise<unknown>): Promise<boolean> {
    const { app, wait } = this;
    const { log } = this.session.stopwatch;
    const adopt = (): void => app.adopt(ready.owner, ready.window?.id, [...wait.splashes.keys()]);
    // A status item may have been seen first, with or without a window beside it.
    const window = (await briefly(answerLimit, this.signal, () => this.mainWindow(ready))) ?? ready.window;
    const drawn = await this.frameOf(window, ready, markAt).catch((error: unknown) => {
      // The failure is explained by asking that process.
      adopt();
      throw error;
    });
    const isNamed = ready.content !== undefined || this.session.subject.app.ready?.statusItem;
    const first = window && !isNamed ? await this.watch(window, dismiss) : undefined;
    if (window && first?.is === 'splash') {
      wait.splashes.set(window.id, window);
      return false;
    }
    const { loadedAt, bare } = first?.is === 'own' ? first : { loadedAt: undefined, bare: undefined };
    adopt();
    app.bareWindow = window && bare && { window, ...bare };
    log.add({ type: 'effect', kind: 'own', at: markAt ?? loadedAt ?? ready.at });
    if (drawn?.type === 'frame') log.add({ ...drawn, at: Math.max(drawn.at ?? 0, markAt ?? loadedAt ?? 0) });
    else if (drawn) log.add(drawn);
    return true;
  }

  /** The window that the plan waits for, or else the largest: a first one may hold nothing. */
  private async mainWindow({ window }: Readiness): Promise<AppWindow | undefined> {
    const windows = await this.wait.candidates();
    const named = this.session.subject.app.ready?.window && windows.find(({ id }) => id === window?.id);
    return named || largestOf(windows);
  }

  private async frameOf(
    window: AppWindow | undefined,
    ready: Readiness,
    markAt: number | undefined,
  ): Promise<NewEvent | undefined> {
    const { scene, frames } = this.app;
    const { signal } = this;
    if (!frames) return undefined;
    if (!window) return { type: 'no frame', missing: noWindow };
    const { content } = ready;
    const since = this.wait.absentUntil(window);
    // A window that has drawn more than is kept, while its content was awaited, has had its first frame long ago.
    const isLongDrawn = (content || markAt !== undefined) && frames.screen.countAt(since) === undefined;
    const { timeout } = this.session.subject.app;
    const drawn: NewEvent = isLongDrawn
      ? { type: 'frame', at: since, bounds: window.bounds }
      : await withCode(
          'not-drawn',
          frames.launch(() => this.mainWindow(ready), since, timeout, signal),
        );
    if (drawn.type !== 'frame' || !content) return drawn;
    const place = await briefly(answerLimit, signal, () => placeOnScreen(scene, content.match));
    const windowAt = isLongDrawn ? undefined : drawn.at;
    const shown = { region: place ?? drawn.bounds, windowAt, missedAt: content.missedAt, seenAt: ready.at };
    return { ...drawn, at: Math.max(drawn.at ?? 0, await contentDrawnAt(frames.screen, shown, signal)) };
  }

  private async watch(window: AppWindow, dismiss: () => Promise<unknown>): Promise<FirstWindow> {
    const { app, wait, signal } = this;
    const { context, subject, options } = this.session;
    const { args, env, timeout } = subject.app;
    const build = context.launcher ?? context;
    const known = stayed.get(build) ?? new Set<string>();
    const key = JSON.stringify([args, env, window.title, window.bounds.width, window.bounds.height]);
    const first = await watchFirstWindow(app.scene, window, {
      candidates: () => wait.candidates(),
      beforeRead: dismiss,
      isThorough: hasLaunchBudget(options),
      hasStayed: known.has(key),
      timeout,
      startedAt: app.startedAt,
      signal,
    });
    if (first.is === 'own' && first.wasWatched) stayed.set(build, known.add(key));
    return first;
  }
}
