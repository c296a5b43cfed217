import { InvalidInput } from '../base/fault.js';
import { unknownName } from '../base/words.js';
import { type Budget, budgetName, hasCycles, type Plan, type Scenario } from '../model/plan.js';
import { appliesTo, type PlatformName } from '../model/platform.js';
import type { LeftOut, Shard } from '../model/scenarios-file.js';
import { allSteps } from '../model/steps.js';
import { InvalidPlan } from '../schema/problems.js';
import { countProblems, samplesOf } from './lint-counts.js';

const calibrationCycles = 3;
const calibrationLaunches = 3;

export interface Selection {
  scenarios?: readonly string[];
  passes?: readonly string[];
  cycles?: number;
  calibrate?: boolean;
}

/** What a run will do, and all that the platform or a flag leaves out. */
export interface Work {
  scenarios: Scenario[];
  leftOut: LeftOut[];
  shard?: Shard;
}

export function selectWork(plan: Plan, platform: PlatformName, selection: Selection): Work {
  const names = new Set(plan.scenarios.flatMap(({ name, writtenName }) => [writtenName, name]));
  const passes = new Set(plan.scenarios.flatMap(passesOf));
  requireKnown('scenario', selection.scenarios, [...names]);
  requireKnown('pass', selection.passes, [...passes], ' A scenario gets more with "memory" and "profilers".');
  const work: Work = { scenarios: [], leftOut: [] };
  for (const written of plan.scenarios) {
    const leaveOut = (what: string, reason: string): void => {
      work.leftOut.push({ scenario: written.name, what, reason });
    };
    const isChosen = selection.scenarios?.some((name) => [written.name, written.writtenName].includes(name)) ?? true;
    if (!isChosen) {
      leaveOut('scenario', 'not chosen with --scenario');
    } else if (!appliesTo(written, platform)) {
      leaveOut('scenario', `not for ${platform}`);
    } else {
      const scenario = withChosenPasses(withCounts(written, selection), platform, selection, leaveOut);
      if (passesOf(scenario).length === 0) continue;
      for (const step of allSteps([...scenario.setup, ...scenario.steps])) {
        if (!appliesTo(step, platform)) leaveOut(`step on line ${step.line}`, `not for ${platform}`);
      }
      const isJudged = (budget: Budget): boolean => {
        const reason =
          (selection.calibrate && 'not judged with --calibrate') ||
          (samplesOf(scenario, budget.measure, platform) === 0 &&
            (selection.passes ? 'not measured in the chosen passes' : `not measured on ${platform}`));
        if (reason) leaveOut(budgetName(budget), reason);
        return !reason;
      };
      work.scenarios.push({ ...scenario, budgets: scenario.budgets.filter(isJudged) });
    }
  }
  if (work.scenarios.length === 0)
    throw new InvalidInput(`No chosen scenario runs on ${platform}, so nothing would be checked.`);
  const problems = work.scenarios.flatMap((scenario) => countProblems(scenario, platform));
  if (problems.length > 0) throw new InvalidPlan(plan.file, problems);
  return work;
}

export const passesOf = ({ timing, memory, profilers }: Scenario): string[] => [
  ...(timing ? ['timing'] : []),
  ...(memory ? ['memory'] : []),
  ...profilers.map(({ name }) => name),
];

function withCounts(scenario: Scenario, { calibrate, cycles = scenario.cycles }: Selection): Scenario {
  const launches = calibrate ? Math.min(scenario.launches, calibrationLaunches) : scenario.launches;
  if (!hasCycles(scenario)) return { ...scenario, launches };
  if (!calibrate) return { ...scenario, cycles };
  const profilers = scenario.profilers.map((profiler) => ({
    ...profiler,
    cycles: calibrationCycles,
    hitchRatio: undefined,
    hangLimit: undefined,
  }));
  // A gauge takes its baseline from the warm-up.
  const warmup = scenario.marks.some(({ kind }) => kind === 'gauge') ? Math.min(scenario.warmup, 1) : 0;
  return { ...scenario, profilers, launches, warmup, cycles: calibrationCycles };
}

function withChosenPasses(
  scenario: Scenario,
  platform: PlatformName,
  { passes, calibrate }: Selection,
  leaveOut: (what: string, reason: string) => void,
): Scenario {
  const runs = (pass: string, obstacle?: string | false): boolean => {
    const reason = passes && !passes.includes(pass) ? 'not chosen with --pass' : obstacle;
    if (reason) leaveOut(`${pass} pass`, reason);
    return !reason;
  };
  const chosen = {
    timing: runs('timing'),
    memory:
      scenario.memory && runs('memory', calibrate && 'too few cycles with --calibrate') ? scenario.memory : undefined,
    profilers: scenario.profilers.filter((profiler) =>
      runs(profiler.name, !appliesTo(profiler, platform) && `not for ${platform}`),
    ),
  };
  for (const { name, source } of calibrate ? chosen.profilers : [])
    if (source === 'hitches' || source === 'hangs') leaveOut(`${name} budget`, 'not judged with --calibrate');
  return { ...scenario, ...chosen };
}

export function requireKnown(
  kind: string,
  chosen: readonly string[] | undefined,
  known: readonly string[],
  advice = '',
): void {
  const unknown = chosen?.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new InvalidInput(unknownName(kind, unknown, known) + advice);
}
