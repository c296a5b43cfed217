import { Fault } from '../base/fault.js';
import type { Check } from '../model/result.js';
import { parsePlan } from '../plan/load.js';
import { selectWork } from '../plan/select.js';
import { runPlan } from '../run/run.js';
import type { Request } from '../run/runner.js';
import type { Wiring } from '../run/wiring.js';
import { draftCycle } from './draft.js';
import { bareLaunch, explore } from './explore.js';
import { type Findings, writeFirstPlan } from './first-plan.js';
import { surveyApp } from './survey.js';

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

const faultOf = ({ status, reason, log }: Check): Fault =>
  Object.assign(new Fault(status === 'blocked' ? status : 'failed', reason), { log });

/** Looks at an app and writes a plan of what then passes in a real run. */
export async function draftPlan(request: InitRequest, wiring: Wiring): Promise<FirstPlan> {
  const { file, signal, onProgress } = request;
  const exploration = { ...request, ...bareLaunch(request.launchArgs), seededHome: undefined };
  onProgress('Looking at the windows and menus');
  const {
    found: survey,
    problems: [problem],
  } = await explore(exploration, wiring, surveyApp);
  signal.throwIfAborted();
  if (problem) throw faultOf(problem);
  if (!survey || !(survey.main || survey.hasStatusItem))
    throw new Fault('failed', "The app's window closed by itself.");

  const findings: Findings = { ...request, ...survey, drafts: {} };
  const leftOut: FirstPlan['leftOut'] = [];
  for (const cycle of ['search', 'about'] as const) {
    const path = survey.menus[cycle];
    if (path) onProgress(`Trying ${path.join(' > ')}`);
    const tried = path && (await explore(exploration, wiring, (session) => draftCycle(session, cycle, path)));
    signal.throwIfAborted();
    if (tried?.found) findings.drafts[cycle] = tried.found;
    else
      leftOut.push({
        scenario: cycle,
        reason: tried?.problems[0]?.reason ?? survey.trouble ?? 'No menu has an entry for it.',
      });
  }

  onProgress('Running the plan');
  const plan = parsePlan(writeFirstPlan(findings), file);
  const work = selectWork(plan, wiring.system.platform, {});
  const { scenarios: run, metrics } = await runPlan(
    { ...exploration, plan, work, app: undefined, reporters: [] },
    wiring,
  );
  signal.throwIfAborted();
  const { status, errors } = run.cleanup;
  if (status === 'failed' || status === 'blocked') throw new Fault(status, errors.join('\n'));
  const stop = run.checks.find((check) => check.status !== 'passed');
  if (stop) throw faultOf(stop);
  for (const { name, checks } of run.scenarios) {
    const failure = checks.find(({ status }) => status !== 'passed');
    if (!failure) continue;
    if (name !== 'search' && name !== 'about') throw faultOf(failure);
    delete findings.drafts[name];
    leftOut.push({ scenario: name, reason: failure.reason });
  }
  findings.searchDrawnIn = metrics.timings.find(
    ({ scenario, name, complete }) => scenario === 'search' && name === 'open.frame' && complete,
  )?.p95;
  return { text: writeFirstPlan(findings), scenarios: ['launch', ...Object.keys(findings.drafts)], leftOut };
}
