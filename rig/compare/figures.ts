import { mean } from 'simple-statistics';
import type { MetricsFile } from '../model/result.js';

/** One number that stands for a launch. */
export interface Figure {
  scenario: string;
  name: string;
  unit: string;
  boundary: string;
  value: number;
}

/** Stands for the boundary of a figure that must not be compared. */
export const disturbed = 'disturbed by --jobs';

export const growthFigures = [
  {
    name: 'heapPerCycle',
    of: 'heapBytes',
    key: 'perCycle',
    unit: 'B',
    floor: 256,
    boundary: 'growth of the live heap in a cycle',
  },
  {
    name: 'heapAfterWarmup',
    of: 'heapBytes',
    key: 'baseline',
    unit: 'B',
    floor: 256,
    boundary: 'the live heap after the warm-up',
  },
  {
    name: 'descriptorsPerCycle',
    of: 'descriptors',
    key: 'perCycle',
    unit: '',
    floor: 0.05,
    boundary: 'growth of open descriptors in a cycle',
  },
  {
    name: 'threadsPerCycle',
    of: 'threads',
    key: 'perCycle',
    unit: '',
    floor: 0.05,
    boundary: 'growth of threads in a cycle',
  },
  {
    name: 'totalFootprintPerCycle',
    of: 'totalFootprintBytes',
    key: 'perCycle',
    unit: 'B',
    floor: 32 * 1024,
    boundary: 'growth of the footprint of the whole app in a cycle',
  },
  {
    name: 'totalHeapPerCycle',
    of: 'totalHeapBytes',
    key: 'perCycle',
    unit: 'B',
    floor: 256,
    boundary: 'growth of all live heaps that can be read, in a cycle',
  },
  {
    name: 'processesPerCycle',
    of: 'processes',
    key: 'perCycle',
    unit: '',
    floor: 0.05,
    boundary: "growth of the app's processes in a cycle",
  },
] as const;

/** Every figure that complete samples give. A plain name is the p50, or for a counter the mean a cycle. */
export function figuresOf({ timings, quantities, growth }: MetricsFile): Figure[] {
  const ofSeries = [...timings, ...quantities]
    .filter(({ complete, samples }) => complete && samples.length > 0)
    .flatMap((series) => {
      const { scenario, name, unit, samples, p50, p95 } = series;
      const boundary = series.disturbed ? disturbed : series.boundary;
      const rate = 'kind' in series && series.kind === 'counter' ? series.perSecond : undefined;
      return [
        { scenario, name, unit, boundary, value: rate === undefined ? p50 : mean(samples) },
        { scenario, name: `${name} p95`, unit, boundary, value: p95 },
        { scenario, name: `${name} rate`, unit: '/s', boundary, value: rate },
      ].filter((figure): figure is Figure => typeof figure.value === 'number');
    });
  const ofGrowth = growth.flatMap((one) =>
    growthFigures
      .filter(({ of }) => of === one.name)
      .map(({ name, key, unit, boundary }) => ({ scenario: one.scenario, name, unit, boundary, value: one[key] })),
  );
  return [...ofSeries, ...ofGrowth];
}
