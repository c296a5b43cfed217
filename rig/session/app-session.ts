import { existsSync } from 'node:fs';
import { now, Stopwatch } from '../base/clock.js';
import { Deadline } from '../base/deadline.js';
import { asFault, blocked, ifAnswered } from '../base/fault.js';
import { exitedAfterSteps, healthChecks } from '../checks/health.js';
import { SoftChecks } from '../checks/soft-checks.js';
import type { Check, Verdict } from '../model/result.js';
import type { Step } from '../model/steps.js';
import type { Frames } from '../ports/frames.js';
import type { StepSession } from '../steps/context.js';
import { isInput } from '../steps/define.js';
import { moduleOf } from '../steps/registry.js';
import { followsOnFromInput, isUnwitnessed, unwitnessedMessage } from '../steps/witnessing.js';
import type { CachePolicy } from '../ui/finder.js';
import { ScreenHistory } from '../ui/screen-history.js';
import type { Diagnosis } from './diagnose.js';
import { diagnose } from './diagnose.js';
import { FrameWatch } from './frame-watch.js';
import { Health } from './health.js';
import type { Missing, Observation, Sample } from './observations.js';
import { samplesFrom } from './observations.js';
import { performStep } from './perform.js';
import { AppEnded, RunningApp } from './running-app.js';
import type { SessionContext, SessionSettings } from './settings.js';
import { SessionVisuals } from './visual.js';
import { Workspace } from './workspace.js';

const betweenCyclesLimit = 30_000;
const noWindow: Missing = {
  status: 'blocked',
  reason: "Not measured: the launch's frame, since the app was ready before it had a window. Name one in app.ready.",
};

/** What a failure comes to, once the app has been looked at. */
export type Failure = Diagnosis & Pick<Check, 'log' | 'marks' | 'callLog'>;

export interface Closing {
  /** On the app's health, and those of the steps that did not end the session. */
  verdicts: Verdict[];
  cleanupErrors: string[];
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
  app?: RunningApp;
  visual?: SessionVisuals;

  private readonly broken = new AbortController();
  private readonly cleanUp: () => Promise<string[]>;
  private readonly log: string;
  private opened?: Workspace;
  private health?: Health;
  private frames?: FrameWatch;
  private noFrames?: Missing;
  /** An input that only a later one can show to have arrived. */
  private unwitnessed?: Step;
  private hasFailed = false;

  constructor(
    readonly context: SessionContext,
    readonly settings: SessionSettings,
  ) {
    const { host, folder, label } = context;
    this.signal = this.broken.signal;
    this.cleanUp = host.journal.scope();
    this.log = folder.newFile(
      'private',
      [label, settings.scenario.name, settings.pass].filter(Boolean).join('-'),
      'log',
    );
    this.stopOn(context.signal);
  }

