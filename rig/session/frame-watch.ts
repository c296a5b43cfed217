import { max } from 'd3-array';
import { now, sleep } from '../base/clock.js';
import { briefly, Deadline } from '../base/deadline.js';
import { getOrInsert } from '../base/maps.js';
import { duration } from '../base/words.js';
import { DrawnArea } from '../checks/drawn-area.js';
import { notMeasured } from '../checks/verdict.js';
import type { EventOf, Missing, NewEvent } from '../events/events.js';
import { type Rect, union } from '../model/geometry.js';
import type { Image } from '../model/image.js';
import { placeOfStep, type Step } from '../model/steps.js';
import type { AppWindow } from '../model/windows.js';
import { round } from '../ui/await-content.js';
import { awaitDrawn, type Drawn, type FrameWait } from '../ui/await-drawn.js';
import { awaitWindow } from '../ui/await-window.js';
import { describeWindow } from '../ui/describe.js';
import { type AreaDrawing, type Drawing, excuseFor, type WindowDrawing } from '../ui/drawing.js';
import { erasedBeside } from '../ui/erased-beside.js';
import { MotionWatch } from '../ui/motion-watch.js';
import type { Scene } from '../ui/scene.js';
import type { ScreenHistory } from '../ui/screen-history.js';
import { troubleWithFrames } from '../ui/second-look.js';
import { contentOf, spinnerShare, subjectOf } from './effect-content.js';
import type { SessionState } from './workspace.js';

/** How long an effect is waited for that was not drawn in an earlier cycle, or a window that has nothing to show. */
const shortWait = 100;
const flatWait = 5000;
/** How long the frame of a state on the way is waited for. */
const passingWait = 1000;
/** Its multiples spread evenly over a period, and never repeat. */
const goldenShare = 0.618_033_988_75;

const tooMuchDrawn = 'the app drew more during the step than the rig can keep in memory';

/** One effect of one step, with what its witness learnt. */
export interface SeenDrawing {
  drawing: Drawing;
  unmetAt: number;
}

/** The first frame that has changed an effect's region. */
interface FirstFrame {
  frame: EventOf<'frame'>;
  drawing: Drawing;
  region: Rect;
}

/** What earlier cycles have shown of a step, so that it need not be waited for as long again. */
interface Learnt {
  /** An effect was not drawn. */
  isUndrawn?: 'found' | 'excused';
  /** An effect had only a placeholder to show in the last cycle. */
  neverRests?: boolean;
  /** A state on the way was not drawn. */
  isPassingUndrawn?: true;
  /** The effect was drawn well before the app reported it, with nothing after that. */
  treeLags?: true;
}

/** Holds each effect to the frames: it waits until that is drawn, and says when it was. No step means the launch. */
export class FrameWatch {
  private rests = 0;
  private readonly firstFrames = new WeakMap<NewEvent, FirstFrame>();
  private windowsBefore: readonly AppWindow[] = [];
  /** By the step's id. */
  private readonly learnt = new Map<string, Learnt>();

  constructor(
    readonly screen: ScreenHistory,
    private readonly scene: Scene,
    private readonly session: Pick<SessionState, 'softChecks' | 'options' | 'context'>,
  ) {}

  isTimed(step: Step | undefined): boolean {
    return this.session.options.isTimed === true && step?.measure !== undefined;
  }

