import { existsSync } from 'node:fs';
import { now, Stopwatch } from '../base/clock.js';
import { Deadline } from '../base/deadline.js';
import { asFault, ifAnswered } from '../base/fault.js';
import { exitedAfterSteps, healthChecks } from '../checks/health.js';
import { SoftChecks } from '../checks/soft-checks.js';
import type { Check, Verdict } from '../model/result.js';
import type { Step } from '../model/steps.js';
import type { Host } from '../process/host.js';
import { isInput } from '../steps/define.js';
import { moduleOf, needsApp, startsApp } from '../steps/registry.js';
import { isUnwitnessed } from '../steps/witnessing.js';
import type { CachePolicy } from '../ui/finder.js';
import { AppLaunch } from './app-launch.js';
import type { Diagnosis } from './diagnose.js';
import { diagnose } from './diagnose.js';
import { Dismissals } from './dismissals.js';
import type { Observation, Sample } from './observations.js';
import { samplesFrom } from './observations.js';
import { type NextStep, PendingInput } from './pending-input.js';
import { performStep, type Surroundings } from './perform.js';
import { AppEnded, type RunningApp } from './running-app.js';
import type { SessionContext, SessionSettings } from './settings.js';
import { stepSessionOf } from './step-session.js';
import { Tracer } from './tracer.js';
import type { SessionVisuals } from './visual.js';
import { Workspace } from './workspace.js';

const betweenCyclesLimit = 30_000;

/** What a failure comes to, once the app has been looked at. */
export type Failure = Diagnosis & Pick<Check, 'log' | 'marks' | 'callLog' | 'trace'>;

export interface Closing {
  /** On the app's health, and those of the steps that did not end the session. */
  verdicts: Verdict[];
  cleanupErrors: string[];
  /** With `keepsTrace`, the trace of a session in which no step failed. */
  trace?: string;
}

/**
 * The one door to a running app: launch it, perform steps, close it.
 * It lets no input go without a witness, and gives no app a pass without a look at its health.
 */
export class AppSession {
  /** Aborts when the run does, or when the app, the load, a tool or a service of the rig's is gone. */
  readonly signal: AbortSignal;
  /** Stands still while the rig confirms its cache and looks after the app's health. */
  readonly stopwatch = new Stopwatch();
  readonly softChecks = new SoftChecks();
  /** Its host is the session's own scope. */
  readonly context: SessionContext;

  private readonly broken = new AbortController();
  private readonly cleanupErrors: string[] = [];
  private readonly dismissed = new Map<string, number>();
  private readonly tracer = new Tracer(this, () => this.current);
  private log = '';
  private opened?: Workspace;
  private current?: AppLaunch;
  private dismissals?: Dismissals;
  private launchHost?: Host;
  private pending?: PendingInput;
  private hasFailed = false;

  constructor(
    context: SessionContext,
    readonly settings: SessionSettings,
  ) {
    this.signal = this.broken.signal;
    this.context = { ...context, host: context.host.scope() };
    this.stopOn(context.signal);
  }

  /** Makes the fresh home, and starts the app if the scenario has one. Gives the time until that was ready. */
  launch(): Promise<Sample[]> {
    return this.guarded(async () => {
      this.opened = await Workspace.open(this.context, this.settings);
      if (!this.settings.scenario.hasApp) return [];
      const record = this.tracer.steps.begin();
      const observations = await this.start();
      if (!this.settings.explores) await this.tracer.steps.complete(record, true);
      return this.samplesOf('launch', observations);
    });
  }

