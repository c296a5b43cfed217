// All that a memory pass finds, from its samples.

import { count, listed } from '../base/words.js';
import type { Growth, ProcessMemory } from '../model/metrics-file.js';
import type { MemorySettings } from '../model/plan.js';
import { type AppProcess, birthOf, sameBirth } from '../model/processes.js';
import type { Verdict } from '../model/result.js';
import { type AppSample, growthsOfProcess, type Observations, totalHeapOf, totalsOf } from './growth.js';
import * as verdicts from './memory.js';
import { judgeCount, judgeFootprint, unjudgedFootprint } from './totals.js';
import { notMeasured } from './verdict.js';

/** As many are listed, and have their heaps read. The totals count all. */
export const mostProcesses = 20;
/** A toolkit makes and frees these by the dozen, and caches some. */
const mostResourcesPerCycle = 0.5;

export interface MemoryFindings {
  /** Of the process that owns the windows, and then the totals. */
  growth: Growth[];
  processes: ProcessMemory[];
  checks: Verdict[];
  /** The process whose heap failed by most, with that check. */
  leaking?: { process: ProcessMemory; check: Verdict };
}

function unreadNewest({ processes: { length } }: AppSample): Verdict | undefined {
  const reason = `the live heaps of the newest ${count(length - mostProcesses, 'process', 'processes')}. They count in the totals.`;
  return length > mostProcesses ? notMeasured('processes', reason) : undefined;
}

const named = ({ growth }: ProcessMemory, wanted: string): Growth[] => growth.filter(({ name }) => name === wanted);

/** The main process, and the helpers that were there through the last cycles or through half of them. */
function listedProcesses({ during, last }: Observations<AppSample>): AppProcess[] {
  const seen = new Map<string, { process: AppProcess; samples: number }>();
  for (const { process } of [...during.map(({ sample }) => sample), last].flatMap(({ processes }) => processes))
    seen.set(birthOf(process), { process, samples: (seen.get(birthOf(process))?.samples ?? 0) + 1 });
  const isAtEnd = (process: AppProcess): boolean => last.processes.some((one) => sameBirth(one.process, process));
  return [...seen.values()]
    .filter(({ process, samples }) => samples > (isAtEnd(process) ? 2 : during.length / 2))
    .map(({ process }) => process)
    .slice(0, mostProcesses);
}

function unreadDescriptors({ processes }: AppSample): Verdict | undefined {
  const names = processes.filter(({ descriptors }) => descriptors === undefined).map(({ process }) => process.name);
  const reason = `the descriptors of ${listed(names, 4)}. A sandbox may withhold them.`;
  return names.length > 0 ? notMeasured('descriptors', reason) : undefined;
}

export function judgeMemory(
  { name: scenario, cycles }: { name: string; cycles: number },
  limits: MemorySettings,
  app: Observations<AppSample>,
  unreadHeaps: ReadonlyMap<string, string>,
): MemoryFindings {
  const processes = listedProcesses(app).flatMap((process, index): ProcessMemory[] => {
    const growth = growthsOfProcess(scenario, app, process);
    const isLate = !growth.some(({ name }) => name === 'heapBytes');
    const unreadHeap = unreadHeaps.get(birthOf(process)) ?? (isLate ? verdicts.tooBrief : undefined);
    return [{ scenario, process: process.name, pid: process.pid, ownsWindows: index === 0, unreadHeap, growth }];
  });
  const ofOwner = (name: string): Growth[] => processes.slice(0, 1).flatMap((owner) => named(owner, name));
  const heaps = processes.flatMap((process) =>
    named(process, 'heapBytes').map((heap) => ({
      ...{ process, heap },
      check: verdicts.judgeHeapGrowth(heap, limits.heapPerCycle, process.ownsWindows ? undefined : process.process),
    })),
  );
  const inAll = heaps
    .filter(({ process }) => process.ownsWindows)
    .map((owner) => ({ ...owner, check: verdicts.judgeHeapTotal(owner.heap, limits.heapTotal) }));
  const isQuietHelper = ({ process, check }: (typeof heaps)[number]): boolean =>
    !process.ownsWindows && check.status === 'passed' && !check.warning;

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
  const { displayResources: held } = totals;
  const resources =
    held && judgeCount('display resource growth', "The app's resources in the X server", held, mostResourcesPerCycle);
  const checks = [
    ...heaps.filter((one) => !isQuietHelper(one)).map(({ check }) => check),
    ...verdicts.helperHeapsWithin(heaps.filter(isQuietHelper), limits.heapPerCycle),
    ...verdicts.unreadHeaps(processes, limits.writes),
    ...inAll.map(({ check }) => check),
    ...ofOwner('descriptors').map((descriptors) => verdicts.judgeDescriptors(descriptors, hasHelpers)),
    unreadDescriptors(app.last),
    ...ofOwner('threads').map(verdicts.judgeThreads),
    ...(hasHelpers ? counts : []),
    totals.totalFootprintBytes
      ? judgeFootprint(totals.totalFootprintBytes, limits.footprintPerCycle, cycles)
      : unjudgedFootprint(app.during.length, limits.footprintPerCycle),
    resources,
    unreadNewest(app.last),
  ];
  return {
    processes,
    growth: [
      ...(processes[0]?.growth.filter(({ name }) => name !== 'footprintShareBytes') ?? []),
      ...totalHeapOf(scenario, app),
      ...Object.values(totals).map(({ growth }) => growth),
    ],
    checks: checks.filter((check) => check !== undefined),
    leaking: [...heaps, ...inAll]
      .filter(({ check }) => check.status === 'failed')
      .sort((a, b) => b.heap.perCycle - a.heap.perCycle)[0],
  };
}
