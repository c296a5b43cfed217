import { now } from '../base/clock.js';
import type { Rect } from '../model/geometry.js';
import type { Step } from '../model/steps.js';
import type { Absent } from '../model/trace.js';
import type { AppWindow } from '../model/windows.js';
import { type Snapshot, Snapshots } from '../ui/snapshots.js';
import type { AppLaunch } from './app-launch.js';
import { type Shot, StepRecord } from './step-record.js';

const mostSteps = 10;
const mostBytes = 96 * 1024 ** 2;

export const appEnded: Absent = { why: 'The app was not running.' };
const tooLarge: Absent = { why: 'The pictures of the later steps took all the room that a trace has.' };

const snapshotIn = (shot: Shot | undefined): Snapshot | undefined =>
  shot && 'snapshot' in shot ? shot.snapshot : undefined;

/** The last steps of a session, with pictures from the frames that the rig has anyway. It never captures. */
export class RecentSteps {
  readonly records: StepRecord[] = [];
  dropped = 0;
  cycle?: number;
  private readonly snapshots = new Snapshots();

  constructor(private readonly currentLaunch: () => AppLaunch | undefined) {}

  /** Without a step, it is the launch. */
  begin(step?: Step): StepRecord {
    const record = new StepRecord(step, this.cycle, this.currentLaunch()?.app.scene);
    if (this.records.push(record) > mostSteps) {
      this.records.shift();
      this.dropped += 1;
    }
    return record;
  }

  /** Call this off the clock, once the windows have been listed after the step. */
  async complete(record: StepRecord, isDrawn: boolean): Promise<void> {
    Object.assign(record, { completed: true, isDrawn });
    this.endLast();
    const windows = this.currentLaunch()?.app.scene.lastListed ?? [];
    this.setAfter(record, this.shoot(windows));
  }

  /** Makes the picture from before the input, while the history still has it. */
  endLast(): void {
    const record = this.records.at(-1);
    if (!record) return;
    const { input, targets } = record;
    record.endedAt ??= now();
    if (input) record.before ??= this.shoot(input.windows, targets, input.at);
    this.bringUpToDate(record, record.before);
  }

  /** Gives the last step its final picture. `windows` are the app's now, or else why they are not known. */
  async finish(windows: readonly AppWindow[] | Absent): Promise<void> {
    const last = this.records.at(-1);
    if (!last) return;
    this.endLast();
    if ('why' in windows) last.after ??= windows;
    else if (!last.isDrawn) {
      // A step that got no further than its target shows where that is now.
      const isStuck = !last.completed && !last.input && last.hasTargets;
      if (isStuck) await last.locateTargets();
      this.setAfter(last, this.shoot(windows, isStuck ? last.targets : []));
    }
  }

  private shoot(windows: readonly AppWindow[], targets: Rect[] = [], time?: number): Shot | undefined {
    const launch = this.currentLaunch();
    if (!launch) return undefined;
    const { screen } = launch.app.scene.pixels;
    if (!screen) return { why: launch.noFrames?.reason ?? 'Pictures come from frames, and "frames" is off here.' };
    if (time === undefined && launch.app.end) return appEnded;
    const at = time ?? now();
    const snapshot = this.snapshots.take(screen, windows, time);
    return 'why' in snapshot ? snapshot : { snapshot, at, targets };
  }

  private setAfter(record: StepRecord, shot: Shot | undefined): void {
    record.after = shot;
    if (!snapshotIn(record.before)) this.bringUpToDate(record, shot);
    const kept = new Set<Snapshot>();
    let bytes = 0;
    this.withhold(tooLarge, (snapshot) => {
      if (!kept.has(snapshot)) bytes += snapshot.image.pixels.byteLength;
      if (bytes <= mostBytes) kept.add(snapshot);
      return !kept.has(snapshot);
    });
    this.snapshots.keepOnly(kept);
  }

  /** A step that waited for no frame may end before its effect is drawn, so it takes the next step's first picture. */
  private bringUpToDate(record: StepRecord, shot: Shot | undefined): void {
    const previous = this.records[this.records.indexOf(record) - 1];
    if (!previous?.completed || previous.isDrawn || !shot || 'why' in shot) return;
    if (snapshotIn(previous.after)?.screen === shot.snapshot.screen) previous.after = { ...shot, targets: [] };
    previous.isDrawn = true;
  }

  /** Goes through the pictures from the latest to the oldest. */
  private withhold(absent: Absent, isWithheld: (snapshot: Snapshot) => boolean): void {
    for (const record of this.records.toReversed()) {
      for (const side of ['after', 'before'] as const) {
        const snapshot = snapshotIn(record[side]);
        if (snapshot && isWithheld(snapshot)) record[side] = absent;
      }
    }
  }
}
