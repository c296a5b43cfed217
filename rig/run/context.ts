import type { CrashSearch } from '../listeners/health.js';
import type { Plan, Scenario } from '../model/plan.js';
import type { RunEvent, RunResult, ScenarioResult } from '../model/result.js';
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
  /** The baselines that this run has brought up to date. */
  updatedBaselines: Set<string>;
  /** The launches that were quit, and of which the system may yet report a crash. */
  quitApps: { scenario: string; pass: string; findCrash: CrashSearch }[];
  instruments: Instruments;
  executables: Executables;
  result: RunResult;
  emit(event: RunEvent): void;
}

/** A run, at one of its scenarios. */
export interface PassContext extends RunContext {
  scenario: Scenario;
  /** Takes the pass's record and checks. */
  outcome: ScenarioResult;
}

/** Lists, once, something of the scenario that was not checked. */
export function leaveOut({ result, scenario: { name } }: PassContext, what: string, reason: string): void {
  const { leftOut } = result.scenarios;
  if (!leftOut.some((one) => one.scenario === name && one.what === what))
    leftOut.push({ scenario: name, what, reason });
}
