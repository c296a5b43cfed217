import { asFault, blocked } from '../base/fault.js';
import { describeSites, growingSites, type Snapshot } from '../checks/allocation-sites.js';
import { trendOf } from '../checks/trend.js';
import type { MemoryFindings } from '../checks/whole-app.js';
import type { AllocationSite, ProcessMemory } from '../model/metrics-file.js';
import type { Scenario } from '../model/plan.js';
import type { ScenarioOutcome } from '../model/result.js';
import type { Job, LiveAllocations } from '../ports/instruments.js';
import type { Session } from '../session/session.js';
import type { PassContext } from './context.js';
import { jobFor } from './cycles.js';
import { runPass } from './pass.js';

/** Tracing is slow and its files are large, and a steady leak shows in this many. */
const usualCycles = 40;
const stretches = 4;
const mostSteps = 20;

function cyclesFor({ cycles }: Scenario, { growth }: ProcessMemory): number {
  const { samples = [], limit = 0 } = growth.find(({ name }) => name === 'heapBytes') ?? {};
  const early = samples.filter(({ cycle }) => cycle < (samples[0]?.cycle ?? 0) + usualCycles);
  return early.length >= 8 && trendOf(early, limit).shape === 'sustained' ? usualCycles : cycles;
}

async function findSites(run: PassContext, process: ProcessMemory): Promise<AllocationSite[]> {
  const { scenario, outcome } = run;
  const { memory } = run.instruments;
  const tracer = await memory.tracer(run.host);
  const cycles = cyclesFor(scenario, process);
  const moments: Omit<Snapshot, 'live'>[] = [];
  let lists: LiveAllocations[][] = [];
  let job: Job | undefined;
  const jobOn = async (session: Session): Promise<Job> => {
    const target =
      job?.target ?? (await session.launched.processes.look()).find(({ name }) => name === process.process);
    if (!target) throw blocked(`${process.process} was not running after the warm-up.`);
    job = { ...jobFor(session, scenario.memory?.timeout), target };
    return job;
  };
  const snapshot = async (session: Session, moment: (typeof moments)[number]): Promise<void> => {
    await tracer.snapshot(await jobOn(session));
    moments.push(moment);
  };
  // The steps of the last cycle start from the snapshot before it.
  const due = new Set([
    cycles - 1,
    ...Array.from({ length: stretches }, (_, index) => Math.round((cycles * (index + 1)) / stretches)),
  ]);
  const complete = await runPass(run, {
    name: 'allocation stacks',
    warmup: scenario.warmup,
    cycles,
    options: { environment: (planned) => tracer.environment(memory.environment(planned)) },
    tool: {
      check: 'allocation stacks',
      begin: (session) => snapshot(session, { cycle: 0 }),
      async afterStep(session, { cycle, line, step = '' }) {
        if (cycle === scenario.warmup + cycles && moments.filter((one) => one.step).length < mostSteps)
          await snapshot(session, { cycle: cycles, step: { line, step } });
      },
      afterCycle: async (session, cycle) => (due.has(cycle) ? snapshot(session, { cycle }) : undefined),
      async end(session) {
        lists = await tracer.finish(await jobOn(session));
      },
    },
  });
  if (!complete && lists.length === 0)
    throw blocked(outcome.checks.find(({ status }) => status !== 'passed')?.reason.split('\n')[0] ?? '');
  return growingSites(moments.map((moment, index) => ({ ...moment, live: lists[index] ?? [] })));
}

/** Launches the app once more, and adds to a failure where the memory is allocated. Nothing in it changes a verdict. */
export async function traceLeak(
  run: PassContext,
  { process, check }: NonNullable<MemoryFindings['leaking']>,
): Promise<void> {
  const own: ScenarioOutcome = { ...run.outcome, checks: [], passes: [] };
  const host = run.host.scope();
  try {
    process.allocationSites = await findSites({ ...run, host, quitApps: [], outcome: own }, process);
    const lines = describeSites(process.allocationSites);
    check.reason +=
      lines.length > 0
        ? ['\nWhere it is allocated:', ...lines].join('\n')
        : '\nIn one more launch, no allocation stack grew steadily.';
  } catch (error) {
    run.signal.throwIfAborted();
    check.reason += `\nWhere it is allocated is not known. ${asFault(error).message}`;
  } finally {
    await host.close();
    const pass = run.outcome.passes.at(-1);
    if (pass) pass.durationMs += own.passes[0]?.durationMs ?? 0;
  }
}
