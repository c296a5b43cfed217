import type { FoldedStacks } from '../../rig/model/stacks.js';
import type { Findings } from '../../rig/ports/instruments.js';
import type { Cell } from './cells.js';
import type { Row } from './table.js';

export interface CpuFigures {
  totalWeight: number;
  weightUnit: 'ns' | 'cycles';
  /** The stacks by the PID in their process column. Folded at each use: spelt out, they can be larger than the export. */
  readonly byPid: Map<Cell, FoldedStacks>;
  /** The same samples, with each stack cut down to its leaf. */
  leaves: FoldedStacks;
}

/** What a table yields beyond its count of rows. Intervals are in order of their start, and views longest total first. */
export interface Figures extends Pick<Findings, 'intervals' | 'hitches' | 'hangs' | 'views' | 'persistentBytes'> {
  cpu?: CpuFigures;
  /** Begins without an End, and the reverse. */
  unpairedSignposts?: number;
}

export interface Collector {
  add(row: Row): void;
  figures(): Figures;
}
