import { now, sleep } from '../base/clock.js';
import { briefly, Deadline } from '../base/deadline.js';
import { ifAnswered } from '../base/fault.js';
import {
  crashedOnQuitting,
  exitedAfterSteps,
  healthChecks,
  isCrash,
  judgeTermination,
  outlivedWindows,
  unknownEnding,
  unknownFocus,
  unknownServices,
} from '../checks/health.js';
import type { EndedStep, SessionEvent } from '../events/events.js';
import type { Verdict } from '../model/result.js';
import type { Step } from '../model/steps.js';
import type { AppWindow } from '../model/windows.js';
import type { CrashReport } from '../ports/desktop.js';
import { helperReports, judgeHelpers } from '../session/helper-health.js';
import type { Listener } from '../session/listener.js';
import type { SessionOptions } from '../session/options.js';
import { judgeOutput } from '../session/output-health.js';
import { judgePages } from '../session/page-health.js';
import { requireResponsive } from '../session/responsiveness.js';
import { type AppEnd, AppEnded, patienceAfter, type RunningApp } from '../session/running-app.js';
import type { Session } from '../session/session.js';
import { MainWindow } from './main-window.js';
import { UnexpectedWindows } from './unexpected-windows.js';

/** How long the app is watched after the last step, and after the last input, for what those have set off. */
const afterLastStep = 300;
const afterLastInput = 1000;
const shortWait = 1000;

/** Whether the plan has asked for a figure that is a sum over the app's processes. */
const measuresAllProcesses = ({ purpose, budgets = [] }: SessionOptions): boolean =>
  purpose === 'memory' || budgets.some(({ measure }) => /\.(cpu|wakeups)$/.test(measure));

/** An app that was quit, and of which the system may yet report a crash. Waits until a report can no longer come. */
export type CrashSearch = (signal: AbortSignal) => Promise<Verdict | undefined>;

/** Holds an app to what no step looks for: that it answers, shows no alert, keeps its helpers, and ends without a crash. */
export class Health implements Listener {
  /** Of the current launch, once that is ready. */
  private windows?: UnexpectedWindows;
  private mainWindow?: MainWindow;
  private lastStep?: Step;
  private lastInputAt = -Infinity;
  /** Whether a step has required this launch to end. */
  private hasExitStep = false;

  /** Where only a crash report tells how a process ended, `onUnknownEnd` gets what looks for one later. */
  constructor(
    private readonly session: Session,
    private readonly onUnknownEnd: (search: CrashSearch) => void,
  ) {}

  onEvent(event: SessionEvent): void {
    this.windows?.onEvent(event);
    if (event.type === 'step-started') this.lastStep = event.step;
    if (event.type === 'step-started' && event.step?.action.kind === 'idle') this.mainWindow?.noteContent();
    if (event.type === 'input') this.lastInputAt = event.at;
    if (event.type === 'effect' && event.kind === 'exits') this.hasExitStep = true;
  }

  async afterStep(ended: EndedStep, windows: readonly AppWindow[] | undefined): Promise<void> {
    const { app, signal } = this.session;
    if (!app) return;
    if (this.windows?.app === app) this.mainWindow?.afterStep(ended, windows);
    else {
      this.mainWindow = new MainWindow(app, this.session);
      this.lastInputAt = -Infinity;
      this.hasExitStep = false;
      this.windows = new UnexpectedWindows(app, this.session);
      for (const id of app.splashes) this.windows.onEvent({ type: 'window-awaited', id, at: now() });
      // Where an app need not answer pings, only an earlier answer tells a later silence from that.
      await briefly(shortWait, signal, () => app.scene.driver.windows.ping(app.owner));
    }
    await this.windows.afterStep(ended.step, windows);
  }

  /** Before a relaunch, a hang or an end that no step has allowed fails that step. */
  async beforeQuit(app: RunningApp, isLast: boolean): Promise<void> {
    const { signal } = this.session;
    try {
      this.record(await this.watch(app));
      this.record(await judgeOutput(app, this.session));
    } catch (error) {
      const cause = signal.aborted ? signal.reason : error;
      if (!isLast) throw cause;
      await this.judgeEnd(app, cause);
    }
  }

