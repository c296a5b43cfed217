import { asFault } from '../base/fault.js';
import type { AppUnderTest, Plan, Scenario } from '../model/plan.js';
import type { Check } from '../model/result.js';
import { redactor } from '../results/redact.js';
import { asCheck } from '../run/cycles.js';
import { startLoad } from '../run/load.js';
import { preparePixels } from '../run/prepare-pixels.js';
import { type HostRequest, Runner } from '../run/runner.js';
import { openSessionFor } from '../run/scenario-session.js';
import { StepRunner } from '../run/step-runner.js';
import type { Wiring } from '../run/wiring.js';
import { type Failure, requirePassed } from '../session/listener.js';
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
  const { reader, system } = runner.wiring;
  if (scenario) await preparePixels(subject, [scenario], system.platform, reader);
  const { context } = await runner.prepare({ app, isLaunched: true });
  return scenario
    ? openSessionFor(context, subject, scenario, { purpose, capturesCovered: true, frames: undefined })
    : Session.open(context, subject, { name: 'launch', purpose, capturesCovered: true });
}

/** Launches the app, runs one cycle of any scenario, has a look and cleans up. The problems are safe to publish. */
export async function visit<T>(
  destination: Destination,
  request: VisitRequest,
  wiring: Wiring,
  look: (session: Session) => Promise<T>,
): Promise<{ found?: T; problems: Check[] }> {
  const runner = new Runner(destination.subject, request, wiring);
  const problems: Check[] = [];
  let session: Session | undefined;
  let steps: StepRunner | undefined;
  let found: T | undefined;
  /** Says whether the work went well. */
  const attempt = async (name: string, work: () => Promise<unknown>): Promise<boolean> => {
    try {
      await work();
      return true;
    } catch (error) {
      const { status, code, message: reason } = asFault(error);
      const { check, ...failure }: Failure = (await session?.explain(error).catch(() => undefined)) ?? {
        status,
        code,
        reason,
      };
      const place = name === 'steps' && !check ? steps?.place : undefined;
      if (!request.signal.aborted)
        problems.push({ name: check ?? name, stage: name === 'steps' ? purpose : name, ...failure, place });
      return false;
    }
  };

  await attempt('prerequisites', async () => {
    session = await openSession(runner, destination, request.app);
  });
  const opened = session;
  if (opened && (await attempt('launch', async () => requirePassed(await opened.launch())))) {
    const hasArrived = await attempt('steps', async () => {
      if (!destination.scenario) return;
      steps = new StepRunner(opened, destination.subject, destination.scenario);
      await startLoad(opened, destination.scenario);
      await steps.run();
      await steps.run(1);
    });
    const lookOnce = async (): Promise<void> => {
      found = await look(opened);
    };
    if (hasArrived) await attempt(purpose, () => asCheck(purpose, opened, lookOnce));
    // The failure says already if the app is gone or does not answer.
    else if (request.looksAnyway) await lookOnce().catch(() => {});
  }

  await opened?.close();
  const { status, errors } = await runner.close();
  problems.push(...errors.map((reason) => ({ name: 'cleanup', stage: 'cleanup', status, reason })));
  return { found, problems: redactor(runner.secrets)(problems) };
}
