import { sleep } from '../base/clock.js';
import { underAllow } from '../checks/allow.js';
import type { AppSample, Observations } from '../checks/growth.js';
import { judgeLeaks, type LeakScan, unreadHeapCheck } from '../checks/memory.js';
import { allowed } from '../checks/verdict.js';
import { judgeMemory } from '../checks/whole-app.js';
import type { MemorySettings, Scenario } from '../model/plan.js';
import type { Verdict } from '../model/result.js';
import type { Session } from '../session/session.js';
import { leaveOut, type PassContext } from './context.js';
import { traceLeak } from './leak-trace.js';
import { MemorySamples } from './memory-samples.js';
import { runPass } from './pass.js';

/** Two frames, in which an app draws a cycle's end and frees what that took. */
const settleTime = 30;
const mostSamples = 100;

/** What the app holds for the rig's searches would be freed during the cycles, and hide as much of a leak. */
async function awaitRelease({ app, signal }: Session): Promise<void> {
  await app?.scene.driver.accessibility.quiesce(signal);
}

/** A leak that the plan accepts shows in the totals too, and a little more with what the allocator adds. */
function withKnownLeak(checks: readonly Verdict[], { allow, cycles }: Scenario): Verdict[] {
  const leak = checks.map((check) => underAllow(allow, check)).find(({ name }) => name === 'heap growth');
  const perCycle = 1.25 * (leak?.found?.value ?? 0);
  const explained: Record<string, number> = { 'total heap growth': perCycle * cycles, 'footprint growth': perCycle };
  return checks.map((check) => {
    const isExplained = check.status === 'failed' && (check.found?.value ?? Infinity) <= (explained[check.name] ?? 0);
    return leak?.allowed && isExplained ? allowed(check, leak.allowed) : check;
  });
}

/** Samples the app between cycles, in a launch of its own, and judges its growth. */
export async function memoryPass(run: PassContext, limits: MemorySettings): Promise<boolean> {
  const { scenario, outcome } = run;
  const sampler = run.instruments.memory;
  const { warmup, cycles } = scenario;
  const interval = Math.ceil(cycles / mostSamples);
  const heapInterval = interval * Math.ceil(cycles / interval / sampler.checkpoints);
  const samples = new MemorySamples(sampler, limits.timeout);
  const during: Observations<AppSample>['during'] = [];
  const ends: AppSample[] = [];
  const scans: LeakScan[] = [];
  const scannedCycles = [1, 2].map((thirds) => Math.round((cycles * thirds) / 3));

  const sample = async (session: Session, pause: number, withHeaps = true): Promise<AppSample> => {
    await sleep(pause, session.signal);
    return samples.take(session, withHeaps);
  };
  const scan = async (session: Session, when: 'before' | 'during' | 'after', cycle: number): Promise<void> => {
    const leaks = limits.leaks ? await samples.findLeaks(session, when) : undefined;
    if (leaks) scans.push({ ...leaks, cycle });
  };
  const atEnd = async (session: Session, when: 'before' | 'after'): Promise<void> => {
    // The baseline comes after the first search for leaks, and the last sample before the last: it can add to a footprint.
    if (when === 'before') await scan(session, when, 0);
    ends.push(await sample(session, limits.cooldown));
    if (when === 'after') await scan(session, when, cycles);
  };
  if (sampler.findLeaks && !limits.leaks) leaveOut(run, 'leaks', 'the plan turns it off');
  const complete = await runPass(run, {
    name: 'memory',
    warmup,
    cycles,
    options: { environment: sampler.environment },
    tool: {
      check: 'memory sample',
      settle: awaitRelease,
      begin: (session) => atEnd(session, 'before'),
      async afterCycle(session, done) {
        if (done % interval === 0)
          during.push({ cycle: warmup + done, sample: await sample(session, settleTime, done % heapInterval === 0) });
        if (scannedCycles.includes(done)) await scan(session, 'during', done);
      },
      end: (session) => atEnd(session, 'after'),
    },
  });
  const [first, last] = ends;
  if (!complete || !first || !last) return false;

  const observations = { first, during, last };
  const { growth, processes, checks, leaking } = judgeMemory(scenario, limits, observations, samples.unreadHeaps);
  const { metrics } = run.result;
  metrics.growth.push(...growth);
  metrics.processes.push(...processes);
  if (scans.at(-1)?.cycle === cycles) checks.push(judgeLeaks(scans, limits.heapPerCycle));
  if (leaking && run.acceptance) await traceLeak(run, leaking);
  const unmeasured = checks.filter(({ name, notMeasured }) => notMeasured ?? name === unreadHeapCheck);
  const told = run.isCompared ? unmeasured : withKnownLeak(checks, scenario);
  outcome.checks.push(...told.map((check) => ({ ...check, stage: 'memory' })));
  return true;
}