  /** Makes the fresh home, and starts the app if the scenario has one. Gives the time until that was ready. */
  launch(): Promise<Sample[]> {
    return this.guarded(async () => {
      const { context, settings, softChecks, signal } = this;
      const workspace = await Workspace.open(context, settings);
      this.opened = workspace;
      if (!settings.scenario.hasApp) return [];
      let screen: ScreenHistory | undefined;
      const onFrames = (frames: Frames | { unavailable: string }): void => {
        if ('unavailable' in frames)
          this.noFrames = { status: 'blocked', reason: `Not measured: frames. ${frames.unavailable}` };
        else screen = new ScreenHistory(frames);
      };
      const app = await RunningApp.start(
        context,
        settings,
        workspace,
        this.log,
        this.stopwatch,
        settings.scenario.frames && !settings.explores ? onFrames : undefined,
      );
      this.app = app;
      this.health = new Health(app, workspace, softChecks, signal);
      this.visual = settings.visual && new SessionVisuals(context, settings, workspace, app, softChecks);
      if (app.launch.broken) this.stopOn(app.launch.broken);
      app.watch().catch((error: unknown) => this.stop(asFault(error)));
      const budgeted = settings.pass === 'timing' ? settings.scenario.budgets.map(({ measure }) => measure) : [];
      this.frames = screen && new FrameWatch(screen, app.scene, softChecks, budgeted);
      if (this.noFrames)
        softChecks.record({ name: 'frames', status: 'passed', warning: true, reason: this.noFrames.reason });
      const { startedAt } = app.launch;
      const observations: Observation[] = [
        { type: 'input', at: startedAt },
        { type: 'effect', kind: 'own', at: startedAt + (await app.ready(signal)) },
      ];
      // A status item may have been seen first, with or without a window beside it.
      if (this.frames && (app.scene.firstWindow !== undefined || (await ifAnswered(app.mainWindow()))))
        observations.push(
          await this.frames.launch(() => app.mainWindow(), startedAt, context.plan.app.timeout, signal),
        );
      else if (this.frames) observations.push({ type: 'no frame', missing: noWindow });
      await app.processes.look();
      await this.health.greet();
      if (!settings.explores) await this.health.windows.afterStep();
      await this.visual?.checkAppearanceOnce(signal);
      return this.samplesOf('launch', observations);
    });
  }

  /** Resolves once the step's effects have been seen, with what it has measured. */
  perform(step: Step): Promise<Sample[]> {
    return this.guarded(async () => {
      const { app, health, settings } = this;
      const module = moduleOf(step);
      if (!settings.explores) {
        if (this.unwitnessed && !followsOnFromInput(step)) throw blocked(unwitnessedMessage(this.unwitnessed));
        this.unwitnessed = isUnwitnessed(step) ? step : undefined;
      }
      if (!isInput(module) && module.isVisual && !this.visual) return [];
      app?.scene.finder.enterStep(step);
      health?.allowFor(step);
      this.frames?.screen.release();
      const performing = performStep(step, this.forSteps, {
        ...{ signal: this.signal, stopwatch: this.stopwatch, frames: this.frames, rests: settings.pass === 'timing' },
        beforeInput: () => app?.scene.finder.forgetLastLook(),
      });
      // A look during an input's step would disturb its time.
      const { observations, afterwards } = await (app && !isInput(module)
        ? app.processes.during(performing)
        : performing);
      await this.stopwatch.offTheClock(async () => {
        await afterwards?.();
        await app?.processes.lookIfDue();
        if (!settings.explores) await health?.windows.afterStep();
      });
      await this.visual?.checkAppearanceOnce(this.signal);
      return this.stopwatch.offTheClock(() => this.safeToPublish(this.samplesOf(step.measure, observations)));
    });
  }

  /** Starts a cycle, or with none, `setup`. */
  beginCycle(cycle: number | undefined, policy: CachePolicy): void {
    this.workspace.enterCycle(cycle);
    this.app?.scene.finder.setPolicy(policy);
    this.app?.scene.driver.accessibility?.spareApp?.(policy.sparesApp);
  }

