import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { inTime, now } from '../base/deadline.js';
import { asFault } from '../base/fault.js';
import { count } from '../base/words.js';
import type { Scenario } from '../model/plan.js';
import type { Check, PassRecord, Place, ScenarioResult } from '../model/result.js';
import { diagnose } from '../session/diagnose.js';
import { RunningApp } from '../session/running-app.js';
import { Session } from '../session/session.js';
import type { RunContext } from './context.js';
import { type PassKind, runCycles } from './cycles.js';

const describeLimit = 5000;

/** Launches the app, runs `setup` and the cycles, and cleans up. Returns whether every cycle completed. */
export async function runPass(
  run: RunContext,
  scenario: Scenario,
  outcome: ScenarioResult,
  kind: PassKind,
): Promise<boolean> {
  const record: PassRecord = {
    name: kind.name,
    durationMs: 0,
    warmup: { requested: kind.warmup, completed: 0 },
    cycles: { requested: kind.cycles, completed: 0 },
    helpers: [],
  };
  outcome.passes.push(record);
  run.emit({ type: 'pass-started', scenario: scenario.name, pass: record });
  const stem = [run.label, scenario.name].filter(Boolean).join('-');
  const log = run.folder.newFile('private', `${stem}-${kind.name}`, 'log');
  const cleanUp = run.host.journal.scope();
  const start = now();
  let check: Pick<Check, 'name' | 'stage'> = { name: 'launch', stage: 'launch' };
  let place: Place | undefined;
  let session: Session | undefined;

  try {
    session = await Session.open(run, scenario, kind.name);
    if (scenario.launches) {
      session.app = await RunningApp.start(session, log, kind.environment);
      const launchTime = await session.app.ready();
      kind.onMeasure?.('launch', launchTime, 0);
      await recordApp(run, session.app);
      await session.inspection?.checkAppearanceOnce();
    }
    check = { name: 'steps', stage: kind.name };
    const others = await runCycles(session, kind, record, (current) => {
      place = current;
    });
    place = undefined;
    const { app } = session;
    const helpers = (await app?.launch.processes())?.filter(({ pid }) => pid !== app?.process?.pid) ?? [];
    record.helpers = helpers.map(({ executable }) => basename(executable));
    await session.requireWhole();
    // A toolkit may make itself known only after its first window.
    if (app) await recordApp(run, app);
    const warmup = kind.warmup > 0 ? `, after ${kind.warmup} to warm up` : '';
    outcome.checks.push(
      { ...check, status: 'passed', reason: `${count(kind.cycles, 'cycle')} verified${warmup}.` },
      ...others.map((other) => ({ ...other, stage: kind.name })),
    );
    return true;
  } catch (error) {
    if (run.signal.aborted) throw run.signal.reason;
    const fault = asFault(error);
    if (fault.check) [check.name, place] = [fault.check, undefined];
    const found = session?.app
      ? await diagnose(fault, session.app, run, `${stem}-${place?.cycle ?? (place ? 'setup' : check.name)}`)
      : { status: fault.status, reason: fault.message };
    outcome.checks.push({
      ...check,
      ...found,
      place,
      log: fault.log ?? (!fault.check && existsSync(run.folder.absolute(log)) ? log : undefined),
      marks: await session?.keepMarks(),
    });
    // The failure says already if the app is gone or does not answer.
    if (session?.app) await kind.onFailure?.(session).catch(() => {});
    return false;
  } finally {
    const inspected = session?.inspection?.results(record.cycles.completed === kind.cycles) ?? [];
    outcome.checks.push(...inspected.map((verdict) => ({ ...verdict, stage: kind.name })));
    record.durationMs = Math.round(now() - start);
    run.result.scenarios.cleanup.errors.push(...(await cleanUp()));
  }
}

async function recordApp({ executables, result: { environment } }: RunContext, app: RunningApp): Promise<void> {
  const executable = app.process && (await executables.pin(app.process.executable));
  if (!environment.app) return;
  environment.app.executable ??= executable;
  const { display, tools, identity } = await inTime(describeLimit, 'The display did not answer', app.launch.describe());
  environment.display = display;
  Object.assign(environment.tools, tools);
  Object.assign(environment.app.identity, identity);
}
