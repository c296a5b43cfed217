import { basename } from 'node:path';
import type { Stopwatch } from '../base/clock.js';
import { now, sleep } from '../base/clock.js';
import { Deadline } from '../base/deadline.js';
import { blocked, Fault, failed } from '../base/fault.js';
import { listed } from '../base/words.js';
import { isCrash } from '../checks/health.js';
import { areaOf } from '../model/geometry.js';
import { isScripted } from '../model/plan.js';
import type { Ending, ProcessIdentity } from '../model/processes.js';
import { describeEnding, isRunning, sameBirth } from '../model/processes.js';
import { stepsOf } from '../model/steps.js';
import { expand } from '../model/text.js';
import type { AppWindow } from '../model/windows.js';
import type { Launch, LaunchRequest } from '../ports/desktop.js';
import { signalProcess, stopProcesses, withDescendants } from '../process/family.js';
import type { EndingWatch } from '../process/system.js';
import { moduleOf, startsApp } from '../steps/registry.js';
import { Scene } from '../ui/scene.js';
import type { ScreenHistory } from '../ui/screen-history.js';
import { AppProcesses } from './app-processes.js';
import type { Dismissals } from './dismissals.js';
import { awaitMark, awaitReady } from './ready.js';
import type { SessionContext, SessionSettings } from './settings.js';
import type { Workspace } from './workspace.js';

const watchInterval = 50;
const desktopInterval = 250;
/** Setting up a display is not the app's time, so a short `app.timeout` does not limit it. */
const desktopLimit = 30_000;
const wrapperWait = 200;

/** The app is gone. */
export class AppEnded extends Fault {
  constructor(
    reason: string,
    readonly ending: Ending,
  ) {
    super('failed', reason);
  }
}

/** One launch of the app, and the state of its process. */
export class RunningApp {
  readonly scene: Scene;
  /** The process that owns the windows, once the app is ready. */
  process?: ProcessIdentity;
  /** Set while a step has let the app end. */
  mayEnd = false;
  /** Once it has done so. */
  end?: { at: number; ending: Ending };
  /** Tells how the app ended even when a launcher script is its parent. */
  private endingWatch?: EndingWatch;
  private all?: AppProcesses;
  private desktopSeenAt = -Infinity;
  private isWatched = true;

  private constructor(
    private readonly context: SessionContext,
    private readonly workspace: Workspace,
    readonly launch: Launch,
    stopwatch: Stopwatch,
    screen: ScreenHistory | undefined,
  ) {
    const means = { screen, reader: context.reader, directory: context.plan.directory };
    this.scene = new Scene(launch.driver, context.plan.windows, () => workspace.variables, stopwatch, means);
  }

  static async start(
    context: SessionContext,
    settings: SessionSettings,
    workspace: Workspace,
    stopwatch: Stopwatch,
    { log, onFrames, isRelaunch }: Pick<LaunchRequest, 'log' | 'onFrames'> & { isRelaunch: boolean },
    screen: () => ScreenHistory | undefined,
  ): Promise<RunningApp> {
    const { launcher, plan, folder, signal } = context;
    const { scenario, visual, explores, environment = (planned) => planned } = settings;
    const { home, env, variables } = workspace;
    const scratch = isRelaunch ? await context.host.scratchFolder() : workspace.scratch;
    if (!launcher) throw new Error('no app was prepared');
    const needs = stepsOf(scenario).flatMap((step) => moduleOf(step).needs ?? []);
    const request: LaunchRequest = {
      host: context.host,
      ...{ home, scratch, onFrames, env: environment(env), log: folder.absolute(log) },
      homeIsKept: settings.keptHome !== undefined || isScripted(scenario) || stepsOf(scenario).some(startsApp),
      homeIsUsed: isRelaunch || settings.keptHome?.isUsed,
      args: [...plan.app.args, ...scenario.args].map((argument) => expand(argument, variables)),
      appearance: scenario.appearanceBy === 'rig' ? scenario.appearance : undefined,
      keyboardNavigation: scenario.keyboardNavigation || needs.includes('keyboard navigation'),
      capturesCovered:
        explores || (visual !== undefined && (isScripted(scenario) || needs.includes('covered windows'))),
    };
    const launch = await Deadline.within(Math.max(plan.app.timeout, desktopLimit), signal, (deadline) =>
      launcher.launch(request, deadline),
    );
    return new RunningApp(context, workspace, launch, stopwatch, screen());
  }

  get owner(): ProcessIdentity {
    if (!this.process) throw new Error('the app is not ready');
    return this.process;
  }

  get processes(): AppProcesses {
    this.all ??= new AppProcesses(this.context.host, this.launch, this.owner);
    return this.all;
  }

