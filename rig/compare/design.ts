import { InvalidInput } from '../base/fault.js';
import { samplesNeeded } from '../base/statistics.js';
import { unitOf } from '../model/measures.js';
import { type Budget, knownSteps, type Plan, type Scenario } from '../model/plan.js';
import type { PlatformName } from '../model/platform.js';
import type { LeftOut } from '../model/scenarios-file.js';
import { stepsOf } from '../model/steps.js';
import { variablesIn } from '../model/text.js';
import { samplesOfLaunch } from '../plan/lint-counts.js';
import { alwaysTimed, measuresOf } from '../plan/measures.js';
import { passesOf, type Work } from '../plan/select.js';
import { growthFigures } from './figures.js';
import type { Rule } from './inference.js';

export interface Metric extends Pick<Rule, 'floor' | 'better' | 'scale'> {
  name: string;
  unit: string;
  boundary: string;
  /** Whether the plan asks for a verdict on it. Any metric fails the comparison once it has regressed. */
  decides: boolean;
  /** Frames give it, so a launch that is complete may lack it. */
  ofFrames: boolean;
}

export interface PlannedTrack {
  scenario: Scenario;
  pass: string;
  metrics: Metric[];
}

/** What a comparison will launch and judge. It is fixed before the first sample, as its false-alarm rate requires. */
export interface Design {
  tracks: PlannedTrack[];
  leftOut: LeftOut[];
}

const floors = { duration: 1, gauge: 1, counter: 0.1, cpu: 1, wakeups: 5, hitch: 5 };

/** How many samples one launch of a script gave each measure, by scenario. */
export type SampleCounts = ReadonlyMap<string, ReadonlyMap<string, number>>;

function timingMetrics(scenario: Scenario, platform: PlatformName, isTooRare: (budget: Budget) => boolean): Metric[] {
  return [...measuresOf(scenario, platform).values()].flatMap(({ name, kind, boundary, ofFrames }) => {
    const mark = scenario.marks.find((declared) => declared.name === name);
    const budgets = scenario.budgets.filter(({ measure }) => measure === name);
    const metric: Metric = {
      ...{ name, boundary, unit: unitOf[kind], floor: floors[kind], better: mark?.better ?? 'lower' },
      scale: kind === 'duration' ? 'ratio' : 'difference',
      decides: budgets.length > 0 || !(ofFrames || alwaysTimed.includes(name)),
      ofFrames: ofFrames !== undefined,
    };
    // What comes at its own pace adds up to more in a slower cycle.
    const isPaced = mark?.kind === 'counter' && mark.perCycle.min !== mark.perCycle.max;
    const hasP95 = budgets.some((budget) => budget.statistic === 'p95' && !isTooRare(budget));
    return [
      isPaced ? { ...metric, name: `${name} rate`, unit: '/s', floor: 1 } : metric,
      ...(hasP95 ? [{ ...metric, name: `${name} p95` }] : []),
    ];
  });
}

/** Only a limit that the plan writes asks for a verdict on a total. */
const memoryMetrics = ({ memory }: Scenario): Metric[] =>
  growthFigures.map(({ of, key, ...about }) => {
    const isTotal = of === 'processes' || of.startsWith('total');
    const decides = !isTotal || (of === 'totalFootprintBytes' && memory?.footprintPerCycle !== undefined);
    return { ...about, better: 'lower', scale: 'difference', decides, ofFrames: false };
  });

/** Without a launch, only this variable tells the builds apart. */
function usesApp(plan: Plan, scenario: Scenario): boolean {
  const commands = stepsOf(scenario).flatMap(({ action }) => (action.written.run as string[] | undefined) ?? []);
  const texts = [...commands, ...(scenario.load ?? []), ...Object.values({ ...plan.app.env, ...scenario.env })];
  return scenario.hasApp || texts.flatMap(variablesIn).includes('app.path');
}

export function designComparison(plan: Plan, work: Work, platform: PlatformName, counts?: SampleCounts): Design {
  const design: Design = { tracks: [], leftOut: [...work.leftOut] };
  for (const scenario of work.scenarios) {
    const leaveOut = (what: string, reason: string): number =>
      design.leftOut.push({ scenario: scenario.name, what, reason });
    if (!usesApp(plan, scenario)) {
      leaveOut('scenario', 'it never uses ${app.path}');
      continue;
    }
    for (const { action, line } of stepsOf(knownSteps(scenario), platform))
      if (action.kind === 'screenshot') leaveOut(`${action.kind} on line ${line}`, 'only "run" checks it');
    for (const { name, kind } of scenario.marks)
      if (kind === 'gauge') leaveOut(`baseline of ${name}`, 'only "run" checks it');
    // The pairs take the place of `launches`. With a kept home, each launch follows an uncounted one of its own.
    const single = { ...scenario, launches: 1 };
    /** A run may pool many launches for a p95, but here each launch must give its own. */
    const isTooRare = ({ measure, statistic }: Budget): boolean => {
      const counted = counts?.get(scenario.name)?.get(measure);
      const samples = counted ?? samplesOfLaunch(scenario, measure, platform);
      return statistic === 'p95' && (scenario.launches > 1 || counted !== undefined) && samples < samplesNeeded.p95;
    };
    const timed = measuresOf(scenario, platform);
    for (const budget of scenario.budgets)
      if (timed.has(budget.measure) && isTooRare(budget))
        leaveOut(`${budget.measure} p95`, 'one launch has too few samples of it, so only its p50 is compared');
    for (const pass of passesOf(scenario)) {
      const ofOthers = pass === 'memory' ? memoryMetrics(scenario) : [];
      const metrics = pass === 'timing' ? timingMetrics(scenario, platform, isTooRare) : ofOthers;
      if (metrics.length > 0 || pass === 'cpu') design.tracks.push({ scenario: single, pass, metrics });
      else leaveOut(`${pass} pass`, 'only "run" records it');
    }
  }
  const metrics = design.tracks.flatMap((track) => track.metrics);
  if (metrics.length === 0)
    throw new InvalidInput(
      'Nothing would be compared. A comparison needs the timing or memory pass of a scenario that launches the app or uses ${app.path}.',
    );
  if (!metrics.some(({ decides }) => decides)) for (const metric of metrics) metric.decides = !metric.ofFrames;
  return design;
}
