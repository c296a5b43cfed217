import { now, sleep } from '../base/clock.js';
import { Deadline } from '../base/deadline.js';
import { failed, unlessUnanswerable } from '../base/fault.js';
import { duration } from '../base/words.js';
import { DrawnArea } from '../checks/drawn-area.js';
import { DrawnWindow } from '../checks/drawn-window.js';
import type { SoftChecks } from '../checks/soft-checks.js';
import type { TreeNode } from '../model/elements.js';
import { roleOf } from '../model/elements.js';
import type { Rect } from '../model/geometry.js';
import { union } from '../model/geometry.js';
import type { Step } from '../model/steps.js';
import type { AppWindow } from '../model/windows.js';
import type { AreaDrawing, Drawing, WindowDrawing } from '../steps/drawing.js';
import type { Drawn } from '../ui/await-drawn.js';
import { awaitDrawn } from '../ui/await-drawn.js';
import { describeWindow } from '../ui/describe.js';
import type { Scene } from '../ui/scene.js';
import type { ScreenHistory } from '../ui/screen-history.js';
import { MotionWatch } from '../ui/motion-watch.js';
import { ownPartOf } from '../ui/title-bar.js';
import { walk } from '../ui/tree.js';
import type { Missing, Observation } from './observations.js';

/** How long an effect is waited for that was not drawn in an earlier cycle, or a window that has nothing to show. */
const shortWait = 100;
const flatWait = 5000;
/** How long the frame of a state on the way is waited for. */
const passingWait = 1000;
/** Its multiples spread evenly over a period, and never repeat. */
const goldenShare = 0.618_033_988_75;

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

