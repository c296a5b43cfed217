import { mean } from 'simple-statistics';
import type { MetricsFile } from '../model/metrics-file.js';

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

/** `of` names the growth that gives it, and `key` the figure of that. */
function growthFigure(name: string, of: string, floor: number, boundary: string) {
  const key = name.endsWith('PerCycle') ? 'perCycle' : 'baseline';
  return { name, of, key, unit: of.endsWith('Bytes') ? 'B' : '', floor, boundary } as const;
}

export const growthFigures = [
  growthFigure('heapPerCycle', 'heapBytes', 256, 'growth of the live heap in a cycle'),
  growthFigure('heapAfterWarmup', 'heapBytes', 256, 'the live heap after the warm-up'),
  growthFigure('descriptorsPerCycle', 'descriptors', 0.05, 'growth of open descriptors in a cycle'),
  growthFigure('threadsPerCycle', 'threads', 0.05, 'growth of threads in a cycle'),
  growthFigure(
    'totalFootprintPerCycle',
    'totalFootprintBytes',
    32 * 1024,
    'growth of the footprint of the whole app in a cycle',
  ),
  growthFigure('totalHeapPerCycle', 'totalHeapBytes', 256, 'growth of all live heaps that can be read, in a cycle'),
  growthFigure('processesPerCycle', 'processes', 0.05, "growth of the app's processes in a cycle"),
];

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
