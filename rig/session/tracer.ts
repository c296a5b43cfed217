import { now } from '../base/clock.js';
import { inTime } from '../base/deadline.js';
import { messageOf } from '../base/fault.js';
import type { Verdict } from '../model/result.js';
import type { Absent, TracedPicture, TracedStep, TraceFile } from '../model/trace.js';
import type { AppWindow } from '../model/windows.js';
import { stepText } from '../steps/step-text.js';
import type { Snapshot } from '../ui/snapshots.js';
import type { AppLaunch, Shared } from './app-launch.js';
import type { Observation } from './observations.js';
import { appEnded, RecentSteps } from './recent-steps.js';
import type { Shot, StepRecord } from './step-record.js';
import { treesOf } from './trace-tree.js';

const listLimit = 1000;
const longestText = 1000;
/** Of checks that do not end the session, such as screenshots. */
const mostSoftTraces = 3;

const rounded = (milliseconds: number): number => Math.round(10 * milliseconds) / 10;

/** Keeps a session's last steps, and writes them as a trace among the evidence. */
export class Tracer {
  readonly steps: RecentSteps;
  private readonly startedAt = now();
  private readonly files = new WeakMap<Snapshot, Promise<string>>();
  private softTraces = 0;

  constructor(
    private readonly session: Shared,
    private readonly currentLaunch: () => AppLaunch | undefined,
  ) {
    this.steps = new RecentSteps(currentLaunch);
  }

  /** Call this off the clock. A screenshot or an audit that the step has failed gets its trace now. */
  async complete(record: StepRecord, observations: readonly Observation[]): Promise<void> {
    await this.steps.complete(record, !record.input || observations.some(({ type }) => type === 'frame'));
    await this.addToFailed(this.session.softChecks.all);
  }

  /** For `--trace`. Without its trace, the session has a warning. */
  async saveAsAsked(): Promise<string | undefined> {
    const verdict: Verdict = { name: 'trace', status: 'passed', warning: true, reason: 'A trace was asked for.' };
    const { trace } = await this.addTo(verdict, this.session.settings.pass);
    if (!trace && this.steps.records.length > 0) this.session.softChecks.record(verdict);
    return trace;
  }

  /** Gives a failure its trace. Trouble in doing so is told, and hides nothing. */
  async addTo<Failure extends Pick<Verdict, 'reason' | 'trace'>>(failure: Failure, name: string): Promise<Failure> {
    if (this.session.settings.explores || this.steps.records.length === 0) return failure;
    try {
      return Object.assign(failure, { trace: await this.save(name) });
    } catch (error) {
      return Object.assign(failure, { reason: `${failure.reason}\nThere is no trace: ${messageOf(error)}` });
    }
  }

  /** Gives one trace to those of these that have failed and have none. */
  async addToFailed(verdicts: readonly Verdict[]): Promise<void> {
    const [first, ...others] = verdicts.filter(({ status, trace }) => status === 'failed' && !trace);
    if (!first || this.softTraces++ >= mostSoftTraces) return;
    const { trace } = await this.addTo(first, first.name);
    for (const other of others) other.trace = trace;
  }

  /** Gives the path of the trace within the result folder. */
  private async save(name: string): Promise<string> {
    const { workspace, settings } = this.session;
    const { redact } = workspace;
    // A field may hold a whole document, of which only the start is shown.
    const clean = (text: string): string =>
      redact({ reason: text.length > longestText ? `${text.slice(0, longestText)}…` : text }).reason;
    const windows = settings.scenario.hasApp ? await this.windowsNow() : undefined;
    await this.steps.finish(windows ?? []);
    const [tree, steps] = await Promise.all([
      windows && this.treeOf(windows, clean),
      Promise.all(this.steps.records.map((record) => this.describe(record))),
    ]);
    const trace: TraceFile = { schemaVersion: 1, earlierSteps: this.steps.dropped, steps, tree };
    return workspace.save('evidence', `${name}-trace`, 'json', `${JSON.stringify(redact(trace))}\n`);
  }

  /** Also waits for the frames that are on their way. */
  private async windowsNow(): Promise<AppWindow[] | Absent> {
    const app = this.currentLaunch()?.app;
    const isGone = await app?.require().catch(() => true);
    if (!app || isGone || app.end) return appEnded;
    const { driver, pixels } = app.scene;
    const listing = Promise.resolve(pixels.screen?.frames.flush()).then(() => driver.windows.list());
    return inTime(listLimit, 'The windows were not listed', listing).catch((error) => ({ why: messageOf(error) }));
  }

  private async treeOf(windows: AppWindow[] | Absent, clean: (text: string) => string): Promise<TraceFile['tree']> {
    if ('why' in windows) return windows;
    const accessibility = this.currentLaunch()?.app.scene.driver.accessibility;
    if (!accessibility) return { why: "The app's accessibility tree cannot be read here." };
    if (windows.length === 0) return { why: 'The app had no window.' };
    return { windows: await treesOf(accessibility, windows, clean) };
  }

  private async describe(record: StepRecord): Promise<TracedStep> {
    const { cycle, completed, startedAt, endedAt = now(), log } = record;
    const { step } = record;
    const [before, after] = await Promise.all([record.before, record.after].map((shot) => this.keep(shot, startedAt)));
    return {
      action: step ? stepText(step) : 'launch',
      ...{ file: step?.file, line: step?.line, cycle, completed },
      ...{ startMs: rounded(startedAt - this.startedAt), durationMs: rounded(endedAt - startedAt) },
      ...{ callLog: log?.entries.sort((a, b) => a.atMs - b.atMs) ?? [], before, after },
    };
  }

  private async keep(shot: Shot | undefined, since: number): Promise<TracedPicture | Absent | undefined> {
    if (!shot || 'why' in shot) return shot;
    const { snapshot, at, targets } = shot;
    const file =
      this.files.get(snapshot) ??
      snapshot.png().then((png) => this.session.workspace.save('evidence', 'trace', 'png', png));
    this.files.set(snapshot, file);
    const { x, y, width, height } = snapshot.image;
    return {
      ...{ picture: await file, width, height, atMs: rounded(at - since) },
      targets: targets.map((target) => ({ ...target, x: target.x - x, y: target.y - y })),
    };
  }
}
