// Whether the three files of a folder are of one run, and of one moment in it: by their id, and by what they hold.
import { sum } from 'simple-statistics';
import { count, quote } from '../base/words.js';
import type { Quantity, Timing } from '../model/metrics-file.js';
import type { RunResult } from '../model/result.js';
import type { ScenarioResult } from '../model/scenarios-file.js';
import { isOverBudget, isUnfinished } from './status.js';

/** A file that does not go with scenarios.json, and why. */
type Mismatch = [file: 'metrics.json' | 'environment.json', why: string];

/** Each sample is rounded to a microsecond. */
const roundingPerSample = 0.001;

function* betweenScenarioAndMetrics(
  { name, status, passes }: ScenarioResult,
  { metrics }: RunResult,
): Generator<string> {
  const own = [...metrics.timings, ...metrics.quantities].filter(({ scenario }) => scenario === name);
  const pass = passes.find((one) => one.name === 'timing');
  const [samples, starts] = ['cycle', 'launch'].map((wanted) => own.find((series) => series.name === wanted)?.samples);
  // A cycle is timed before its marks are judged, and a launch before its steps, so the one that failed may have a sample.
  const fits = ({ length }: number[], completed: number): boolean =>
    length >= completed && length <= completed + (status === 'passed' ? 0 : 1);
  if (pass && ((!samples && (pass.cycles.requested > 0 || !pass.launches)) || (!starts && pass.launches)))
    yield `${quote(name)} has a timing pass, but no timings`;
  if (pass?.launches && starts && !fits(starts, pass.launches.completed))
    yield `the launch count of ${name} (timing) is ${pass.launches.completed}, against ${count(starts.length, 'sample')}`;
  if (pass && samples) {
    const { completed } = pass.cycles;
    if (!fits(samples, completed))
      yield `the cycle count of ${name} (timing) is ${count(completed, 'cycle')}, against ${count(samples.length, 'sample')}`;
    if (sum(samples.slice(0, completed)) > (pass.measuredMs ?? Infinity) + roundingPerSample * (completed + 1))
      yield `the cycles of ${quote(name)} took longer than its timing pass`;
  }
  if (status !== 'passed') return;
  // An effect that was not drawn leaves its frames incomplete, and without a budget on them that only warns.
  const mayLack = ({ ofFrames, budgets }: Timing | Quantity): boolean => ofFrames === true && !budgets;
  const wanting = own.find((series) => isOverBudget(series) || !(series.complete || mayLack(series)));
  if (wanting)
    yield `${quote(name)} passed, but ${quote(wanting.name)} is ${wanting.complete ? 'over its budget' : 'not complete'}`;
  if (passes.some((one) => one.name === 'memory') && !metrics.growth.some(({ scenario }) => scenario === name))
    yield `${quote(name)} passed its memory pass, but has no growth`;
}

export function* mismatchesIn(result: RunResult): Generator<Mismatch> {
  const { scenarios: run, metrics, environment } = result;
  if (metrics.runId !== run.runId) yield ['metrics.json', 'their runId differs'];
  if (environment.runId !== run.runId) yield ['environment.json', 'their runId differs'];
  if (environment.plan.file !== run.plan)
    yield ['environment.json', `it is of the plan ${quote(environment.plan.file)}, not of ${quote(run.plan)}`];
  // scenarios.json is written last, so after a kill the others may be ahead of it, but never behind.
  if (run.finishedAt !== undefined && environment.load.end === undefined)
    yield ['environment.json', 'it is of a run that had not finished'];
  const names = new Set(run.scenarios.map(({ name }) => name));
  for (const { scenario } of [...metrics.timings, ...metrics.quantities, ...metrics.growth, ...metrics.profiles])
    if (!names.has(scenario)) yield ['metrics.json', `it has figures of ${quote(scenario)}, which did not run`];
  for (const scenario of run.scenarios.filter(({ status }) => !isUnfinished(status)))
    for (const why of betweenScenarioAndMetrics(scenario, result)) yield ['metrics.json', why];
}
