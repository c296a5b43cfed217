// An input, from its target to the frames of its effects.

import { now } from '../base/clock.js';
import { Deadline } from '../base/deadline.js';
import { asFault, type FailureCode, failed } from '../base/fault.js';
import { duration } from '../base/words.js';
import { type ArmedEffect, armEffects } from '../effects/arm.js';
import type { EffectWait, SeenEffect } from '../effects/define.js';
import { effectModuleOf } from '../effects/registry.js';
import type { NewEvent } from '../events/events.js';
import type { EventLog } from '../events/log.js';
import type { Effect } from '../model/steps.js';
import type { StepContext } from '../steps/context.js';
import type { InputStep } from '../steps/define.js';
import type { Posted } from '../steps/posted.js';
import { ownEndOf, unwitnessed } from '../steps/witnessing.js';
import type { FrameWatch, SeenDrawing } from './frame-watch.js';
import type { RunningApp } from './running-app.js';
import type { Targets } from './targets.js';

interface InputOptions {
  app?: RunningApp;
  targets: Targets;
  beforeInput?(context: StepContext): Promise<void>;
  /** Says what a failure from now on is. */
  enter(phase: FailureCode): void;
}

interface Seen extends SeenEffect {
  kind: string;
  /** When the app last said that it had not happened. */
  unmetAt: number;
}

type Sent = Parameters<EffectWait>[1];

/** Effects that come this close count as holding at once. A look in between would keep the app from drawing. */
const together = 50;

/** Sees each effect false, sends the input once, and waits for them all side by side: first seen, then drawn. */
export async function performInput(
  module: InputStep,
  context: StepContext,
  { app, targets, beforeInput, enter }: InputOptions,
): Promise<void> {
  const { session, step, deadline, log, offClock } = context;
  const { written } = step.action;
  const frames = app?.frames;
  const arm = (effects: readonly Effect[]): Promise<ArmedEffect[]> => {
    enter('precondition');
    return armEffects(effects, module.describe(written, context), context);
  };
  const last = step.effects.filter((effect) => {
    const { comparesPixels, isMessage } = effectModuleOf(effect);
    // What leads up to the input, such as a change of focus, redraws too. A message during the rest is no effect.
    return comparesPixels || (isMessage && !module.armsEffectsFirst);
  });
  const others = step.effects.filter((effect) => !last.includes(effect));

  const effects = module.armsEffectsFirst ? await arm(others) : [];
  enter('no-target');
  const post = await module.prepare(written, context);
  await targets.locate();
  await context.dismiss();
  if (!module.armsEffectsFirst) effects.push(...(await arm(others)));
  // What is only seen when it is looked for must be up to date, or an earlier change would pass for the effect.
  if (frames && app?.noFrameTimes) await offClock('frames', () => frames.screen.frames.flush());
  if (frames?.isTimed(step)) await offClock('rest', () => frames.rest(deadline.signal));
  effects.push(...(await arm(last)));
  await beforeInput?.(context);
  if (deadline.elapsed > deadline.limit / 2)
    deadline.hint = `The step had used ${duration(deadline.elapsed)} of its time before the input. A longer "timeout" leaves the app more.`;

  // A step that has been given up must not disturb the next.
  deadline.signal.throwIfAborted();
  enter('not-sent');
  app?.screen?.record();
  frames?.noteWindows();
  log.add({ type: 'sending' });
  const posted = await post();
  const sent = { postedAt: posted.postedAt ?? now(), sentAt: now() };
  if (app) app.scene.lastInputAt = sent.sentAt;
  logInput(module, posted, context);

  enter('no-effect');
  const seen = await awaitEffects(module, effects, posted, sent, deadline).catch((error: unknown) => {
    throw posted.pacer?.blame(asFault(error)) ?? error;
  });
  // Before the confirming searches, which would keep the app from drawing.
  enter('not-drawn');
  let drawn = await framesOf(frames, seen, posted, context);

  enter('no-effect');
  if (posted.endsLater) {
    await offClock('rest', posted.endsLater);
    await awaitAll(effects.filter(isLasting), sent, deadline);
  }
  const sure: Seen[] = [];
  for (const one of seen) {
    const confirmed = (await one.confirm?.(deadline)) ?? one;
    sure.push(
      confirmed.at === one.at
        ? one
        : { ...confirmed, kind: one.kind, unmetAt: confirmed.isLate ? one.at : deadline.unmetAt },
    );
  }
  if (sure.some((one) => !seen.includes(one))) {
    // The cache was early, and the other effects must still hold now.
    const earlier = effects.filter(({ effect }) => seen.some((one) => one.kind === effect.kind && sure.includes(one)));
    if (!endsApp(effects)) await awaitAll(earlier.filter(isLasting), sent, deadline);
    drawn = await framesOf(frames, sure, posted, context);
  }
  // After the confirming searches, which must see the app as it was when the clock stopped.
  const events = frames
    ? await offClock('frames', () => frames.contents(step, drawn.events, sent.postedAt, deadline))
    : drawn.events;
  for (const event of events) log.add(event);
  for (const effect of sure) logEffect(effect, drawn.times.get(effect), log);
  await posted.finish?.();
  // A crash also closes windows and hides elements.
  if (step.effects.some((effect) => effectModuleOf(effect).outlivesApp)) await session.requireApp();
}

