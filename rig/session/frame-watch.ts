import { now, sleep } from '../base/clock.js';
import { Deadline } from '../base/deadline.js';
import { failed, unlessUnanswerable } from '../base/fault.js';
import { getOrInsert } from '../base/maps.js';
import { duration } from '../base/words.js';
import { DrawnArea } from '../checks/drawn-area.js';
import { DrawnWindow } from '../checks/drawn-window.js';
import type { SoftChecks } from '../checks/soft-checks.js';
import { warning } from '../checks/verdict.js';
import type { Missing, NewEvent } from '../events/events.js';
import { roleOf, type TreeNode } from '../model/elements.js';
import { type Rect, union } from '../model/geometry.js';
import type { Image } from '../model/image.js';
import type { Step } from '../model/steps.js';
import type { AppWindow } from '../model/windows.js';
import { awaitDrawn, type Drawn, type FrameWait } from '../ui/await-drawn.js';
import { describeWindow } from '../ui/describe.js';
import type { AreaDrawing, Drawing, WindowDrawing } from '../ui/drawing.js';
import { MotionWatch } from '../ui/motion-watch.js';
import type { Scene } from '../ui/scene.js';
import type { ScreenHistory } from '../ui/screen-history.js';
import { ownPartOf } from '../ui/title-bar.js';
import { walk } from '../ui/tree.js';

/** How long an effect is waited for that was not drawn in an earlier cycle, or a window that has nothing to show. */
const shortWait = 100;
const flatWait = 5000;
/** How long the frame of a state on the way is waited for. */
const passingWait = 1000;
/** Its multiples spread evenly over a period, and never repeat. */
const goldenShare = 0.618_033_988_75;

const tooMuchDrawn = 'the app drew more during the step than the rig can keep in memory';

const showsItsName = new Set(['text', 'button', 'checkbox', 'radio', 'link', 'tab', 'menuitem', 'cell']);

const shownText = (node: TreeNode): boolean =>
  node.parent !== undefined &&
  !node.facts.role?.isChrome &&
  Boolean((showsItsName.has(roleOf(node) ?? '') ? node.facts.name : node.facts.value)?.trim());

/** One effect of one step, with what its witness learnt. */
export interface SeenDrawing {
  drawing: Drawing;
  unmetAt: number;
}

/** What earlier cycles have shown of a step, so that it need not be waited for as long again. */
interface Learnt {
  /** An effect was not drawn. */
  isUndrawn?: true;
  /** A state on the way was not drawn. */
  isPassingUndrawn?: true;
  /** The effect was drawn well before the app reported it, with nothing after that. */
  treeLags?: true;
}

/** Holds each effect to the frames: it waits until that is drawn, and says when it was. No step means the launch. */
export class FrameWatch {
  private rests = 0;
  /** By the step's id. */
  private readonly learnt = new Map<string, Learnt>();

  constructor(
    readonly screen: ScreenHistory,
    private readonly scene: Scene,
    private readonly softChecks: SoftChecks,
    /** The measures that have a budget. */
    private readonly budgeted: readonly string[],
  ) {}

  /**
   * An input that always follows a frame waits for the toolkit's next one, and a slowdown hides in that wait.
   * So it comes a period after the last frame, and then a part of one that differs each time.
   */
  async rest(signal: AbortSignal): Promise<void> {
    const { period } = this.screen.frames;
    this.rests += 1;
    const part = (this.rests * goldenShare) % 1;
    await sleep(Math.max(0, this.screen.lastDrawnAt + period - now()) + period * part, signal);
  }

  /** `window` may come to mean another, as when a splash screen gives way. */
  launch(window: WindowDrawing['window'], since: number, limit: number, signal: AbortSignal): Promise<NewEvent> {
    return this.window(undefined, { window }, { since, limit, signal });
  }

  async effects(step: Step, effects: readonly SeenDrawing[], since: number, deadline: Deadline): Promise<NewEvent[]> {
    const wait = { since, limit: step.timeout, signal: deadline.signal };
    if (effects.length > 0) deadline.note('waiting for that to be drawn');
    const events = await Promise.all(
      effects.map(({ drawing, unmetAt }) =>
        'window' in drawing ? this.window(step, drawing, wait) : this.area(step, drawing, unmetAt, wait),
      ),
    );
    for (const one of events) if (one.type === 'frame') deadline.log.add('drawn', one.at);
    return events;
  }