  /** Resolves once the step's effects have been seen, with what it has measured. `next` may be its witness. */
  perform(step: Step, next?: NextStep): Promise<Sample[]> {
    return this.guarded(async () => {
      const { app, settings, pending: earlier } = this;
      const module = moduleOf(step);
      const armed = earlier?.witnessBy(step);
      this.pending = isUnwitnessed(step) && !settings.explores ? new PendingInput(step, next) : undefined;
      if (!isInput(module) && module.isVisual && !this.visual && !armed) return [];
      const record = settings.explores ? undefined : this.tracer.steps.begin(step);
      const usesApp = needsApp(step) && !startsApp(step);
      if (usesApp) await app?.requireRunning();
      app?.scene.finder.enterStep(step);
      this.current?.health.allowFor(step);
      this.dismissals?.leaveAlone(step);
      app?.scene.pixels.screen?.release();
      const launched: Observation[] = [];
      const relaunch = async (): Promise<void> => void launched.push(...(await this.relaunch()));
      const performing = performStep(step, stepSessionOf(this, this.current, relaunch), {
        ...this.surroundings,
        ...{
          frames: this.current?.frames,
          screen: app?.scene.pixels.screen,
          dismissals: app?.end || startsApp(step) ? undefined : this.dismissals,
          armed,
          record,
        },
        armNext: async (context) => this.pending?.armWitness(context),
      });
      // A look during an input's step would disturb its time.
      const { observations, afterwards } = await (app && !isInput(module) && !startsApp(step)
        ? app.processes.during(performing)
        : performing);
      earlier?.requireWitnessed(step, observations);
      await this.stopwatch.offTheClock(async () => {
        await afterwards?.();
        await this.app?.processes.lookIfDue();
        if (!settings.explores) await this.current?.health.windows.afterStep();
      });
      await this.visual?.checkAppearanceOnce(this.signal);
      return this.stopwatch.offTheClock(async () => {
        const samples = await this.samplesOf(step.measure, [...observations, ...launched]);
        if (record) await this.tracer.complete(record, observations);
        return samples;
      });
    });
  }

  /** Starts a cycle, or with none, `setup`. */
  beginCycle(cycle: number | undefined, policy: CachePolicy): void {
    this.workspace.enterCycle(cycle);
    this.tracer.steps.cycle = cycle;
    this.app?.scene.finder.setPolicy(policy);
    this.app?.scene.driver.accessibility?.setMeasured(policy.sparesApp);
  }

  /** Lets go of what the cycle did not use, and now and then sees that nothing else has taken the desktop. */
  async endCycle(isLast: boolean): Promise<void> {
    const { app } = this;
    if (!app || app.end) return;
    // An app that is busy is asked again later, and must answer as the session closes.
    const work = ifAnswered(app.scene.finder.tidy().then(() => app.requireClearDesktop(isLast ? 'now' : 'if due')));
    await Deadline.within(betweenCyclesLimit, this.signal, (deadline) =>
      deadline.race(work, { unmet: 'The desktop did not answer after the cycle', status: 'blocked' }),
    );
  }

  /**
   * Performs steps that the plan did not ask for. If they fail, it gives the error and holds neither that nor the
   * windows that they brought up against the app.
   */
  async attempt(steps: () => Promise<void>): Promise<{ error: unknown } | undefined> {
    await this.current?.health.catchUp();
    const start = now();
    try {
      await steps();
      return undefined;
    } catch (error) {
      [this.hasFailed, this.pending] = [false, undefined];
      this.current?.health.windows.excuseFrom(start);
      return { error };
    }
  }

  /** Looks at the app to say what lies behind an error. `name` is for the files of its evidence. */
  async explain(error: unknown, name: string): Promise<Failure> {
    const { app, opened, context, log } = this;
    this.hasFailed = true;
    const fault = await context.host.blame(error);
    const found =
      app && opened
        ? await diagnose(fault, app, opened, name, context.signal)
        : { status: fault.status, reason: fault.message };
    const failure: Failure = {
      ...found,
      callLog: fault.callLog?.length ? fault.callLog : undefined,
      log: fault.log ?? (!fault.check && log && existsSync(context.folder.absolute(log)) ? log : undefined),
      marks: await opened?.keepMarks(),
    };
    return this.tracer.addTo(failure, name);
  }

  /** Judges the app's health unless a failure has spoken already, quits it, and undoes all that the session did. */
  async close(): Promise<Closing> {
    const verdicts: Verdict[] = [];
    const isIntact = !this.hasFailed && !this.context.signal.aborted;
    const trace = isIntact && this.settings.keepsTrace ? await this.tracer.saveAsAsked() : undefined;
    try {
      if (!this.hasFailed && !this.context.signal.aborted && !this.settings.explores)
        verdicts.push(...(await this.lastLook()));
    } catch (error) {
      if (!this.context.signal.aborted) verdicts.push(...(await this.verdictsOnEnd(error)));
    }
    if (isIntact) await this.tracer.addToFailed(verdicts);
    return {
      trace,
      verdicts: [...this.softChecks.all, ...verdicts],
      cleanupErrors: [...new Set([...this.cleanupErrors, ...(await this.context.host.close())])],
    };
  }

  /** Ends the session's work. With a `check`, the trouble is that check's and not the app's. */
  stop(reason: unknown, check?: string): void {
    this.broken.abort(check ? Object.assign(asFault(reason), { check }) : reason);
  }

