import { samplesNeeded } from '../base/statistics.js';
import { count, quote } from '../base/words.js';
import { isScripted, type Scenario } from '../model/plan.js';
import { appliesTo, type PlatformName } from '../model/platform.js';
import { isRepeat, type PlanStep, timesRun } from '../model/steps.js';
import type { Problem } from '../schema/problems.js';
import { mostCycles } from '../schema/values.js';
import { frameMeasuresOfStep, measuresOfStep } from './measures.js';

const mostStepsRun = 10_000_000;
const fewestForMemory = { warmup: 10, cycles: 50 };

type Tally = Map<string, number>;

/** Kept so that each budget does not go through all the steps again. */
const tallies = { macos: new WeakMap<PlanStep[], Tally>(), linux: new WeakMap<PlanStep[], Tally>() };

/** How many times each measure is taken in one go through `steps`. */
function tallyOf(steps: PlanStep[], platform: PlatformName): Tally {
  const known = tallies[platform].get(steps);
  if (known) return known;
  const tally: Tally = new Map();
  const add = (inner: PlanStep[], times: number): void => {
    for (const step of inner.filter((one) => appliesTo(one, platform))) {
      if (isRepeat(step)) add(step.steps, times * step.times);
      // How many gaps a motion has is known only from the run.
      else
        for (const { name, ofFrames } of [...measuresOfStep(step), ...frameMeasuresOfStep(step)])
          tally.set(name, (tally.get(name) ?? 0) + (ofFrames === 'gap' ? Infinity : times));
    }
  };
  add(steps, 1);
  tallies[platform].set(steps, tally);
  return tally;
}

/** How many samples a pass gives a measure on this platform. */
export function samplesOf(scenario: Scenario, measure: string, platform: PlatformName): number {
  for (const profiler of scenario.profilers) {
    const declared = profiler.intervals.find(({ name }) => name === measure);
    if (declared) return appliesTo(profiler, platform) ? declared.perCycle * (profiler.cycles ?? scenario.cycles) : 0;
  }
  return scenario.timing ? scenario.launches * samplesOfLaunch(scenario, measure, platform) : 0;
}

/** How many samples one launch of the timing pass gives it. */
export function samplesOfLaunch(scenario: Scenario, measure: string, platform: PlatformName): number {
  if (measure === 'launch') return 1;
  const mark = scenario.marks.find(({ name }) => name === measure);
  // How often one without a least count comes is known only from the run.
  if (mark) return scenario.cycles * (mark.kind === 'duration' ? mark.perCycle.min || Infinity : 1);
  if (measure === 'cycle') return scenario.cycles;
  const times = (steps: PlanStep[]): number => tallyOf(steps, platform).get(measure) ?? 0;
  const listed = times(scenario.setup) + scenario.cycles * times(scenario.steps) || Number(measure === 'launch.frame');
  // How often a script takes a measure is known only from the run.
  return listed || (isScripted(scenario) ? Infinity : 0);
}

/** Fewer cycles cannot tell growth from a cache that is still filling, or from noise. */
function memoryProblems({ memory, warmup, cycles, name, line }: Scenario): Problem[] {
  if (!memory || cycles === 0 || (warmup >= fewestForMemory.warmup && cycles >= fewestForMemory.cycles)) return [];
  const needs = `"memory" needs a warmup of ${fewestForMemory.warmup} and ${fewestForMemory.cycles} cycles or more`;
  const advice = 'Raise them, or remove "memory". If --cycles lowered the count, add "--pass timing".';
  return [{ line, message: `${needs}, but ${quote(name)} has ${warmup} and ${cycles}. ${advice}` }];
}

/** Checks what depends on the number of cycles and launches, which a flag may change. */
export function countProblems(scenario: Scenario, platform: PlatformName): Problem[] {
  const { line, name, warmup, cycles, launches, steps } = scenario;
  const stepsRun = (some: PlanStep[]): number => launches * timesRun(some, platform);
  const whole = (message: string): Problem[] => [{ line, message: `${quote(name)} ${message}` }];
  if (steps.length > 0 && stepsRun(steps) === 0)
    return whole(`checks nothing on ${platform}. Give the scenario a "platform".`);
  if (launches * (warmup + cycles) > mostCycles)
    return whole(
      `has over ${count(mostCycles, 'cycle')}${launches > 1 ? ' in all its launches' : ''}, warm-up included.`,
    );
  if (stepsRun(scenario.setup) + stepsRun(steps) * (warmup + cycles) > mostStepsRun) {
    return whole(`would run over ${count(mostStepsRun, 'step')}.`);
  }
  const budgetProblems = scenario.budgets.flatMap((budget) => {
    const given = samplesOf(scenario, budget.measure, platform);
    const needed = budget.statistic === 'min' || budget.statistic === 'minRate' ? 1 : samplesNeeded[budget.statistic];
    // With none at all, the measure belongs to another platform, and the run lists its budget as left out.
    if (given === 0 || given >= needed) return [];
    const profilers = scenario.profilers.map((profiler) => ({ ...profiler, cycles: (profiler.cycles ?? cycles) + 1 }));
    const grows = samplesOf({ ...scenario, profilers, cycles: cycles + 1 }, budget.measure, platform) > given;
    const advice = grows
      ? 'Raise "cycles", or budget p50 or max.'
      : `It is taken once a launch: budget p50 or max. Or set "launches: ${Math.ceil((needed * launches) / given)}".`;
    const message = `A ${budget.statistic} budget needs ${needed} samples, but ${quote(budget.measure)} gets ${given}. ${advice}`;
    return [{ line: budget.line, message }];
  });
  return [...budgetProblems, ...memoryProblems(scenario)];
}