  /** Waits for a state that a step passes through, which its effect is then told from. It gives no verdict. */
  async passing(step: Step, drawing: AreaDrawing, since: number, signal: AbortSignal): Promise<void> {
    const learnt = this.learntOf(step);
    const limit = learnt.isPassingUndrawn ? shortWait : passingWait;
    const drawn = await this.awaitArea(drawing, since, { since, limit, signal });
    if ('why' in drawn) learnt.isPassingUndrawn = true;
  }

  /** Follows what the input has set moving, in the places of its effects or else in the whole window. */
  async settle(
    step: Step,
    effects: readonly SeenDrawing[],
    window: AppWindow,
    since: number,
    signal: AbortSignal,
  ): Promise<NewEvent[]> {
    if (await window.isPrivate?.()) return [await this.masked(step)];
    return Deadline.within(step.timeout, signal, async (deadline) => {
      const locate = async ({ drawing }: SeenDrawing): Promise<Rect | undefined> =>
        // An element that slides in has not reached its place yet.
        'window' in drawing ? (await drawing.window())?.bounds : drawing.in.bounds;
      const places = await deadline.race(Promise.all(effects.map(locate)), { unmet: 'The window could not be placed' });
      const bounds =
        places.filter((place) => place !== undefined).reduce<Rect | undefined>(union, undefined) ?? window.bounds;
      const motion = MotionWatch.start(this.screen, { region: bounds, since });
      if (!motion) return [this.missing(step, 'blocked', `Not measured: the motion, since ${tooMuchDrawn}.`)];
      const { times } = await motion.untilRest(this.scene, window.owner, deadline, 'The window did not come to rest');
      const [first] = times;
      if (first === undefined)
        return [this.missing(step, 'failed', `The step on line ${step.line} changed no pixel of its window.`)];
      const frame: NewEvent[] = effects.length === 0 ? [{ type: 'frame', at: first, bounds }] : [];
      return [...frame, { type: 'motion', times, period: this.screen.frames.period }];
    });
  }

  private awaitArea(drawing: AreaDrawing, unmetAt: number, wait: FrameWait): Promise<Drawn<DrawnArea>> {
    const detectorFor = (before: Image): DrawnArea => new DrawnArea(before, { ...drawing, unmetAt });
    const { since = wait.since, locate } = drawing;
    return awaitDrawn(this.screen, { ...wait, since, locate, detectorFor });
  }

  private async area(step: Step, drawing: AreaDrawing, unmetAt: number, wait: FrameWait): Promise<NewEvent> {
    const { label, drawnAt } = drawing;
    if (await drawing.in.isPrivate?.()) return this.masked(step);
    if (drawnAt !== undefined) return { type: 'frame', at: drawnAt, bounds: drawing.in.bounds };
    const learnt = this.learntOf(step);
    const limit = learnt.isUndrawn && !this.isBudgeted(step) ? shortWait : wait.limit;
    const drawn = await this.awaitArea(drawing, unmetAt, { ...wait, limit, trustsEarly: learnt.treeLags });
    if ('at' in drawn) {
      learnt.treeLags ??= drawn.isEarly;
      return { type: 'frame', at: drawn.at, bounds: drawing.in.bounds };
    }
    if (drawn.why === 'lost')
      return this.missing(step, 'blocked', `Not measured: when ${label} was drawn, since ${tooMuchDrawn}.`);
    learnt.isUndrawn = true;
    if (drawn.why === 'no place')
      return this.missing(step, 'blocked', `Not measured: whether ${label} was drawn. It has no place on screen.`);
    const reason = `The app reported the effect of the step on line ${step.line}, but no pixel showed it within ${duration(limit)}: ${label}.`;
    return this.missing(step, 'failed', reason);
  }

