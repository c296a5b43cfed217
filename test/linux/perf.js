import { execFileSync, spawnSync } from 'node:child_process';
import test from 'ava';
import { planFor } from '../support/control.js';
import { sandbox } from '../support/sandbox.js';

const perf = execFileSync('which', ['perf'], { encoding: 'utf8' }).trim();
const attach = '"$0" record --event cpu-clock:u --no-buildid-cache --pid $$ --output - true > /dev/null; exit $?';
export const mayRecord = (options) => spawnSync('sh', ['-c', attach, perf], { cwd: '/', ...options }).status === 0;
export const remedy = /may not use perf.*kernel\.perf_event_paranoid/;

export const plan = (settings) =>
  planFor({ args: ['--hot-function'], count: 20, scenario: ['profilers: [cpu]'], ...settings });
export const withPerf = (box, body) => {
  box.write('bin/perf', `#!/bin/sh\n${body}\nexec ${perf} "$@"\n`, 0o755);
  return { env: { PATH: `${box.path('bin')}:${process.env.PATH}` } };
};

/** Where this user may not record, all that can be shown is that the rig says so. */
export function recordingTest(title, body) {
  if (mayRecord()) return test.serial(title, body);
  return test.serial(`perf is not permitted here, so instead of "${title}" it is blocked`, async (t) => {
    t.regex((await sandbox(t).run(plan())).problem.reason, remedy);
  });
}
