import { mkdirSync, writeFileSync } from 'node:fs';
import { summarise } from '../../dist/rig/base/statistics.js';

export const hostile =
  '<img src=x onerror=alert(1)></script>&amp; | `a` *b* [c](d) @ann https://e.test ]]> \u001b[2J\u0000\ud800\n::error::x ##[error]y\n# z';

export const scenario = (name, status = 'passed', check = {}) => ({
  name,
  status,
  checks: [{ name: 'steps', stage: 'timing', status, reason: 'So it went.', ...check }],
  passes: [],
});

export const timing = (name, samples, more) => ({
  ...{ scenario: 'search', name, unit: 'ms', boundary: 'key to window', accessibilityClient: true, complete: true },
  ...{ ...summarise(samples), cold: samples[0], warmup: [], samples, ...more },
});

/** Saves a made-up run in a sandbox, and gives its folder. */
export function saveRun(box, name, { metrics, platform = 'linux', sha256 = 'a', ...summary } = {}) {
  const folder = box.path(name);
  mkdirSync(`${folder}/evidence`, { recursive: true });
  const startedAt = '2026-03-01T12:00:00.000Z';
  const files = {
    '.apprig': { createdAt: startedAt },
    'scenarios.json': {
      ...{
        status: 'passed',
        plan: 'plan.yaml',
        startedAt,
        checks: [],
        scenarios: [scenario('search')],
        leftOut: [],
        manual: [],
      },
      ...{ cleanup: { status: 'passed', errors: [] }, ...summary },
    },
    'metrics.json': { timings: [], quantities: [], growth: [], profiles: [], ...metrics },
    'environment.json': {
      ...{
        rig: { version: '0', node: '20' },
        os: { platform, kernel: '1', architecture: 'arm64' },
        load: { start: 0 },
      },
      ...{
        hardware: { tag: name, cpu: 'CPU', cores: 2, memoryBytes: 1e9 },
        tools: {},
        plan: { file: 'plan.yaml', sha256 },
      },
      ...{ seededHome: null, notIsolated: [] },
    },
  };
  for (const [file, value] of Object.entries(files))
    writeFileSync(`${folder}/${file}`, JSON.stringify({ schemaVersion: 1, ...value }));
  return folder;
}
