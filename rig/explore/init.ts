import { Fault } from '../base/fault.js';
import { quote } from '../base/words.js';
import type { Check } from '../model/scenarios-file.js';
import { appAlone, parsePlan } from '../plan/load.js';
import { selectWork } from '../plan/select.js';
import type { Request } from '../run/prepare.js';
import { runPlan } from '../run/run.js';
import type { Wiring } from '../run/wiring.js';
import { draftCycle } from './draft.js';
import { type Findings, writeFirstPlan } from './first-plan.js';
import { type Cycle, cycles, searchShortcut } from './routes.js';
import { type Survey, surveyApp } from './survey.js';
import { visit } from './visit.js';

export interface InitRequest
  extends Pick<Request, 'consent' | 'folder' | 'signal'>,
    Pick<Findings, 'path' | 'args' | 'schema'> {
  /** The app as the user named it. `path` is how the plan names it. */
  app: string;
  /** `args`, as they hold without a plan. */
  launchArgs: string[];
  file: string;
  onProgress(message: string): void;
}

export interface FirstPlan {
  text: string;
  scenarios: string[];
  leftOut: { scenario: string; reason: string }[];
}

interface Trial {
  failure?: Check;
  drawnIn?: number;
}

const trialLaunches = 2;

const faultOf = ({ status, reason, log }: Check): Fault =>
  Object.assign(new Fault(status === 'blocked' ? status : 'failed', reason), { log });

async function survey(request: InitRequest, wiring: Wiring): Promise<Survey> {
  const subject = appAlone(request.launchArgs);
  let hasLaunched = false;
  const look = (dismisses: boolean) =>
    visit({ subject }, request, wiring, (session) => {
      hasLaunched = true;
      return surveyApp(session, dismisses);
    }).finally(() => request.signal.throwIfAborted());
  const hasApp = ({ main, hasStatusItem }: Partial<Survey> = {}): boolean => Boolean(main || hasStatusItem);
  const first = await look(true);
  // What looked like a prompt may have been the app itself.
  const { found, problems } = hasLaunched && !hasApp(first.found) ? await look(false) : first;
  if (problems[0]) throw faultOf(problems[0]);
  if (!found || !hasApp(found)) throw new Fault('failed', "The app's window closed by itself.");
  return found;
}

/** Runs one scenario of the plan that these findings give, with few launches. */
async function tryPlan(request: InitRequest, wiring: Wiring, findings: Findings, name: string): Promise<Trial> {
  const plan = parsePlan(writeFirstPlan(findings), request.file);
  const { scenarios, leftOut } = selectWork(plan, wiring.system.platform, { scenarios: [name] });
  const work = {
    leftOut,
    scenarios: scenarios.map((one) => ({ ...one, launches: Math.min(one.launches, trialLaunches) })),
  };
  const { scenarios: run, metrics } = await runPlan(
    { ...request, plan, work, app: undefined, seededHome: undefined, reporters: [] },
    wiring,
  );
  request.signal.throwIfAborted();
  const { status, errors } = run.cleanup;
  if (status === 'failed' || status === 'blocked') throw new Fault(status, errors.join('\n'));
  const stop = run.checks.find((check) => check.status !== 'passed');
  if (stop) throw faultOf(stop);
  const frame = metrics.timings.find(
    (one) => one.name === (name === 'launch' ? 'launch.frame' : 'open.frame') && one.complete,
  );
  return {
    failure: run.scenarios[0]?.checks.find((check) => check.status !== 'passed'),
    drawnIn: (name === 'search' ? frame?.p95 : frame?.p50) ?? undefined,
  };
}

/** Adds the first route whose cycle passes in a real run. Otherwise says why the last one did not. */
async function addCycle(
  request: InitRequest,
  wiring: Wiring,
  findings: Findings,
  cycle: Cycle,
): Promise<string | undefined> {
  const { main, routes, lack, hasTree } = findings;
  const subject = parsePlan(writeFirstPlan(findings), request.file);
  const reasons: string[] = [];
  for (const route of [cycle === 'search' && main ? searchShortcut : [], routes[cycle] ?? []].flat()) {
    request.onProgress(`Trying ${route.label}`);
    const { found, problems } = await visit({ subject }, { ...request, app: undefined }, wiring, (session) =>
      draftCycle(session, cycle, route, hasTree),
    );
    request.signal.throwIfAborted();
    const drafts = { ...findings.drafts, [cycle]: found };
    const trial: Trial = found ? await tryPlan(request, wiring, { ...findings, drafts }, cycle) : {};
    const { failure = problems[0], drawnIn } = trial;
    if (found && !failure) {
      Object.assign(findings, { drafts, drawnIn: { ...findings.drawnIn, [cycle]: drawnIn } });
      return undefined;
    }
    reasons.push(failure?.reason.split('\n')[0] ?? '');
  }
  return routes[cycle] ? reasons.at(-1) : [...reasons, lack].join(' ');
}

/** Looks at an app and writes a plan of what then passes in a real run. */
export async function draftPlan(request: InitRequest, wiring: Wiring): Promise<FirstPlan> {
  request.onProgress('Looking at the windows and menus');
  const findings: Findings = { ...request, ...(await survey(request, wiring)), drafts: {}, drawnIn: {} };
  for (const { title } of findings.prompts) request.onProgress(`The plan will dismiss the window ${quote(title)}`);
  request.onProgress('Timing the launch');
  const { failure, drawnIn } = await tryPlan(request, wiring, findings, 'launch');
  if (failure) throw faultOf(failure);
  findings.drawnIn.launch = drawnIn;
  const leftOut: FirstPlan['leftOut'] = [];
  for (const cycle of cycles) {
    const reason = await addCycle(request, wiring, findings, cycle);
    if (reason !== undefined) leftOut.push({ scenario: cycle, reason });
  }
  return { text: writeFirstPlan(findings), scenarios: ['launch', ...Object.keys(findings.drafts)], leftOut };
}
