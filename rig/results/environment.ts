import { createHash } from 'node:crypto';
import * as os from 'node:os';
import { rigVersion } from '../base/version.js';
import type { AppUnderTest, Plan } from '../model/plan.js';
import type { PlatformName } from '../model/platform.js';
import type { EnvironmentFile } from '../model/result.js';
import type { Secrets } from './redact.js';

export const currentLoad = (): number => os.loadavg()[0] ?? 0;

/** What is known before a desktop or an app has been looked at. */
export function describeHost(plan: Plan, platform: PlatformName): Omit<EnvironmentFile, 'runId'> {
  return {
    schemaVersion: 1,
    rig: { version: rigVersion(), node: process.versions.node },
    os: { platform, kernel: os.release(), architecture: os.machine() },
    hardware: {
      tag: createHash('sha256').update(os.hostname()).digest('hex').slice(0, 4),
      cpu: os.cpus()[0]?.model ?? 'unknown',
      cores: os.availableParallelism(),
      memoryBytes: os.totalmem(),
    },
    load: { start: currentLoad() },
    tools: {},
    plan: { file: plan.file, sha256: createHash('sha256').update(plan.lines.join('\n')).digest('hex') },
    seededHome: null,
    notIsolated: [],
  };
}

function account(): Pick<os.UserInfo<string>, 'username' | 'homedir'> {
  try {
    return os.userInfo();
  } catch {
    // A container may run under a user id that has no account.
    return { username: '', homedir: '' };
  }
}

export function secretsOf({ app, scenarios = [] }: AppUnderTest & Partial<Plan>): Secrets {
  const { username, homedir } = account();
  return {
    homes: [process.env.HOME ?? '', homedir],
    user: username,
    host: os.hostname(),
    environment: [process.env],
    planned: [app.env, ...scenarios.map(({ env }) => env)],
  };
}
