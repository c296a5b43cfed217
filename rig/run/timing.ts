import { duration, quote } from '../base/words.js';
import { warning } from '../checks/verdict.js';
import { StallWatch } from '../listeners/stalls.js';
import { type TimedSample, Timings } from '../listeners/timings.js';
import type { Quantity, Timing } from '../model/metrics-file.js';
import { type Budget, isScripted } from '../model/plan.js';
import type { Verdict } from '../model/result.js';
import { measuresOf, takenFrameNames } from '../plan/measures.js';
import type { Session } from '../session/session.js';
import { judgeBudgets } from './budgets.js';
import type { PassContext } from './context.js';
import type { LaunchTurn } from './cycles.js';
import { runPass } from './pass.js';
import { reviewScript } from './script-review.js';
import { SeriesTaker } from './series.js';

const hidesFrameTime = (name: string): Verdict =>
  warning(
    name,
    `The plan has its own measure called ${quote(name)}, which hides the frame time of that name. Rename it to get both.`,
  );

/** The app may report an effect within its budget, and draw it only after that. */
function lateFrames(
  budgets: readonly Budget[],
  results: readonly (Timing | Quantity)[],
  takers: ReadonlyMap<string, SeriesTaker>,
): Verdict[] {
  return budgets.flatMap(({ measure, statistic, limit, line }) => {
    const name = `${measure}.frame`;
    const isBudgeted = budgets.some((other) => other.measure === name && other.statistic === statistic);
    if (statistic === 'min' || statistic === 'minRate' || isBudgeted || !takers.get(name)?.measure.ofFrames) return [];
    const [reported, drawn] = [measure, name].map(
      (wanted) => results.find((one) => one.name === wanted && one.complete)?.[statistic],
    );
    if (!(typeof reported === 'number' && typeof drawn === 'number' && reported <= limit && drawn > limit)) return [];
    const reason = `The ${statistic} of ${quote(measure)} is within its budget of ${duration(limit)}, but that of ${quote(name)} is ${duration(drawn)}: a person sees it later than the app reports it. Budget ${quote(name)}.`;
    return [{ ...warning(`${name} ${statistic}`, reason), place: { line } }];
  });
}

/** Measures the cycles with no profiler attached, and judges the budgets. */
export async function timingPass(run: PassContext): Promise<boolean> {
  const { scenario, outcome } = run;
  const { warmup, cycles, launches, home, budgets } = scenario;
  const takers = new Map<string, SeriesTaker>();
  let noted = -1;
  /** A script makes its measures known as it goes. */
  const learnMeasures = (): void => {
    const { setup, steps } = scenario.scripts;
    const known = (setup?.noted.size ?? 0) + (steps?.noted.size ?? 0);
    if (noted === known) return;
    noted = known;
    for (const [name, measure] of measuresOf(scenario, run.host.system.platform)) {
      run.secrets.keepPublic([name]);
      const taker = takers.get(name) ?? new SeriesTaker(measure, run.acceptance !== undefined);
      // Its place in the list is the one that a plan would give it.
      takers.delete(name);
      takers.set(name, Object.assign(taker, { measure }));
    }
  };
  let pacedMs = 0;
  const watch = (session: Session, { launch, isCounted }: LaunchTurn): void => {
    const stalls = run.plan.sharesProcess ? new StallWatch(session.softChecks) : undefined;
    const take = (sample: TimedSample): void => {
      const { name, cycle, isDerived, pace = 0 } = sample;
      const isWarmup = !isCounted || (cycle > 0 && cycle <= warmup);
      if (!isWarmup) pacedMs += pace;
      const delay = stalls?.check(sample);
      learnMeasures();
      const taker = takers.get(name);
      if (Boolean(taker?.measure.ofFrames) === Boolean(isDerived))
        taker?.add(sample, { launch, cycle, isWarmup }, delay);
    };
    session.listen(new Timings(session, take), stalls ?? {});
  };

  const results: (Timing | Quantity)[] = [];
  let complete = false;
  try {
    complete = await runPass(run, {
      name: 'timing',
      warmup,
      cycles,
      launches,
      keepsHome: home === 'kept',
      takesPictures: run.acceptance !== undefined,
      options: { isTimed: true, budgets },
      watch,
    });
  } finally {
    learnMeasures();
    for (const taker of takers.values()) {
      const { name: own, givenBeside = '' } = taker.measure;
      if (taker.repeats(takers.get(givenBeside)) && !budgets.some(({ measure }) => measure === own)) continue;
      // What comes once for each cycle is slowed by the rig's rests. What comes at its own pace goes on through them.
      const { min, max } = scenario.marks.find(({ name }) => name === taker.measure.name)?.perCycle ?? {};
      const seconds = (min === max ? pacedMs : (outcome.passes.at(-1)?.measuredMs ?? 0)) / 1000;
      const result = taker.result({ scenario: scenario.name, accessibilityClient: scenario.hasApp, complete }, seconds);
      results.push(result);
      if ('kind' in result) run.result.metrics.quantities.push(result);
      else
        run.result.metrics.timings.push(
          Object.assign(result, { filmstrip: await taker.filmstrip(run.folder, scenario.name) }),
        );
    }
  }
  const fitting = isScripted(scenario) ? reviewScript(run, complete) : budgets;
  const own = run.isCompared ? [] : fitting.filter(({ measure }) => takers.has(measure));
  judgeBudgets(run, own, results, 'timing', (name) => (complete ? takers.get(name) : undefined));
  const advice = [...lateFrames(own, results, takers), ...takenFrameNames(scenario).map(hidesFrameTime)];
  outcome.checks.push(...advice.map((verdict) => ({ ...verdict, stage: 'timing' })));
  return complete;
}
