import { now, sleep } from '../base/clock.js';
import { Deadline } from '../base/deadline.js';
import { ifAnswered } from '../base/fault.js';
import {
  cannotBePinged,
  crashedOnQuitting,
  isCrash,
  judgeUnexpectedWindows,
  outlivedWindows,
  unknownEnding,
  unknownFocus,
  unknownServices,
} from '../checks/health.js';
import type { SoftChecks } from '../checks/soft-checks.js';
import type { ProcessIdentity } from '../model/processes.js';
import type { Verdict } from '../model/result.js';
import type { Step } from '../model/steps.js';
import { helperReports, judgeHelpers } from './helper-health.js';
import type { RunningApp } from './running-app.js';
import type { SessionContext, SessionSettings } from './settings.js';
import { UnexpectedWindows } from './unexpected-windows.js';
import type { Workspace } from './workspace.js';

/** How long the app is watched after the last step, for what that step has set off. */
const afterLastStep = 300;
/** A main loop that is away for this long hangs, unless the step's time-out allows more. */
const leastPatience = 5000;
const briefly = 1000;

/** Holds an app to what no step looks for: that it answers, shows no alert, keeps its helpers, and ends without a crash. */
export class Health {
  readonly windows: UnexpectedWindows;
  private patience = leastPatience;

  constructor(
    private readonly app: RunningApp,
    private readonly workspace: Workspace,
    private readonly softChecks: SoftChecks,
    private readonly signal: AbortSignal,
  ) {
    this.windows = new UnexpectedWindows(app.scene, signal);
  }

  allowFor({ timeout }: Step): void {
    this.patience = Math.max(leastPatience, timeout);
  }

  /** Asks the main loop of each process that has a window, and of the app's own. */
  async requireResponsive(): Promise<void> {
    const { scene, owner } = this.app;
    const answers = await Deadline.within(this.patience, this.signal, async (deadline) => {
      const unmet = 'The app hangs: its main loop did not answer';
      const owners = [owner, ...(await deadline.race(scene.windows(), { unmet })).map((window) => window.owner)];
      const ping =
        (process: ProcessIdentity) =>
        (within: Deadline): Promise<{ answered: boolean }> =>
          scene.until(within, { goal: 'the main loop to answer', unmet }, async () => ({
            answered: await scene.driver.windows.ping(process),
          }));
      return deadline.all([...new Map(owners.map((one) => [one.pid, one])).values()].map(ping));
    });
    // An app that has just gone cannot be asked either.
    await this.app.require();
    if (!answers.every(({ answered }) => answered)) this.softChecks.record(cannotBePinged());
  }

  /** Where an app need not answer pings, only an earlier answer tells a later silence from that. */
  async greet(): Promise<void> {
    const { scene, owner } = this.app;
    await Deadline.within(briefly, this.signal, (deadline) => deadline.race(scene.driver.windows.ping(owner))).catch(
      () => {},
    );
  }

  /** Watches the app after its last step. A hang, or an end that no step has allowed, throws. */
  async watch(): Promise<Verdict[]> {
    const { app, signal } = this;
    try {
      const isLeaving = async (): Promise<boolean> =>
        app.mayEnd && !app.end && (await ifAnswered(app.scene.windows()))?.length === 0;
      // An app may save its work after its last window has gone.
      const mustLeave = !app.scene.driver.windows.appsOutliveWindows;
      const wait = (await isLeaving()) ? (mustLeave ? this.patience : briefly) : afterLastStep;
      for (const start = now(); !app.end && now() - start < wait; await app.require())
        await sleep(afterLastStep / 10, signal);
      if (!app.end && mustLeave && (await isLeaving())) this.softChecks.record(outlivedWindows(wait));
      if (app.end) return [...(await this.judgeWindowsSeen()), ...(await judgeHelpers(app))];
      await this.requireResponsive();
      await this.requireClearDesktop();
      const unexpected = await this.windows.finish(this.patience, (png) => this.savePicture(png));
      const helpers = await judgeHelpers(app);
      const doubt = await app.launch.processesDoubt?.();
      await app.require();
      return [...judgeUnexpectedWindows(unexpected), ...helpers, ...(doubt ? [unknownServices(doubt)] : [])];
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    }
  }

  /** For an app that has exited: what it showed before still counts. */
  async judgeWindowsSeen(): Promise<Verdict[]> {
    return judgeUnexpectedWindows(await this.windows.seenSoFar((png) => this.savePicture(png)));
  }

  /** Notes the windows that the steps so far have brought up. */
  async catchUp(): Promise<void> {
    await sleep(afterLastStep, this.signal);
    await this.windows.afterStep();
  }

  /** Quits the app, unless it has ended. Where only a crash report tells how that went, the run looks for one as it ends. */
  async quit({ quitApps }: SessionContext, { scenario, pass }: SessionSettings, log: string): Promise<Verdict[]> {
    const { app, workspace } = this;
    for (const findCrash of helperReports(app, workspace)) quitApps.push({ scenario: scenario.name, pass, findCrash });
    const { end } = app;
    const { ending, at: goneAt } = end ?? { ending: await app.quit(), at: now() };
    if (isCrash(ending)) {
      const report = await app.launch.crashReport?.(app.owner, goneAt, this.signal);
      const crashReport = report && (await workspace.save('private', 'quit', report.extension, report.text));
      return [{ ...crashedOnQuitting(ending.signal, !end), log, crashReport }];
    }
    if (end && ending.isLaunchers) return [unknownEnding()];
    if (ending.signal !== undefined || ending.status !== undefined) return [];
    const {
      launch: { crashReport },
      owner,
    } = app;
    if (!crashReport) return [unknownEnding()];
    const findCrash = async (signal: AbortSignal): Promise<Verdict | undefined> => {
      const report = await crashReport(owner, goneAt, signal);
      if (!report) return undefined;
      return {
        ...crashedOnQuitting(report.cause, !end),
        log,
        crashReport: await workspace.save('private', 'quit', report.extension, report.text),
      };
    };
    quitApps.push({ scenario: scenario.name, pass, findCrash });
    return [];
  }

  private savePicture(png: Buffer): Promise<string> {
    return this.workspace.save('evidence', 'unexpected-window', 'png', png);
  }

  /** It may take the app's word to know who has the focus. */
  private async requireClearDesktop(): Promise<void> {
    const { app, signal, softChecks } = this;
    for (const start = now(); ; await sleep(50, signal)) {
      const isClear = await Deadline.within(2 * this.patience, signal, (deadline) =>
        deadline.race(ifAnswered(app.requireClearDesktop('now').then(() => true)), {
          unmet: 'The desktop did not answer',
          status: 'blocked',
        }),
      );
      if (isClear) return;
      if (now() - start > briefly) return softChecks.record(unknownFocus());
    }
  }
}
