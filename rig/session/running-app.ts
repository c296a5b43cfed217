import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { now, sleep } from '../base/clock.js';
import { type Awaited, Deadline } from '../base/deadline.js';
import { asFault, blocked, Fault, failed, ifAnswered } from '../base/fault.js';
import { listed } from '../base/words.js';
import { isCrash } from '../checks/health.js';
import { notMeasured } from '../checks/verdict.js';
import { describeEnding, type Ending, isRunning, type ProcessIdentity } from '../model/processes.js';
import type { Verdict } from '../model/result.js';
import type { Step } from '../model/steps.js';
import { expand } from '../model/text.js';
import type { AppWindow } from '../model/windows.js';
import type { Launch, LaunchRequest } from '../ports/desktop.js';
import type { Host } from '../process/host.js';
import type { EndingWatch } from '../process/system.js';
import { Scene } from '../ui/scene.js';
import { ScreenHistory } from '../ui/screen-history.js';
import { AppProcesses } from './app-processes.js';
import { FrameWatch } from './frame-watch.js';
import { withLastLines } from './last-lines.js';
import { terminate } from './quit.js';
import type { SessionState } from './workspace.js';

const watchInterval = 50;
const desktopInterval = 250;
/** Setting up a display is not the app's time, so a short `app.timeout` does not limit it. */
const desktopLimit = 30_000;

/** A main loop that is away for this long hangs, unless the step's time-out allows more. */
const leastPatience = 5000;

export const silentDesktop: Awaited = { unmet: 'The desktop did not answer', status: 'blocked', code: 'host' };

/** How long the app gets to answer after this step. */
export const patienceAfter = (step: Step | undefined): number => Math.max(leastPatience, step?.timeout ?? 0);

export interface AppEnd {
  at: number;
  ending: Ending;
  /** Whether the rig has ended it. */
  isForced?: boolean;
  /** How long it outlived SIGTERM, if it had to be killed. */
  killedAfter?: number;
}

/** The app is gone. */
export class AppEnded extends Fault {
  constructor(
    reason: string,
    readonly ending: Ending,
  ) {
    super('failed', reason, isCrash(ending) ? 'crash' : 'exit');
  }
}

/** For what a plan without an app never asks. */
export function launched(app: RunningApp | undefined): RunningApp {
  if (!app) throw new Error('this session has launched no app');
  return app;
}

/** One launch of the app. A relaunch makes a new one. */
export class RunningApp {
  readonly scene: Scene;
  /** Where effects are waited for until they are drawn. */
  readonly frames?: FrameWatch;
  /** The process that owns the windows, once the app is ready. */
  process?: ProcessIdentity;
  /** The window with which the app became ready. A plan need not name it. */
  firstWindow?: string;
  /** The windows that came before that, and may linger. */
  splashes: readonly string[] = [];
  /** The window of the launch, if it has no border and no control, so that only a step tells it from a splash screen. */
  bareWindow?: { window: AppWindow; hasText: boolean };
  /** Once it has ended as it was allowed to. */
  end?: AppEnd;
  /** Until a step needs the app again, it may end, but not by a crash. */
  mayEnd = false;

  /** Tells how the app ended even when a launcher script is its parent. */
  private endingWatch?: EndingWatch;
  private all?: AppProcesses;
  private desktopSeenAt = -Infinity;
  private isWatched = true;
  /** What the process ran before a restart, which it may do by running its program anew. */
  private image?: string;

  private constructor(
    private readonly session: SessionState,
    /** The part of the journal that ends this launch. */
    readonly host: Host,
    readonly launch: Launch,
    /** The app's output, within the result folder. */
    readonly output: string,
    /** What is drawn, where frames are kept. */
    readonly screen: ScreenHistory | undefined,
    /** For the successor of an app that has restarted itself: when it was asked to, and its windows. */
    readonly follows?: { since: number; windows: readonly string[] },
  ) {
    const { context, subject, options, workspace, stopwatch } = session;
    screen?.frames.useCaptures(launch.driver.windows);
    const means = { screen, reader: context.reader, directory: subject.directory };
    this.scene = new Scene(launch.driver, subject.windows, () => workspace.variables, stopwatch, means, workspace.seen);
    if (screen && options.frames === 'awaited') this.frames = new FrameWatch(screen, this.scene, session);
  }

  static async start(session: SessionState, isRelaunch: boolean): Promise<RunningApp> {
    const { context, subject, options, workspace } = session;
    const { launcher, folder, signal } = context;
    const { keptHome, appearance, keyboardNavigation, capturesCovered, usesClipboard } = options;
    if (!launcher) throw new Error('no app was prepared');
    const host = context.host.scope();
    const output = workspace.newFile('private', '', 'log');
    let screen: ScreenHistory | undefined;
    const onFrames: LaunchRequest['onFrames'] = (frames) => {
      screen = new ScreenHistory(frames);
    };
    const request: LaunchRequest = {
      host,
      home: workspace.home,
      scratch: isRelaunch ? await host.scratchFolder() : workspace.scratch,
      args: subject.app.args.map((argument) => expand(argument, workspace.variables)),
      env: options.environment?.(workspace.env) ?? workspace.env,
      log: folder.absolute(output),
      homeIsKept: keptHome !== undefined || options.mayRelaunch,
      homeIsUsed: isRelaunch || keptHome?.isUsed,
      appearance,
      keyboardNavigation,
      capturesCovered,
      usesClipboard,
      scale: subject.app.scale,
      onFrames: options.frames && onFrames,
    };
    const launch = await Deadline.within(Math.max(subject.app.timeout, desktopLimit), signal, (deadline) =>
      launcher.launch(request, deadline),
    ).catch((error: unknown) => {
      const fault = asFault(error);
      if (!existsSync(request.log)) throw fault;
      if (fault.status === 'failed') fault.message = withLastLines(fault.message, readFileSync(request.log, 'utf8'));
      throw Object.assign(fault, { log: output });
    });
    return new RunningApp(session, host, launch, output, screen);
  }

