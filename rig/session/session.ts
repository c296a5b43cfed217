import { CallLog } from '../base/call-log.js';
import { now, sleep } from '../base/clock.js';
import { briefly, Deadline } from '../base/deadline.js';
import { asFault, blocked, ifAnswered, withCode } from '../base/fault.js';
import { healthChecks } from '../checks/health.js';
import { SoftChecks } from '../checks/soft-checks.js';
import type { SessionEvent } from '../events/events.js';
import { EventLog } from '../events/log.js';
import { Stopwatch } from '../events/stopwatch.js';
import type { AppUnderTest } from '../model/plan.js';
import type { Verdict } from '../model/result.js';
import type { Step } from '../model/steps.js';
import type { AppWindow } from '../model/windows.js';
import type { StepSession, VisualChecks } from '../steps/context.js';
import { holdTime } from '../steps/control-witness.js';
import { isInput } from '../steps/define.js';
import { moduleOf, needsApp, startsApp } from '../steps/registry.js';
import { diagnose } from './diagnose.js';
import { Dismissals } from './dismissals.js';
import { ExplainedFault, type Failure, type Listener, type StepResult } from './listener.js';
import type { SessionContext, SessionOptions } from './options.js';
import { performStep, type StepHooks } from './perform.js';
import { launched, RunningApp, silentDesktop } from './running-app.js';
import { StartUp } from './start-up.js';
import { stepSessionOf } from './step-session.js';
import { Workspace } from './workspace.js';

const releaseWait = 500;
const listLimit = 1000;
const betweenCyclesLimit = 30_000;

/** An app in a home of its own. It performs steps and logs what happens. Whatever judges or measures that is a listener. */
export class Session {
  readonly log = new EventLog();
  readonly stopwatch = new Stopwatch(this.log);
  readonly softChecks: SoftChecks;
  /** Aborts when the client's does, or when the app, a tool or a service of the rig's is gone. */
  signal: AbortSignal;
  /** The latest launch. */
  app?: RunningApp;

  private readonly listeners: Listener[] = [];
  private readonly stopped = new AbortController();
  private readonly dismissals: Dismissals;
  private appGone = new AbortController();
  private visual?: VisualChecks;
  private cycle?: number;
  /** Names the files of a failure's evidence. */
  private stage = 'launch';
  /** The latest thing to happen, if that was a failure. */
  private failure?: Failure;

  private constructor(
    readonly context: SessionContext,
    readonly subject: AppUnderTest,
    readonly options: SessionOptions,
    readonly workspace: Workspace,
  ) {
    this.softChecks = new SoftChecks(options.allow);
    this.signal = this.newSignal();
    this.dismissals = new Dismissals(this, (rule) => this.dismiss(rule));
  }

  /** Makes the home. All that the session changes from now on is in a part of the journal of its own. */
  static async open(shared: SessionContext, subject: AppUnderTest, options: SessionOptions): Promise<Session> {
    const context = { ...shared, host: shared.host.scope() };
    try {
      return new Session(context, subject, options, await Workspace.open(context, subject, options));
    } catch (error) {
      await context.host.close();
      throw error;
    }
  }

  get launched(): RunningApp {
    return launched(this.app);
  }

  listen(...listeners: Listener[]): void {
    for (const listener of listeners) {
      this.listeners.push(listener);
      this.log.subscribe((event) => listener.onEvent?.(event));
    }
  }

  /** Lets steps take screenshots. */
  useVisualChecks(visual: VisualChecks & Listener): void {
    this.visual = visual;
    this.listen(visual);
  }

  /** Starts the app, and waits until it is ready. */
  launch(): Promise<StepResult> {
    return this.record(undefined, () => this.start());
  }

