import { failed } from '../../rig/base/fault.js';
import { openReport } from './report.js';

export interface LeaksReport {
  pid: number;
  leakCount: number;
  leakedBytes: number;
  /** leaks warned that the process is not debuggable. It still scans it. */
  restricted: boolean;
}

export function parseLeaks(output: string): LeaksReport {
  const { text, pid, lacks } = openReport(output, 'leaks');
  const [total, ...others] = text.matchAll(/^Process (\d+): (\d+) leaks? for (\d+) total leaked bytes?\./gm);
  if (total === undefined) throw lacks('total of leaks');
  if (others.length > 0) throw failed('The leaks report has several totals, so its figures are ambiguous.');
  return {
    pid: pid(total[1]),
    leakCount: Number(total[2]),
    leakedBytes: Number(total[3]),
    restricted: /Process \d+ is not debuggable/.test(text),
  };
}
