// Measures, as functions of a session's events.

import { sum } from 'simple-statistics';
import type { Delayed } from '../base/deadline.js';
import { gapsOf, hitchRatio, leastGapsOf } from '../checks/motion.js';
import { frameSuffixes } from '../model/measures.js';
import { type EventOf, eventsOf, type Missing, type SessionEvent } from './events.js';

export interface Sample {
  name: string;
  value: number | Missing;
  byProcess?: Record<string, number>;
  /** For one whose end the rig's event loop took the time of: from when to when, by `now()`. */
  span?: [from: number, to: number];
  /** The most that late timers of the rig's have added to it. */
  lateness?: number;
  /** Its name comes of another measure's, and gives way to a measure that the plan calls so. */
  isDerived?: boolean;
  /** For a frame time: from the input to this frame. */
  drawing?: { inputAt: number; frame: EventOf<'frame'> };
}

const singleJump: Missing = { status: 'failed', reason: 'The contents moved in a single frame.' };

const lastEffectIn = (events: readonly SessionEvent[]): number =>
  Math.max(...eventsOf('effect', events).map(({ at }) => at));

/** Each late part of an input delays the rest. Of the looks, which run side by side, the latest counts. */
function latenessIn(events: readonly SessionEvent[], since: number): Record<Delayed, number> {
  const delays = (wanted: Delayed): number[] =>
    eventsOf('late', events).flatMap(({ by, before, at }) => (before === wanted && at >= since ? by : []));
  return { input: sum(delays('input')), look: Math.max(0, ...delays('look')) };
}

function motionSamples({
  times,
  period,
  inputs,
  missing,
}: EventOf<'motion'>): Pick<Sample, 'name' | 'value' | 'lateness'>[] {
  const gaps = gapsOf(times);
  const lack = missing ?? (inputs && gaps.length === 0 ? singleJump : undefined);
  if (lack) return ['gap', 'hitch'].map((name) => ({ name, value: lack }));
  const least = leastGapsOf(times, inputs ?? [], period);
  const hitch = hitchRatio(gaps, period);
  return [
    ...gaps.map((value, index) => ({ name: 'gap', value, lateness: value - (least[index] ?? value) })),
    { name: 'hitch', value: hitch, lateness: hitch - hitchRatio(least, period) },
  ];
}

/** A measure runs from the input to the last of its effects, and its `frame` to the last of their frames. */
export function samplesFrom(measure: string, events: readonly SessionEvent[]): Sample[] {
  const [input] = eventsOf('input', events);
  if (!input) return [];
  const since = (at: number): number => Math.max(0, at - input.at);
  const seenAt = lastEffectIn(events);
  const late = latenessIn(events, input.at);
  const [untimed] = eventsOf('no time', events);
  const samples: Sample[] = [
    untimed
      ? { name: measure, value: untimed.missing }
      : { name: measure, value: since(seenAt), span: [input.at, seenAt], lateness: late.input + late.look },
  ];
  const derive = (suffix: string, value: Sample['value'], drawing?: Sample['drawing']): number =>
    samples.push({ name: `${measure}.${suffix}`, value, isDerived: true, drawing, lateness: late.input });

  const lacks = eventsOf('no frame', events);
  const [gap] = lacks;
  const frames = eventsOf('frame', events).sort((a, b) => b.at - a.at);
  const [frame] = frames;
  const motions = lacks.some(({ isOfAll }) => isOfAll) ? [] : eventsOf('motion', events);
  // A motion that was followed has its figures, whatever became of an effect's frame.
  if (gap) for (const suffix of motions.length > 0 ? ['frame'] : frameSuffixes) derive(suffix, gap.missing);
  else if (frame) derive('frame', since(frame.at), { inputAt: input.at, frame });
  if (frame && !gap && motions.length === 0)
    derive('settled', since(Math.max(...frames.map(({ at, settledAt = at }) => Math.max(at, settledAt)))));
  for (const motion of motions) {
    derive('settled', motion.missing ?? since(motion.times.at(-1) ?? input.at));
    for (const sample of motionSamples(motion))
      samples.push({ ...sample, name: `${measure}.${sample.name}`, isDerived: true });
  }
  return samples;
}

/** Until its effect came the app was at work, whatever the rig did meanwhile, unless that was to dismiss a window. */
function offClockWhileAppWorked(events: readonly SessionEvent[]): number {
  const [input] = eventsOf('input', events);
  if (!input) return 0;
  const seenAt = lastEffectIn(events);
  return eventsOf('off-clock', events)
    .filter(({ work }) => work !== 'dismissal')
    .reduce((total, { from, at }) => total + Math.max(0, Math.min(at, seenAt) - Math.max(from, input.at)), 0);
}

/** A cycle so far: from the start of its first step to the end of its last, less the time off the clock. */
export interface CycleTime {
  value: number;
  span?: [from: number, to: number];
  offClock: number;
  lateness: number;
}

export const emptyCycle: CycleTime = { value: 0, offClock: 0, lateness: 0 };

/** Reduces a cycle's events to its time, so that a long one need not be kept. */
export function addToCycle(cycle: CycleTime, event: SessionEvent): CycleTime {
  if (!cycle.span) return event.type === 'step-started' ? { ...cycle, span: [event.at, event.at] } : cycle;
  if (event.type === 'off-clock') return { ...cycle, offClock: cycle.offClock + event.at - event.from };
  if (event.type !== 'step-ended') return cycle;
  const [start] = cycle.span;
  const offClock = cycle.offClock - offClockWhileAppWorked(event.events);
  const { input, look } = latenessIn(event.events, start);
  const lateness = cycle.lateness + input + look;
  return { value: event.endedAt - start - offClock, span: [start, event.endedAt], offClock, lateness };
}