/** Holds each effect to the frames: it waits until that is drawn, and says when it was. */
export class FrameWatch {
  private rests = 0;
  /** The steps of which an effect has not been drawn, and need not be waited for as long again. */
  private readonly undrawn = new WeakSet<object>();
  /** The steps whose effect was drawn well before the app reported it, with nothing after that. */
  private readonly lagging = new WeakSet<Step>();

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
    const {
      lastDrawnAt,
      frames: { period },
    } = this.screen;
    this.rests += 1;
    await sleep(Math.max(0, lastDrawnAt + period - now()) + period * ((this.rests * goldenShare) % 1), signal);
  }

  /** `window` may come to mean another, as when a splash screen gives way. */
  launch(window: WindowDrawing['window'], since: number, limit: number, signal: AbortSignal): Promise<Observation> {
    return this.window({ window }, this, since, limit, signal);
  }

  async effects(
    step: Step,
    effects: readonly SeenDrawing[],
    since: number,
    deadline: Deadline,
  ): Promise<Observation[]> {
    const limit = this.undrawn.has(step) && !this.isBudgeted(step) ? shortWait : step.timeout;
    if (effects.length > 0) deadline.note('waiting for that to be drawn');
    const observations = await Promise.all(
      effects.map(({ drawing, unmetAt }) =>
        'window' in drawing
          ? this.window(drawing, step, since, step.timeout, deadline.signal)
          : this.area(drawing, step, { since, limit, signal: deadline.signal }, unmetAt),
      ),
    );
    for (const one of observations) if (one.type === 'frame') deadline.log.add('drawn', one.at);
    return observations;
  }

  /** Waits for a state that a step passes through, which its effect is then told from. It gives no verdict. */
  async passing(step: Step, drawing: AreaDrawing, since: number, signal: AbortSignal): Promise<void> {
    const drawn = await awaitDrawn(this.screen, {
      ...{ since, signal, locate: drawing.locate, limit: this.undrawn.has(step.action) ? shortWait : passingWait },
      detectorFor: (before) => new DrawnArea(before, { ...drawing, unmetAt: since }),
    });
    if ('why' in drawn) this.undrawn.add(step.action);
  }

  /** Follows what the input has set moving, in the places of its effects or else in the whole window. */
  async settle(
    step: Step,
    effects: readonly SeenDrawing[],
    window: AppWindow,
    since: number,
    signal: AbortSignal,
  ): Promise<Observation[]> {
    const { screen, scene } = this;
    return Deadline.within(step.timeout, signal, async (deadline) => {
      const locate = async ({ drawing }: SeenDrawing): Promise<Rect | undefined> =>
        // An element that slides in has not reached its place yet.
        'window' in drawing ? (await drawing.window())?.bounds : drawing.in.bounds;
      const places = await deadline.race(Promise.all(effects.map(locate)), { unmet: 'The window could not be placed' });
      const bounds =
        places.filter((place) => place !== undefined).reduce<Rect | undefined>(union, undefined) ?? window.bounds;
      const motion = MotionWatch.start(screen, { region: bounds, since });
      if (!motion)
        return [
          this.missing(
            step,
            'blocked',
            'Not measured: the motion, since the app drew more during the step than the rig can keep in memory.',
          ),
        ];
      await motion.untilRest(scene, window.owner, deadline, 'The window did not come to rest');
      const [first] = motion.times;
      if (first === undefined)
        return [this.missing(step, 'failed', `The step on line ${step.line} changed no pixel of its window.`)];
      const frame: Observation[] = effects.length === 0 ? [{ type: 'frame', at: first, bounds }] : [];
      return [...frame, { type: 'motion', times: motion.times, period: screen.frames.period }];
    });
  }

  private async area(
    drawing: AreaDrawing,
    step: Step,
    wait: Record<'since' | 'limit', number> & { signal: AbortSignal },
    unmetAt: number,
  ): Promise<Observation> {
    const { label, locate, drawnAt } = drawing;
    if (drawnAt !== undefined) return { type: 'frame', at: drawnAt, bounds: drawing.in.bounds };
    const drawn = await awaitDrawn(this.screen, {
      ...wait,
      locate,
      trustsEarly: this.lagging.has(step),
      detectorFor: (before) => new DrawnArea(before, { ...drawing, unmetAt }),
    });
    if ('at' in drawn && drawn.isEarly) this.lagging.add(step);
    if ('at' in drawn) return { type: 'frame', at: drawn.at, bounds: drawing.in.bounds };
    if (drawn.why === 'lost')
      return this.missing(
        step,
        'blocked',
        `Not measured: when ${label} was drawn, since the app drew more during the step than the rig can keep in memory.`,
      );
    this.undrawn.add(step);
    return drawn.why === 'no place'
      ? this.missing(step, 'blocked', `Not measured: whether ${label} was drawn. It has no place on screen.`)
      : this.missing(
          step,
          'failed',
          `The app reported the effect of the step on line ${step.line}, but no pixel showed it within ${duration(wait.limit)}: ${label}.`,
        );
  }

  private async window(
    drawing: WindowDrawing,
    key: Step | FrameWatch,
    since: number,
    limit: number,
    signal: AbortSignal,
  ): Promise<Observation> {
    const { driver } = this.scene;
    let window = await drawing.window();
    const wait = (patience: number): Promise<Drawn<DrawnWindow>> =>
      awaitDrawn(this.screen, {
        ...{ since, signal, limit: patience },
        async locate() {
          window = (await drawing.window()) ?? window;
          return window?.bounds;
        },
        detectorFor: async (before) =>
          new DrawnWindow(before, window ? await ownPartOf(driver, window) : before, window?.shownAt),
      });
    const step = key instanceof FrameWatch ? undefined : key;
    // Without a budget, a window that has nothing to show is waited for once, and not for a whole launch's time.
    const first = this.isBudgeted(step) ? limit : Math.min(limit, this.undrawn.has(key) ? shortWait : flatWait);
    let drawn = await wait(first);
    const isPlain = async (): Promise<boolean> =>
      'why' in drawn &&
      (drawn.detector?.partlyAt !== undefined ||
        (drawn.detector?.flatSince !== undefined && !(await this.hasText(window, signal))));
    if ('why' in drawn && drawn.why === 'not drawn' && first < limit && !(await isPlain()))
      drawn = await wait(limit - first);
    const title = window ? `The window ${describeWindow(window)}` : 'The window';
    if ('at' in drawn) return { type: 'frame', at: drawn.at, bounds: drawn.region };
    const { why, region, detector } = drawn;
    if (why !== 'not drawn' || !region)
      return this.missing(
        step,
        'blocked',
        `Not measured: whether a new window was drawn, since ${why === 'lost' ? 'the app drew more during the step than the rig can keep in memory' : 'it is off the screen that is watched'}.`,
      );
    const at = detector?.partlyAt ?? detector?.flatSince;
    if (at === undefined) throw failed(`${title} is on screen, but was not drawn within ${duration(limit)}.`);
    if (!(await isPlain()))
      throw failed(`${title} stayed one flat colour for ${duration(limit)}, although its accessibility tree has text.`);
    this.undrawn.add(key);
    const look = detector?.partlyAt === undefined ? 'stayed one flat colour' : 'was painted only in a small part';
    this.warn(step, `${title} ${look} for ${duration(first)}. That counts as its frame, since no more came.`);
    return { type: 'frame', at, bounds: region };
  }

  private isBudgeted(step: Step | undefined): boolean {
    return this.budgeted.includes(`${step ? step.measure : 'launch'}.frame`);
  }

  /** A window without a tree has no text to hold its pixels to. One that gives no answer may. */
  private hasText(window: AppWindow | undefined, signal: AbortSignal): Promise<boolean> {
    const { accessibility } = this.scene.driver;
    const wording = {
      goal: "the window's text",
      unmet: 'The window is one flat colour, and did not tell whether it has text',
    };
    return Deadline.within(flatWait, signal, async (deadline) => {
      const { nodes } = await this.scene.until(deadline, wording, async () => {
        const root = window && (await accessibility?.rootOf(window).catch(unlessUnanswerable));
        return { nodes: accessibility && root ? await walk(accessibility, root, ['role', 'name', 'value']) : [] };
      });
      return nodes.some(shownText);
    });
  }

  private missing(step: Step | undefined, status: Missing['status'], reason: string): Observation {
    this.warn(step, reason);
    return { type: 'no frame', missing: { status, reason } };
  }

  private warn(step: Step | undefined, reason: string): void {
    const [name, place] = step
      ? [`frame on line ${step.line}`, { line: step.line }]
      : ['frame of the launch', undefined];
    if (!this.softChecks.has(name)) this.softChecks.record({ name, status: 'passed', warning: true, reason, place });
  }
}
