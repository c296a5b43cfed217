import type { DeclaredMark } from './marks.js';
/** Something that the timing pass takes samples of. */
export interface Measure {
  name: string;
  kind: DeclaredMark['kind'] | 'cpu' | 'wakeups';
  boundary: string;
}

export const unitOf: Record<Measure['kind'], Unit> = {
  duration: 'ms',
  gauge: '',
  counter: '',
  cpu: '%',
  wakeups: '/s',
};

export type Unit = 'ms' | '%' | '/s' | '';
