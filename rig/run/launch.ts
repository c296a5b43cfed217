import { now } from '../base/clock.js';
import { inTime } from '../base/deadline.js';
import { asCheck } from '../base/fault.js';
import { checkOfError } from '../checks/verdict.js';
import { Health } from '../listeners/health.js';
import { Tracer } from '../listeners/tracer.js';
import { SessionVisuals } from '../listeners/visual.js';
import type { StagedVerdict, Verdict } from '../model/result.js';
import type { PassRecord } from '../model/scenarios-file.js';
import { checkOfFailure, requirePassed } from '../session/listener.js';
import type { RunningApp } from '../session/running-app.js';
import type { Session } from '../session/session.js';
import type { PassContext, RunContext } from './context.js';
import { type LaunchTurn, type PassKind, runCycles } from './cycles.js';
import { openSessionFor } from './scenario-session.js';
import { StepRunner } from './step-runner.js';
import { WitnessRule } from './witness-rule.js';

const describeLimit = 5000;
const lateLimit = 1000;

/** Launches the app, runs `setup` and the cycles, and cleans up. Adds to `record`. */
export async function runLaunch(
  run: PassContext,
  kind: PassKind,
  record: PassRecord,
  turn: LaunchTurn,
): Promise<{ isComplete: boolean; checks: StagedVerdict[] }> {
  const { scenario } = run;
  const { name: stage, takesPictures } = kind;
  const start = now();
  const checks: StagedVerdict[] = [];
  const add = (verdicts: readonly Verdict[]): number => checks.push(...verdicts.map((one) => ({ ...one, stage })));
  let session: Session | undefined;
  let steps: StepRunner | undefined;
  try {
    session = await openSessionFor(run, run.plan, scenario, {
      purpose: stage,
      takesPictures,
      keptHome: turn.keptHome,
      ...kind.options,
    });
    kind.watch?.(session, turn);
    const tracer = addListeners(session, run, kind);
    if (scenario.hasApp) {
      requirePassed(await session.launch());
      await recordApp(run, session.launched);
    }
    const witnesses = new WitnessRule();
    const { tool } = kind;
    steps = new StepRunner(session, run.plan, scenario, {
      witnesses,
      takesPictures,
      afterStep: (place, current) => asCheck(tool?.check, current.signal, () => tool?.afterStep?.(current, place)),
    });
    const onCycle = (): void => run.emit({ type: 'cycle-finished', scenario: scenario.name, pass: record });
    const gauges = await runCycles(session, steps, scenario, kind, record, turn.isCounted, onCycle);
    witnesses.requireNonePending();
    steps.place = undefined;
    const app = session.app?.end ? undefined : session.app;
    record.helpers = (await app?.processes.look())?.slice(1).map(({ name }) => name) ?? [];
    // A toolkit may make itself known only after its first window. If the app does not answer, closing says so.
    if (app) await recordApp(run, app, lateLimit).catch(() => {});
    if (!run.isCompared) add(gauges);
    // Of several launches, the first stands for all.
    if (run.acceptance?.trace) record.trace ??= await tracer.saveAsAsked();
    return { isComplete: true, checks };
  } catch (error) {
    run.signal.throwIfAborted();
    checks.push(
      session
        ? checkOfFailure(await session.explain(error), steps && stage, steps?.place)
        : checkOfError(error, 'launch'),
    );
    return { isComplete: false, checks };
  } finally {
    add((await session?.close()) ?? []);
    record.durationMs += Math.round(now() - start);
    // An interruption may have cut the look at the app's health short.
    run.signal.throwIfAborted();
  }
}

function addListeners(session: Session, run: PassContext, kind: PassKind): Tracer {
  const { plan, scenario, acceptance, updatedBaselines, quitApps } = run;
  session.listen(new Health(session, (findCrash) => quitApps.push({ scenario, stage: kind.name, findCrash })));
  const updated = acceptance?.updateBaselines ? updatedBaselines : undefined;
  if (kind.takesPictures && scenario.hasApp)
    session.useVisualChecks(new SessionVisuals(session, { plan, scenario, updated }));
  // Last, so that it finds what the others have failed.
  const tracer = new Tracer(session);
  session.listen(tracer);
  return tracer;
}

async function recordApp(
  { executables, result: { environment } }: RunContext,
  app: RunningApp,
  limit = describeLimit,
): Promise<void> {
  const executable = app.process && (await executables.pin(app.process.executable));
  if (!environment.app) return;
  environment.app.executable ??= executable;
  const { display, tools, identity } = await inTime(limit, 'The display did not answer', app.launch.describe());
  environment.display = display;
  Object.assign(environment.tools, tools);
  Object.assign(environment.app.identity, identity);
}
