import { writeFile } from 'node:fs/promises';
import { min, sum } from 'simple-statistics';
import { summarise } from '../base/statistics.js';
import type { Missing } from '../events/events.js';
import type { TimedSample } from '../listeners/timings.js';
import { type Measure, unitOf } from '../model/measures.js';
import type { Quantity, Series, Timing } from '../model/metrics-file.js';
import type { ResultFolder } from '../results/folder.js';
import type { Film } from '../ui/film.js';

const rounded = (value: number): number => Math.round(value * 1000) / 1000;

/** When a sample was taken. `launch` is absent in a pass that has only one, and cycle 0 is the launch and `setup`. */
interface Moment {
  launch?: number;
  cycle: number;
  isWarmup: boolean;
}

/** The samples of one measure, as a timing pass takes them. */
export class SeriesTaker {
  /** Why a sample that was due could not be taken. */
  missing?: Missing;
  /** What each sample would at least have been, had the rig's event loop not been held up, nor its timers late. */
  readonly leastSamples: number[] = [];
  private cold: number | null = null;
  private readonly warmup: number[] = [];
  private readonly samples: number[] = [];
  private readonly sumByProcess = new Map<string, number>();
  private slowest?: Moment & { value: number; film?: Film };

  constructor(
    readonly measure: Measure,
    private readonly keepsFilm: boolean,
  ) {}

  add({ value, film, byProcess = {}, lateness = 0 }: TimedSample, moment: Moment, delay = 0): void {
    const { isWarmup } = moment;
    if (typeof value !== 'number') {
      if (!isWarmup && this.missing?.status !== 'failed') this.missing = value;
      return;
    }
    this.cold ??= rounded(value);
    (isWarmup ? this.warmup : this.samples).push(rounded(value));
    if (!isWarmup) this.leastSamples.push(rounded(value - Math.max(delay, lateness)));
    for (const [process, part] of isWarmup ? [] : Object.entries(byProcess))
      this.sumByProcess.set(process, (this.sumByProcess.get(process) ?? 0) + part);
    if (this.keepsFilm && film && !isWarmup && value > (this.slowest?.value ?? -1))
      this.slowest = { ...moment, value, film: film() };
  }

  /** Whether it has no other samples than that one. */
  repeats(other: SeriesTaker | undefined): boolean {
    return other !== undefined && this.samples.every((sample, index) => sample === other.samples[index]);
  }

  /** `seconds` is the time of the measured cycles. */
  result(about: Pick<Series, 'scenario' | 'accessibilityClient' | 'complete'>, seconds: number): Timing | Quantity {
    const { cold, warmup, samples, missing } = this;
    const { name, kind, boundary, ofFrames } = this.measure;
    const series = {
      ...about,
      name,
      boundary,
      ofFrames: ofFrames ? true : undefined,
      complete: about.complete && !missing,
      missing,
      ...summarise(samples),
      cold,
      warmup,
      samples,
    };
    if (kind === 'duration') return { unit: 'ms', ...series };
    const perSecond = kind === 'counter' && seconds > 0 ? rounded(sum(samples) / seconds) : null;
    const parts = [...this.sumByProcess].map(([process, total]) => ({
      process,
      mean: rounded(total / samples.length),
    }));
    const byProcess = parts.length > 1 ? parts.sort((a, b) => b.mean - a.mean) : undefined;
    return { kind, unit: unitOf[kind], min: samples.length > 0 ? min(samples) : null, perSecond, byProcess, ...series };
  }

  /** Saves the frames of the slowest sample. */
  async filmstrip(folder: ResultFolder, scenario: string): Promise<Timing['filmstrip']> {
    const { film, launch, cycle } = this.slowest ?? {};
    if (!film) return undefined;
    const frames = [];
    for (const [index, { atMs, png }] of film.entries()) {
      const picture = folder.newFile('evidence', `${scenario}-${this.measure.name}-${index + 1}`, 'png');
      await writeFile(folder.absolute(picture), await png());
      frames.push({ atMs: rounded(atMs), picture });
    }
    return { launch, cycle: cycle || undefined, frames };
  }
}
