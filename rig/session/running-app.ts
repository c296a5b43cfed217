import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Deadline, now } from '../base/deadline.js';
import { asFault, blocked, failed, ifAnswered } from '../base/fault.js';
import { listed } from '../base/words.js';
import { stepsOf } from '../model/plan.js';
import { describeEnding, isRunning, type ProcessIdentity } from '../model/processes.js';
import { expand } from '../model/text.js';
import type { Launch } from '../ports/desktop.js';
import { Scene } from '../ui/scene.js';
import { awaitMark, awaitReady } from './ready.js';
import type { Session } from './session.js';

const watchInterval = 50;
const desktopInterval = 250;
/** Setting up a display is not the app's time, so a short `app.timeout` does not limit it. */
const desktopLimit = 30_000;

/** One launch of the app in a fresh home, watched so that its end is noticed at once. */
export class RunningApp {
  readonly scene: Scene;
  /** The process that owns the windows, once the app is ready. */
  process?: ProcessIdentity;
  private desktopSeenAt = -Infinity;

  private constructor(
    private readonly session: Session,
    readonly launch: Launch,
  ) {
    this.scene = new Scene(launch.driver, session.run.plan.windows, () => session.variables);
    const watching = new AbortController();
    session.run.host.journal.defer(() => watching.abort());
    this.watch(watching.signal).catch((error: unknown) => session.stop(asFault(error)));
  }

  static async start(
    session: Session,
    log: string,
    adjust = (env: Record<string, string>) => env,
  ): Promise<RunningApp> {
    const { run, scenario, home, scratch, env, variables } = session;
    const { launcher, plan } = run;
    if (!launcher) throw new Error('no app was prepared');
    const args = [...plan.app.args, ...scenario.args].map((argument) => expand(argument, variables));
    const has = (kind: string): boolean => stepsOf(scenario).some(({ action }) => action.kind === kind);
    const conditions = {
      appearance: scenario.appearanceBy === 'rig' ? scenario.appearance : undefined,
      keyboardNavigation: has('audit'),
      capturesCovered: (session.inspection !== undefined && has('screenshot')) || session.pass === 'inspection',
    };
    const launch = await Deadline.within(Math.max(plan.app.timeout, desktopLimit), run.signal, (deadline) =>
      launcher.launch(
        { args, env: adjust(env), home, scratch, log: run.folder.absolute(log), ...conditions },
        deadline,
      ),
    );
    return new RunningApp(session, launch);
  }

  get owner(): ProcessIdentity {
    if (!this.process) throw new Error('the app is not ready');
    return this.process;
  }

  /** Waits for the app's first window or status item, or what the plan names. Returns how long the launch took. */
  async ready(): Promise<number> {
    const { session } = this;
    const { ready, timeout } = session.run.plan.app;
    const { owner, at } = await Deadline.within(timeout, session.signal, (deadline) =>
      ready?.mark ? awaitMark(session, ready.mark, deadline) : awaitReady(this.scene, ready, deadline),
    );
    this.process = owner;
    return at - this.launch.startedAt;
  }

  /** A dialog or a locked screen need not break a step, and still spoils a pass. Call this between timed stretches. */
  async requireClearDesktop(last: boolean): Promise<void> {
    if (!last && now() - this.desktopSeenAt < desktopInterval) return;
    const circumstance = await ifAnswered(this.scene.driver.circumstance?.() ?? Promise.resolve(undefined));
    this.desktopSeenAt = now();
    if (circumstance?.blocks) throw blocked(circumstance.note);
  }

  /** Throws if the app is gone, and says how it ended. */
  readonly require = async (): Promise<void> => {
    const { process, launch } = this;
    const lives = process
      ? await isRunning(this.session.run.host.system.processes, process)
      : (await launch.processes()).length > 0;
    if (lives) return;
    const ending = await launch.endingOf(process);
    const crashed = /^SIG(SEGV|ABRT|BUS|ILL|TRAP|FPE|SYS)$/.test(ending.signal ?? '');
    const how = crashed ? `crashed with ${ending.signal}` : describeEnding(ending);
    const survivors =
      process && ending.signal === undefined && ending.status === undefined ? await launch.processes() : [];
    const names = listed([...new Set(survivors.map(({ executable }) => basename(executable)))]);
    const advice = `\nThat was ${basename(process?.executable ?? '')}, and only its parent learns how. Still running: ${names}. If it showed only a splash screen, name the app's window in app.ready.`;
    throw failed(`The app ${how}${process ? '' : ' before it was ready'}.${names ? advice : ''}`);
  };

  private async watch(done: AbortSignal): Promise<void> {
    while (!done.aborted) {
      await this.require();
      await sleep(watchInterval);
    }
  }
}
