import { asFault } from '../base/fault.js';
import { checkOfError } from '../checks/verdict.js';
import type { AppUnderTest, Plan, Scenario } from '../model/plan.js';
import type { Check } from '../model/scenarios-file.js';
import { stepsOf } from '../model/steps.js';
import { startLoad } from '../run/load.js';
import { preparePixels } from '../run/prepare-pixels.js';
import { type HostRequest, Runner } from '../run/runner.js';
import { openSessionFor } from '../run/scenario-session.js';
import { StepRunner } from '../run/step-runner.js';
import type { Wiring } from '../run/wiring.js';
import { checkOfFailure } from '../session/listener.js';
import { Session } from '../session/session.js';

/** An app by itself, or a plan whose scenario leads to the place of interest. */
export type Destination = { subject: AppUnderTest; scenario?: undefined } | { subject: Plan; scenario: Scenario };

export interface VisitRequest extends HostRequest {
  /** Replaces `app.path`. */
  app?: string;
  /** Has its look also when a step on the way has failed. */
  looksAnyway?: boolean;
}

const purpose = 'inspection';

/** No listener judges this session, and no effect is waited for until it is drawn. */
async function openSession(runner: Runner, { subject, scenario }: Destination, app?: string): Promise<Session> {
  await preparePixels([scenario && stepsOf(scenario), subject.windows, subject.dismiss], subject, runner.wiring.reader);
  const { context } = await runner.prepare({ app, isLaunched: true });
  return scenario
    ? openSessionFor(context, subject, scenario, { purpose, capturesCovered: true, frames: undefined })
    : Session.open(context, subject, { name: 'launch', purpose, capturesCovered: true });
}

/** Runs `setup` and one cycle. Gives what stopped that, if anything did. */
async function goThrough(session: Session, plan: Plan, scenario: Scenario): Promise<Check | undefined> {
  const steps = new StepRunner(session, plan, scenario);
  try {
    await startLoad(session, scenario);
    await steps.run();
    await steps.run(1);
    return undefined;
  } catch (error) {
    return checkOfFailure(await session.explain(error), purpose, steps.place);
  }
}

/** Launches the app, goes to the destination, has a look and cleans up. The problems are safe to publish. */
export async function visit<T>(
  destination: Destination,
  request: VisitRequest,
  wiring: Wiring,
  look: (session: Session) => Promise<T>,
): Promise<{ found?: T; problems: Check[] }> {
  const runner = new Runner(destination.subject, request, wiring);
  let problem: Check | undefined;
  let found: T | undefined;
  let session: Session | undefined;
  try {
    session = await openSession(runner, destination, request.app);
    const { failure } = await session.launch();
    if (failure) problem = checkOfFailure(failure);
    else if (destination.scenario) problem = await goThrough(session, destination.subject, destination.scenario);
    if (!failure && (!problem || request.looksAnyway)) found = await look(session);
  } catch (error) {
    // An earlier failure says already if the app is gone or does not answer.
    const fault = Object.assign(asFault(session?.signal.reason ?? error), { check: purpose });
    const failure = problem ? undefined : await session?.explain(fault).catch(() => undefined);
    problem ??= failure ? checkOfFailure(failure, purpose) : checkOfError(error, 'prerequisites');
  }
  await session?.close();
  const { status, errors } = await runner.close();
  const untidy = errors.map((reason) => ({ name: 'cleanup', stage: 'cleanup', status, reason }));
  const problems = [...(problem && !request.signal.aborted ? [problem] : []), ...untidy];
  return { found, problems: runner.secrets.publishable(problems) };
}
