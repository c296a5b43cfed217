import { type FoldedStacks, foldedKey } from '../../rig/model/stacks.js';
import type { Frames } from './cells.js';
import type { Collector, CpuFigures } from './figures.js';
import type { Schema } from './table.js';

/** Stands for the stack of a sample that has none, so that the stacks add up to the total. */
export const noStack = '(no stack)';
const noFrames: Frames = [noStack];

function fold(weights: Map<Frames, number>, depth?: number): FoldedStacks {
  const stacks: FoldedStacks = new Map();
  for (const [frames, weight] of weights) {
    const key = foldedKey(frames.slice(0, depth));
    stacks.set(key, (stacks.get(key) ?? 0) + weight);
  }
  return stacks;
}

export function cpuSamples(schema: Schema, weightUnit: CpuFigures['weightUnit']): Collector {
  const [weight, stack] = [schema.column('weight'), schema.column('stack')];
  const weights = new Map<Frames, number>();
  let totalWeight = 0;
  let stacks: FoldedStacks | undefined;
  return {
    add(row) {
      const amount = weight.number(row);
      const cell = stack.cell(row);
      const frames = typeof cell === 'object' && cell?.length ? cell : noFrames;
      weights.set(frames, (weights.get(frames) ?? 0) + amount);
      totalWeight += amount;
    },
    figures: () => ({
      cpu: {
        totalWeight,
        weightUnit,
        leaves: fold(weights, 1),
        get stacks() {
          stacks ??= fold(weights);
          return stacks;
        },
      },
    }),
  };
}