  stopOn(broken: AbortSignal, check?: string, host = this.context.host): void {
    const stop = (): void => this.stop(broken.reason, check);
    if (broken.aborted) stop();
    broken.addEventListener('abort', stop);
    host.journal.defer(() => broken.removeEventListener('abort', stop));
  }

  get app(): RunningApp | undefined {
    return this.current?.app;
  }

  get visual(): SessionVisuals | undefined {
    return this.current?.visual;
  }

  get workspace(): Workspace {
    if (!this.opened) throw new Error('the session has not been launched');
    return this.opened;
  }

  get launched(): RunningApp {
    if (!this.app) throw new Error('this scenario launches no app');
    return this.app;
  }

  private async start(): Promise<Observation[]> {
    const { context, settings, softChecks, dismissed: tally } = this;
    const { folder, label } = context;
    const isRelaunch = this.launchHost !== undefined;
    this.log = folder.newFile(
      'private',
      [label, settings.scenario.name, settings.pass].filter(Boolean).join('-'),
      'log',
    );
    const host = context.host.scope();
    this.launchHost = host;
    const { workspace, stopwatch, signal } = this;
    const shared = { context: { ...context, host }, settings, workspace, softChecks, stopwatch, signal };
    this.current = await AppLaunch.start(shared, this.log, isRelaunch);
    const { app } = this.current;
    if (app.launch.broken) this.stopOn(app.launch.broken, undefined, host);
    app.watch().catch((error: unknown) => this.stop(asFault(error)));
    const perform = (step: Step): Promise<unknown> => {
      const session = stepSessionOf(this, this.current, async () => void (await this.relaunch()));
      // Dismissing a prompt must not end the app, also when it is the only window.
      return performStep(step, Object.assign(session, { allowEnd() {} }), this.surroundings);
    };
    this.dismissals = new Dismissals(context, settings, { scene: app.scene, softChecks, tally, perform });
    return this.current.becomeReady(this.dismissals);
  }

  private async relaunch(): Promise<Observation[]> {
    const { policy } = this.launched.scene.finder;
    await this.stopwatch.offTheClock(async () => {
      for (const verdict of await this.endLaunch()) this.softChecks.record(verdict);
      this.current = undefined;
      this.cleanupErrors.push(...((await this.launchHost?.close()) ?? []));
    });
    // A mark of the last launch must not make this one ready.
    if (this.workspace.hasMarks) this.workspace.marks.read();
    const observations = await this.start();
    this.launched.scene.finder.setPolicy(policy);
    return observations;
  }

  /** Judges the app's health, and quits it. */
  private async endLaunch(): Promise<Verdict[]> {
    const health = this.current?.health;
    for (const verdict of (await health?.watch()) ?? []) this.softChecks.record(verdict);
    await this.tracer.addToFailed(this.softChecks.all);
    return (await health?.quit(this.context, this.settings, this.log)) ?? [];
  }

  private get surroundings(): Surroundings {
    const { signal, stopwatch, settings, app } = this;
    return {
      signal,
      stopwatch,
      pixelClock: app?.scene.pixels.clock,
      rests: settings.pass === 'timing',
      beforeInput: () => app?.scene.finder.forgetLastLook(),
    };
  }

  private async samplesOf(measure: string | undefined, observations: readonly Observation[]): Promise<Sample[]> {
    return this.current?.samplesOf(measure, observations) ?? samplesFrom(measure, observations);
  }

  private async guarded<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      this.hasFailed = true;
      this.tracer.steps.endLast();
      throw error;
    }
  }

  private async lastLook(): Promise<Verdict[]> {
    const { app, settings, softChecks } = this;
    if (this.pending) return [this.pending.verdict];
    if (!app) return [];
    const { appearance } = settings.scenario;
    if (this.visual && appearance && !softChecks.has('appearance'))
      softChecks.record({
        name: 'appearance',
        status: 'blocked',
        reason: `No window showed, so nothing was seen to be ${appearance}.`,
      });
    return this.endLaunch();
  }

  private async verdictsOnEnd(error: unknown): Promise<Verdict[]> {
    const ended = await this.app?.require().catch((cause: unknown) => cause);
    const { callLog: _, ...failure } = await this.explain(error, 'end');
    const isClean = ended instanceof AppEnded && ended.ending.status === 0 && failure.status === 'failed';
    if (!isClean) return [{ name: asFault(error).check ?? healthChecks[ended ? 'exit' : 'hang'], ...failure }];
    return [exitedAfterSteps(), ...((await this.current?.health.judgeWindowsSeen()) ?? [])];
  }
}
