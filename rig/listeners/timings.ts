import type { EndedStep, SessionEvent } from '../events/events.js';
import { addToCycle, emptyCycle, type Sample, samplesFrom } from '../events/samples.js';
import type { Listener } from '../session/listener.js';
import type { Session } from '../session/session.js';
import { type Film, filmOf } from '../ui/film.js';

export interface TimedSample extends Sample {
  /** 0 for the launch and `setup`. */
  cycle: number;
  /** For a cycle: its time together with the wait for its marks. */
  pace?: number;
  /** The frames that led up to it. */
  film?(): Film | undefined;
}

/** Turns a session's events into samples. A sample's `film` can be called only while it is being handed over. */
export class Timings implements Listener {
  private cycle = 0;
  private time = emptyCycle;

  constructor(
    private readonly session: Session,
    private readonly onSample: (sample: TimedSample) => void,
  ) {}

  onEvent(event: SessionEvent): void {
    const { cycle, time } = this;
    this.time = addToCycle(time, event);
    if (event.type === 'cycle-started') {
      this.cycle = event.cycle ?? 0;
      this.time = emptyCycle;
    } else if (event.type === 'cycle-ended') {
      const { value, span, offClock, lateness } = time;
      this.onSample({ name: 'cycle', value, span, lateness, cycle, pace: span && event.at - span[0] - offClock });
    } else if (event.type === 'sample') {
      const { name, value, byProcess } = event;
      this.onSample({ name, value, byProcess, cycle });
    }
  }

  afterStep({ step, events }: EndedStep): void {
    const measure = step ? step.measure : 'launch';
    for (const sample of measure ? samplesFrom(measure, events) : [])
      this.onSample({ ...sample, cycle: this.cycle, film: () => this.filmOf(sample) });
  }

  private filmOf({ drawing }: Sample): Film | undefined {
    if (!drawing) return undefined;
    const { inputAt, frame } = drawing;
    const clip = frame.clip ?? this.session.app?.screen?.clip(frame.bounds, inputAt);
    return clip && filmOf(clip, inputAt, frame.at);
  }
}
