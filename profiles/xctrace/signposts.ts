import type { Interval } from '../../rig/ports/instruments.js';
import type { Collector } from './figures.js';
import type { Row, Schema } from './table.js';

interface Edge {
  key: string;
  name: string;
  subsystem: string;
  timeNs: number;
  begins: boolean;
}

const byStart = (a: Interval, b: Interval): number => a.startNs - b.startNs;

/** Joins the row's cells in those of the columns that the table has. */
function keyOf(schema: Schema, mnemonics: string[]): (row: Row) => string {
  const columns = mnemonics.filter(schema.has).map(schema.column);
  return (row) => JSON.stringify(columns.map((column) => column.text(row)));
}

const identity = ['process', 'subsystem', 'name', 'identifier'];

/** Pairs the Begin and End events of os-signpost. */
export function signpostEvents(schema: Schema): Collector {
  const [time, type] = [schema.column('time'), schema.column('event-type')];
  const [name, subsystem] = [schema.column('name'), schema.column('subsystem')];
  const scope = schema.has('scope') ? schema.column('scope') : undefined;
  const [signpost, thread] = [keyOf(schema, identity), keyOf(schema, ['thread'])];
  // Keyed, because overlapping tables repeat events.
  const edges = new Map<string, Edge>();
  return {
    add(row) {
      const kind = type.text(row);
      if (kind !== 'Begin' && kind !== 'End') return;
      const key = signpost(row) + (scope?.text(row) === 'Thread' ? thread(row) : '');
      const timeNs = time.number(row);
      const edge = { key, name: name.text(row), subsystem: subsystem.text(row), timeNs, begins: kind === 'Begin' };
      edges.set(`${timeNs}${kind}${key}${thread(row)}`, edge);
    },
    figures() {
      const intervals: Interval[] = [];
      const open = new Map<string, number[]>();
      // Each table is in order of time, but one follows another.
      for (const { key, name, subsystem, timeNs, begins } of [...edges.values()].sort((a, b) => a.timeNs - b.timeNs)) {
        const starts = open.get(key) ?? [];
        open.set(key, starts);
        if (begins) starts.push(timeNs);
        // The latest Begin, so that one lost End does not stretch every interval after it.
        const startNs = begins ? undefined : starts.pop();
        if (startNs !== undefined) intervals.push({ name, subsystem, startNs, durationNs: timeNs - startNs });
      }
      return { intervals: intervals.sort(byStart), unpairedSignposts: edges.size - 2 * intervals.length };
    },
  };
}

/** Reads the tables in which Instruments has paired the events itself. */
export function signpostIntervals(schema: Schema): Collector {
  const [start, duration] = [schema.column('start'), schema.column('duration')];
  const [name, subsystem] = [schema.column('name'), schema.column('subsystem')];
  const key = keyOf(schema, [...identity, 'start', 'start-thread']);
  const intervals = new Map<string, Interval>();
  const unfinished = new Set<string>();
  return {
    add(row) {
      if (duration.cell(row) === null) {
        unfinished.add(key(row));
        return;
      }
      const [startNs, durationNs] = [start.number(row), duration.number(row)];
      intervals.set(key(row), { name: name.text(row), subsystem: subsystem.text(row), startNs, durationNs });
    },
    figures: () => ({ intervals: [...intervals.values()].sort(byStart), unpairedSignposts: unfinished.size }),
  };
}
