import type { JSX } from 'preact';
import type { Quantity, Timing } from '../../rig/model/metrics-file.js';
import { isOverBudget } from '../../rig/results/status.js';
import { budgetsOf, framesFirst, quantityRows, timingRows } from '../text.js';
import { Filmstrip } from './filmstrip.js';
import { Table } from './parts.js';
import { SeriesFigure } from './series.js';

type Measured = Timing | Quantity;

const countOf = ({ samples, warmup }: Measured): number => samples.length + warmup.length;

/** `rows` has its headings, and then a row for each of `all`. */
function withBudgets([headings = [], ...rows]: string[][], all: readonly Measured[]): (string | JSX.Element)[][] {
  if (all.every((series) => !budgetsOf(series))) return [headings, ...rows];
  const cellOf = (series: Measured): string | JSX.Element =>
    isOverBudget(series) ? <span class="verdict failed">over {budgetsOf(series)}</span> : budgetsOf(series) || '–';
  return [[...headings, 'budget'], ...all.map((series, index) => [...(rows[index] ?? []), cellOf(series)])];
}

interface Props {
  timings: Timing[];
  quantities: Quantity[];
  title: string;
  folder: string;
}

/** The plot of what is over its budget comes first. */
export function LatencySection({ title, folder, ...series }: Props): JSX.Element {
  const timings = framesFirst(series.timings.filter(countOf));
  const quantities = series.quantities.filter(countOf);
  const all = [...timings, ...quantities].sort((a, b) => Number(isOverBudget(b)) - Number(isOverBudget(a)));
  return (
    <>
      {timings.length > 0 && <h3>Latency</h3>}
      <div class="grid">{all.map((one) => countOf(one) > 1 && <SeriesFigure series={one} />)}</div>
      {[withBudgets(timingRows(timings), timings), withBudgets(quantityRows(quantities), quantities)].map(
        (rows) => rows.length > 1 && <Table label={`Figures of ${title}`} rows={rows} />,
      )}
      {all.map(
        (one) =>
          countOf(one) === 1 && (
            <p class="faint">
              {one.name}: {one.boundary}.
            </p>
          ),
      )}
      {timings.map((timing) => (
        <Filmstrip timing={timing} folder={folder} />
      ))}
    </>
  );
}
