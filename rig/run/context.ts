import type { Plan } from '../model/plan.js';
import type { RunEvent, RunResult } from '../model/result.js';
import type { TextTest, Variables } from '../model/text.js';
import type { Launcher } from '../ports/desktop.js';
import type { Instruments } from '../ports/instruments.js';
import type { Host } from '../process/host.js';
import type { ResultFolder } from '../results/folder.js';
import type { Secrets } from '../results/redact.js';
import type { Executables } from './executables.js';

/** What a run judges of one build alone, and a comparison does not. */
export interface Acceptance {
  /** From `--expect`. */
  expect: [field: string, value: TextTest][];
  updateBaselines: boolean;
}

/** What every pass of one run shares. */
export interface RunContext {
  /** The baselines that this run has brought up to date. A second picture is held to the first. */
  updatedBaselines: Set<string>;
  plan: Plan;
  host: Host;
  /** Absent when every scenario only runs commands. */
  launcher?: Launcher;
  /** Those that hold for the whole run. */
  variables: Variables;
  /** Tells this build's files from another's in the same folder. */
  label?: string;
  acceptance?: Acceptance;
  instruments: Instruments;
  secrets: Secrets;
  executables: Executables;
  folder: ResultFolder;
  result: RunResult;
  signal: AbortSignal;
  emit(event: RunEvent): void;
}
