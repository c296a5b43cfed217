import { now } from '../base/clock.js';
import { inTime } from '../base/deadline.js';
import { messageOf } from '../base/fault.js';
import { warning } from '../checks/verdict.js';
import type { EndedStep, SessionEvent } from '../events/events.js';
import type { Absent, TracedPicture, TracedStep, TraceFile } from '../model/trace.js';
import type { AppWindow } from '../model/windows.js';
import type { Failure, Listener } from '../session/listener.js';
import type { Session } from '../session/session.js';
import { stepText } from '../steps/step-text.js';
import type { Snapshot } from '../ui/snapshots.js';
import { appEnded, RecentSteps, type Shot, type StepRecord } from './recent-steps.js';
import { treesOf } from './trace-tree.js';

const listLimit = 1000;
/** Of checks that do not end the session, such as screenshots. */
const mostSoftTraces = 3;

const rounded = (milliseconds: number): number => Math.round(10 * milliseconds) / 10;

/** Keeps a session's last steps, and writes them as a trace among the evidence. */
export class Tracer implements Listener {
  private readonly steps: RecentSteps;
  private readonly startedAt = now();
  private readonly files = new WeakMap<Snapshot, Promise<string>>();
  private softTraces = 0;
  /** A step that has ended, and is yet to be kept. */
  private ended?: EndedStep;

  constructor(private readonly session: Session) {
    this.steps = new RecentSteps(session);
  }

  onEvent(event: SessionEvent): void {
    if (event.type === 'sending') this.steps.noteInput(event.at);
    if (event.type === 'step-ended') this.ended = event;
  }

  /** A screenshot or an audit that the step has failed gets its trace now. */
  async afterStep(): Promise<void> {
    this.keepEnded();
    await this.addToFailedChecks();
  }

  /** Trouble in making the trace is told, and hides nothing. */
  async onFailure(failure: Pick<Failure, 'reason' | 'trace'>, name: string): Promise<void> {
    this.keepEnded();
    if (this.steps.records.length === 0) return;
    try {
      failure.trace = await this.save(name);
    } catch (error) {
      failure.reason += `\nThere is no trace: ${messageOf(error)}`;
    }
  }

  readonly beforeQuit = this.addToFailedChecks;
  readonly afterQuit = this.addToFailedChecks;

  /** For `--trace`. Without its trace, the session has a warning. */
  async saveAsAsked(): Promise<string | undefined> {
    const { options, softChecks } = this.session;
    const verdict = warning('trace', 'A trace was asked for.');
    await this.onFailure(verdict, options.purpose);
    if (!verdict.trace && this.steps.records.length > 0) softChecks.record(verdict);
    return verdict.trace;
  }

  private keepEnded(): void {
    if (this.ended) this.steps.add(this.ended);
    this.ended = undefined;
  }

  /** Gives one trace to the checks that have failed and have none. */
  private async addToFailedChecks(): Promise<void> {
    const [first, ...others] = this.session.softChecks.all.filter(({ status, trace }) => status === 'failed' && !trace);
    if (!first || this.softTraces++ >= mostSoftTraces) return;
    await this.onFailure(first, first.name);
    for (const other of others) other.trace = first.trace;
  }

  /** Gives the path of the trace within the result folder. */
  private async save(name: string): Promise<string> {
    const { workspace, context } = this.session;
    const windows = context.launcher ? await this.windowsNow() : undefined;
    this.steps.finish(windows ?? []);
    const [tree, steps] = await Promise.all([
      windows && this.treeOf(windows),
      Promise.all(this.steps.records.map((record) => this.describe(record))),
    ]);
    const trace: TraceFile = { schemaVersion: 1, earlierSteps: this.steps.dropped, steps, tree };
    return workspace.save(
      'evidence',
      `${name}-trace`,
      'json',
      `${JSON.stringify(context.secrets.publishable(trace))}\n`,
    );
  }

  /** Also waits for the frames that are on their way. */
  private async windowsNow(): Promise<AppWindow[] | Absent> {
    const { app } = this.session;
    const isGone = await app?.require().catch(() => true);
    if (!app || isGone || app.end) return appEnded;
    const listing = Promise.resolve(app.screen?.frames.flush()).then(() => app.scene.allWindows());
    return inTime(listLimit, 'The windows were not listed', listing).catch((error) => ({ why: messageOf(error) }));
  }

  private async treeOf(windows: AppWindow[] | Absent): Promise<TraceFile['tree']> {
    if ('why' in windows) return windows;
    if (windows.length === 0) return { why: 'The app had no window.' };
    return { windows: await treesOf(this.session.launched.scene.accessibility, windows) };
  }

  private async describe(record: StepRecord): Promise<TracedStep> {
    const { step, cycle, isComplete, startedAt, endedAt, callLog } = record;
    const [before, after] = await Promise.all([record.before, record.after].map((shot) => this.keep(shot, startedAt)));
    return {
      action: step ? stepText(step) : 'launch',
      file: step?.file,
      line: step?.line,
      cycle,
      completed: isComplete,
      startMs: rounded(startedAt - this.startedAt),
      durationMs: rounded(endedAt - startedAt),
      callLog: callLog.toSorted((a, b) => a.atMs - b.atMs),
      before,
      after,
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
