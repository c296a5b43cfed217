import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Deadline } from '../../rig/base/deadline.js';
import { failed } from '../../rig/base/fault.js';
import { listed } from '../../rig/base/words.js';
import { isCrash } from '../../rig/checks/health.js';
import type { ProfilerSettings } from '../../rig/model/plan.js';
import type { FoldedStacks } from '../../rig/model/stacks.js';
import type { Findings, Job } from '../../rig/ports/instruments.js';
import { complaintOf, type Finished } from '../../rig/process/host.js';
import type { AppleTools } from '../apple/tools.js';
import { requireStacks } from './samples.js';
import { type ExportSummary, summariseExport } from './summary.js';
import { readToc } from './toc.js';

interface Template {
  template: string;
  /** The first of these that the trace has is read: their names differ between versions. */
  tables: string[];
  /** What the table must give. */
  gives?: keyof Findings & keyof ExportSummary;
  /** The table is empty in a good run, so the first of these that the trace has must show that the app was recorded. */
  proofs?: string[];
}

const exportAttempts = 3;
const allocations = 'Allocations/Statistics';
const samples = ['time-profile', 'cpu-profile', 'time-sample'];

const templates = {
  cpu: { template: 'Time Profiler', tables: ['time-profile'], gives: 'cpu' },
  // The raw events first: an app's own subsystem may never reach the tables of intervals.
  signposts: {
    template: 'Logging',
    tables: ['os-signpost', 'os-signpost-interval', 'OSSignpostIntervals'],
    gives: 'intervals',
  },
  hitches: {
    template: 'Animation Hitches',
    tables: ['hitches', 'hitches-summary'],
    gives: 'hitches',
    // Samples show only that the app ran, and the display's frames name no process. These are the app's own.
    proofs: ['hitches-updates'],
  },
  hangs: { template: 'Time Profiler', tables: ['potential-hangs'], gives: 'hangs', proofs: samples },
  swiftui: { template: 'SwiftUI', tables: ['swiftui-updates'], gives: 'views' },
  allocations: { template: 'Allocations', tables: [allocations], gives: 'persistentBytes' },
} satisfies Record<string, Template>;

export const templateOf = ({ source }: ProfilerSettings): Template =>
  typeof source === 'string' ? templates[source] : { template: source.template, tables: [source.table] };

function xpathOf(table: string): string {
  const [track, detail] = table.split('/');
  const place = detail
    ? `tracks/track[@name="${track}"]/details/detail[@name="${detail}"]`
    : `data/table[@schema="${table}"]`;
  return `/trace-toc/run[@number="1"]/${place}`;
}

/** Exports a saved trace and reads it, all within one deadline. */
export function readTrace(
  tools: AppleTools,
  trace: string,
  scratch: string,
  settings: ProfilerSettings,
  job: Job,
  isOfAll: boolean,
): Promise<Findings> {
  const { pid } = job.target;
  const { tables, gives, proofs } = templateOf(settings);
  return Deadline.within(settings.deadlines.export, job.signal, async (deadline) => {
    const { signal } = deadline;
    const exported = async <T>(name: string, what: string[], read: (file: string) => Promise<T>): Promise<T> => {
      const file = join(scratch, `${name.replace('/', '-')}.xml`);
      const command = tools.command(
        '/usr/bin/xcrun',
        ['xctrace', 'export', '--input', trace, ...what, '--output', file],
        { TMPDIR: scratch },
      );
      const awaited = { unmet: `xctrace did not export ${name}`, seen: 'The recorder hung, not the app.' };
      const attempt = async (): Promise<Finished> => {
        await rm(file, { force: true });
        return deadline.race(tools.host.run(command, deadline.limit, signal), awaited);
      };
      let result = await attempt();
      // It crashes at random in Xcode 26.5 and 26.6. Reading a saved trace again changes no evidence.
      for (let more = exportAttempts - 1; more > 0 && isCrash(result); more -= 1) result = await attempt();
      if (result.status !== 0) throw failed(complaintOf('xctrace export', result));
      if (!existsSync(file)) throw failed(`xctrace said that it exported ${name}, but there is no file.`);
      return deadline.race(read(file), { unmet: `The export of ${name} was not read` });
    };
    const toc = await exported('contents', ['--toc'], (file) => readToc(file, signal));
    if (!isOfAll && toc.targetPid !== undefined && toc.targetPid !== pid)
      throw failed(`The trace is of process ${toc.targetPid}, not of the app's ${pid}.`);
    const present = [...toc.schemas, ...toc.details.map(({ track, detail }) => `${track}/${detail}`)];
    const processes = await job.processes();
    const recorded = isOfAll ? processes : processes.filter((one) => one.pid === pid);
    const rowsOf = async (table: string): Promise<ExportSummary> => {
      const summary = await exported(table, ['--xpath', xpathOf(table)], (file) =>
        summariseExport(file, { pids: recorded.map((one) => one.pid), signal }),
      );
      if (summary.attributed || (!isOfAll && toc.targetPid === pid)) return summary;
      throw failed(`Neither the trace nor its ${table} table says which process it is of.`);
    };

    const table = tables.find((name) => present.includes(name));
    if (!table)
      throw failed(
        `The trace has no ${tables.join(' or ')} table. It has ${listed([...new Set(present)], 12) || 'none'}.`,
      );
    const summary = await rowsOf(table);
    if (summary.rows === 0) {
      const proof = proofs?.find((name) => present.includes(name));
      if (!proofs) throw failed(`The ${table} table has no row for the app.`);
      const shown = gives === 'hitches' ? 'drew a frame' : 'was recorded';
      if (!proof || (await rowsOf(proof)).rows === 0)
        throw failed(`The ${table} table is empty, and nothing else in the trace shows that the app ${shown}.`);
    }
    const findings: Findings = { table, rows: summary.rows, warnings: [], seconds: toc.durationSeconds };
    if (!gives) return findings;
    const found = summary[gives];
    if (found === undefined || (Array.isArray(found) && found.length === 0))
      throw failed(`The ${table} table gives no ${gives} for the app.`);
    if (summary.cpu && gives === 'cpu') {
      requireStacks(summary.cpu);
      const { totalWeight, weightUnit, byPid } = summary.cpu;
      const nameOf = (of: unknown): string => (recorded.find((one) => one.pid === of) ?? recorded[0])?.name ?? '';
      const late = processes.filter((one) => !recorded.includes(one)).map(({ name }) => name);
      const unrecorded = { names: late, why: 'the app had no helper yet when the recording began' };
      const byProcess = new Map<string, FoldedStacks>();
      for (const [of, stacks] of byPid)
        byProcess.set(byProcess.has(nameOf(of)) ? `${nameOf(of)} (${of})` : nameOf(of), stacks);
      return { ...findings, unrecorded, cpu: { totalWeight, weightUnit, byProcess } };
    }
    return {
      ...findings,
      [gives]: gives === 'hangs' ? { ...summary.hangs, thresholdMs: toc.hangsThresholdMs } : found,
    };
  });
}
