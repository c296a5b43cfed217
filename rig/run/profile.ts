import { resolve } from 'node:path';
import { groups } from 'd3-array';
import { now } from '../base/clock.js';
import { blocked } from '../base/fault.js';
import { redactWritten } from '../base/redact.js';
import { quote } from '../base/words.js';
import {
  describeMissingSymbols,
  describeProfile,
  judgeHangs,
  judgeHitches,
  judgeIntervals,
  requireCoverage,
  timingOfIntervals,
  unrecordedHelpers,
} from '../checks/profiles.js';
import { checkOfError, shown, warning } from '../checks/verdict.js';
import type { Profile, Timing } from '../model/metrics-file.js';
import type { ProfilerSettings } from '../model/plan.js';
import { formatFolded, heaviestFunctions, joinProcesses, unnamedWeights, weightOf } from '../model/stacks.js';
import type { Findings, Profiler, Recording } from '../ports/instruments.js';
import { writeResultFile } from '../results/write.js';
import { judgeBudgets } from './budgets.js';
import type { PassContext, RunContext } from './context.js';
import { jobFor } from './cycles.js';
import { runPass } from './pass.js';

type Settings = ProfilerSettings & { cycles: number };

const mostViews = 50;
const mostUndeclaredIntervals = 50;

async function prepare(run: RunContext, settings: ProfilerSettings): Promise<Profiler> {
  const { source } = settings;
  const isFile = typeof source === 'object' && source.template.endsWith('.tracetemplate');
  const profiler = run.instruments.profiler(
    isFile ? { ...settings, source: { ...source, template: resolve(run.plan.directory, source.template) } } : settings,
  );
  if (!profiler)
    throw blocked(
      `${quote(settings.name)} cannot be recorded on ${run.host.system.platform}. Give the profiler "platform: macos".`,
    );
  Object.assign(run.result.environment.tools, await profiler.prepare(run.host, run.signal));
  return profiler;
}

/** Records the cycles with one profiler, in a launch of its own, and judges what it found. */
export async function profilerPass(run: PassContext, settings: ProfilerSettings): Promise<boolean> {
  const { scenario, outcome } = run;
  const { name, cycles = scenario.cycles } = settings;
  const profiler = await prepare(run, settings).catch((error: unknown) => {
    run.signal.throwIfAborted();
    outcome.checks.push(checkOfError(error, name, 'recording'));
  });
  let [startedAt, seconds] = [0, 0];
  let recording: Recording | undefined;
  let findings: Findings | undefined;
  const complete =
    profiler &&
    (await runPass(run, {
      name,
      warmup: scenario.warmup,
      cycles,
      tool: {
        check: 'recording',
        async begin(session) {
          recording = await profiler.start(jobFor(session));
          session.stopOn(recording.broken, 'recording');
          startedAt = now();
        },
        async end() {
          seconds = (now() - startedAt) / 1000;
          findings = await recording?.finish();
          requireCoverage(findings?.seconds, seconds);
        },
      },
    }));
  const timings = complete && findings ? await judge(run, { ...settings, cycles }, findings, seconds) : [];
  run.result.metrics.timings.push(...timings);
  const budgets = scenario.budgets.filter(({ measure }) =>
    settings.intervals.some((interval) => interval.name === measure),
  );
  judgeBudgets(run, budgets, timings, name);
  return complete === true;
}

async function judge(run: PassContext, settings: Settings, findings: Findings, seconds: number): Promise<Timing[]> {
  const { scenario, outcome } = run;
  const profile = await profileOf(run, settings, findings, seconds);
  run.result.metrics.profiles.push(profile);
  const { warnings, intervals = [], hangs } = findings;
  const reason = [
    describeProfile(profile),
    ...describeMissingSymbols(profile, run.host.system.platform),
    ...warnings,
  ].join('\n');
  const verdicts = [warnings.length > 0 ? warning('recording', reason) : shown('recording', reason, [findings])];
  verdicts.push(...unrecordedHelpers(findings));
  if (profile.hitches && settings.hitchRatio !== undefined)
    verdicts.push(judgeHitches(profile.hitches, settings.hitchRatio));
  if (hangs && settings.hangLimit !== undefined) verdicts.push(judgeHangs(hangs, settings.hangLimit));

  const timings = settings.intervals.map((declared) => {
    const [judged, found] = judgeIntervals(declared, intervals, settings.cycles);
    verdicts.push(judged);
    return timingOfIntervals(scenario.name, declared.name, found, judged.status === 'passed');
  });
  outcome.checks.push(...verdicts.map((verdict) => ({ ...verdict, stage: settings.name })));
  if (timings.length > 0) return timings;
  const nameOf = ({ name, subsystem }: (typeof intervals)[number]): string => redactWritten(`${name} (${subsystem})`);
  const names = groups(intervals, nameOf).slice(0, mostUndeclaredIntervals);
  return names.map(([name, own]) => timingOfIntervals(scenario.name, name, own, true));
}

async function profileOf(
  { folder, label, secrets, scenario: { name: scenario } }: PassContext,
  { name, cycles }: Settings,
  { table, rows, cpu, hitches, hangs, views, persistentBytes }: Findings,
  seconds: number,
): Promise<Profile> {
  const profile: Profile = { scenario, profiler: name, cycles, table, rows, persistentBytes };
  if (cpu) {
    const joined = joinProcesses(cpu.byProcess);
    const stacks = folder.newFile('evidence', [label, scenario, name].filter(Boolean).join('-'), 'folded');
    writeResultFile(folder.absolute(stacks), secrets.publishable(formatFolded(joined)));
    profile.cpu = {
      totalWeight: cpu.totalWeight,
      weightUnit: cpu.weightUnit,
      functions: heaviestFunctions(joined),
      processes: [...cpu.byProcess]
        .map(([process, own]) => ({ process, weight: weightOf(own) }))
        .sort((a, b) => b.weight - a.weight),
      withoutSymbols: unnamedWeights(joined),
      stacks,
    };
  }
  if (hitches) {
    // Time in which the recorder ran but the cycles did not must not thin out the ratio.
    const totalMs = hitches.totalNs / 1e6;
    profile.hitches = { count: hitches.count, totalMs, maxMs: hitches.maxNs / 1e6, seconds, ratio: totalMs / seconds };
  }
  if (hangs) profile.hangsMs = hangs.durationsNs.map((nanoseconds) => nanoseconds / 1e6);
  if (views)
    profile.views = views
      .toSorted((a, b) => b.count - a.count)
      .slice(0, mostViews)
      .map(({ name: view, count, totalNs }) => ({ name: view, count, totalMs: totalNs / 1e6 }));
  return profile;
}