  /** Resolves once the step's effects have been seen, or it has failed. After a failure, another step may follow. */
  perform(step: Step, hooks: StepHooks = {}): Promise<StepResult> {
    const { failure } = this;
    const isRelaunch = startsApp(step);
    if (isRelaunch && (failure?.code === 'crash' || failure?.code === 'exit')) {
      this.appGone = new AbortController();
      this.signal = this.newSignal();
    }
    return this.record(step, async (callLog) => {
      const { app, dismissals, signal, log } = this;
      if (needsApp(step) && !isRelaunch) await app?.requireRunning();
      dismissals.leaveAlone(step);
      app?.scene.enterStep(step);
      app?.screen?.release();
      const session = this.forStep(failure !== undefined);
      const mayDismiss = app && !app.end && !isRelaunch;
      const options = { ...hooks, signal, log, callLog, dismissals: mayDismiss ? dismissals : undefined };
      const performing = performStep(step, this, session, options);
      // A look during an input's step would disturb its time.
      return app && !isInput(moduleOf(step)) && !isRelaunch ? app.processes.during(performing) : performing;
    });
  }

  /** Starts a cycle, or with none, `setup`. */
  beginCycle(cycle?: number): void {
    this.cycle = cycle;
    this.stage = String(cycle ?? 'setup');
    this.workspace.enterCycle(cycle);
    this.log.add({ type: 'cycle-started', cycle });
  }

  /** Lets go of the keys and the button that steps have left down. If that fails, the launch's own end does. */
  async releaseInput(): Promise<void> {
    const { app } = this;
    if (!app || app.scene.held.isEmpty) return;
    const releasedAt = now();
    await briefly(listLimit, undefined, () => app.scene.held.releaseAll());
    // If the next press came before the app had drawn the release, neither would change a pixel.
    while ((app.screen?.lastDrawnAt ?? Infinity) < releasedAt && now() < releasedAt + releaseWait)
      await sleep(holdTime);
    await sleep(holdTime);
  }

  /** Lets go of what the cycle did not use, and now and then sees that nothing else has taken the desktop. */
  async tidy(isLast: boolean): Promise<void> {
    const { app } = this;
    if (!app || app.end) return;
    // An app that is busy is asked again later, and must answer as the session closes.
    await Deadline.within(betweenCyclesLimit, this.signal, async (deadline) => {
      await deadline.race(ifAnswered(app.scene.tidy()), silentDesktop);
      await app.requireClearDesktop(isLast ? 'now' : 'if due', deadline);
    });
  }

  /** Looks at the app to say what lies behind an error. It throws if the client has aborted. */
  async explain(error: unknown): Promise<Failure> {
    this.context.signal.throwIfAborted();
    if (error instanceof ExplainedFault) return error.failure;
    const name = asFault(error).check ?? this.stage;
    const failure = await diagnose(error, this, name);
    this.failure = failure;
    await this.tell((listener) => listener.onFailure?.(failure, name));
    return failure;
  }

  /**
   * Quits the app unless a failure has spoken already, and undoes all that the session did. Gives the verdicts of the
   * listeners, and of the steps that can fail without stopping, such as screenshots. The journal keeps cleanup errors.
   */
  async close(): Promise<Verdict[]> {
    const { softChecks, context } = this;
    this.stage = 'end';
    if (!this.failure && !context.signal.aborted)
      await this.quit(true)
        .catch(async (error: unknown) => {
          const { check: name = healthChecks.exit, ...failure } = await this.explain(error);
          softChecks.record({ name, ...failure });
        })
        // The client knows that it has aborted.
        .catch(() => {});
    for (const listener of this.listeners) listener.onClose?.();
    await context.host.close();
    return softChecks.all;
  }

  /** Ends the session's work. With a `check`, the trouble is that check's and not the app's. */
  stop(reason: unknown, check?: string): void {
    const fault = asFault(reason);
    fault.check ??= check;
    fault.code ??= check ? 'stopped' : 'host';
    this.stopped.abort(fault);
  }

  stopOn(broken: AbortSignal, check?: string, { journal } = this.context.host): void {
    const stop = (): void => this.stop(broken.reason, check);
    if (broken.aborted) stop();
    broken.addEventListener('abort', stop);
    journal.defer(() => broken.removeEventListener('abort', stop));
  }

  private forStep(followsFailure: boolean): StepSession {
    return stepSessionOf(this, this.visual, {
      relaunch: () => this.relaunch(followsFailure),
      adoptSuccessor: (since) => this.adoptSuccessor(since),
    });
  }

  private newSignal(): AbortSignal {
    return AbortSignal.any([this.context.signal, this.stopped.signal, this.appGone.signal]);
  }

