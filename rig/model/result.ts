// A run's result while it is being made.
import type { EnvironmentFile } from './environment-file.js';
import type { MetricsFile } from './metrics-file.js';
import type { Check, PassRecord, ScenarioResult, ScenariosFile } from './scenarios-file.js';

declare const isJudged: unique symbol;

/** A check before it is given to a stage. Only `rig/checks/verdict.ts` can make one that has passed. */
export type Verdict = Omit<Check, 'stage' | 'status'> &
  ({ status: 'failed' | 'blocked' } | { status: 'passed'; [isJudged]: true });
export type StagedVerdict = Verdict & Pick<Check, 'stage'>;

/** A scenario's result while it is being made. */
export type ScenarioOutcome = Omit<ScenarioResult, 'checks'> & { checks: StagedVerdict[] };

export interface RunResult {
  scenarios: ScenariosFile;
  metrics: MetricsFile;
  environment: EnvironmentFile;
}

export type RunEvent =
  | { type: 'run-started' }
  | { type: 'pass-started'; scenario: string; pass: PassRecord }
  | { type: 'cycle-finished'; scenario: string; pass: PassRecord }
  | { type: 'pass-finished'; scenario: string }
  | { type: 'scenario-finished'; scenario: ScenarioResult }
  | { type: 'run-finished' };

/** A view of a run. `result` gives all that is known so far, safe to publish. */
export type Reporter = (event: RunEvent, result: () => RunResult) => void;
