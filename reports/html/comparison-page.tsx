import { sort } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import type { ComponentChildren, JSX } from 'preact';
import { amount, count } from '../../rig/base/words.js';
import type { ComparedMetric, Comparison, CpuChange, LaunchRecord } from '../../rig/model/comparison.js';
import type { FoldedStacks } from '../../rig/model/stacks.js';
import { comparisonHeadings, measuredOf, rowOf, scenariosOf } from '../comparison-text.js';
import {
  changeOf,
  confidenceText,
  explainFloors,
  extentOf,
  figureOf,
  gainsIn,
  intervalOf,
  isInPercent,
  isUndecided,
  legendOf,
} from '../comparison-words.js';
import type { Digest } from '../digest.js';
import { usePage } from './context.js';
import { Environment } from './environment.js';
import { Flame } from './flame.js';
import { renderPage, startPage } from './page.js';
import { Table } from './parts.js';
import { countingAxis, Plot, type Point, percent, valueAxis } from './plot.js';

const flameCaption =
  'The CPU time of the new build. Red clearly gained on the old one, blue clearly lost, and grey is within the noise.';

function Interval({ metric }: { metric: ComparedMetric }): JSX.Element | null {
  const inPercent = isInPercent(metric);
  const [ends, change] = inPercent ? [metric.interval, metric.changePercent] : [metric.changeInterval, metric.change];
  if (!ends || change === null) return null;
  const threshold = (metric.threshold ?? 0) * (inPercent ? 100 / (metric.before ?? 1) : 1);
  const scale = scaleLinear([Math.min(ends[0], -1.5 * threshold), Math.max(ends[1], 1.5 * threshold)], [0, 100]).nice(
    4,
  );
  const at = (value: number): string => percent(scale(value));
  return (
    <div class={`plot interval ${metric.verdict}`}>
      <svg
        role="img"
        aria-label={`${intervalOf(metric)}, against a threshold of ${extentOf(metric.threshold, metric)}`}
      >
        <rect class="band" x={at(-threshold)} width={percent(scale(threshold) - scale(-threshold))} height="100%" />
        <line class="zero" x1={at(0)} x2={at(0)} y2="100%" />
        <line class="range" x1={at(ends[0])} x2={at(ends[1])} y1="50%" y2="50%" />
        <circle cx={at(change)} cy="50%" r="5" />
        {scale.ticks(4).map((tick) => (
          <text x={at(tick)} y="100%" dy="16" text-anchor="middle">
            {(tick > 0 ? '+' : '') + amount(tick, inPercent ? '%' : metric.unit)}
          </text>
        ))}
      </svg>
    </div>
  );
}

function MetricFigure({ metric, launches }: { metric: ComparedMetric; launches: LaunchRecord[] }): JSX.Element {
  const { name, unit, verdict, before, after, boundary, confidence } = metric;
  const own = launches.filter(({ scenario, values }) => scenario === metric.scenario && Object.hasOwn(values, name));
  const pointsOf = (wanted: LaunchRecord['build']): Point[] =>
    own.flatMap(({ build, values }, index): Point[] => (build === wanted ? [[index + 1, values[name] ?? 0]] : []));
  const traces = [
    { points: pointsOf('before'), look: 'other', dots: true } as const,
    { points: pointsOf('after'), dots: true },
  ];
  const figures = own.map(({ values }) => values[name] ?? 0);
  return (
    <figure>
      <figcaption>
        <b>{name}</b> <span class={`verdict ${verdict}`}>{verdict}</span> from {figureOf(before, unit)} to{' '}
        {figureOf(after, unit)}, an estimated {changeOf(metric)}
        {isUndecided(metric) && <span class="faint"> (does not decide)</span>}
      </figcaption>
      <Interval metric={metric} />
      <Plot
        label={`${name}, launch by launch`}
        x={countingAxis(1, own.length)}
        y={valueAxis(figures, 'zero')}
        format={(value) => amount(value, unit)}
        traces={traces}
      />
      <p class="faint">
        Measured: {boundary}. The threshold is {extentOf(metric.threshold, metric)}.{' '}
        {metric.changeInterval &&
          `The ${confidence ? `${confidenceText(confidence)} confidence ` : ''}interval is ${intervalOf(metric)}.`}
      </p>
    </figure>
  );
}

function markedRowOf(metric: ComparedMetric): ComponentChildren[] {
  const [name, verdict, ...figures] = rowOf(metric);
  return [name, <span class={`verdict ${metric.verdict}`}>{verdict}</span>, ...figures];
}

function FlameOfChange({ change, folder }: { change: CpuChange; folder: string }): JSX.Element | null {
  const { assets } = usePage();
  const read = (files: string[]): FoldedStacks[] => files.flatMap((file) => assets.stacks(folder, file) ?? []);
  const [before, after] = read([change.stacks.before, change.stacks.after]);
  if (!before || !after) return null;
  const launches = { before: read(change.launchStacks.before), after: read(change.launchStacks.after) };
  const gainers = change.functions.map(({ name }) => name);
  return <Flame stacks={after} against={{ before, launches, gainers }} caption={flameCaption} />;
}

export async function pageOfComparison(digest: Digest, comparison: Comparison, folder: string): Promise<string> {
  const { metrics, launches, memory, cpu, builds, startedAt } = comparison;
  const page = await startPage(digest);
  const { assets } = page;
  for (const { stacks, launchStacks } of cpu)
    for (const file of [stacks, launchStacks].flatMap((files) => Object.values(files).flat()))
      await assets.addStacks(folder, file);
  const measured = sort(measuredOf(metrics), ({ verdict }) => verdict !== 'regressed');
  const order = launches.map((one) => [
    one.scenario,
    one.pass,
    one.build,
    one.order,
    one.pair,
    one.load.toFixed(2),
    amount(one.durationMs, 'ms'),
  ]);
  const body = (
    <>
      {scenariosOf([...measured, ...cpu]).map((scenario) => {
        const own = measured.filter((metric) => metric.scenario === scenario);
        const profile = cpu.find((change) => change.scenario === scenario);
        return (
          <section>
            <h2>{scenario}</h2>
            <Table label={`Metrics of ${scenario}`} rows={[comparisonHeadings, ...own.map(markedRowOf)]} words={2} />
            {[...legendOf(own), ...explainFloors(own, comparison)].map((line) => (
              <p class="faint">{line}</p>
            ))}
            {gainsIn(scenario, memory, cpu, Infinity).map((line) => (
              <p>{line}</p>
            ))}
            <p class="faint">
              Each figure shows the change's interval over the band of the threshold, and then the launches in order:
              before in grey, after in blue.
            </p>
            <div class="grid">
              {own.map((metric) => (
                <MetricFigure metric={metric} launches={launches} />
              ))}
            </div>
            {profile && <FlameOfChange change={profile} folder={folder} />}
          </section>
        );
      })}
      <h2>Builds and environment</h2>
      {Object.entries(builds).map(([build, environment]) => (
        <>
          <h3>The {build} build</h3>
          <Environment environment={environment} />
        </>
      ))}
      <details>
        <summary>{count(launches.length, 'launch', 'launches')}, in order</summary>
        <Table
          label="Launches"
          rows={[['Scenario', 'Pass', 'Build', 'Order', 'Pair', 'Host load', 'Duration'], ...order]}
          words={3}
        />
      </details>
    </>
  );
  return renderPage(page, startedAt, body);
}
