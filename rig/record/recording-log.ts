import { now } from '../base/clock.js';
import { Fault, Unanswered } from '../base/fault.js';
import { Wakeup } from '../base/wakeup.js';
import { holds } from '../model/geometry.js';
import { isModifier } from '../model/keys.js';
import type { Driver } from '../ports/driver.js';
import type { InputEvent } from '../ports/listener.js';
import type { HeardEvent, Snapshot } from './recording.js';
import { contentOf, placeElements, takeSnapshot } from './snapshot.js';

const pauses = { busy: 15, atRest: 120 };
const busyTime = 1500;
/** Most apps have answered an input by then, so the first look after it need not be taken again. */
const answerTime = 60;

/** The events and the snapshots of a recording, as they come. */
export class RecordingLog {
  readonly events: HeardEvent[] = [];
  readonly snapshots: Snapshot[] = [];
  private content = '';
  private looking = new AbortController();
  private outdatedAt = -Infinity;
  private readonly wakeup = new Wakeup();

  constructor(private readonly driver: Driver) {}

  hear(event: InputEvent): void {
    const heard: HeardEvent = event;
    this.events.push(heard);
    if (event.kind === 'move') return;
    const isCommand = event.kind === 'key' && event.text === undefined && !isModifier(event.key);
    // A look that an input cuts through tells neither what was before nor what came of it. During a text it still does.
    if (event.kind === 'up' || event.kind === 'wheel' || isCommand) {
      this.outdatedAt = event.at;
      this.looking.abort();
    }
    this.wakeup.wake();
    if (event.kind !== 'down') return;
    this.driver.windows.list().then(
      (windows) => Object.assign(heard, { window: windows.findLast(({ bounds }) => holds(bounds, event.point))?.id }),
      () => {},
    );
  }

  async pause(): Promise<void> {
    await this.wakeup.pause(now() - this.lastInput < busyTime ? pauses.busy : pauses.atRest);
    while (now() < this.outdatedAt + answerTime) await this.wakeup.pause(this.outdatedAt + answerTime - now());
  }

  async look(): Promise<void> {
    const { driver, snapshots, content: earlier } = this;
    const last = snapshots.at(-1);
    this.looking = new AbortController();
    const { signal } = this.looking;
    const next = await takeSnapshot(driver, last, signal).catch((error: unknown) => {
      // A window may close at any point of a look. If the app is gone, the session says so.
      if (signal.aborted || error instanceof Unanswered || (error instanceof Fault && error.status === 'failed'))
        return undefined;
      throw error;
    });
    if (!next) return;
    await placeElements(driver, next);
    // A place that was read after the next input may be that of the next layout.
    if (last && this.lastInput > next.endedAt && contentOf(next, false) === contentOf(last, false)) {
      Object.assign(next, { elements: last.elements, menuBar: last.menuBar });
    }
    this.content = contentOf(next, true);
    if (!last || this.content !== earlier) snapshots.push(next);
    else if (this.events.some(({ at }) => at > last.startedAt && at < next.endedAt))
      snapshots.push({ ...next, elements: last.elements, menuBar: last.menuBar });
    else last.confirmedAt = next.startedAt;
  }

  private get lastInput(): number {
    return this.events.at(-1)?.at ?? -Infinity;
  }
}
