import { existsSync } from 'node:fs';
import { asFault, blocked, type Fault, type Status, worstStatus } from '../base/fault.js';
import { shown } from '../checks/verdict.js';
import type { Plan } from '../model/plan.js';
import type { StagedVerdict } from '../model/result.js';
import type { LeftOut } from '../model/scenarios-file.js';
import { type GuardedHost, startGuardedHost } from '../process/guarded-host.js';
import { secretsOf } from '../results/environment.js';
import { locateApp } from './app-path.js';
import type { Acceptance } from './context.js';
import { identify } from './identify.js';
import type { Wiring } from './wiring.js';

export interface Verification {
  status: Status;
  identity: Record<string, string>;
  checks: StagedVerdict[];
  leftOut: LeftOut[];
}

export interface VerifyRequest extends Pick<Acceptance, 'expect'> {
  plan: Plan;
  app?: string;
  signal: AbortSignal;
}

/** Checks a build's identity and nothing else. The result is safe to publish. */
export async function verifyBuild({ plan, app, expect, signal }: VerifyRequest, wiring: Wiring): Promise<Verification> {
  const found: Omit<Verification, 'status'> = { identity: {}, checks: [], leftOut: [] };
  const add = (name: string, status: Fault['status'], reason: string): number =>
    found.checks.push({ name, status, stage: 'identity', reason });
  const secrets = secretsOf(plan).open();
  let guarded: GuardedHost | undefined;
  try {
    guarded = await startGuardedHost(wiring.system, wiring.watchdog);
    const { host } = guarded;
    // A bundle can be read anywhere, so a plan for macOS alone is verified on Linux too.
    const path = locateApp(
      plan,
      plan.app.path[host.system.platform] || !plan.app.path.macos ? host.system.platform : 'macos',
      app,
    );
    if (!existsSync(path))
      throw blocked(`There is no app at ${path}. Build it, or correct app.path, which is relative to the plan.`);
    const { fields, checks, leftOut } = await identify(await wiring.openPackage(path, host), plan.identity, expect, {
      host,
      signal,
      secrets,
      directory: plan.directory,
    });
    Object.assign(found, { identity: fields, checks, leftOut });
    if (checks.length === 0 && fields.version)
      found.checks.push({
        ...shown('version', 'The build gives its version. The plan asks for no more.', [fields.version]),
        stage: 'identity',
      });
    else if (checks.length === 0)
      throw blocked('The build gives no version, and the plan checks nothing else. Add "identity" to it.');
  } catch (error) {
    const { status, message } = asFault(error);
    add(guarded ? 'package' : 'prerequisites', status, message);
  }
  const cleanup = await guarded?.close();
  secrets.close();
  if (cleanup)
    for (const error of cleanup.errors) add('cleanup', cleanup.status === 'blocked' ? 'blocked' : 'failed', error);
  return secrets.publishable({ status: worstStatus(found.checks.map(({ status }) => status)), ...found });
}
