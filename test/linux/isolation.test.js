import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, copyFileSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import test from 'ava';
import { control, leftovers, planFor } from '../support/control.js';
import { sandbox } from '../support/sandbox.js';

const sha256 = (file) => createHash('sha256').update(readFileSync(file)).digest('hex');
const wrapper = (box, body) => box.write('my wrappér', `#!/bin/sh\n${body}\n`, 0o755);

const wrappers = {
  'runs the app in its place': `exec '${control}' "$@"`,
  'waits for the app': `'${control}' "$@"; exit $?`,
  'leaves the app behind in a new session': `setsid '${control}' "$@" &`,
};

for (const [what, body] of Object.entries(wrappers)) {
  test.serial(`behind a wrapper that ${what}, the app itself is driven, hashed and watched`, async (t) => {
    const box = sandbox(t);
    const path = wrapper(box, body);
    const { problem, environment } = await box.run(planFor({ path, args: ['--crash'], count: 5 }));
    t.like(problem, { reason: 'The app crashed with SIGSEGV.', place: { cycle: 3 } });
    t.like(environment.app, { launcher: { sha256: sha256(path) }, executable: { sha256: sha256(control) } });
    t.regex(environment.app.executable.toolchain.join(), /GCC|clang/);
    t.deepEqual(leftovers(box), []);
  });
}

test.serial("the app gets a fresh, seeded home and none of the rig's variables", async (t) => {
  const box = sandbox(t);
  box.write('seed dír/note.txt', 'seeded\n');
  const path = wrapper(
    box,
    `{ cat ~/note.txt; env; } >> '${box.path('seen')}'; echo changed > ~/note.txt; exec '${control}'`,
  );
  const plan = planFor({ path, app: ['home: seed dír', 'env: { OWN: "${home}/x", DISPLAY: ":0" }'] });
  const secrets = { GITHUB_TOKEN: 'ghp_planted_token', DISPLAY: ':0' };
  const { code, environment } = await box.run(plan, [], { env: secrets });
  const seen = readFileSync(box.path('seen'), 'utf8');
  t.is(code, 0);
  t.regex(seen, /^seeded\n/);
  t.regex(seen, new RegExp(`^OWN=${box.path('tmp')}/apprig-\\w+/home/x$`, 'm'));
  t.notRegex(seen, /ghp_planted_token|^DISPLAY=:0$/m);
  t.is(readFileSync(box.path('seed dír/note.txt'), 'utf8'), 'seeded\n');
  t.regex(environment.seededHome.sha256, /^[\da-f]{64}$/);
});

test.serial('the display refuses a client without its cookie', async (t) => {
  const box = sandbox(t);
  const { code, out, problem } = await box.run(
    planFor({ path: wrapper(box, `XAUTHORITY=/dev/null exec '${control}'`) }),
  );
  t.is(code, 1);
  t.regex(readFileSync(`${out}/${problem.log}`, 'utf8'), /Authorization required/);
});

test.serial('a run whose app is replaced under it fails', async (t) => {
  const box = sandbox(t);
  const copy = box.path('control');
  copyFileSync(control, copy);
  const path = wrapper(box, `echo '# rebuilt' >> "$0"; exec '${copy}'`);
  const { code, problem } = await box.run(planFor({ path }));
  t.is(code, 1);
  t.regex(problem.reason, /^The app changed during the run: my wrappér is not the file that was hashed/);
});

test('a missing program is blocked, with its package', async (t) => {
  const box = sandbox(t);
  mkdirSync(box.path('bin'));
  symlinkSync(execFileSync('which', ['dbus-daemon'], { encoding: 'utf8' }).trim(), box.path('bin/dbus-daemon'));
  const { code, result, problem } = await box.run(planFor({}), [], { env: { PATH: box.path('bin') } });
  t.deepEqual([code, result.status, result.scenarios[0].status], [2, 'blocked', 'blocked']);
  t.regex(problem.reason, /^Xvfb: not installed\. .*apt-get install xvfb$/);
});

test('an app that is missing or not executable is blocked', async (t) => {
  const box = sandbox(t);
  chmodSync(box.write('plain', ''), 0o644);
  const reasons = {
    'no-such-app': /neither beside the plan nor on PATH/,
    'build/app': /There is no app at/,
    './plain': /chmod \+x/,
  };
  for (const [path, reason] of Object.entries(reasons)) {
    const { code, problem } = await box.run(planFor({ path }));
    t.is(code, 2);
    t.regex(problem.reason, reason);
  }
});
