import { blocked } from '../base/fault.js';
import { checkOfError } from '../checks/verdict.js';
import {
  type Build,
  builds,
  type Comparison,
  type ComparisonEvent,
  type ComparisonReporter,
  type LaunchRecord,
} from '../model/comparison.js';
import type { MetricsFile } from '../model/metrics-file.js';
import type { RunEvent, RunResult, ScenarioOutcome } from '../model/result.js';
import { currentLoad } from '../results/environment.js';
import { statusOfComparison } from '../results/status.js';
import { collectCrashReports, type RunContext } from '../run/context.js';
import { emptyMetrics, emptyResult, prepareRun, type Request, requireSameBuild } from '../run/prepare.js';
import { Runner } from '../run/runner.js';
import { runNamedPass } from '../run/scenario.js';
import type { Wiring } from '../run/wiring.js';
import { withChecksOfLaunch, withFrameChecks } from './checks.js';
import { type Design, designComparison } from './design.js';
import { Evidence } from './evidence.js';
import { memoryChange } from './gains.js';
import { rehearseScripts } from './rehearse.js';
import { looksUpTo, risksOf, runSequence } from './sequence.js';
import { debuggabilityDifference } from './side-by-side.js';

export interface CompareRequest extends Request, Record<Build, string> {
  design: Design;
  /** A share, such as 0.1. */
  threshold: number;
  maxPairs: number;
  reporters: readonly ComparisonReporter[];
}

function samplesOf({ timings, quantities, growth }: MetricsFile): Pick<LaunchRecord, 'warmup' | 'samples'> {
  const series = [...timings, ...quantities];
  const grown = growth.map(({ name, samples }) => ({ name, samples: samples.map(({ value }) => value) }));
  return {
    warmup: Object.fromEntries(series.map(({ name, warmup }) => [name, warmup])),
    samples: Object.fromEntries([...series, ...grown].map(({ name, samples }) => [name, samples])),
  };
}

function evidenceFor({ tracks }: Design, threshold: number, maxPairs: number): Evidence[] {
  const all = tracks.flatMap(({ metrics }) => metrics);
  return tracks.map(
    (planned) => new Evidence(planned, (metric) => ({ ...metric, threshold, ...risksOf(metric, all, maxPairs) })),
  );
}

