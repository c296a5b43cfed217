import { now } from '../base/clock.js';
import { type EndedStep, eventsOf } from '../events/events.js';
import type { Rect } from '../model/geometry.js';
import type { Absent } from '../model/trace.js';
import type { AppWindow } from '../model/windows.js';
import type { Session } from '../session/session.js';
import { type Snapshot, Snapshots } from '../ui/snapshots.js';

const mostSteps = 10;
const mostBytes = 96 * 1024 ** 2;

export const appEnded: Absent = { why: 'The app was not running.' };
const tooLarge: Absent = { why: 'The pictures of the later steps took all the room that a trace has.' };

/** A snapshot with its time by `now()`, and the step's targets on the screen at that time. */
export type Shot = { snapshot: Snapshot; at: number; targets: Rect[] } | Absent;

export interface StepRecord extends Omit<EndedStep, 'events'> {
  /** Whether the step waited until its effect was drawn, or had none to draw. */
  isDrawn: boolean;
  targets: Rect[];
  before?: Shot;
  after?: Shot;
}

const snapshotIn = (shot: Shot | undefined): Snapshot | undefined =>
  shot && 'snapshot' in shot ? shot.snapshot : undefined;

/** The last steps of a session, with pictures from the frames that the rig has anyway. It never captures. */
export class RecentSteps {
  readonly records: StepRecord[] = [];
  dropped = 0;
  private readonly snapshots = new Snapshots();
  /** How things were as the current step's input went out. */
  private input?: { at: number; windows: readonly AppWindow[] };

  constructor(private readonly session: Session) {}

  /** The picture from before the input is made later, from the patches that the history keeps from now on. */
  noteInput(at: number): void {
    const { app } = this.session;
    this.input = app && { at, windows: app.scene.lastListed };
  }

  /** A step that failed gets its last picture in `finish`. */
  add({ events, ...ended }: EndedStep): void {
    const { input } = this;
    this.input = undefined;
    const targets = eventsOf('targets', events).at(-1)?.targets ?? [];
    const isDrawn = ended.isComplete && (!input || eventsOf('frame', events).length > 0);
    const record: StepRecord = { ...ended, isDrawn, targets };
    if (this.records.push(record) > mostSteps) {
      this.records.shift();
      this.dropped += 1;
    }
    record.before = input && this.shoot(input.windows, targets, input.at);
    this.bringUpToDate(record, record.before);
    if (ended.isComplete) this.setAfter(record, this.shoot(this.session.app?.scene.lastListed ?? []));
  }

  /** Gives the last step its final picture. `windows` are the app's now, or else why they are not known. */
  finish(windows: readonly AppWindow[] | Absent): void {
    const last = this.records.at(-1);
    if (!last) return;
    if ('why' in windows) last.after ??= windows;
    else if (!last.isDrawn) this.setAfter(last, this.shoot(windows, last.before ? [] : last.targets));
  }

  private shoot(windows: readonly AppWindow[], targets: Rect[] = [], time?: number): Shot | undefined {
    const { app } = this.session;
    if (!app) return undefined;
    const { screen } = app;
    if (!screen) return { why: 'Pictures come from frames, and "frames" is off here.' };
    if (time === undefined && app.end) return appEnded;
    const at = time ?? now();
    const snapshot = this.snapshots.take(screen, windows, time);
    return 'why' in snapshot ? snapshot : { snapshot, at, targets };
  }

  private setAfter(record: StepRecord, shot: Shot | undefined): void {
    record.after = shot;
    if (!snapshotIn(record.before)) this.bringUpToDate(record, shot);
    const kept = new Set<Snapshot>();
    let bytes = 0;
    for (const one of this.records.toReversed()) {
      for (const side of ['after', 'before'] as const) {
        const snapshot = snapshotIn(one[side]);
        if (!snapshot || kept.has(snapshot)) continue;
        bytes += snapshot.image.pixels.byteLength;
        if (bytes <= mostBytes) kept.add(snapshot);
        else one[side] = tooLarge;
      }
    }
    this.snapshots.keepOnly(kept);
  }

  /** A step that waited for no frame may end before its effect is drawn, so it takes the next step's first picture. */
  private bringUpToDate(record: StepRecord, shot: Shot | undefined): void {
    const previous = this.records[this.records.indexOf(record) - 1];
    if (!previous?.isComplete || previous.isDrawn || !shot || 'why' in shot) return;
    if (snapshotIn(previous.after)?.screen === shot.snapshot.screen) previous.after = { ...shot, targets: [] };
    previous.isDrawn = true;
  }
}