  /** Lets go of what the cycle did not use, and now and then sees that nothing else has taken the desktop. */
  async endCycle(isLast: boolean): Promise<void> {
    const { app } = this;
    if (!app) return;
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
    await this.health?.catchUp();
    const start = now();
    try {
      await steps();
      return undefined;
    } catch (error) {
      [this.hasFailed, this.unwitnessed] = [false, undefined];
      this.health?.windows.excuseFrom(start);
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
    return {
      ...found,
      callLog: fault.callLog?.length ? fault.callLog : undefined,
      log: fault.log ?? (!fault.check && existsSync(context.folder.absolute(log)) ? log : undefined),
      marks: await opened?.keepMarks(),
    };
  }

  /** Judges the app's health unless a failure has spoken already, quits it, and undoes all that the session did. */
  async close(): Promise<Closing> {
    const verdicts: Verdict[] = [];
    try {
      if (!this.hasFailed && !this.context.signal.aborted && !this.settings.explores)
        verdicts.push(...(await this.lastLook()));
    } catch (error) {
      if (!this.context.signal.aborted) verdicts.push(...(await this.verdictsOnEnd(error)));
    }
    return { verdicts: [...this.softChecks.all, ...verdicts], cleanupErrors: await this.cleanUp() };
  }

  /** Ends the session's work. With a `check`, the trouble is that check's and not the app's. */
  stop(reason: unknown, check?: string): void {
    this.broken.abort(check ? Object.assign(asFault(reason), { check }) : reason);
  }

  stopOn(broken: AbortSignal, check?: string): void {
    const stop = (): void => this.stop(broken.reason, check);
    if (broken.aborted) stop();
    broken.addEventListener('abort', stop);
    this.context.host.journal.defer(() => broken.removeEventListener('abort', stop));
  }

  get workspace(): Workspace {
    if (!this.opened) throw new Error('the session has not been launched');
    return this.opened;
  }

  get launched(): RunningApp {
    if (!this.app) throw new Error('this scenario launches no app');
    return this.app;
  }

  private get forSteps(): StepSession {
    const { workspace, app, health, softChecks, visual, context } = this;
    const session = this;
    return {
      ...{ softChecks, visual, home: workspace.home, scratch: workspace.scratch, variables: workspace.variables },
      screen: this.frames?.screen,
      planDirectory: context.plan.directory,
      get scene() {
        return session.launched.scene;
      },
      get marks() {
        return workspace.marks;
      },
      startCommand: (command) => workspace.start(command, app?.launch.environment),
      keepOutput: (name, output) => workspace.keepOutput(name, output),
      activity: () => this.launched.processes.activity(),
      requireApp: async () => app?.require(),
      requireResponsive: async () => health?.requireResponsive(),
    };
  }

  private samplesOf(measure: string | undefined, observations: readonly Observation[]): Sample[] {
    const { noFrames: missing, frames } = this;
    return samplesFrom(
      measure,
      missing ? [...observations, { type: 'no frame', missing }] : observations,
      frames?.screen,
    );
  }

  private async safeToPublish(samples: Sample[]): Promise<Sample[]> {
    const isPrivate =
      this.visual &&
      samples.some(({ film }) => film) &&
      (await this.app?.scene.driver.accessibility?.showsUsersFiles?.());
    return isPrivate ? samples.map((sample) => ({ ...sample, film: undefined })) : samples;
  }

  private async guarded<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      this.hasFailed = true;
      throw error;
    }
  }

  private async lastLook(): Promise<Verdict[]> {
    const { app, health, unwitnessed, settings, softChecks } = this;
    if (unwitnessed)
      return [
        {
          name: 'steps',
          status: 'blocked',
          reason: unwitnessedMessage(unwitnessed),
          place: { line: unwitnessed.line },
        },
      ];
    if (!app || !health) return [];
    const { appearance } = settings.scenario;
    if (this.visual && appearance && !softChecks.has('appearance'))
      softChecks.record({
        name: 'appearance',
        status: 'blocked',
        reason: `No window showed, so nothing was seen to be ${appearance}.`,
      });
    for (const verdict of await health.watch()) softChecks.record(verdict);
    return health.quit(this.context, settings, this.log);
  }

  private async verdictsOnEnd(error: unknown): Promise<Verdict[]> {
    const ended = await this.app?.require().catch((cause: unknown) => cause);
    const { callLog: _, ...failure } = await this.explain(error, 'end');
    const isClean = ended instanceof AppEnded && ended.ending.status === 0 && failure.status === 'failed';
    if (!isClean) return [{ name: asFault(error).check ?? healthChecks[ended ? 'exit' : 'hang'], ...failure }];
    return [exitedAfterSteps(), ...((await this.health?.judgeWindowsSeen()) ?? [])];
  }
}
