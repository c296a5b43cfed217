import { failed } from '../../rig/base/fault.js';
import { hangs, hitches, viewUpdates } from './durations.js';
import type { Collector, Figures } from './figures.js';
import { cpuSamples } from './samples.js';
import { signpostEvents, signpostIntervals } from './signposts.js';
import { type Schema, TableReader } from './table.js';
import { readXml, type XmlReader } from './xml.js';

export interface ExportSummary extends Figures {
  /** The schema's name. A track's detail, such as Leaks, has none. */
  table?: string;
  rows: number;
  /** Whether the table has a process column. Without one, `pids` leaves no row out. */
  attributed: boolean;
}

// The per-stage hitches-* tables are left out: their rows are frames, not hitches.
const collectors = new Map<string, (schema: Schema) => Collector>([
  ['time-profile', (schema) => cpuSamples(schema, 'ns')],
  ['cpu-profile', (schema) => cpuSamples(schema, 'cycles')],
  ['os-signpost', signpostEvents],
  ['os-signpost-interval', signpostIntervals],
  ['OSSignpostIntervals', signpostIntervals],
  ['hitches', hitches],
  ['hitches-summary', hitches],
  ['potential-hangs', hangs],
  ['swiftui-updates', viewUpdates],
]);

export function summaryReader(pids?: readonly number[]): XmlReader<ExportSummary> {
  const summary: ExportSummary = { rows: 0, attributed: false };
  let collector: Collector | undefined;
  return new TableReader({
    table(schema) {
      summary.table = schema.name;
      summary.attributed = schema.has('process');
      collector = collectors.get(schema.name)?.(schema);
      const owner = summary.attributed && pids ? schema.column('process') : undefined;
      return (row) => {
        if (owner && !pids?.includes(owner.cell(row) as number)) return;
        summary.rows += 1;
        collector?.add(row);
      };
    },
    detail({ category, 'persistent-bytes': bytes }) {
      summary.rows += 1;
      // Allocations' statistics begin with their totals, the widest first, so the rows must not be added up.
      if (bytes === undefined || !category?.startsWith('All Heap')) return;
      if (!/^\d+$/.test(bytes)) throw failed('The total of persistent bytes is not a number.');
      summary.persistentBytes ??= Number(bytes);
    },
    finish: () => ({ ...summary, ...collector?.figures() }),
  });
}

/** Fails on XML that is cut off or malformed, and on an absent table. The caller judges a table with no rows. */
export const summariseExport = (
  file: string,
  { pids, signal }: { pids?: readonly number[]; signal?: AbortSignal } = {},
): Promise<ExportSummary> => readXml(file, { 'trace-query-result': summaryReader(pids) }, signal);
