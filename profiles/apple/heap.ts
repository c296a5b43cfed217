import { sum } from 'simple-statistics';
import { failed } from '../../rig/base/fault.js';
import type { LiveHeap } from '../../rig/process/system.js';
import { bytesOf, openReport, size } from './report.js';

export interface HeapReport {
  pid: number;
  liveNodes: number;
  liveBytes: number;
  /** False when the report gives its bytes only rounded, as with `-H`. */
  exact: boolean;
  /** Largest first. */
  classes: LiveHeap['kinds'];
}

const tableTitle = new RegExp(String.raw`^(All zones|Zone .*): (\d+) nodes? \((${size})( bytes)?\)`, 'gm');
const roundedTotal = /^All zones: (\d+) nodes? malloced - (\d+ ?[KMG]B)/m;
// Two spaces end the name: a long one pushes the type and the binary out of their columns.
const classRow = new RegExp(String.raw`^ *(\d+) +(${size}) +${size} +(\S.*?)(?: {2}.*)?\n`, 'gm');

/** Addresses differ from launch to launch, and would make one class look like several. */
const withoutAddresses = (name: string): string =>
  name.replace(/0x[\da-f]{6,}\b/gi, '0x…').replace(/\$[\da-f]{8,}\b/g, '$…');

function classesIn(tables: readonly string[]): HeapReport['classes'] {
  const classes = new Map<string, HeapReport['classes'][number]>();
  for (const [, count, bytes = '', printed = ''] of tables.flatMap((table) => [...table.matchAll(classRow)])) {
    const name = withoutAddresses(printed.trimEnd());
    const entry = classes.get(name) ?? { name, count: 0, bytes: 0 };
    entry.count += Number(count);
    entry.bytes += bytesOf(bytes);
    classes.set(name, entry);
  }
  return [...classes.values()].sort((a, b) => b.bytes - a.bytes);
}

/** Whether the table of classes is there to its end, or so nearly that it holds all that matters. */
export const hasAllClasses = ({ classes, liveNodes }: HeapReport): boolean =>
  sum(classes.map(({ count }) => count)) >= 0.95 * liveNodes;

export function parseHeap(output: string): HeapReport {
  const { text, pid, lacks } = openReport(output, 'heap');
  const sections = [...text.matchAll(tableTitle)].map((title, index, titles) => ({
    isOverall: title[1] === 'All zones',
    nodes: Number(title[2]),
    bytes: bytesOf(title[3] ?? ''),
    exact: title[4] !== undefined,
    table: text.slice(title.index, titles[index + 1]?.index),
  }));
  const overall = sections.filter(({ isOverall }) => isOverall);
  if (overall.length > 1) throw failed('The heap report has several totals, so its figures are ambiguous.');

  // With -z, and in old versions, there is one table for each zone.
  const counted = overall.length === 1 ? overall : sections;
  const sumOf = (field: 'nodes' | 'bytes'): number => counted.reduce((total, section) => total + section[field], 0);
  const stated = /^All zones: (\d+) nodes? malloced/m.exec(text)?.[1];
  const rounded = roundedTotal.exec(text);
  let totals: Pick<HeapReport, 'liveNodes' | 'liveBytes' | 'exact'>;
  if (overall.length === 1 || (counted.length > 0 && sumOf('nodes') === Number(stated))) {
    totals = { liveNodes: sumOf('nodes'), liveBytes: sumOf('bytes'), exact: counted.every(({ exact }) => exact) };
  } else if (rounded) {
    totals = { liveNodes: Number(rounded[1]), liveBytes: bytesOf(rounded[2] ?? ''), exact: false };
  } else {
    throw lacks('total of nodes and bytes');
  }
  // Every process allocates, so heap has not seen this one's zones.
  if (totals.liveNodes === 0) throw failed('The heap report counts no nodes at all.');
  return {
    pid: pid(/^Process (\d+): \d+ zones?/m.exec(text)?.[1]),
    ...totals,
    classes: classesIn(counted.map(({ table }) => table)),
  };
}
