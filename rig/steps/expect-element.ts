import { now } from '../base/clock.js';
import { briefly } from '../base/deadline.js';
import { failed } from '../base/fault.js';
import { duration } from '../base/words.js';
import { notMeasured, undecided, warning } from '../checks/verdict.js';
import type { Verdict } from '../model/result.js';
import { type ElementSelector, isOfPixels, type Range } from '../model/selectors.js';
import { placeOfStep } from '../model/steps.js';
import { FlashWatch } from '../ui/flash-watch.js';
import { inRange, type Match } from '../ui/match.js';
import type { Scope } from '../ui/scene.js';
import { accountForScreen, awaitContainer, searchWithEvidence } from './absence.js';
import type { StepContext } from './context.js';
import { describeCount, type Subject } from './expect-subjects.js';
import { requireSeen } from './presence.js';

const outOfSightLimit = 3000;

/** The elements that a selector matches. With a `span`, their count must hold for that long. */
export class ElementSubject implements Subject {
  readonly asksApp = true;
  readonly wanted: string;
  readonly unmet?: string;
  readonly readsPixels: boolean;
  private readonly label: string;
  private frames?: FlashWatch;
  private startedAt = 0;
  private matches: Match[] = [];

  constructor(
    private readonly element: ElementSelector,
    private readonly scope: Scope,
    private readonly range: Range,
    private readonly span: number | undefined,
    private readonly context: StepContext,
  ) {
    this.label = context.scene.describe(element, scope);
    this.wanted = `${describeCount(range)} of ${this.label}`;
    this.unmet = range.max === 0 ? `${this.label} did not go away` : undefined;
    this.readsPixels = isOfPixels(element);
  }

  async around(watch: () => Promise<void>): Promise<void> {
    const { element, scope, range, context } = this;
    if (!range.min) await awaitContainer(element, scope, context);
    if (!this.span) return watch();
    if (this.readsPixels || (range.max === 0 && !context.scene.finder.isMeasured))
      this.frames = await this.watchFrames();
    this.startedAt = now();
    try {
      if (!range.min && !this.readsPixels) await accountForScreen(element, scope, this.wanted, context);
      await watch();
      const end = now();
      if (!range.min) await accountForScreen(element, scope, this.wanted, context);
      if (range.max === 0 && !element.image) await context.offClock('frames', () => this.requireNoFlash(end));
    } finally {
      this.frames?.stop();
    }
  }

  async look(): Promise<number> {
    const { element, scope, range, context } = this;
    const { scene } = context;
    const askedAt = now();
    // To compare the tree with the screen takes time in which nothing is looked for, so a span has that at its ends.
    const matches = await (range.min || this.span
      ? scene.count(element, scope, range.max === undefined ? (range.min ?? 1) : 'all')
      : searchWithEvidence(element, scope, context));
    // A search of the pixels sees one moment, which may be any in the time that it takes.
    if (!this.readsPixels) this.frames?.noteLook(askedAt);
    if (inRange(matches.length, range)) scene.noteAwaitedAmong(element, matches, range.min ?? 1);
    this.matches = matches;
    return matches.length;
  }

  isInFrames(): boolean {
    const { frames, range, element } = this;
    return frames !== undefined && (frames.wasSteady || (range.max === 0 && !element.image));
  }

  explain(): Promise<string> {
    const { element, scope, range } = this;
    const { scene } = this.context;
    return this.readsPixels && range.min ? scene.explainMiss(element, scope) : scene.explainOutOfSight(element, scope);
  }

  afterwards(): Promise<void> {
    const { element, matches, range, scope, context } = this;
    return range.min ? requireSeen(element, matches, range.min, scope, context) : this.noteOutOfSight();
  }

  /** An absence is one from view. It may help to know of a match that is only scrolled away. */
  private async noteOutOfSight(): Promise<void> {
    const { element, scope, range, label } = this;
    const { scene, session, step, deadline } = this.context;
    const name = `absence on line ${step.line}`;
    if (range.max !== 0 || scene.finder.isMeasured || session.softChecks.has(name)) return;
    const found = await briefly(outOfSightLimit, deadline.signal, (signal) =>
      scene.searchOutOfSight(element, scope, signal),
    );
    const advice = '"showing: any" would count that.';
    if (!found) this.record(notMeasured(name, `whether ${label} matches what is scrolled out of sight. ${advice}`));
    else if (found.length > 0)
      this.record(
        warning(name, `${label} is absent only from view: it matches what is scrolled out of sight. ${advice}`),
      );
  }

  private async watchFrames(): Promise<FlashWatch | undefined> {
    const { scene, deadline } = this.context;
    const start = async () => ({ frames: await FlashWatch.start(scene, this.element, this.scope) });
    return (await scene.confirm(deadline, this.label, start)).frames;
  }

  private async requireNoFlash(end: number): Promise<void> {
    const { frames, span = 0, context } = this;
    const flash = await frames?.flashUntil(end);
    if (!flash) return;
    const expected = `The plan expects ${this.wanted} for ${duration(span)}`;
    const when = flash.is === 'unknown' ? '' : `after ${duration(Math.max(flash.at - this.startedAt, 0))}`;
    if (flash.is === 'drawn') throw failed(`${expected}, but ${when} that text was drawn for a moment.`);
    const what =
      flash.is === 'possible'
        ? `${when} text that may have been a match was drawn for a moment`
        : 'more was drawn meanwhile than the rig could go through';
    const reason = `what showed between two looks. ${expected}, and ${what}. Leave out what changes with "within" or "in".`;
    this.record(undecided(`expectation on line ${context.step.line}`, true, reason));
  }

  private record(verdict: Verdict): void {
    const { session, step } = this.context;
    session.softChecks.record({ ...verdict, place: placeOfStep(step) });
  }
}
