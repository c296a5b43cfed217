import { bin, extent, max, median, range } from 'd3-array';
import type { JSX } from 'preact';
import { amount, count } from '../../rig/base/words.js';
import { judgedRate, shareOfGrowth } from '../../rig/model/growth.js';
import type { Growth, Quantity, Timing } from '../../rig/model/metrics-file.js';
import { Table } from './parts.js';
import { type Axis, countingAxis, Plot, type Point, percent, valueAxis } from './plot.js';

const binHeight = 5;

/** How the samples are spread along the plot's own axis. */
function Distribution({ samples, y }: { samples: readonly number[]; y: Axis }): JSX.Element {
  const bins = bin()
    .domain([0, 100])
    .thresholds(range(binHeight, 100, binHeight))(samples.map((sample) => y.at(sample)));
  const fullest = max(bins, ({ length }) => length) ?? 1;
  return (
    <svg class="beside" role="img" aria-label="Distribution of the samples">
      {bins.map(
        ({ x0 = 0, length }) =>
          length > 0 && <rect y={percent(x0)} height="4.2%" width={percent(Math.max(3, (100 * length) / fullest))} />,
      )}
      <text y="100%" dy="16">
        spread
      </text>
    </svg>
  );
}

export function SeriesFigure({ series }: { series: Timing | Quantity }): JSX.Element {
  const { name, unit, warmup, samples, boundary, budgets = {}, complete } = series;
  const format = (value: number): string => amount(value, unit);
  const limits = Object.entries(budgets)
    .filter(([statistic]) => statistic !== 'minRate')
    .map(([statistic, limit]): [string, number] => [`${statistic} budget ${format(limit)}`, limit]);
  const y = valueAxis([...warmup, ...samples, ...limits.map(([, limit]) => limit)], 'zero');
  const points = [...warmup, ...samples].map((value, index): Point => [index + 1, value]);
  const figures = (['p50', 'p95', 'max'] as const).flatMap((statistic) => {
    const value = series[statistic];
    return value === null ? [] : [`${statistic} ${format(value)}`];
  });
  const notes = [
    count(samples.length, 'sample'),
    warmup.length > 0 && 'the warm-up in grey',
    y.isLog && 'log scale',
    !complete && 'cut short',
    series.disturbed && 'disturbed by other passes',
  ];
  const traces = [
    { points: points.slice(0, warmup.length + 1), look: 'other' } as const,
    { points: points.slice(warmup.length) },
  ];
  return (
    <figure>
      <figcaption>
        <b>{name}</b> {figures.join(' · ')}
      </figcaption>
      <Plot
        label={`${name}, sample by sample`}
        x={countingAxis(1, points.length)}
        y={y}
        format={format}
        limits={limits}
        traces={traces}
      >
        <Distribution samples={samples} y={y} />
      </Plot>
      <p class="faint">
        Measured: {boundary}. In order: {notes.filter(Boolean).join(', ')}.
      </p>
    </figure>
  );
}

const growthNames: Partial<Record<string, string>> = {
  heapBytes: 'Live heap',
  heapNodes: 'Heap blocks',
  footprintBytes: 'Footprint',
  descriptors: 'Descriptors',
  threads: 'Threads',
  totalHeapBytes: 'All live heaps',
  totalFootprintBytes: 'Footprint of the whole app',
  totalDescriptors: 'All descriptors',
  totalThreads: 'All threads',
  processes: 'Processes',
  displayResources: 'Resources in the X server',
};

export function GrowthFigure({ growth, helper }: { growth: Growth; helper?: string }): JSX.Element {
  const { name, latePerCycle, samples, baseline, final, limit, grew = [] } = growth;
  const perCycle = judgedRate(growth);
  const title = `${growthNames[name] ?? name}${helper ? ` of ${helper}` : ''}`;
  const unit = name.endsWith('Bytes') ? 'B' : '';
  const [first = 0, last = 1] = extent(samples, ({ cycle }) => cycle);
  // From the first sample on, since a leak is tiny beside the whole.
  const points = samples.map(({ cycle, value }): Point => [cycle, value - (samples[0]?.value ?? 0)]);
  const from = latePerCycle === undefined ? first : last - (last - first) / 4;
  const judged = points.filter(([cycle]) => cycle >= from);
  const offset = median(judged, ([cycle, value]) => value - perCycle * cycle) ?? 0;
  const trend = [from, last].map((cycle): Point => [cycle, offset + perCycle * cycle]);
  const allowed =
    limit === undefined
      ? []
      : [from, last].map((cycle): Point => [cycle, offset + perCycle * from + limit * (cycle - from)]);
  const values = [...points, ...trend, ...allowed].map(([, value]) => value);
  const scale = unit ? 1024 ** Math.floor(Math.log2(Math.max(1, max(values, Math.abs) ?? 1)) / 10) : 1;
  const format = (value: number): string => (value > 0 ? '+' : '') + amount(value, unit);
  const rates = grew.map(({ bytesPerCycle }) => bytesPerCycle);
  const growers = grew
    .slice(0, 8)
    .map((one) => [one.name, amount(one.countPerCycle, ''), shareOfGrowth(one.bytesPerCycle, rates, perCycle)]);
  return (
    <figure>
      <figcaption>
        <b>{title}</b> {format(perCycle)} a cycle{latePerCycle !== undefined && ' in the last quarter'}
        {limit !== undefined && `, against a limit of ${amount(limit, unit)}`}
      </figcaption>
      <Plot
        label={`${title} by cycle`}
        x={countingAxis(first, last)}
        y={valueAxis(values, 'least', scale)}
        format={format}
        traces={[
          { points },
          { points: trend, look: 'trend' },
          ...(limit === undefined ? [] : [{ points: allowed, look: 'allowed' } as const]),
        ]}
      />
      <p class="faint">
        The change by cycle, with its slope dashed{limit !== undefined && ' and its limit in red'}. At rest:{' '}
        {amount(baseline, unit)} before, {amount(final, unit)} after.
      </p>
      {growers.length > 0 && (
        <Table label="What grew" rows={[['What grew', 'Blocks a cycle', 'Share of the growth'], ...growers]} />
      )}
    </figure>
  );
}
