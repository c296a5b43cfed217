import { min, sum } from 'simple-statistics';
import { summarise } from '../base/statistics.js';
import { unitOf } from '../model/measures.js';
import type { Scenario } from '../model/plan.js';
import type { Quantity, ScenarioResult, Series, Timing } from '../model/result.js';
import { measuresOf } from '../plan/measures.js';
import type { Sample } from '../session/perform.js';
import { judgeBudgets } from './budgets.js';
import type { RunContext } from './context.js';
import { runPass } from './pass.js';

const rounded = (value: number): number => Math.round(value * 1000) / 1000;

/** Measures the cycles with no profiler attached, and judges the budgets. */
export async function timingPass(run: RunContext, scenario: Scenario, outcome: ScenarioResult): Promise<boolean> {
  const { warmup, cycles } = scenario;
  const measures = [...measuresOf(scenario, run.host.system.platform).values()];
  const taken = new Map<string, Pick<Series, 'cold' | 'warmup' | 'samples'>>();
  const samplesOf = (name: string): Pick<Series, 'cold' | 'warmup' | 'samples'> =>
    taken.get(name) ?? { cold: null, warmup: [], samples: [] };
  const onSample = ({ name, value }: Sample, cycle: number): void => {
    const series = samplesOf(name);
    taken.set(name, series);
    series.cold ??= rounded(value);
    (cycle > 0 && cycle <= warmup ? series.warmup : series.samples).push(rounded(value));
  };

  const results: (Timing | Quantity)[] = [];
  let complete = false;
  try {
    complete = await runPass(run, scenario, outcome, { name: 'timing', warmup, cycles, onSample });
  } finally {
    const seconds = (outcome.passes.at(-1)?.measuredMs ?? 0) / 1000;
    for (const { name, kind, boundary } of measures) {
      const { samples, ...early } = samplesOf(name);
      const about = { scenario: scenario.name, name, boundary, accessibilityClient: scenario.launches, complete };
      const series = { ...about, ...summarise(samples), ...early, samples };
      const least = samples.length > 0 ? min(samples) : null;
      const perSecond = kind === 'counter' && seconds > 0 ? rounded(sum(samples) / seconds) : null;
      results.push(
        kind === 'duration'
          ? { unit: 'ms', ...series }
          : { kind, unit: unitOf[kind], min: least, perSecond, ...series },
      );
    }
    for (const result of results) {
      if ('kind' in result) run.result.metrics.quantities.push(result);
      else run.result.metrics.timings.push(result);
    }
  }
  const own = scenario.budgets.filter(({ measure }) => measures.some(({ name }) => name === measure));
  judgeBudgets(run, outcome, own, results, 'timing');
  return complete;
}
