import { now } from '../base/clock.js';
import type { Rect } from '../model/geometry.js';
import type { Step } from '../model/steps.js';
import type { AppWindow } from '../model/windows.js';
import type { ScreenHistory } from '../ui/screen-history.js';
import { ScreenChanges } from './screen-changes.js';

/** Looks of each kind may take this long, and this share of the time since the launch. */
const allowances = {
  surprise: { least: 3000, share: 0.25 },
  routine: { least: 250, share: 0.05 },
};
/** A caret or a spinner is narrower than any message. */
const narrowestMessage = 96;

export interface DueLook {
  /** Without frames, anything may have changed. */
  area?: Rect;
  done(isAllRead: boolean): void;
}

/** Says when the windows are worth a walk. A healthy cycle looks like the one before it, and so keeps its pace. */
export class LookSchedule {
  private readonly startedAt = now();
  private readonly spent = { surprise: 0, routine: 0 };
  private readonly changes?: ScreenChanges;

  /** `budgeted` are the measures that have a budget. */
  constructor(
    screen: ScreenHistory | undefined,
    private readonly budgeted: readonly string[],
  ) {
    this.changes = screen && new ScreenChanges(screen);
  }

  /** After a step or the launch, or with `isIdle`, during a step that leaves the app alone. */
  due(step: Step | undefined, windows: readonly AppWindow[], isIdle: boolean): DueLook | undefined {
    if (isIdle && step && this.isAskedFor(step)) return undefined;
    const change = this.changes?.after(step?.id ?? 'launch', windows);
    if (this.changes && !change) return undefined;
    if (isIdle && !(change?.isSurprise && change.area.width >= narrowestMessage)) return undefined;
    const kind = change?.isSurprise ? 'surprise' : 'routine';
    const { least, share } = allowances[kind];
    const start = now();
    if (this.spent[kind] > least + share * (start - this.startedAt)) return undefined;
    const done = (isAllRead: boolean): void => {
      this.spent[kind] += now() - start;
      if (isAllRead) change?.markRead();
    };
    return { area: change?.area, done };
  }

  /** Whether the plan asks for the step's figures, which a walk would add to. */
  private isAskedFor({ measure, namesMeasure }: Step): boolean {
    return namesMeasure !== false || this.budgeted.some((name) => name.startsWith(`${measure}.`));
  }
}
