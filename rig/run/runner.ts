import { randomUUID } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename } from 'node:path';
import { blocked, Fault, failed } from '../base/fault.js';
import { duration, listed } from '../base/words.js';
import type { Plan } from '../model/plan.js';
import type { PlatformName } from '../model/platform.js';
import type { MetricsFile, RunResult } from '../model/result.js';
import type { Work } from '../plan/select.js';
import type { Consent, Desktop } from '../ports/desktop.js';
import type { AppPackage } from '../ports/package.js';
import { type CleanupOutcome, cleanupAfter, mergeCleanups } from '../process/cleanup.js';
import { startGuardedHost } from '../process/guarded-host.js';
import { describeHost, secretsOf } from '../results/environment.js';
import type { ResultFolder } from '../results/folder.js';
import type { Secrets } from '../results/redact.js';
import { locateApp } from './app-path.js';
import type { Acceptance, RunContext } from './context.js';
import { Executables } from './executables.js';
import { type Identity, identify } from './identify.js';
import { preparePixels } from './prepare-pixels.js';
import type { Wiring } from './wiring.js';

/** What a run and a comparison both start from. */
export interface Request {
  plan: Plan;
  work: Work;
  consent: Consent;
  seededHome: string | undefined;
  folder: ResultFolder;
  maxTime?: number;
  acceptance?: Acceptance;
  /** Work of the caller's that may go on while the watchdog starts, but not beside a measurement. */
  meanwhile?: Promise<unknown>;
  /** Interrupts the work. It still cleans up and reports. */
  signal: AbortSignal;
}

export const emptyMetrics = ({ schemaVersion, runId }: Pick<MetricsFile, 'schemaVersion' | 'runId'>): MetricsFile => ({
  schemaVersion,
  runId,
  timings: [],
  quantities: [],
  growth: [],
  processes: [],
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
      ].map((item) => ({ ...item, status: 'not verified' })),
      cleanup: { status: 'pending', errors: [] },
    },
    metrics: emptyMetrics(head),
    environment: { ...head, ...describeHost(plan, platform), seededHome: seededHome ? { sha256: seededHome } : null },
  };
}

/** Its checks are in the result already. */
export class WrongBuild extends Fault {}

/** A guarded host and its desktop, on which builds are prepared. */
export class Runner {
  readonly secrets: Secrets;
  /** Why the work is aborted when `--max-time` is up. */
  readonly overtime: Fault;
  private readonly clock = new AbortController();
  private readonly timer?: NodeJS.Timeout;
  private opened?: Awaited<ReturnType<typeof startGuardedHost>> & { desktop: Desktop };

  constructor(
    private readonly request: Request,
    private readonly wiring: Wiring,
  ) {
    const { plan, maxTime } = request;
    this.secrets = secretsOf(plan);
    this.overtime = failed(`The work did not finish within its --max-time of ${duration(maxTime ?? 0)}.`);
    this.timer = maxTime === undefined ? undefined : setTimeout(() => this.clock.abort(this.overtime), maxTime);
  }

