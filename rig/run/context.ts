import { underAllow } from '../checks/allow.js';
import type { CrashSearch } from '../listeners/health.js';
import type { Plan, Scenario } from '../model/plan.js';
import type { RunEvent, RunResult, ScenarioOutcome, StagedVerdict } from '../model/result.js';
import type { TextTest } from '../model/text.js';
import type { Instruments } from '../ports/instruments.js';
import type { SessionContext } from '../session/options.js';
import type { Executables } from './executables.js';

/** What a run judges of one build alone, and a comparison does not. */
export interface Acceptance {
  /** From `--expect`. */
  expect: [field: string, value: TextTest][];
  updateBaselines: boolean;
  /** Keeps a trace of each pass, also when nothing fails. */
  trace?: boolean;
}

/** What every pass of one run shares. */
export interface RunContext extends SessionContext {
  plan: Plan;
  acceptance?: Acceptance;
  /** Another build is the yardstick, so budgets, memory limits and gauges' baselines are not judged. */
  isCompared?: boolean;
  /** The baselines that this run has brought up to date. */
  updatedBaselines: Set<string>;
  /** The launches that were quit, and of which the system may yet report a crash. */
  quitApps: { scenario: Scenario; stage: string; findCrash: CrashSearch }[];
  instruments: Instruments;
  executables: Executables;
  result: RunResult;
  emit(event: RunEvent): void;
}

/** A run, at one of its scenarios. */
export interface PassContext extends RunContext {
  scenario: Scenario;
  /** Takes the pass's record and checks. */
  outcome: ScenarioOutcome;
}

/** Lists, once, something of the scenario that was not checked. */
export function leaveOut({ result, scenario: { name } }: PassContext, what: string, reason: string): void {
  const { leftOut } = result.scenarios;
  if (!leftOut.some((one) => one.scenario === name && one.what === what))
    leftOut.push({ scenario: name, what, reason });
}

/** Waits, once for all the launches of a run, for the system's reports on those that crashed as they quit. */
export async function collectCrashReports(
  run: RunContext,
  signal: AbortSignal,
): Promise<(StagedVerdict & { scenario: string })[]> {
  const searches = run.quitApps.splice(0).map(async ({ findCrash, scenario, stage }) => {
    const verdict = await findCrash(signal);
    return verdict ? [{ ...underAllow(scenario.allow, verdict), scenario: scenario.name, stage }] : [];
  });
  return (await Promise.all(searches)).flat();
}
