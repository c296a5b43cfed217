import type { JSX } from 'preact';
import { judgedRate } from '../../rig/model/growth.js';
import type { Growth, MetricsFile } from '../../rig/model/metrics-file.js';
import { processHeadings, processRow } from '../processes.js';
import { Table } from './parts.js';
import { GrowthFigure } from './series.js';

/** In an app of one process, these repeat that process's own. */
const sums = ['totalHeapBytes', 'totalDescriptors', 'totalThreads'];

/** One process's footprint is found in another way than the app's, which is judged. Beside that it would be a second rate. */
const isSuperseded = ({ name }: Growth, all: readonly Growth[]): boolean =>
  name === 'footprintBytes' && all.some((one) => one.name === 'totalFootprintBytes');

const changes = ({ samples }: Growth): boolean => samples.some(({ value }) => value !== samples[0]?.value);
const isOverLimit = (growth: Growth): boolean => judgedRate(growth) > (growth.limit ?? Infinity);

/** What is over its limit comes first. */
export function MemorySection({ growth, processes }: Pick<MetricsFile, 'growth' | 'processes'>): JSX.Element | null {
  if (growth.length === 0) return null;
  const helpers = processes.filter(({ ownsWindows }) => !ownsWindows);
  const figures = [
    ...growth
      .filter((one) => !isSuperseded(one, growth))
      .filter((one) => one.name === 'heapBytes' || (changes(one) && (helpers.length > 0 || !sums.includes(one.name))))
      .map((one) => ({ growth: one, helper: undefined })),
    ...helpers.flatMap(({ process, growth: own }) =>
      own.filter(isOverLimit).map((one) => ({ growth: one, helper: process })),
    ),
  ].sort((a, b) => Number(isOverLimit(b.growth)) - Number(isOverLimit(a.growth)));
  return (
    <>
      <h3>Memory</h3>
      {helpers.length > 0 && <Table label="Processes" rows={[processHeadings, ...processes.map(processRow)]} />}
      <div class="grid">
        {figures.map((figure) => (
          <GrowthFigure {...figure} />
        ))}
      </div>
    </>
  );
}
