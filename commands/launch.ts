import { messageOf } from '../rig/base/fault.js';
import type { ScriptMessage } from '../rig/model/script.js';
import { appOver } from '../rig/script/app.js';
import { Caller } from '../rig/script/caller.js';
import { dropsResult } from '../rig/script/dropped-result.js';
import { troubleOf } from '../rig/script/function.js';
import type { App } from '../rig/script/methods.js';
import { StepError, stackOfCaller } from '../rig/script/step-error.js';
import { type Run, runOf } from './run-result.js';
import { errorOf, failureOf } from './session-failure.js';
import type { SessionEnd, SessionStart } from './session-messages.js';
import { SessionProcess } from './session-process.js';
import { afterTest, type TestContext, type TestOutcome } from './test-runners.js';

export interface Session extends App {
  /** The folder that holds the results and the reports. */
  readonly out: string;
  /**
   * Judges the app's health, quits it and writes the reports. Read the `status` of the result: otherwise a session
   * that has not passed rejects, or fails the process.
   * `failure` is what your own code threw, such as an assertion. The session then fails at that line, with a trace.
   */
  close(options?: { failure?: unknown }): Promise<Run>;
  /** Closes the session, and throws if it has not passed for a reason that nothing has been told yet. */
  [Symbol.asyncDispose](): Promise<void>;
}

export interface OpenSession {
  session: Session;
  /** Disposes of the session, and tells its reports how the test went. */
  conclude(outcome: TestOutcome): Promise<void>;
}

/** The sessions that are open, or whose failure nobody has seen. */
const unsettled = new Set<Session>();

/** A crash or an alert must not go unseen because `close` or `status` was forgotten. A rejection here fails the process. */
function settleForgotten(): void {
  for (const session of unsettled) void session[Symbol.asyncDispose]();
}

function settle(session: Session): void {
  if (unsettled.delete(session) && unsettled.size === 0) process.off('beforeExit', settleForgotten);
}

function noticingReads(run: Run, onRead: () => void): Run {
  const { status } = run;
  const get = (): Run['status'] => {
    onRead();
    return status;
  };
  return Object.defineProperty(run, 'status', { get, enumerable: true });
}

/** `entry` is a script that calls `serveSession`. */
export async function openSession(entry: string, start: SessionStart, signal?: AbortSignal): Promise<OpenSession> {
  signal?.throwIfAborted();
  const server = new SessionProcess(entry, start, signal, (answer) => caller.answer(answer));
  let test: 'passed' | 'unknown' = 'unknown';
  const caller = new Caller((message: ScriptMessage) => {
    try {
      server.send(message.type === 'end' ? { ...message, test } : message);
    } catch (error) {
      const stack = message.type === 'call' ? message.stack : start.stack;
      server.send({ type: 'end', trouble: { status: 'blocked', reason: messageOf(error), stack } });
    }
  });
  /** The checks that have rejected a step without ending the session. */
  const told = new Set<string>();
  const refusal = (end: SessionEnd, stack: string): unknown =>
    signal?.aborted
      ? signal.reason
      : (failureOf(end, stack, told) ?? new StepError({ status: 'blocked', reason: 'The session is closed.' }, stack));

  const first = await Promise.race([server.ready, server.ended]);
  if (first.type !== 'ready') throw refusal(first, start.stack);
  const { home, out } = first;
  void server.ended.then((end) => caller.stop((stack) => refusal(end, stack)));

  /** Whether the caller knows the verdict, or has failed anyway. */
  let isKnown = false;
  const noteKnown = (): void => {
    isKnown = true;
    settle(session);
  };
  const finish = (outcome: TestOutcome): Promise<SessionEnd> => {
    if (outcome === 'passed') test = outcome;
    if (typeof outcome === 'object') noteKnown();
    caller.end(typeof outcome === 'object' ? troubleOf(outcome.failure) : undefined);
    return server.ended;
  };
  const unseenFailure = (end: SessionEnd, stack: string): Error | undefined =>
    isKnown || caller.knowsOfStop ? undefined : failureOf(end, stack, told);
  const conclude = async (outcome: TestOutcome): Promise<void> => {
    settle(session);
    const failure = unseenFailure(await finish(outcome), start.stack);
    noteKnown();
    if (failure) throw failure;
  };
  const close: Session['close'] = async ({ failure } = {}) => {
    const stack = stackOfCaller(close);
    const end = await finish(failure === undefined ? 'unknown' : { failure });
    if (end.type === 'error') {
      noteKnown();
      throw failureOf(end, start.stack);
    }
    const run = runOf(end.result, end.out);
    const unseen = signal?.aborted ? undefined : unseenFailure(end, stack);
    if (unseen && !(await dropsResult(stack, 'close'))) return noticingReads(run, noteKnown);
    noteKnown();
    if (unseen) throw unseen;
    return run;
  };
  const app = appOver(
    home,
    () => caller,
    ({ problems: [problem] = [] }, { stack }) => {
      if (!problem) return;
      told.add(problem.name);
      throw errorOf(problem, out, stack);
    },
  );
  const session: Session = { ...app, out, close, [Symbol.asyncDispose]: () => conclude('unknown') };
  if (unsettled.add(session).size === 1) process.on('beforeExit', settleForgotten);
  return { session, conclude };
}

/** With a test, the session ends when that does. */
export async function sessionFor(test: TestContext | undefined, open: () => Promise<OpenSession>): Promise<Session> {
  let opening: Promise<OpenSession> | undefined;
  // First, since a test may time out during the launch. A launch that fails has told its caller.
  if (test !== undefined)
    afterTest(test, async (outcome) => (await opening?.catch(() => undefined))?.conclude(outcome));
  opening = open();
  return (await opening).session;
}
