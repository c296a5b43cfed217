import type { Comparison } from '../model/comparison.js';
import { isScripted } from '../model/plan.js';
import type { ScenarioOutcome } from '../model/result.js';
import type { RunContext } from '../run/context.js';
import { emptyMetrics } from '../run/prepare.js';
import { runNamedPass } from '../run/scenario.js';
import type { Design, SampleCounts } from './design.js';

/**
 * What is compared must be fixed before the first sample, and a script's measures are known only once it has run.
 * So each script runs once on the old build, and that launch is not counted.
 */
export async function rehearseScripts(
  run: RunContext,
  { tracks }: Design,
): Promise<{ counts: SampleCounts; checks: Comparison['checks'] }> {
  const counts = new Map<string, Map<string, number>>();
  const checks: Comparison['checks'] = [];
  for (const { scenario, pass } of tracks) {
    if (pass !== 'timing' || !isScripted(scenario)) continue;
    const outcome: ScenarioOutcome = { name: scenario.name, status: 'running', checks: [], passes: [] };
    const metrics = emptyMetrics(run.result.metrics);
    const own = { ...run, label: 'before-0', result: { ...run.result, metrics }, scenario, outcome };
    await runNamedPass(own, pass);
    const series = [...metrics.timings, ...metrics.quantities];
    counts.set(scenario.name, new Map(series.map(({ name, samples }) => [name, samples.length])));
    const problems = outcome.checks.filter(({ status }) => status !== 'passed');
    checks.push(...problems.map((check) => ({ ...check, scenario: scenario.name, build: 'before' as const })));
  }
  return { counts, checks };
}
