// What passes between a program that has called `launch` and the process that runs its session.

import type { RunResult } from '../rig/model/result.js';
import type { Done, ScriptMessage } from '../rig/model/script.js';
import type { PlanDefinition, ScenarioDefinition } from '../rig/plan/definition.js';
import type { RunSettings } from './jobs.js';

export interface SessionStart {
  type: 'start';
  plan: Omit<PlanDefinition, 'scenarios'>;
  name: string;
  scenario: ScenarioDefinition;
  settings: RunSettings;
  /** Of the call to `launch`. */
  stack: string;
}

export type ToSession = SessionStart | ScriptMessage | { type: 'interrupt' };

export type SessionEnd =
  { type: 'finished'; result: RunResult; out: string } | { type: 'error'; message: string; isInvalid: boolean };

export type SessionReady = { type: 'ready'; home: string; out: string };

export type FromSession = SessionReady | Done | SessionEnd;
