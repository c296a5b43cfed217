// Measures, as functions of a session's events.

import { gapsOf, hitchRatio } from '../checks/motion.js';
import { frameSuffixes } from '../model/measures.js';
import { type EventOf, eventsOf, type Missing, type SessionEvent } from './events.js';

export interface Sample {
  name: string;
  value: number | Missing;
  byProcess?: Record<string, number>;
  /** For one whose end the rig's event loop took the time of: from when to when, by `now()`. */
  span?: [from: number, to: number];
  /** Its name comes of another measure's, and gives way to a measure that the plan calls so. */
  isDerived?: boolean;
  /** For a frame time: from the input to this frame. */
  drawing?: { inputAt: number; frame: EventOf<'frame'> };
}

const singleJump: Missing = { status: 'failed', reason: 'The contents moved in a single frame.' };

const lastEffectIn = (events: readonly SessionEvent[]): number =>
  Math.max(...eventsOf('effect', events).map(({ at }) => at));

/** A measure runs from the input to the last of its effects, and its `frame` to the last of their frames. */
export function samplesFrom(measure: string, events: readonly SessionEvent[]): Sample[] {
  const [input] = eventsOf('input', events);
  if (!input) return [];
  const since = (at: number): number => Math.max(0, at - input.at);
  const seenAt = lastEffectIn(events);
  const samples: Sample[] = [{ name: measure, value: since(seenAt), span: [input.at, seenAt] }];
  const derive = (suffix: string, value: Sample['value'], drawing?: Sample['drawing']): number =>
    samples.push({ name: `${measure}.${suffix}`, value, isDerived: true, drawing });

  const [gap] = eventsOf('no frame', events);
  const frames = eventsOf('frame', events).sort((a, b) => b.at - a.at);
  const [frame] = frames;
  const motions = eventsOf('motion', events);
  // A motion that was followed has its figures, whatever became of an effect's frame.
  if (gap) for (const suffix of motions.length > 0 ? ['frame'] : frameSuffixes) derive(suffix, gap.missing);
  else if (frame) derive('frame', since(frame.at), { inputAt: input.at, frame });
  if (frame && !gap && motions.length === 0)
    derive('settled', since(Math.max(...frames.map(({ at, settledAt = at }) => Math.max(at, settledAt)))));
  for (const { times, period, mustMove } of motions) {
    const gaps = gapsOf(times);
    derive('settled', since(times.at(-1) ?? input.at));
    for (const length of gaps) derive('gap', length);
    if (mustMove && gaps.length === 0) for (const suffix of ['gap', 'hitch']) derive(suffix, singleJump);
    else derive('hitch', hitchRatio(gaps, period));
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
}

export const emptyCycle: CycleTime = { value: 0, offClock: 0 };

/** Reduces a cycle's events to its time, so that a long one need not be kept. */
export function addToCycle(cycle: CycleTime, event: SessionEvent): CycleTime {
  if (!cycle.span) return event.type === 'step-started' ? { ...cycle, span: [event.at, event.at] } : cycle;
  if (event.type === 'off-clock') return { ...cycle, offClock: cycle.offClock + event.at - event.from };
  if (event.type !== 'step-ended') return cycle;
  const [start] = cycle.span;
  const offClock = cycle.offClock - offClockWhileAppWorked(event.events);
  return { value: event.endedAt - start - offClock, span: [start, event.endedAt], offClock };
}
