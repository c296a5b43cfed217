// A script is a function in the place of a list of steps. It and the rig talk in messages, so that it may run in another process.

import type { CallLogEntry } from '../base/call-log.js';
import type { FailureCode } from '../base/fault.js';
import type { Verdict } from './result.js';
import type { Step } from './steps.js';

export interface SourceLine {
  file: string;
  line: number;
}

/** A method that was called. `stack` is the caller's, as text, since reading it takes time. */
export interface Call {
  type: 'call';
  kind: string;
  value: unknown;
  options: unknown;
  stack: string;
}

export interface Trouble {
  status: 'failed' | 'blocked';
  code?: FailureCode;
  reason: string;
  callLog?: CallLogEntry[];
}

export interface ScriptTrouble extends Trouble {
  stack: string;
  /** Follows the reason. It is the script's own text, which only the rig's process can redact. */
  thrown?: string;
}

export const lateCallReason =
  'This was called after its function had returned or its session had closed. Is an "await" missing?';

export type ScriptMessage =
  | Call
  /** It has gone on to something that is not a step. */
  | { type: 'pause' }
  /** A test goes on after its session has closed, so `test` says whether it is known to have passed. */
  | { type: 'end'; trouble?: ScriptTrouble; test?: 'passed' | 'unknown' };

/**
 * With `wantsNext`, an input is about to go out that only the next step can witness.
 * `problems` are the checks that the step has failed without ending the session.
 */
export type Done = { type: 'done'; value?: unknown; wantsNext?: boolean; problems?: Verdict[] };

export type Answer = Done | ({ type: 'stopped' } & Trouble);

/** What is the same object for as long as one launch and its relaunches last. */
export interface ScriptedLaunch {
  readonly home: string;
}

/** In a plan's definition, stands for steps that come from another process. */
export class RemoteScript {
  constructor(readonly start: Script['start']) {}
}

export interface Script {
  line: number;
  /** Starts one go through it, and gives the function that takes the rig's answers. Cycle 0 is `setup`. */
  start(tell: (message: ScriptMessage) => void, launch: ScriptedLaunch, cycle: number): (answer: Answer) => void;
  /** One of each sort of step that it has asked for so far and that measures something, or that a report must name. */
  noted: Map<string, Step>;
  /** The stacks of the calls that came after it had returned, until a pass has reported them. */
  lateCalls?: string[];
  /** How long it may take between two calls, if not the usual time. */
  patience?: number;
  /** `inspect` ends it after this many steps. */
  lastStep?: number;
}