  async afterQuit(app: RunningApp, { ending, at, isForced, killedAfter }: AppEnd): Promise<void> {
    const { workspace, signal } = this.session;
    const { launch, owner, output: log } = app;
    const crashOf = async (report: CrashReport | undefined, cause = report?.cause): Promise<Verdict> => ({
      ...crashedOnQuitting(cause, isForced === true),
      log,
      crashReport: report && (await workspace.save('private', 'quit', report.extension, report.text)),
    });
    for (const search of helperReports(app, workspace)) this.onUnknownEnd(search);
    const isTold = ending.signal !== undefined || ending.status !== undefined;
    if (isCrash(ending)) this.record([await crashOf(await launch.crashReport?.(owner, at, signal), ending.signal)]);
    else if (!isTold || (!isForced && ending.isLaunchers)) this.record([unknownEnding(ending, this.hasExitStep)]);
    else if (isForced) this.record(judgeTermination(ending, killedAfter).map((verdict) => ({ ...verdict, log })));
    if (!isTold && launch.crashReport)
      this.onUnknownEnd(async (later) => {
        const report = await launch.crashReport?.(owner, at, later);
        return report && crashOf(report);
      });
  }

  private record(verdicts: readonly Verdict[] = []): void {
    for (const verdict of verdicts) this.session.softChecks.record(verdict);
  }

  /** Watches the app after its last step. A hang, or an end that no step has allowed, throws. */
  private async watch(app: RunningApp): Promise<Verdict[]> {
    const { windows, lastStep } = this;
    const { signal } = this.session;
    const patience = patienceAfter(lastStep);
    this.mainWindow?.noteContent();
    const isLeaving = async (): Promise<boolean> =>
      app.mayEnd &&
      !app.end &&
      (await ifAnswered(app.scene.windows()))?.length === 0 &&
      !(await ifAnswered(app.scene.driver.windows.minimized()))?.length;
    // An app may save its work after its last window has gone.
    const mustLeave = !app.scene.driver.windows.appsOutliveWindows;
    const usualWait = Math.max(afterLastStep, this.lastInputAt + afterLastInput - now());
    const wait = (await isLeaving()) ? (mustLeave ? patience : shortWait) : usualWait;
    for (const start = now(); !app.end && now() - start < wait; await app.require()) {
      await app.processes.lookIfDue();
      await sleep(afterLastStep / 10, signal);
    }
    if (!app.end && mustLeave && (await isLeaving())) this.record([outlivedWindows(wait)]);
    // What an app showed before it exited still counts.
    if (app.end)
      return [
        ...((await windows?.judge()) ?? []),
        ...(this.mainWindow?.judge(undefined) ?? []),
        ...(await judgeHelpers(app, this.lastInputAt)),
      ];

    await requireResponsive(app, lastStep, this.session.softChecks, signal);
    await this.requireClearDesktop(app, patience);
    await windows?.lastLook(patience);
    const verdicts = [...((await windows?.judge()) ?? []), ...(await judgeHelpers(app))];
    verdicts.push(...(this.mainWindow?.judge(await briefly(patience, signal, () => app.scene.windows())) ?? []));
    // Last, since it resizes the windows.
    verdicts.push(...(await judgePages(app, patience, signal)));
    const doubt = await app.launch.processesDoubt?.();
    await app.require();
    return doubt ? [...verdicts, unknownServices(doubt, measuresAllProcesses(this.session.options))] : verdicts;
  }

  private async judgeEnd(app: RunningApp, error: unknown): Promise<void> {
    const ended = await app.require().catch((cause: unknown) => cause);
    const { check, callLog: _, ...failure } = await this.session.explain(error);
    const isClean = ended instanceof AppEnded && ended.ending.status === 0 && failure.status === 'failed';
    if (isClean) this.record([exitedAfterSteps(), ...((await this.windows?.judge()) ?? [])]);
    else this.record([{ name: check ?? healthChecks[ended ? 'exit' : 'hang'], ...failure }]);
  }

  /** It may take the app's word to know who has the focus. */
  private async requireClearDesktop(app: RunningApp, patience: number): Promise<void> {
    const { signal } = this.session;
    for (const start = now(); ; await sleep(50, signal)) {
      if (await Deadline.within(2 * patience, signal, (deadline) => app.requireClearDesktop('now', deadline))) return;
      if (now() - start > shortWait) return this.record([unknownFocus()]);
    }
  }
}
