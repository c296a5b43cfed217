import { tallestTitleBar } from '../checks/appearance.js';
import { healthChecks } from '../checks/health.js';
import { rim } from '../checks/pixels.js';
import { fault, undecided } from '../checks/verdict.js';
import type { EndedStep } from '../events/events.js';
import { areaOf, inflate } from '../model/geometry.js';
import { isFlat } from '../model/image.js';
import type { Verdict } from '../model/result.js';
import type { Step } from '../model/steps.js';
import { type AppWindow, largestOf } from '../model/windows.js';
import type { RunningApp } from '../session/running-app.js';
import { hasLaunchBudget } from '../session/start-up.js';
import type { SessionState } from '../session/workspace.js';
import { describeWindow } from '../ui/describe.js';

const advice = 'Give app.ready a window with "has".';

/** Whether a step says that windows are to go, or have gone. */
function asksForClosing({ action, effects }: Step): boolean {
  const { window, windows } = (action.written.expect ?? {}) as { window?: string; windows?: unknown };
  const isMinimizing = (action.written.window as { state?: string } | undefined)?.state === 'minimized';
  return isMinimizing || window !== undefined || windows !== undefined || effects.some(({ kind }) => kind === 'closes');
}

/** Follows the window with which the app became ready, and the one that takes its place. */
export class MainWindow {
  private main?: AppWindow;
  /** The ids of the windows that were open when it was last seen. */
  private beside: Set<string>;
  private isLost = false;
  /** The first window, if it closed before any input and another came. */
  private gaveWay?: AppWindow;
  private hasInput = false;
  private hasSteps = false;
  /** It may ask whether to save, and close some steps later. */
  private wasAskedToClose = false;
  /** Whether it has been seen to show something since the last input. */
  private hadContent = false;

  constructor(
    private readonly app: RunningApp,
    private readonly session: SessionState,
  ) {
    const { lastListed } = app.scene;
    this.main = lastListed.find(({ id }) => id === app.firstWindow);
    this.beside = new Set(lastListed.map(({ id }) => id));
  }

  afterStep({ step, events }: EndedStep, windows: readonly AppWindow[] | undefined): void {
    this.hasSteps = true;
    const isInput = events.some(({ type }) => type === 'input');
    this.hasInput ||= isInput;
    this.hadContent &&= !isInput;
    this.wasAskedToClose ||= step?.action.kind === 'closeWindow';
    if (windows) this.update(windows, step !== undefined && asksForClosing(step));
  }

  /** For when the app is about to be left alone. */
  noteContent(): void {
    this.hadContent ||= this.isBlank() === false;
  }

  /** `windows` are those of an app that still runs at the end. */
  judge(windows: readonly AppWindow[] | undefined): Verdict[] {
    if (windows) this.update(windows, false);
    const { main, gaveWay } = this;
    const { subject, options } = this.session;
    const isBudgeted = hasLaunchBudget(options);
    const bare = this.hasSteps || subject.app.ready ? undefined : this.app.bareWindow;
    if (main && this.isLost) {
      const reason = `The window ${describeWindow(main)} closed, although no step asked for that, and the app went on without it.\nIf that is meant, give the step "closes".`;
      return [fault(healthChecks.mainWindow, reason)];
    }
    if (main && windows && this.hadContent && this.isBlank())
      return [fault(healthChecks.mainWindow, `The window ${describeWindow(main)} went blank by itself.`)];
    if (gaveWay) {
      const what = `the launch of the app's own window. It was timed to ${describeWindow(gaveWay)}, which then gave way to another by itself. ${advice}`;
      return [undecided(healthChecks.splash, isBudgeted, what)];
    }
    if (!bare) return [];
    const what = `whether ${describeWindow(bare.window)} is the app, or a splash screen that stays. It has no border and no control. Name it in app.ready, or add a step.`;
    return [undecided(healthChecks.splash, isBudgeted && bare.hasText, what)];
  }

  private isBlank(): boolean | undefined {
    const { main, app } = this;
    if (!main) return undefined;
    const top = app.scene.driver.windows.drawsTitleBars ? tallestTitleBar : 0;
    const inside = inflate({ ...main.bounds, y: main.bounds.y + top, height: main.bounds.height - top }, -rim);
    const image = inside.width > 0 && inside.height > 0 ? app.screen?.current(inside) : undefined;
    return image && isFlat(image);
  }

  private update(windows: readonly AppWindow[], isAsked: boolean): void {
    const { main } = this;
    if (!main) return;
    const current = windows.find(({ id }) => id === main.id);
    // A welcome window may close and leave a larger one, which was the main window all along.
    const next =
      current ??
      largestOf(windows.filter(({ id, bounds }) => !this.beside.has(id) || areaOf(bounds) >= areaOf(main.bounds)));
    this.isLost = !next && !isAsked && !this.wasAskedToClose && !this.app.mayEnd;
    if (this.isLost) return;
    if (next && !current && !this.hasInput && !this.beside.has(next.id)) this.gaveWay ??= main;
    this.main = next;
    this.beside = new Set(windows.map(({ id }) => id));
  }
}
