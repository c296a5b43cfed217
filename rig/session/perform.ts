import type { CallLog } from '../base/call-log.js';
import type { Deadline } from '../base/deadline.js';
import { asFault, type FailureCode } from '../base/fault.js';
import type { EventLog } from '../events/log.js';
import type { Step } from '../model/steps.js';
import type { StepContext, StepSession } from '../steps/context.js';
import { type ArmedCheck, isInput } from '../steps/define.js';
import { moduleOf } from '../steps/registry.js';
import { anywhere } from '../ui/scene.js';
import type { Dismissals } from './dismissals.js';
import { passThrough, performInput } from './input.js';
import { launched, type RunningApp } from './running-app.js';
import { Targets } from './targets.js';
import type { SessionState } from './workspace.js';

/** For a client that lets the next step witness an input. */
export interface StepHooks {
  /** Runs when all is ready for the input. */
  beforeInput?(context: StepContext): Promise<void>;
  /** Runs in the place of a check's own work. */
  check?: ArmedCheck;
}

interface PerformOptions extends StepHooks {
  signal: AbortSignal;
  log: EventLog;
  callLog: CallLog;
  dismissals?: Dismissals;
}

/** Performs one step under its time-out. Gives the answer, if the step is a question. */
export async function performStep(
  step: Step,
  { app, stopwatch }: SessionState & { app?: RunningApp },
  session: StepSession,
  { signal, log, callLog, dismissals, beforeInput, check }: PerformOptions,
): Promise<unknown> {
  const module = moduleOf(step);
  const { written } = step.action;
  const targets = new Targets(app, log);
  /** What a failure is, unless it says so itself. */
  let code: FailureCode = 'no-target';

  const work = async (deadline: Deadline): Promise<unknown> => {
    const dismiss = app && dismissals ? dismissals.during(app.scene, deadline) : async () => false;
    await dismiss();
    const minimized = module.reachesMinimized ? () => launched(app).scene.driver.windows.minimized() : undefined;
    const scope =
      step.in === undefined
        ? anywhere
        : { name: step.in, window: await launched(app).scene.named.one(step.in, deadline, undefined, minimized) };
    const context: StepContext = {
      session,
      get scene() {
        return launched(app).scene;
      },
      step,
      deadline,
      scope,
      log,
      dismiss,
      offClock: (kind, run) => stopwatch.offClock(kind, run),
      noteTarget: (match, point) => targets.note(match, point),
      passThrough: (post) => passThrough(post, context, app?.frames),
      async send(input) {
        await session.requireApp();
        deadline.signal.throwIfAborted();
        return deadline.race(input(), { unmet: 'The input could not be sent', code: 'not-sent' });
      },
    };
    if (!isInput(module)) {
      code = check ? 'no-effect' : 'unmet';
      return check ? check(context) : module.run(written, context);
    }
    const enter = (phase: FailureCode): void => {
      code = phase;
    };
    return performInput(module, context, { app, targets, beforeInput, enter });
  };

  const limit = step.timeout + (module.extraTime?.(written) ?? 0);
  try {
    // A frozen app can hang any call, so the whole step is raced. `send` keeps an abandoned one from acting.
    // It starts after the race, so that each of its own waits gives the time-out its words.
    return await stopwatch.within(limit, { signal, log: callLog }, (deadline) =>
      deadline.race(Promise.resolve(deadline).then(work), { unmet: 'The step did not finish' }),
    );
  } catch (error) {
    const fault = asFault(error);
    fault.code ??= code;
    // A step that got no further than its target shows where that is now.
    await targets.locate();
    throw fault;
  }
}