  private tell(call: (listener: Listener) => unknown): Promise<void> {
    return this.stopwatch.offClock('listeners', async () => {
      for (const listener of this.listeners) await call(listener);
    });
  }

  /** Logs a step, or the launch, from its start to its end. */
  private async record(step: Step | undefined, work: (callLog: CallLog) => Promise<unknown>): Promise<StepResult> {
    const { log, cycle } = this;
    const startedAt = now();
    const callLog = new CallLog(startedAt);
    const events: SessionEvent[] = [];
    const unsubscribe = log.subscribe((event) => events.push(event));
    this.failure = undefined;
    log.add({ type: 'step-started', step, at: startedAt });
    const [outcome] = await Promise.allSettled([work(callLog)]);
    const untimed = this.app?.noFrameTimes;
    if (untimed) {
      this.softChecks.record(untimed);
      log.add({ type: 'no frame', missing: { status: 'blocked', reason: untimed.reason }, isOfAll: true });
    }
    unsubscribe();
    const isComplete = outcome.status === 'fulfilled';
    if (!isComplete) callLog.giveUp();
    const ended = { step, cycle, startedAt, endedAt: now(), isComplete, events, callLog: callLog.entries };
    log.add({ type: 'step-ended', ...ended });
    try {
      if (!isComplete)
        throw Object.assign(this.dismissals.blame(asFault(outcome.reason), events), { callLog: ended.callLog });
      const windows = await this.stopwatch.offClock('listeners', () => this.lookAround());
      await this.tell((listener) => listener.afterStep?.(ended, windows));
      return { ...ended, answer: outcome.value };
    } catch (error) {
      return { ...ended, failure: await this.explain(error).finally(() => this.releaseInput()) };
    }
  }

  /** Brings the log up to date on the app's processes and windows. */
  private async lookAround(): Promise<AppWindow[] | undefined> {
    const { app, signal } = this;
    await app?.processes.lookIfDue();
    return app && briefly(listLimit, signal, () => app.scene.windows());
  }

  private async start(isRelaunch = false): Promise<void> {
    const { appGone } = this;
    const app = await withCode('not-ready', RunningApp.start(this, isRelaunch));
    this.app = app;
    if (app.launch.broken) this.stopOn(app.launch.broken, undefined, app.host);
    app.watch().catch((error: unknown) => appGone.abort(asFault(error)));
    await withCode('not-ready', new StartUp(this, app, this.dismissals, this.signal).run());
  }

  private async quit(isLast: boolean): Promise<void> {
    const { app } = this;
    if (!app) return;
    await this.releaseInput();
    await this.tell((listener) => listener.beforeQuit?.(app, isLast));
    if (this.failure) return;
    const end = await app.quit();
    await this.tell((listener) => listener.afterQuit?.(app, end));
  }

  private async relaunch(followsFailure: boolean): Promise<void> {
    await this.stopwatch.offClock('health', async () => {
      if (!followsFailure) await this.quit(false);
      const { app } = this;
      this.app = undefined;
      await app?.host.close();
    });
    // A mark of the last launch must not make this one ready.
    if (this.workspace.hasMarks) this.workspace.marks.read();
    await this.start(true);
  }

  private async adoptSuccessor(since: number): Promise<void> {
    const { appGone } = this;
    const successor = this.launched.successor(since);
    try {
      await withCode('not-ready', new StartUp(this, successor, this.dismissals, this.signal).run());
      // A crash reporter has a window too.
      if (successor.owner.executable !== this.launched.owner.executable && !this.subject.app.ready?.window)
        throw blocked(
          'The app ended, and left another program running. Name its window in "app.ready" if that is the app.',
        );
      await this.stopwatch.offClock('health', () => this.quit(false));
    } finally {
      this.app = successor;
    }
    successor.watch().catch((error: unknown) => appGone.abort(asFault(error)));
  }

  /** Its events are no part of the step that it interrupts. */
  private dismiss(rule: Step): Promise<unknown> {
    const session = this.forStep(false);
    // Dismissing a prompt must not end the app, also when it is the only window.
    session.allowEnd = () => {};
    return performStep(rule, this, session, { signal: this.signal, log: new EventLog(), callLog: new CallLog(now()) });
  }
}