  successor(since: number): RunningApp {
    const { session, host, launch, output, screen, scene } = this;
    return new RunningApp(session, host, launch, output, screen, {
      since,
      windows: scene.lastListed.map(({ id }) => id),
    });
  }

  get startedAt(): number {
    return this.follows?.since ?? this.launch.startedAt;
  }

  allowEnd(purpose?: 'restart'): void {
    this.mayEnd = true;
    if (purpose) this.image = this.host.system.processes.imageOf?.(this.owner.pid);
  }

  get owner(): ProcessIdentity {
    if (!this.process) throw new Error('the app is not ready');
    return this.process;
  }

  /** Why frames have no times, although they were asked for. */
  get noFrameTimes(): Verdict | undefined {
    const trouble = this.screen?.frames.trouble;
    const what = `the times of frames. What was drawn is verified by captures instead. ${trouble}`;
    return trouble ? notMeasured('frames', what) : undefined;
  }

  get processes(): AppProcesses {
    this.all ??= new AppProcesses(this.host, this.launch, this.owner, this.session.stopwatch.log);
    return this.all;
  }

  /** While a tool measures the app, it is asked as little as can be. */
  setMeasured(isMeasured: boolean): void {
    this.scene.finder.isMeasured = isMeasured;
    this.scene.driver.accessibility.setMeasured(isMeasured);
  }

  /** Takes a process for the app, once that has shown its window or status item. */
  adopt(owner: ProcessIdentity, firstWindow: string | undefined, splashes: readonly string[]): void {
    const { host } = this;
    this.process = owner;
    if (this.follows) this.launch.adopt?.(owner);
    this.firstWindow = firstWindow;
    this.splashes = splashes;
    this.endingWatch = host.system.watchEnding?.(owner);
    host.journal.defer(() => {
      this.endingWatch?.close();
      this.endingWatch = undefined;
    });
  }

  /** Rejects as soon as the app is gone, unless the rig has quit it. */
  async watch(): Promise<void> {
    this.host.journal.defer(() => {
      this.isWatched = false;
    });
    while (this.isWatched && !this.end) {
      await this.require().catch((error: unknown) => (this.isWatched ? Promise.reject(error) : undefined));
      await sleep(watchInterval);
    }
  }

  /** A dialog or a locked screen need not break a step, and still spoils a pass. Says whether the app told who has the focus. */
  async requireClearDesktop(when: 'if due' | 'now', deadline: Deadline): Promise<boolean> {
    if (when === 'if due' && now() - this.desktopSeenAt < desktopInterval) return true;
    const look = async () => ({ circumstance: await this.scene.driver.circumstance?.() });
    const seen = await deadline.race(ifAnswered(look()), silentDesktop);
    if (seen) this.desktopSeenAt = now();
    if (seen?.circumstance?.blocks) throw blocked(seen.circumstance.note, 'host');
    return seen !== undefined;
  }

  /** For a step that needs the app, after one that may have ended it. */
  async requireRunning(): Promise<void> {
    if (!this.mayEnd) return;
    await this.require();
    if (this.end)
      throw failed(
        `The app ${describeEnding(this.end.ending)} at an earlier step, and this one needs it. Add "relaunch: true" before it.`,
        'exit',
      );
    this.mayEnd = false;
  }

  /** Throws if the app is gone, and says how it ended, unless that was allowed and clean. */
  async require(): Promise<void> {
    if (this.end) return;
    const { process, launch } = this;
    const lives = process
      ? await isRunning(this.host.system.processes, process)
      : (await launch.processes()).length > 0;
    const at = now();
    const image = lives && process && this.image && this.host.system.processes.imageOf?.(process.pid);
    if (image && image !== this.image) this.end ??= { at, ending: { status: 0 } };
    if (lives) return;
    const ending = await this.ending();
    if (this.mayEnd && ending.signal === undefined && !ending.status) {
      this.end ??= { at, ending };
      return;
    }
    const how = isCrash(ending) ? `crashed with ${ending.signal}` : describeEnding(ending);
    const survivors =
      process && ending.signal === undefined && ending.status === undefined ? await launch.processes() : [];
    const names = listed([...new Set(survivors.map(({ executable }) => basename(executable)))]);
    const advice = `\nThe process that ended was ${basename(process?.executable ?? '')}, and its exit status is not known. Still running: ${names}. If it showed only a splash screen, name the app's window in app.ready.`;
    if (this.follows && !process) throw new AppEnded('The app ended, and left no successor running.', ending);
    throw new AppEnded(`The app ${how}${process ? '' : ' before it was ready'}.${names ? advice : ''}`, ending);
  }

  /** Ends the app, unless it has ended. */
  async quit(): Promise<AppEnd> {
    if (this.end) return this.end;
    this.isWatched = false;
    const { killedAfter } = await terminate(this.host.system.processes, this.launch, this.owner);
    return { ending: await this.ending(), at: now(), isForced: true, killedAfter };
  }

  /** The launch is asked first, since it waits until the process has been collected. */
  private async ending(): Promise<Ending> {
    const told = await this.launch.endingOf(this.process);
    return (await this.endingWatch?.read()) ?? told;
  }
}