  /** Waits for the app's first window or status item, or what the plan names. Returns how long the launch took. */
  async ready(signal: AbortSignal, dismissals: Dismissals): Promise<number> {
    const { ready, timeout } = this.context.plan.app;
    const { owner, at } = await Deadline.within(timeout, signal, (deadline) => {
      dismissals.during(deadline, (work) => deadline.excluding(work));
      const unfollow = this.scene.pixels.clock.follow(deadline);
      const waiting = ready?.mark
        ? awaitMark(this.scene, this.workspace.marks, ready.mark, deadline, dismissals)
        : awaitReady(this.scene, ready, deadline, dismissals);
      return waiting.finally(unfollow);
    });
    this.process = owner;
    const { system, journal } = this.context.host;
    this.endingWatch = system.watchEnding?.(owner);
    journal.defer(() => {
      this.endingWatch?.close();
      this.endingWatch = undefined;
    });
    return at - this.launch.startedAt;
  }

  /** The window that the plan waits for, or else the largest: a first one may be a splash screen, or hold nothing. */
  async mainWindow(): Promise<AppWindow | undefined> {
    const windows = await this.scene.windows();
    if (this.context.plan.app.ready?.window) return windows.find(({ id }) => id === this.scene.firstWindow);
    return windows.toSorted((a, b) => areaOf(b.bounds) - areaOf(a.bounds))[0];
  }

  /** Rejects as soon as the app is gone, unless the rig has quit it. */
  async watch(): Promise<void> {
    this.context.host.journal.defer(() => {
      this.isWatched = false;
    });
    while (this.isWatched && !this.end) {
      await this.require().catch((error: unknown) => (this.isWatched ? Promise.reject(error) : undefined));
      await sleep(watchInterval);
    }
  }

  /** A dialog or a locked screen need not break a step, and still spoils a pass. Call this between timed stretches. */
  async requireClearDesktop(when: 'if due' | 'now'): Promise<void> {
    if (when === 'if due' && now() - this.desktopSeenAt < desktopInterval) return;
    const circumstance = await this.scene.driver.circumstance?.();
    this.desktopSeenAt = now();
    if (circumstance?.blocks) throw blocked(circumstance.note);
  }

  /** For a step that needs the app, after one that may have ended it. */
  async requireRunning(): Promise<void> {
    if (!this.mayEnd) return;
    await this.require();
    if (this.end)
      throw failed(
        `The app ${describeEnding(this.end.ending)} at an earlier step, and this one needs it. Add "relaunch: true" before it.`,
      );
    this.mayEnd = false;
  }

  /** Throws if the app is gone, and says how it ended, unless that was allowed and clean. */
  async require(): Promise<void> {
    if (this.end) return;
    const { process, launch } = this;
    const lives = process
      ? await isRunning(this.context.host.system.processes, process)
      : (await launch.processes()).length > 0;
    if (lives) return;
    const [at, told] = [now(), await launch.endingOf(process)];
    const ending = (this.mayEnd && this.endingWatch?.read()) || told;
    if (this.mayEnd && ending.signal === undefined && !ending.status) {
      this.end ??= { at, ending };
      return;
    }
    const how = isCrash(ending) ? `crashed with ${ending.signal}` : describeEnding(ending);
    const survivors =
      process && ending.signal === undefined && ending.status === undefined ? await launch.processes() : [];
    const names = listed([...new Set(survivors.map(({ executable }) => basename(executable)))]);
    const advice = `\nThe process that ended was ${basename(process?.executable ?? '')}, and its exit status is not known. Still running: ${names}. If it showed only a splash screen, name the app's window in app.ready.`;
    throw new AppEnded(`The app ${how}${process ? '' : ' before it was ready'}.${names ? advice : ''}`, ending);
  }

  /** Sends the app TERM, and KILL if that does not end it. Says how it ended, as far as the system tells. */
  async quit(): Promise<Ending> {
    const { owner, launch } = this;
    const { processes } = this.context.host.system;
    this.isWatched = false;
    // Only a parent learns how a process ends, and a wrapper may not pass that on. Without one, the rig is the parent.
    const members = await launch.processes();
    const wrappers = members.filter((one) =>
      withDescendants(members, [one]).some((inner) => inner !== one && sameBirth(inner, owner)),
    );
    for (const wrapper of wrappers) await signalProcess(processes, wrapper, 'SIGTERM');
    const anyLives = async (): Promise<boolean> =>
      (await Promise.all(wrappers.map((one) => isRunning(processes, one)))).includes(true);
    for (const start = now(); now() - start < wrapperWait && (await anyLives()); ) await sleep(2);
    await stopProcesses(processes, async () => {
      const current = await processes.find(owner.pid);
      return current && sameBirth(current, owner) ? [current] : [];
    });
    return launch.endingOf(owner);
  }
}
