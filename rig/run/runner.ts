import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { after } from '../base/clock.js';
import { blocked, type Fault, failed } from '../base/fault.js';
import { duration } from '../base/words.js';
import type { AppUnderTest, IdentitySettings } from '../model/plan.js';
import type { Consent, Desktop } from '../ports/desktop.js';
import type { AppPackage } from '../ports/package.js';
import { type CleanupOutcome, cleanupAfter } from '../process/cleanup.js';
import { type GuardedHost, startGuardedHost } from '../process/guarded-host.js';
import { secretsOf } from '../results/environment.js';
import type { ResultFolder } from '../results/folder.js';
import type { Secrets } from '../results/secrets.js';
import type { SessionContext } from '../session/options.js';
import { newFinalLooks } from '../ui/final-look.js';
import { locateApp } from './app-path.js';
import { type Identity, identify } from './identify.js';
import type { Wiring } from './wiring.js';

export interface HostRequest {
  consent: Consent;
  folder: ResultFolder;
  maxTime?: number;
  /** Work of the caller's that may go on while the watchdog starts, but not beside a measurement. */
  meanwhile?: Promise<unknown>;
  /** Interrupts the work. It still cleans up and reports. */
  signal: AbortSignal;
}

interface BuildRequest {
  /** Replaces `app.path`. */
  app?: string;
  /** False where only commands are run, which need no desktop. */
  isLaunched: boolean;
  expect?: IdentitySettings['expect'];
  /** Sees what the build says of itself as early as can be, and may refuse it by throwing. */
  admit?(identity: Identity): void;
}

export interface Build {
  context: SessionContext;
  /** Absent where commands are run without any app. */
  path?: string;
  fields: Identity['fields'];
}

/** A guarded host and its desktop, on which builds of one app are prepared for sessions. */
export class Runner {
  readonly secrets: Secrets;
  /** Why the work is aborted when `--max-time` is up. */
  readonly overtime: Fault;
  private readonly clock = new AbortController();
  private readonly stopTimer?: () => void;
  private opened?: GuardedHost & { desktop: Desktop };

  constructor(
    private readonly subject: AppUnderTest,
    private readonly request: HostRequest,
    readonly wiring: Wiring,
  ) {
    const { maxTime } = request;
    this.secrets = secretsOf(subject).open();
    this.overtime = failed(`The work did not finish within its --max-time of ${duration(maxTime ?? 0)}.`, 'stopped');
    if (maxTime !== undefined) this.stopTimer = after(maxTime, () => this.clock.abort(this.overtime));
  }

  /** Starts the watchdog, once. */
  async open(): Promise<GuardedHost & { desktop: Desktop }> {
    const { wiring, request } = this;
    if (!this.opened) {
      const guarded = await startGuardedHost(wiring.system, wiring.watchdog);
      this.opened = { ...guarded, desktop: wiring.desktop(guarded.host, request.consent) };
    }
    await request.meanwhile;
    return this.opened;
  }

  /** Finds a build, reads its identity and checks its prerequisites. */
  async prepare({ app, isLaunched, expect = [], admit }: BuildRequest): Promise<Build> {
    const { subject, wiring, request, secrets } = this;
    const { host, unguarded, desktop } = await this.open();
    const { platform } = host.system;
    const signal = AbortSignal.any([request.signal, unguarded, this.clock.signal]);
    const variables: Record<string, string> = { 'plan.dir': subject.directory };
    const context = {
      host,
      signal,
      variables,
      secrets,
      folder: request.folder,
      reader: wiring.reader,
      finalLooks: newFinalLooks(),
    };
    if (!isLaunched && app === undefined && Object.values(subject.app.path).length === 0)
      return { context, fields: {} };

    const path = locateApp(subject, platform, app);
    secrets.keepPublic([basename(path)]);
    const read = async (opened: AppPackage): Promise<Identity['fields']> => {
      const identity = await identify(opened, subject.identity, expect, {
        host,
        signal,
        secrets,
        directory: subject.directory,
      });
      Object.assign(variables, identity.variables);
      admit?.(identity);
      return identity.fields;
    };
    if (!isLaunched) {
      if (!existsSync(path)) throw blocked(`There is nothing at ${path}. Build it, or correct app.path.`);
      variables['app.path'] = path;
      return { context, path, fields: await read(await wiring.openPackage(path, host)) };
    }
    // A stale build is refused before the desktop is touched. What is no app at all is the desktop's to explain.
    // Commands may be the app's own code, so they wait for the guard and the backup.
    const runsCode = subject.identity.commands.some((command) => command.run[platform]);
    const early = !runsCode && existsSync(path) && (await wiring.openPackage(path, host).catch(() => undefined));
    const checked = early && (await read(early));
    const launcher = await desktop.prepare(path, subject.app, signal);
    const fields = checked || (await read(await wiring.openPackage(path, host)));
    variables['app.path'] = launcher.copy ?? launcher.path;
    return { context: { ...context, launcher }, path, fields };
  }

  /** Undoes all that is left, and says how that and the earlier cleanups went. */
  async close(): Promise<CleanupOutcome> {
    this.stopTimer?.();
    try {
      return (await this.opened?.close()) ?? cleanupAfter([]);
    } finally {
      this.secrets.close();
    }
  }
}
