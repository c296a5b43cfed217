import type { Stopwatch } from '../base/clock.js';
import { ifAnswered } from '../base/fault.js';
import type { SoftChecks } from '../checks/soft-checks.js';
import type { Frames } from '../ports/frames.js';
import { usesPixels } from '../steps/pixel-uses.js';
import { ScreenHistory } from '../ui/screen-history.js';
import type { Dismissals } from './dismissals.js';
import { FrameWatch } from './frame-watch.js';
import { Health } from './health.js';
import type { Missing, Observation, Sample } from './observations.js';
import { samplesFrom } from './observations.js';
import { RunningApp } from './running-app.js';
import type { SessionContext, SessionSettings } from './settings.js';
import { SessionVisuals } from './visual.js';
import type { Workspace } from './workspace.js';

const noWindow: Missing = {
  status: 'blocked',
  reason: "Not measured: the launch's frame, since the app was ready before it had a window. Name one in app.ready.",
};

/** What the launches of one session share. */
export interface Shared {
  readonly context: SessionContext;
  readonly settings: SessionSettings;
  readonly workspace: Workspace;
  readonly softChecks: SoftChecks;
  readonly stopwatch: Stopwatch;
  readonly signal: AbortSignal;
}

/** One launch of the app, with all that watches it. A relaunch makes a new one. */
export class AppLaunch {
  readonly health: Health;
  readonly visual?: SessionVisuals;
  readonly frames?: FrameWatch;

  private constructor(
    private readonly shared: Shared,
    readonly app: RunningApp,
    screen: ScreenHistory | undefined,
    readonly noFrames: Missing | undefined,
  ) {
    const { context, settings, workspace, softChecks, signal } = shared;
    this.health = new Health(app, workspace, softChecks, signal);
    this.visual = settings.visual && new SessionVisuals(context, settings, workspace, app, softChecks);
    const budgeted = settings.pass === 'timing' ? settings.scenario.budgets.map(({ measure }) => measure) : [];
    if (screen && settings.scenario.frames) this.frames = new FrameWatch(screen, app.scene, softChecks, budgeted);
    if (noFrames) softChecks.record({ name: 'frames', status: 'passed', warning: true, reason: noFrames.reason });
  }

  static async start(shared: Shared, log: string, isRelaunch: boolean): Promise<AppLaunch> {
    const { context, settings, workspace, stopwatch } = shared;
    let screen: ScreenHistory | undefined;
    let noFrames: Missing | undefined;
    const keep = (frames: Frames | { unavailable: string }): void => {
      if ('unavailable' in frames)
        noFrames = { status: 'blocked', reason: `Not measured: frames. ${frames.unavailable}` };
      else screen = new ScreenHistory(frames);
    };
    // Only frames tell when pixels changed, also where no step waits for one.
    const needsFrames = settings.scenario.frames || usesPixels(settings.scenario, context.plan);
    const onFrames = needsFrames && !settings.explores ? keep : undefined;
    const app = await RunningApp.start(
      context,
      settings,
      workspace,
      stopwatch,
      { log, onFrames, isRelaunch },
      () => screen,
    );
    return new AppLaunch(shared, app, screen, noFrames);
  }

  /** Waits until the app is ready and drawn, and takes a first look at its health. */
  async becomeReady(dismissals: Dismissals): Promise<Observation[]> {
    const { app, frames, health } = this;
    const { context, settings, signal } = this.shared;
    const { startedAt } = app.launch;
    const observations: Observation[] = [
      { type: 'input', at: startedAt },
      { type: 'effect', kind: 'own', at: startedAt + (await app.ready(signal, dismissals)) },
    ];
    // A status item may have been seen first, with or without a window beside it.
    if (frames && (app.scene.firstWindow !== undefined || (await ifAnswered(app.mainWindow()))))
      observations.push(await frames.launch(() => app.mainWindow(), startedAt, context.plan.app.timeout, signal));
    else if (frames) observations.push({ type: 'no frame', missing: noWindow });
    await app.processes.look();
    await health.greet();
    if (!settings.explores) await health.windows.afterStep();
    await this.visual?.checkAppearanceOnce(signal);
    return observations;
  }

  async samplesOf(measure: string | undefined, observations: readonly Observation[]): Promise<Sample[]> {
    const { noFrames: missing, frames } = this;
    const all = missing ? [...observations, { type: 'no frame', missing } as const] : observations;
    return samplesFrom(measure, all, frames?.screen);
  }
}
