import type { DeclaredMark } from './marks.js';

/** Something that the timing pass takes samples of. */
export interface Measure {
  name: string;
  kind: DeclaredMark['kind'] | 'cpu' | 'wakeups' | 'hitch';
  boundary: string;
  /** For one that comes of another measure's frames: which of them it is. */
  ofFrames?: (typeof frameSuffixes)[number];
  /** The plan did not ask for it, so it is given only where it says more than this other measure. */
  givenBeside?: string;
}

export const unitOf: Record<Measure['kind'], Unit> = {
  duration: 'ms',
  gauge: '',
  counter: '',
  cpu: '%',
  wakeups: '/s',
  hitch: 'ms/s',
};

export type Unit = 'ms' | '%' | '/s' | 'ms/s' | '';

/** What frames add to a measure's name. */
export const frameSuffixes = ['frame', 'settled', 'gap', 'hitch'] as const;
