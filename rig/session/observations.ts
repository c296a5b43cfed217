import { gapsOf, hitchRatio } from '../checks/motion.js';
import type { Rect } from '../model/geometry.js';
import { frameSuffixes } from '../model/measures.js';
import type { Effect } from '../model/steps.js';
import type { Clip } from '../ui/clip.js';
import type { Film } from '../ui/film.js';
import { filmOf } from '../ui/film.js';
import type { ScreenHistory } from '../ui/screen-history.js';

/** Why a measure has no sample. It decides a budget on that measure. */
export interface Missing {
  status: 'failed' | 'blocked';
  reason: string;
}

/** Something that the session saw during a step, with its time by `now()`. */
export type Observation =
  | { type: 'input'; at: number }
  /** `own` is what the input causes by its nature, such as a field that holds the text. */
  | { type: 'effect'; kind: Effect['kind'] | 'own'; at: number }
  /** The frame that drew an effect, and the window that it is in. `clip` is that window up to it, if kept. */
  | { type: 'frame'; at: number; bounds: Rect; clip?: Clip }
  | { type: 'no frame'; missing: Missing }
  /** `mustMove`: the input went on for many frames, so a single jump is no smooth motion. */
  | { type: 'motion'; times: readonly number[]; period: number; mustMove?: boolean }
  | { type: 'sample'; name: string; value: number; byProcess?: Record<string, number> };

export interface Sample {
  name: string;
  value: number | Missing;
  byProcess?: Record<string, number>;
  /** For one whose end the rig's event loop took the time of: from when to when, by `now()`. */
  span?: [from: number, to: number];
  /** Its name comes of another measure's, and gives way to a measure that the plan calls so. */
  isDerived?: boolean;
  /** The frames that led up to it. They can be had only until the next step. */
  film?(): Film | undefined;
}

const singleJump: Missing = { status: 'failed', reason: 'The contents moved in a single frame.' };

/** A measure runs from the input to the last of its effects, and its `frame` to the last of their frames. */
export function samplesFrom(
  measure: string | undefined,
  observations: readonly Observation[],
  screen?: ScreenHistory,
): Sample[] {
  const of = <Type extends Observation['type']>(type: Type): Extract<Observation, { type: Type }>[] =>
    observations.filter((one): one is Extract<Observation, { type: Type }> => one.type === type);
  const samples: Sample[] = of('sample').map(({ name, value, byProcess }) => ({ name, value, byProcess }));
  const [input] = of('input');
  if (!measure || !input) return samples;
  const since = (at: number): number => Math.max(0, at - input.at);
  const derive = (suffix: string, value: Sample['value'], film?: Sample['film']): number =>
    samples.push({ name: `${measure}.${suffix}`, value, isDerived: true, film });
  const seenAt = Math.max(...of('effect').map(({ at }) => at));
  samples.push({ name: measure, value: since(seenAt), span: [input.at, seenAt] });

  const [[gap], [frame]] = [of('no frame'), of('frame').toSorted((a, b) => b.at - a.at)];
  const motions = of('motion');
  // A motion that was followed has its figures, whatever became of an effect's frame.
  if (gap) for (const suffix of motions.length > 0 ? ['frame'] : frameSuffixes) derive(suffix, gap.missing);
  else if (frame)
    derive('frame', since(frame.at), () => {
      const clip = frame.clip ?? screen?.clip(frame.bounds, input.at);
      return clip && filmOf(clip, input.at, frame.at);
    });
  for (const { times, period, mustMove } of motions) {
    const gaps = gapsOf(times);
    derive('settled', since(times.at(-1) ?? input.at));
    for (const length of gaps) derive('gap', length);
    if (mustMove && gaps.length === 0) for (const suffix of ['gap', 'hitch']) derive(suffix, singleJump);
    else derive('hitch', hitchRatio(gaps, period));
  }
  return samples;
}
