// All that a memory pass finds, from its samples.
import { count } from '../base/words.js';
import type { MemorySettings } from '../model/plan.js';
import { type AppProcess, birthOf } from '../model/processes.js';
import type { Check, Growth, ProcessMemory } from '../model/result.js';
import { type AppSample, growthsOfProcess, type Observations, totalHeapOf, totalsOf } from './growth.js';
import * as verdicts from './memory.js';
import { judgeCount, judgeFootprint } from './totals.js';

/** As many are listed, and have their heaps read. The totals count all. */
export const mostProcesses = 20;
/** A toolkit makes and frees these by the dozen, and caches some. */
const mostResourcesPerCycle = 0.5;

export interface MemoryFindings {
  /** Of the process that owns the windows, and then the totals. */
  growth: Growth[];
  processes: ProcessMemory[];
  checks: Check[];
  /** The process whose heap failed by most, with that check. */
  leaking?: { process: ProcessMemory; check: Check };
}

const tooMany = (more: number): Check => ({
  ...{ name: 'processes', stage: 'memory', status: 'passed', warning: true },
  reason: `Not measured: the live heaps of the newest ${count(more, 'process', 'processes')}. They count in the totals.`,
});

const named = ({ growth }: ProcessMemory, wanted: string): Growth[] => growth.filter(({ name }) => name === wanted);

export function judgeMemory(
  { name: scenario, cycles }: { name: string; cycles: number },
  limits: MemorySettings,
  app: Observations<AppSample>,
  unreadHeaps: ReadonlyMap<string, string>,
): MemoryFindings {
  const entryOf = (process: AppProcess, index: number): ProcessMemory => ({
    ...{ scenario, process: process.name, pid: process.pid, ownsWindows: index === 0 },
    unreadHeap: unreadHeaps.get(birthOf(process)),
    growth: growthsOfProcess(scenario, app, process),
  });
  const processes = app.last.processes
    .slice(0, mostProcesses)
    .map(({ process }, index) => entryOf(process, index))
    .filter(({ growth }) => growth.length > 0);
  const ofOwner = (name: string): Growth[] => processes.slice(0, 1).flatMap((owner) => named(owner, name));
  const heaps = processes.flatMap((process) =>
    named(process, 'heapBytes').map((heap) => ({
      ...{ process, heap },
      check: verdicts.judgeHeapGrowth(heap, limits.heapPerCycle, process.ownsWindows ? undefined : process.process),
    })),
  );
  const isQuietHelper = ({ process, check }: (typeof heaps)[number]): boolean =>
    !process.ownsWindows && check.status === 'passed';

  const totals = totalsOf(scenario, app);
  const hasHelpers = [...app.during.map(({ sample }) => sample), app.last].some(
    (sample) => sample.processes.length + sample.zombies.length > 1,
  );
  const { mostThreadsPerCycle: few } = verdicts;
  const counts = [
    totals.processes && judgeCount('process growth', "The app's processes", totals.processes, few),
    totals.totalDescriptors &&
      judgeCount('total descriptor growth', 'The descriptors of all processes', totals.totalDescriptors, few),
    totals.totalThreads && judgeCount('total thread growth', 'The threads of all processes', totals.totalThreads, few),
  ];
  const resources =
    totals.displayResources &&
    judgeCount(
      'display resource growth',
      "The app's resources in the X server",
      totals.displayResources,
      mostResourcesPerCycle,
    );
  const checks = [
    ...heaps.filter((one) => !isQuietHelper(one)).map(({ check }) => check),
    ...verdicts.helperHeapsWithin(heaps.filter(isQuietHelper), limits.heapPerCycle),
    ...verdicts.unreadHeaps(processes, limits.writesHeapLimit),
    ...ofOwner('heapBytes').map((heap) => verdicts.judgeHeapTotal(heap, limits.heapTotal)),
    ...ofOwner('descriptors').map((descriptors) => verdicts.judgeDescriptors(descriptors, hasHelpers)),
    ...(hasHelpers ? counts : ofOwner('threads').map(verdicts.judgeThreads)),
    totals.totalFootprintBytes && judgeFootprint(totals.totalFootprintBytes, limits.footprintPerCycle, cycles),
    resources,
    app.last.processes.length > mostProcesses ? tooMany(app.last.processes.length - mostProcesses) : undefined,
  ];
  return {
    processes,
    growth: [
      ...(processes[0]?.growth.filter(({ name }) => name !== 'footprintShareBytes') ?? []),
      ...totalHeapOf(scenario, app),
      ...Object.values(totals).map(({ growth }) => growth),
    ],
    checks: checks.filter((check) => check !== undefined),
    leaking: heaps
      .filter(({ check }) => check.status === 'failed')
      .sort((a, b) => b.heap.perCycle - a.heap.perCycle)[0],
  };
}