  private async window(step: Step | undefined, drawing: WindowDrawing, wait: FrameWait): Promise<NewEvent> {
    const { limit, signal } = wait;
    const learnt = this.learntOf(step);
    let window = await drawing.window();
    if (await window?.isPrivate?.()) return this.masked(step);
    const locate = async (): Promise<Rect | undefined> => {
      window = (await drawing.window()) ?? window;
      return window?.bounds;
    };
    const detectorFor = async (before: Image): Promise<DrawnWindow> =>
      new DrawnWindow(before, window ? await ownPartOf(this.scene.driver, window) : before, window?.shownAt);
    const hasNoMoreToShow = async (seen: DrawnWindow | undefined): Promise<boolean> =>
      seen?.partlyAt !== undefined || (seen?.flatSince !== undefined && !(await this.hasText(window, signal)));

    // Without a budget, a window that has nothing to show is waited for once, and not for a whole launch's time.
    const first = this.isBudgeted(step) ? limit : Math.min(limit, learnt.isUndrawn ? shortWait : flatWait);
    let drawn = await awaitDrawn(this.screen, { ...wait, limit: first, locate, detectorFor });
    if ('why' in drawn && drawn.why === 'not drawn' && first < limit && !(await hasNoMoreToShow(drawn.detector)))
      drawn = await awaitDrawn(this.screen, { ...wait, limit: limit - first, locate, detectorFor });
    if ('at' in drawn) return { type: 'frame', at: drawn.at, bounds: drawn.region };
    if (drawn.why !== 'not drawn') {
      const cause = drawn.why === 'lost' ? tooMuchDrawn : 'it is off the screen that is watched';
      return this.missing(step, 'blocked', `Not measured: whether a new window was drawn, since ${cause}.`);
    }
    const { region, detector } = drawn;
    const title = window ? `The window ${describeWindow(window)}` : 'The window';
    const at = detector.partlyAt ?? detector.flatSince;
    if (at === undefined) throw failed(`${title} is on screen, but was not drawn within ${duration(limit)}.`);
    if (!(await hasNoMoreToShow(detector)))
      throw failed(`${title} stayed one flat colour for ${duration(limit)}, although its accessibility tree has text.`);
    learnt.isUndrawn = true;
    const look = detector.partlyAt === undefined ? 'stayed one flat colour' : 'was painted only in a small part';
    this.warn(step, `${title} ${look} for ${duration(first)}. That counts as its frame, since no more came.`);
    return { type: 'frame', at, bounds: region };
  }

  private learntOf(step: Step | undefined): Learnt {
    return step ? getOrInsert(this.learnt, step.id, () => ({})) : {};
  }

  private isBudgeted(step: Step | undefined): boolean {
    return this.budgeted.includes(`${step ? step.measure : 'launch'}.frame`);
  }

  /** A window without a tree has no text to hold its pixels to. One that gives no answer may. */
  private async hasText(window: AppWindow | undefined, signal: AbortSignal): Promise<boolean> {
    const { accessibility } = this.scene.driver;
    const wording = {
      goal: "the window's text",
      unmet: 'The window is one flat colour, and did not tell whether it has text',
    };
    const nodes = await this.scene.untilWithin(flatWait, signal, wording, async () => {
      const root = window && (await accessibility.rootOf(window).catch(unlessUnanswerable));
      return root ? walk(accessibility, root, ['role', 'name', 'value']) : [];
    });
    return nodes.some(shownText);
  }

  /** What a private window drew cannot be seen, so the frames only catch up with the step. */
  private async masked(step: Step | undefined): Promise<NewEvent> {
    await this.screen.frames.flush();
    const reason = "Not measured: what a window drew. It shows the user's files, so it is black in the frames.";
    return this.missing(step, 'blocked', reason);
  }

  private missing(step: Step | undefined, status: Missing['status'], reason: string): NewEvent {
    this.warn(step, reason);
    return { type: 'no frame', missing: { status, reason } };
  }

  private warn(step: Step | undefined, reason: string): void {
    const name = step ? `frame on line ${step.line}` : 'frame of the launch';
    const place = step && { line: step.line };
    if (!this.softChecks.has(name)) this.softChecks.record({ ...warning(name, reason), place });
  }
}