  /** Finds a build, checks its prerequisites and describes it in `result`. `app` replaces the plan's `app.path`. */
  async prepare(app: string | undefined, result: RunResult, emit: RunContext['emit']): Promise<RunContext> {
    const { plan, folder, work, consent, acceptance } = this.request;
    if (!this.opened) {
      const guarded = await startGuardedHost(this.wiring.system, this.wiring.watchdog);
      this.opened = { ...guarded, desktop: this.wiring.desktop(guarded.host, consent) };
    }
    await this.request.meanwhile;
    const { host, unguarded, desktop } = this.opened;
    const { platform } = host.system;
    const signal = AbortSignal.any([this.request.signal, unguarded, this.clock.signal]);
    const { environment } = result;
    environment.os.name = await desktop.osName();
    const executables = new Executables(desktop);
    const variables: Record<string, string> = { 'plan.dir': plan.directory };
    const run = {
      plan,
      host,
      executables,
      folder,
      result,
      signal,
      instruments: this.wiring.instruments,
      reader: this.wiring.reader,
      variables,
      emit,
      acceptance,
      updatedBaselines: new Set<string>(),
      quitApps: [],
      secrets: this.secrets,
    };

    if (work.scenarios.some(({ hasApp }) => hasApp)) {
      const located = locateApp(plan, platform, app);
      await preparePixels(plan, work.scenarios, platform, run.reader);
      // A stale build is refused before the desktop is touched. What is no app at all is the desktop's to explain.
      // Commands may be the app's own code, so they wait for the guard and the backup.
      const runsCode = plan.identity.commands.some((command) => command.run[platform]);
      const early =
        !runsCode && existsSync(located) && (await this.wiring.openPackage(located, host).catch(() => undefined));
      const checked = early && (await this.admit(early, run, variables));
      const launcher = await desktop.prepare(located, plan.app, signal);
      const fields = checked || (await this.admit(await this.wiring.openPackage(located, host), run, variables));
      const { path, executable, identity, tools, notIsolated, debuggable, lostEntitlements } = launcher;
      const pinned = await executables.pin(executable);
      environment.app = {
        name: basename(path),
        launcher: pinned,
        identity: { ...identity, ...fields },
        debuggable,
        lostEntitlements,
      };
      Object.assign(environment, { tools: { ...tools }, notIsolated });
      const { disturbance: reason } = launcher;
      if (reason)
        result.scenarios.checks.push({ name: 'watched', stage: 'run', status: 'passed', warning: true, reason });
      variables['app.path'] = launcher.copy ?? path;
      return { ...run, launcher };
    }

    environment.notIsolated = [
      'network',
      'files outside the home',
      ...(platform === 'macos' ? ['defaults', 'keychain'] : []),
    ];
    if (app === undefined && Object.values(plan.app.path).length === 0) return run;
    const path = locateApp(plan, platform, app);
    if (!existsSync(path)) throw blocked(`There is nothing at ${path}. Build it, or correct app.path.`);
    variables['app.path'] = path;
    const identity = await this.admit(await this.wiring.openPackage(path, host), run, variables);
    if (statSync(path).isFile())
      environment.app = { name: basename(path), launcher: await executables.pin(await realpath(path)), identity };
    return run;
  }

  /** Reads a build's identity into `variables`. In a run, one that is not what the plan asks for goes no further. */
  private async admit(
    app: AppPackage,
    run: RunContext,
    variables: Record<string, string>,
  ): Promise<Identity['fields']> {
    const { plan, host, signal, acceptance, result } = run;
    const { checks, leftOut, ...identity } = await identify(app, plan.identity, acceptance?.expect ?? [], {
      host,
      signal,
      planDirectory: plan.directory,
    });
    Object.assign(variables, identity.variables);
    if (!acceptance) return identity.fields;
    result.scenarios.checks.push(...checks);
    result.scenarios.leftOut.push(...leftOut);
    if (checks.some(({ status }) => status !== 'passed'))
      throw new WrongBuild('blocked', 'The build did not pass its identity checks.');
    return identity.fields;
  }

  /** Undoes all that is left, and says how that and the earlier cleanups went. */
  async close(earlier: readonly string[]): Promise<CleanupOutcome> {
    clearTimeout(this.timer);
    const closed = (await this.opened?.close()) ?? cleanupAfter([]);
    // The host has met the errors of its own scopes already, and knows which are only the rig's.
    return mergeCleanups([cleanupAfter(earlier.filter((error) => !closed.errors.includes(error)).map(failed)), closed]);
  }
}

export async function requireSameBuild({ executables }: RunContext): Promise<void> {
  const changed = await executables.changed();
  if (changed.length > 0)
    throw failed(`The app changed during the run: ${listed(changed)} is not the file that was hashed at the start.`);
}
