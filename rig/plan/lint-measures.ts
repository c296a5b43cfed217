import { quote, unknownName } from '../base/words.js';
import { type Measure, type Unit, unitOf } from '../model/measures.js';
import type { Budget, Scenario } from '../model/plan.js';
import { stepsOf } from '../model/steps.js';
import { type LineOf, lazyProblem, type Problem } from '../schema/problems.js';
import { alwaysTimed, measuresOf, measuresOfStep } from './measures.js';

const examples: Record<Unit, string> = {
  ms: 'like 200ms, 1.5s or 2min',
  '%': 'like 1%',
  '/s': 'like 20/s',
  'ms/s': 'like 5ms/s',
  '': 'as a plain number',
};

export function markProblems(scenario: Scenario, lineOf: LineOf): Problem[] {
  const ofSteps = stepsOf(scenario).flatMap((step) => measuresOfStep(step).map(({ name }) => name));
  const taken = new Set([...alwaysTimed, ...ofSteps]);
  return scenario.marks
    .filter(({ name }) => taken.has(name))
    .map(({ name }) => ({
      line: lineOf(['scenarios', scenario.writtenName, 'marks', name]),
      message: `There is already a measure called ${quote(name)}.`,
    }));
}

/** A pass is chosen by its name, and a signpost is budgeted by its, so neither may mean two things. */
export function profilerProblems(scenario: Scenario, lineOf: LineOf): Problem[] {
  const passes = new Set(['timing', 'memory']);
  const measures = new Set(measuresOf({ ...scenario, frames: false }).keys());
  const repeats = (names: Set<string>, name: string): boolean => names.size === names.add(name).size;
  return scenario.profilers.flatMap(({ name, intervals }, index) => {
    const line = lineOf(['scenarios', scenario.writtenName, 'profilers', index]);
    return [
      ...(repeats(passes, name) ? [`There is already a pass called ${quote(name)}.`] : []),
      ...intervals
        .filter((interval) => repeats(measures, interval.name))
        .map((interval) => `There is already a timing called ${quote(interval.name)}.`),
    ].map((message) => ({ line, message }));
  });
}

function misfit({ measure, statistic, unit }: Budget, kind: Measure['kind']): string | undefined {
  if (statistic === 'minRate' && kind !== 'counter')
    return `"minRate" goes with a counter, and ${quote(measure)} is none.`;
  if (statistic === 'min' && kind === 'duration') return 'A duration has only upper limits: p50, p95, p99 and max.';
  const wanted = statistic === 'minRate' ? '/s' : unitOf[kind];
  return unit === wanted ? undefined : `Write the ${statistic} of ${quote(measure)} ${examples[wanted]}.`;
}

export function budgetProblems(scenario: Scenario): Problem[] {
  const kinds = new Map([...measuresOf(scenario)].map(([name, { kind }]) => [name, kind]));
  for (const { name } of scenario.profilers.flatMap(({ intervals }) => intervals)) kinds.set(name, 'duration');
  return scenario.budgets.flatMap((budget) => {
    const kind = kinds.get(budget.measure);
    const needsFrames = `${quote(budget.measure)} needs frames, and the scenario has "frames: false".`;
    if (!kind && !scenario.frames && measuresOf({ ...scenario, frames: true }).has(budget.measure))
      return [{ line: budget.measureLine, message: needsFrames }];
    if (!kind)
      return [lazyProblem(budget.measureLine, () => unknownName('measure', budget.measure, [...kinds.keys()]))];
    const message = misfit(budget, kind);
    return message ? [{ line: budget.line, message }] : [];
  });
}
