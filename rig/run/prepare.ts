import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename } from 'node:path';
import { Fault, failed } from '../base/fault.js';
import { redactWritten } from '../base/redact.js';
import { timerLateness } from '../base/timers.js';
import { listed } from '../base/words.js';
import { warning } from '../checks/verdict.js';
import type { MetricsFile } from '../model/metrics-file.js';
import type { Plan } from '../model/plan.js';
import type { PlatformName } from '../model/platform.js';
import type { RunResult } from '../model/result.js';
import { stepsOf } from '../model/steps.js';
import type { Work } from '../plan/select.js';
import { describeHost } from '../results/environment.js';
import type { Acceptance, RunContext } from './context.js';
import { Executables } from './executables.js';
import type { Identity } from './identify.js';
import { preparePixels } from './prepare-pixels.js';
import type { HostRequest, Runner } from './runner.js';

/** What a run and a comparison both start from. */
export interface Request extends HostRequest {
  plan: Plan;
  work: Work;
  seededHome: string | undefined;
  acceptance?: Acceptance;
}

export const emptyMetrics = ({ schemaVersion, runId }: Pick<MetricsFile, 'schemaVersion' | 'runId'>): MetricsFile => ({
  schemaVersion,
  runId,
  processes: [],
  timings: [],
  quantities: [],
  growth: [],
  profiles: [],
});

export function emptyResult({ plan, work, seededHome }: Request, platform: PlatformName): RunResult {
  const head = { schemaVersion: 1, runId: randomUUID() } as const;
  return {
    scenarios: {
      ...head,
      status: 'running',
      plan: plan.file,
      startedAt: new Date().toISOString(),
      checks: [],
      scenarios: [],
      leftOut: [...work.leftOut],
      manual: [
        ...plan.manual.map((what) => ({ what })),
        ...work.scenarios.flatMap(({ name, manual }) => manual.map((what) => ({ scenario: name, what }))),
      ].map((item) => ({ ...item, what: redactWritten(item.what), status: 'not verified' })),
      cleanup: { status: 'pending', errors: [] },
    },
    metrics: emptyMetrics(head),
    environment: { ...head, ...describeHost(plan, platform), seededHome: seededHome ? { sha256: seededHome } : null },
  };
}

/** Its checks are in the result already. */
export class WrongBuild extends Fault {}

/** Finds a build, checks its prerequisites and describes it in `result`. `app` replaces the plan's `app.path`. */
export async function prepareRun(
  runner: Runner,
  { plan, work, acceptance }: Request,
  app: string | undefined,
  result: RunResult,
  emit: RunContext['emit'],
): Promise<RunContext> {
  const { environment, scenarios: summary } = result;
  const { instruments, reader, system } = runner.wiring;
  const [{ desktop }, lateness] = await Promise.all([runner.open(), timerLateness()]);
  environment.timerLatenessMs = lateness;
  environment.os.name = await desktop.osName();
  const isLaunched = work.scenarios.some(({ hasApp }) => hasApp);
  const steps = work.scenarios.flatMap((scenario) => stepsOf(scenario, system.platform));
  if (isLaunched) await preparePixels([steps, plan.windows, plan.dismiss], plan, reader);
  else
    environment.notIsolated = [
      'network',
      'files outside the home',
      ...(system.platform === 'macos' ? ['defaults', 'keychain'] : []),
    ];

  /** In a run, a build that is not what the plan asks for goes no further. */
  const admit = ({ checks, leftOut }: Identity): void => {
    if (!acceptance) return;
    summary.checks.push(...checks);
    summary.leftOut.push(...leftOut);
    if (checks.some(({ status }) => status !== 'passed'))
      throw new WrongBuild('blocked', 'The build did not pass its identity checks.');
  };
  const { context, path, fields } = await runner.prepare({ app, isLaunched, expect: acceptance?.expect, admit });
  const executables = new Executables(desktop);
  if (context.launcher) {
    const { launcher } = context;
    const { debuggable, lostEntitlements, notIsolated, disturbance } = launcher;
    const pinned = await executables.pin(launcher.executable);
    const identity = { ...launcher.identity, ...fields };
    environment.app = { name: basename(launcher.path), launcher: pinned, identity, debuggable, lostEntitlements };
    Object.assign(environment, { tools: { ...launcher.tools }, notIsolated });
    if (disturbance) summary.checks.push({ ...warning('watched', disturbance), stage: 'run' });
  } else if (path && statSync(path).isFile())
    environment.app = { name: basename(path), launcher: await executables.pin(await realpath(path)), identity: fields };
  return {
    ...context,
    plan,
    executables,
    result,
    instruments,
    emit,
    acceptance,
    updatedBaselines: new Set(),
    quitApps: [],
  };
}

export async function requireSameBuild({ executables }: RunContext): Promise<void> {
  const changed = await executables.changed();
  if (changed.length > 0)
    throw failed(`The app changed during the run: ${listed(changed)} is not the file that was hashed at the start.`);
}
