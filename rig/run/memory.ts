import { setTimeout as sleep } from 'node:timers/promises';
import { type Checkpoint, growthsOf } from '../checks/growth.js';
import * as verdicts from '../checks/memory.js';
import type { MemorySettings, Scenario } from '../model/plan.js';
import type { ScenarioResult } from '../model/result.js';
import type { LeakCount, MemorySample } from '../ports/instruments.js';
import type { AppSession } from '../session/app-session.js';
import type { RunContext } from './context.js';
import { jobFor } from './cycles.js';
import { runPass } from './pass.js';

/** Two frames, in which an app draws a cycle's end and frees what that took. */
const settleTime = 30;

/** Samples the app between cycles, in a launch of its own, and judges its growth. */
export async function memoryPass(
  run: RunContext,
  scenario: Scenario,
  limits: MemorySettings,
  outcome: ScenarioResult,
): Promise<boolean> {
  const sampler = run.instruments.memory;
  const { warmup, cycles } = scenario;
  const interval = Math.ceil(cycles / sampler.checkpoints);
  const during: Checkpoint[] = [];
  const ends: { sample: MemorySample; leaks?: LeakCount }[] = [];

  const sample = async (session: AppSession, pause: number): Promise<MemorySample> => {
    await sleep(pause, undefined, { signal: session.signal });
    const taken = await sampler.sample(jobFor(session));
    // Only then is it known that the PID was the app's all along.
    await session.launched.require();
    return taken;
  };
  const atEnd = async (session: AppSession, when: 'before' | 'after'): Promise<void> => {
    // The baseline comes after the first search for leaks, and the last sample before the second: it can add to a footprint.
    const leaksBefore = when === 'before' ? await sampler.findLeaks?.(jobFor(session), when) : undefined;
    const taken = await sample(session, limits.cooldown);
    const leaks = when === 'after' ? await sampler.findLeaks?.(jobFor(session), when) : leaksBefore;
    ends.push({ sample: taken, leaks });
  };
  const complete = await runPass(run, scenario, outcome, {
    name: 'memory',
    warmup,
    cycles,
    environment: sampler.environment,
    tool: {
      check: 'memory sample',
      begin: (session) => atEnd(session, 'before'),
      async afterCycle(session, done) {
        if (done % interval === 0) during.push({ cycle: warmup + done, sample: await sample(session, settleTime) });
      },
      end: (session) => atEnd(session, 'after'),
    },
  });
  const [first, last] = ends;
  if (!complete || !first || !last) return false;

  const growths = growthsOf(scenario.name, { first: first.sample, during, last: last.sample });
  run.result.metrics.growth.push(...Object.values(growths));
  outcome.checks.push(
    verdicts.judgeHeapGrowth(growths.heapBytes, limits.heapPerCycle),
    verdicts.judgeHeapTotal(growths.heapBytes, limits.heapTotal),
    verdicts.judgeDescriptors(growths.descriptors),
    verdicts.judgeThreads(growths.threads),
    verdicts.judgeFootprint(growths.footprintBytes),
    ...(first.leaks && last.leaks ? [verdicts.judgeLeaks(first.leaks, last.leaks, cycles, limits.heapPerCycle)] : []),
  );
  return true;
}