  /** For just before an input, which may close one that was in the way. */
  noteWindows(): void {
    this.windowsBefore = this.scene.lastListed;
  }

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
    const isDrawn = events.every(({ type }) => type === 'frame');
    if (effects.length > 0) deadline.note(isDrawn ? 'saw it in the frames' : 'gave up on its frame');
    return events;
  }

  /** Goes on from the first frames that `effects` has given to those of the effects' contents. */
  contents(step: Step, firsts: readonly NewEvent[], since: number, deadline: Deadline): Promise<NewEvent[]> {
    const wait = { since, limit: step.timeout, signal: deadline.signal };
    return Promise.all(
      firsts.map(async (event, index) => {
        const first = this.firstFrames.get(event);
        const final = first ? await this.content(step, index, first, wait) : event;
        if (final.type === 'frame' && final.at !== event.at) deadline.log.add('its content was drawn', final.at);
        return final;
      }),
    );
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
      if (!motion) return [this.unmeasured(step, `the motion, since ${tooMuchDrawn}.`)];
      const { times } = await motion.untilRest(this.scene, window.owner, deadline, 'The window did not come to rest');
      const [first] = times;
      if (first === undefined)
        return [await this.undrawn(step, 'failed', `The step on line ${step.line} changed no pixel of its window.`)];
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
    const limit = learnt.isUndrawn ? shortWait : wait.limit;
    const drawn = await this.awaitArea(drawing, unmetAt, { ...wait, limit, trustsEarly: learnt.treeLags });
    if ('at' in drawn) {
      learnt.treeLags ??= drawn.isEarly;
      return this.firstFrame(drawing, drawn, drawing.in.bounds);
    }
    if (drawn.why === 'lost') return this.unmeasured(step, `when ${label} was drawn, since ${tooMuchDrawn}.`);
    const erasedAt =
      drawing.content && drawn.why === 'not drawn' ? erasedBeside(this.screen, drawn.region, wait.since) : undefined;
    if (erasedAt !== undefined) {
      learnt.isUndrawn = 'excused';
      return { type: 'frame', at: erasedAt, bounds: drawing.in.bounds };
    }
    const stacks = [this.windowsBefore, this.scene.lastListed];
    const excuse =
      drawn.why === 'not drawn' ? await excuseFor(drawing, drawn.region, stacks) : 'It has no place on screen.';
    // What was excused once may be due the next time, and then gets its full time.
    if (!excuse && learnt.isUndrawn === 'excused') {
      learnt.isUndrawn = undefined;
      return this.area(step, drawing, unmetAt, wait);
    }
    learnt.isUndrawn = excuse ? 'excused' : 'found';
    if (excuse) return this.unmeasured(step, `whether ${label} was drawn. ${excuse}`);
    const reason = `The app reported the effect of the step on line ${step.line}, but no pixel showed it within ${duration(wait.limit)}: ${label}.`;
    const trouble = drawn.why === 'not drawn' && (await troubleWithFrames(this.scene, drawing.in, drawn.region));
    return trouble ? this.undrawn(step, 'blocked', `${reason}\n${trouble}`) : this.undrawn(step, 'failed', reason);
  }

  private firstFrame(drawing: Drawing, { at, region }: { at: number; region: Rect }, bounds: Rect): NewEvent {
    const frame = { type: 'frame', at, bounds } as const;
    this.firstFrames.set(frame, { frame, drawing, region });
    return frame;
  }

  private async content(step: Step, index: number, first: FirstFrame, wait: FrameWait): Promise<NewEvent> {
    const { scene, screen, session } = this;
    const { frame, drawing, region } = first;
    const subject = await briefly(wait.limit, wait.signal, () => subjectOf(drawing, scene, screen.frames.screen));
    if (!subject) return frame;
    const learnt = this.learntOf(step);
    const isTimed = this.isTimed(step);
    const finalLook = session.context.finalLooks.memo(JSON.stringify([session.options.name, step.id, index, isTimed]));
    const budget = this.budgetOf(step);
    const limit = learnt.neverRests ? Math.min(wait.limit, round) : wait.limit;
    const request = {
      ...wait,
      ...subject,
      limit,
      isTimed,
      budget,
      finalLook,
      first: { at: frame.at, region: subject.region ?? region },
    };
    const content = await contentOf(scene, screen, request);
    const label = 'window' in drawing ? describeWindow(subject.window) : drawing.label;
    if (content === 'blocks')
      return this.unmeasured(
        step,
        `when the content of ${label} was drawn. It shows only plain bars, as a skeleton does.`,
      );
    learnt.neverRests = 'moving' in content;
    if ('at' in content) return { ...frame, ...content };
    const lead = `The app reported the effect of the step on line ${step.line}, but for ${duration(wait.limit)}`;
    const excuse = 'window' in drawing ? undefined : await excuseFor(drawing, region, [scene.lastListed]);
    if (excuse) return this.unmeasured(step, `whether ${label} was drawn. ${excuse}`);
    if (content.moving < spinnerShare)
      return this.undrawn(
        step,
        'failed',
        `${lead} only a spinner or another placeholder was drawn in its place: ${label}.`,
      );
    const advice = 'If that motion is the content, use "redraws", or accept this under "allow".';
    return this.undrawn(
      step,
      'blocked',
      `${lead} nothing there stood still, so its content cannot be told from a placeholder: ${label}. ${advice}`,
    );
  }

  private async window(step: Step | undefined, drawing: WindowDrawing, wait: FrameWait): Promise<NewEvent> {
    const learnt = this.learntOf(step);
    if (await (await drawing.window())?.isPrivate?.()) return this.masked(step);
    // A window that has nothing to show is waited for once, and not for a whole launch's time.
    const patience = this.budgetOf(step) ? wait.limit : learnt.isUndrawn ? shortWait : flatWait;
    const drawn = await awaitWindow(this.scene, this.screen, drawing, wait, patience);
    if ('why' in drawn) {
      const cause = drawn.why === 'lost' ? tooMuchDrawn : 'it is off the screen that is watched';
      return this.unmeasured(step, `whether a new window was drawn, since ${cause}.`);
    }
    if (drawn.blank === undefined) return this.firstFrame(drawing, drawn, drawn.region);
    learnt.isUndrawn = 'excused';
    this.unmeasured(
      step,
      `whether a window has any content. ${drawn.blank} That counts as its frame, since no more came.`,
    );
    return { type: 'frame', at: drawn.at, bounds: drawn.region };
  }

  private learntOf(step: Step | undefined): Learnt {
    return step ? getOrInsert(this.learnt, step.id, () => ({})) : {};
  }

  /** The highest limit on its frame time. */
  private budgetOf(step: Step | undefined): number | undefined {
    const own = this.session.options.budgets?.filter(
      ({ measure }) => measure === `${step ? step.measure : 'launch'}.frame`,
    );
    return max(own ?? [], ({ limit }) => limit);
  }

  /** What a private window drew cannot be seen, so the frames only catch up with the step. */
  private async masked(step: Step | undefined): Promise<NewEvent> {
    await this.screen.frames.flush();
    return this.unmeasured(step, "what a window drew. It shows the user's files, so it is black in the frames.");
  }

  private async undrawn(step: Step, found: Missing['status'], seen: string): Promise<NewEvent> {
    const { frames } = this.screen;
    const isBlind = await frames.recheck();
    const status = isBlind ? 'blocked' : found;
    const reason = isBlind ? `${seen}\n${frames.trouble}` : seen;
    this.session.softChecks.record({
      name: checkOf(step),
      status,
      code: 'not-drawn',
      reason,
      place: placeOfStep(step),
    });
    return { type: 'no frame', missing: { status, reason } };
  }

  private unmeasured(step: Step | undefined, what: string): NewEvent {
    const verdict = notMeasured(checkOf(step), what);
    this.session.softChecks.record({ ...verdict, place: step && placeOfStep(step) });
    return { type: 'no frame', missing: { status: 'blocked', reason: verdict.reason } };
  }
}

const checkOf = (step: Step | undefined): string => (step ? `frame on line ${step.line}` : 'frame of the launch');