function logEffect({ kind, isLate, at }: Seen, drawnAt: number | undefined, log: EventLog): void {
  const from = isLate ? Math.min(drawnAt ?? at, at) : at;
  // Since then the rig was watching an element that the app had replaced.
  if (from < at) log.add({ type: 'off-clock', work: 'search', from, at });
  log.add({ type: 'effect', kind, at: from });
}

function logInput(module: InputStep, { postedAt, witness }: Posted, context: StepContext): void {
  const { step, deadline, log } = context;
  const hasEffects = step.effects.length > 0;
  if (postedAt === undefined) {
    if (module.mayDoNothing && hasEffects)
      throw failed(
        `${module.describe(step.action.written, context)} had nothing to do, so it cannot have its effect.`,
        'precondition',
      );
    return;
  }
  if (!witness && !hasEffects && ownEndOf(step) !== undefined) throw unwitnessed(step);
  deadline.log.add(module.starts, postedAt);
  log.add({ type: 'input', at: postedAt });
}

const isLasting = ({ effect }: ArmedEffect): boolean => !effectModuleOf(effect).isMessage;

const endsApp = (effects: readonly ArmedEffect[]): boolean =>
  effects.some(({ effect }) => effectModuleOf(effect).endsApp);

function awaitAll(effects: readonly ArmedEffect[], sent: Sent, deadline: Deadline): Promise<Seen[]> {
  const waits = effects.map(({ effect: { kind }, wait }) => async (within: Deadline) => {
    const one = await wait(within, sent);
    return { ...one, kind, unmetAt: one.isLate ? sent.postedAt : within.unmetAt };
  });
  return deadline.all(waits);
}

async function awaitEffects(
  { armsEffectsFirst }: InputStep,
  effects: readonly ArmedEffect[],
  { witness, drawing }: Posted,
  sent: Sent,
  deadline: Deadline,
): Promise<Seen[]> {
  const own: ArmedEffect[] = witness
    ? [{ effect: { kind: 'own' }, wait: async (within) => ({ at: await witness(within), drawing }) }]
    : [];
  const first = armsEffectsFirst ? await awaitAll(own, sent, deadline) : [];
  let seen = [...first, ...(await awaitAll(armsEffectsFirst ? effects : [...own, ...effects], sent, deadline))];
  if (endsApp(effects)) return seen;
  // They must all hold at the end, so one that came well before the last is looked at again.
  for (;;) {
    const last = Math.max(...seen.map(({ at }) => at));
    const isOld = ({ effect }: ArmedEffect): boolean =>
      seen.some(({ kind, at }) => kind === effect.kind && at < last - together);
    const askedAt = now();
    const again = await awaitAll(effects.filter(isLasting).filter(isOld), sent, deadline);
    const lapsed = again.filter(({ at, unmetAt }) => unmetAt >= askedAt && at > last);
    if (lapsed.length === 0) return seen;
    seen = seen.map((one) => lapsed.find(({ kind }) => kind === one.kind) ?? one);
  }
}

/** Waits for the frames of what has been seen, and for the end of any motion. Gives the time of each effect's frame. */
async function framesOf(
  frames: FrameWatch | undefined,
  seen: readonly Seen[],
  { postedAt, motion, pacer }: Posted,
  context: StepContext,
): Promise<{ events: NewEvent[]; times: Map<Seen | undefined, number> }> {
  const { step, deadline, scope, offClock } = context;
  const events: NewEvent[] = [];
  const drawings = seen.filter((one): one is Seen & SeenDrawing => one.drawing !== undefined);
  const drawnAt = new Map<Seen | undefined, number>();
  if (frames && postedAt !== undefined)
    await offClock('frames', async () => {
      events.push(...(await frames.effects(step, drawings, postedAt, deadline)));
      for (const [index, { type, at }] of events.entries())
        if (type === 'frame' && at) drawnAt.set(drawings[index], at);
      if (!motion && !step.settle) return;
      const window = await Deadline.within(step.timeout, deadline.signal, (within) =>
        context.scene.windowOf(scope, within),
      );
      if (motion) {
        const { times, clip } = await Deadline.within(step.timeout, deadline.signal, motion);
        events.push({ type: 'frame', at: times[0] ?? postedAt, bounds: window.bounds, clip });
        const { period } = frames.screen.frames;
        events.push({ type: 'motion', times, period, inputs: pacer?.times, missing: pacer?.missing });
      } else events.push(...(await frames.settle(step, drawings, window, postedAt, deadline.signal)));
    });
  for (const { undrawn } of drawings.length === 0 ? seen : [])
    if (undrawn) events.push({ type: 'no frame', missing: { status: 'blocked', reason: `Not measured: ${undrawn}.` } });
  return { events, times: drawnAt };
}

/** Sends an input that leads up to the step's own, and waits until its effect is seen and drawn. */
export async function passThrough(
  post: () => Promise<Posted>,
  { step, deadline, offClock }: StepContext,
  frames: FrameWatch | undefined,
): Promise<void> {
  frames?.screen.record();
  const { postedAt, witness, drawing } = await post();
  await witness?.(deadline);
  if (frames && postedAt !== undefined && drawing && !('window' in drawing))
    await offClock('frames', () => frames.passing(step, drawing, postedAt, deadline.signal));
}