/** Launches two builds in turn until every metric is decided. Whatever happens is in the result, which is safe to publish. */
export async function comparePlan(request: CompareRequest, wiring: Wiring): Promise<Comparison> {
  const { design, threshold, maxPairs, folder, signal } = request;
  const { platform } = wiring.system;
  const results: Record<Build, RunResult> = {
    before: emptyResult(request, platform),
    after: emptyResult(request, platform),
  };
  const { plan, startedAt, cleanup } = results.before.scenarios;
  const comparison: Comparison = {
    ...{ schemaVersion: 1, status: 'running', pairs: 0, plan, startedAt },
    ...{ thresholdPercent: Number((100 * threshold).toPrecision(6)), looks: looksUpTo(maxPairs), outOfTime: false },
    ...{ metrics: [], memory: [], cpu: [], checks: [], leftOut: design.leftOut, cleanup },
    builds: { before: results.before.environment, after: results.after.environment },
    launches: [],
  };
  let evidence = evidenceFor(design, threshold, maxPairs);
  const runner = new Runner(request.plan, request, wiring);
  const emit = (event: ComparisonEvent): void => {
    for (const reporter of request.reporters) reporter(event, () => runner.secrets.publishable(comparison));
  };
  const takeStock = (): void => {
    comparison.metrics = evidence.flatMap((track) => track.compared());
    comparison.pairs = comparison.metrics.reduce((most, { pairs }) => Math.max(most, pairs), 0);
  };

  async function launch(run: RunContext, track: Evidence, build: Build, pair: number): Promise<boolean> {
    const { scenario, pass } = track.planned;
    // Steps that do not work in one pass will not in another.
    const ofScenario = comparison.checks.filter((check) => check.scenario === scenario.name);
    if (ofScenario.some(({ name, status }) => status !== 'passed' && name !== 'recording')) return false;
    run.signal.throwIfAborted();
    const outcome: ScenarioOutcome = { name: scenario.name, status: 'running', checks: [], passes: [] };
    const start = { startedAt: new Date().toISOString(), load: currentLoad() };
    const metrics = emptyMetrics(run.result.metrics);
    const tell = (event: RunEvent): void => {
      if (event.type === 'pass-started') emit({ ...event, type: 'launch-started', build, pair });
    };
    const own = { ...run, label: `${build}-${pair}`, result: { ...run.result, metrics }, emit: tell };
    const complete = await runNamedPass({ ...own, scenario, outcome }, pass);
    await requireSameBuild(run);
    comparison.launches.push({
      ...{ order: comparison.launches.length + 1, scenario: scenario.name, pass, pair, build, ...start },
      ...{ durationMs: outcome.passes[0]?.durationMs ?? 0, complete },
      values: complete ? track.add(build, metrics) : {},
      ...samplesOf(metrics),
    });
    comparison.checks = withChecksOfLaunch(comparison.checks, outcome, build);
    return complete;
  }

  const prepared = new Map<Build, RunContext>();
  let during: { stage: string; build?: Build } = { stage: 'prerequisites' };
  try {
    emit({ type: 'comparison-started' });
    const prepare = async (build: Build): Promise<RunContext> => {
      during.build = build;
      const run = await prepareRun(runner, request, request[build], results[build], () => {});
      run.isCompared = true;
      prepared.set(build, run);
      return run;
    };
    const runs = { before: await prepare('before'), after: await prepare('after') };
    during.build = undefined;
    const unlike = debuggabilityDifference(comparison.builds);
    if (unlike) throw blocked(`${unlike} Build both the same way, or set app.copy: true.`);
    during = { stage: 'run' };
    const { counts, checks } = await rehearseScripts(runs.before, design);
    if (counts.size > 0) {
      const rehearsed = designComparison(request.plan, request.work, platform, counts);
      evidence = evidenceFor(rehearsed, threshold, maxPairs);
      comparison.leftOut = rehearsed.leftOut;
      comparison.checks.push(...checks);
    }
    const tracks = evidence.map((track) => ({
      launch: (build: Build, pair: number) => launch(runs[build], track, build, pair),
      isDone: track.isDone.bind(track),
    }));
    await runSequence(tracks, maxPairs, () => {
      takeStock();
      emit({ type: 'look-taken' });
    });
  } catch (error) {
    // The time does not depend on the samples, so its end can stand in for the next look.
    if (error === runner.overtime) comparison.outOfTime = true;
    else if (!signal.aborted) comparison.checks.push({ ...checkOfError(error, during.stage), ...during });
  }

  /** Trouble here must keep neither the cleanup nor the result from happening. */
  const attempt = (name: string, work: () => Promise<unknown>): Promise<unknown> =>
    work().catch((error: unknown) => {
      if (!signal.aborted) comparison.checks.push(checkOfError(error, 'run', name));
    });
  for (const [build, run] of prepared) {
    await attempt('crash reports', async () => {
      for (const check of await collectCrashReports(run, signal))
        comparison.checks = withChecksOfLaunch(comparison.checks, { name: check.scenario, checks: [check] }, build);
    });
  }
  comparison.cleanup = await runner.close();
  takeStock();
  for (const track of evidence) {
    comparison.leftOut.push(...track.unplanned());
    comparison.checks = withFrameChecks(comparison.checks, track.frameChecks());
    comparison.memory.push(...memoryChange(track.planned.scenario.name, track.launches));
    await attempt('recording', async () => comparison.cpu.push(...(await track.cpuChange(folder, comparison))));
  }
  // A program that reads the first check wants the failure, not a warning that a busy host has caused.
  comparison.checks.sort((a, b) => Number(a.status === 'passed') - Number(b.status === 'passed'));
  for (const build of builds) comparison.builds[build].load.end = currentLoad();
  comparison.status = signal.aborted ? 'interrupted' : statusOfComparison(comparison);
  comparison.finishedAt = new Date().toISOString();
  emit({ type: 'comparison-finished' });
  return runner.secrets.publishable(comparison);
}
