import { createHash } from 'node:crypto';
import * as os from 'node:os';
import { rigVersion } from '../base/version.js';
import type { EnvironmentFile } from '../model/environment-file.js';
import type { AppUnderTest, Plan } from '../model/plan.js';
import type { PlatformName } from '../model/platform.js';
import { stepsOf } from '../model/steps.js';
import { variablesIn } from '../model/text.js';
import { Secrets } from './secrets.js';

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

/** Measures join these as a pass comes to know them. */
function namesIn({ file, windows, scenarios = [] }: AppUnderTest & Partial<Plan>): string[] {
  const ofSteps = scenarios
    .flatMap((scenario) => stepsOf(scenario))
    .flatMap(({ action, effects }) => [action.written.screenshot, ...effects.map(({ mark }) => mark?.name)]);
  const ofScenarios = scenarios.flatMap(({ name, marks }) => [name, ...marks.map((mark) => mark.name)]);
  return [file, ...Object.keys(windows), ...ofScenarios, ...ofSteps].filter((name) => typeof name === 'string');
}

export function secretsOf(subject: AppUnderTest & Partial<Plan>): Secrets {
  const { app, scenarios = [] } = subject;
  const { username, homedir } = account();
  const secrets = new Secrets({ homes: [process.env.HOME ?? '', homedir], user: username, host: os.hostname() });
  secrets.addEnvironment(process.env);
  // A session adds those with variables, once it has filled them in.
  for (const { env } of [app, ...scenarios])
    secrets.addPlanned(Object.fromEntries(Object.entries(env).filter(([, value]) => variablesIn(value).length === 0)));
  for (const { vars } of scenarios) secrets.addVars(vars);
  secrets.keepPublic(namesIn(subject));
  return secrets;
}
