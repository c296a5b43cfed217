import test from 'ava';
import { cycles, leftovers, planFor } from '../support/control.js';
import { sandbox } from '../support/sandbox.js';

const launches = [
  ['exits', 'exit 3', /^The app exited with status 3 before it was ready\.$/],
  ['exits quietly', 'exit 0', /^The app exited with status 0 before it was ready\.$/],
  [
    'says why it cannot start',
    'echo "No sandbox in $HOME" >&2; kill -TRAP $$',
    /^The app crashed with SIGTRAP before it was ready\.\nIts output ends with:\n {2}No sandbox in \S+$/,
  ],
  ['shows nothing', 'sleep 600', /^The app showed no window within 1 s\./, ['timeout: 1s']],
  ['floods its output', 'yes', /^The app showed no window within 1 s\./, ['timeout: 1s']],
];

for (const [what, script, reason, app] of launches) {
  test.serial(`an app that ${what} fails its launch`, async (t) => {
    const box = sandbox(t);
    const { code, problem } = await box.run(planFor({ path: box.write('app', `#!/bin/sh\n${script}\n`, 0o755), app }));
    t.is(code, 1);
    t.is(problem.stage, 'launch');
    t.regex(problem.reason, reason);
    t.deepEqual(leftovers(box), []);
  });
}

test.serial('an app that quits is reported with its status', async (t) => {
  const { problem } = await sandbox(t).run(planFor({ args: ['--quit=1'], steps: cycles.panel }));
  t.is(problem.reason, 'The app exited with status 7.');
});

test.serial('a key without an effect may lead to one that has', async (t) => {
  const steps = ['{ press: alt+h }', '{ press: a, opens: about }', '{ press: ctrl+w, closes: about }'];
  const { code, text } = await sandbox(t).run(planFor({ count: 3, steps }));
  t.is(code, 0, text);
});

test.serial('steps that only a Mac has are blocked', async (t) => {
  for (const step of ['{ statusItem: true, opens: panel }', '{ url: "notes://panel", opens: panel }']) {
    const { code, problem } = await sandbox(t).run(planFor({ steps: [step] }));
    t.is(code, 2);
    t.regex(problem.reason, /platform: macos/);
  }
});

test('doctor names each program, and the package for one that is missing', async (t) => {
  const box = sandbox(t);
  t.is((await box.command(['doctor']).done).code, 0);
  const { code, stdout } = await box.command(['doctor'], { env: { PATH: '/nowhere' } }).done;
  t.is(code, 2);
  t.regex(stdout, /! Xvfb: not installed\n .*apt-get install xvfb\n/);
});
