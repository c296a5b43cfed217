import { execFileSync } from 'node:child_process';
import test from 'ava';
import { inProject, sandbox } from '../../support/sandbox.js';

function run(t, steps) {
  const box = sandbox(t);
  const compile = 'cc "$0" -o app $(pkg-config --cflags --libs gtk+-3.0)';
  execFileSync('sh', ['-c', compile, inProject('test/linux/restless.c')], { cwd: box.root });
  return box.run(
    `${JSON.stringify({ app: { path: './app' }, windows: { main: { title: 'Main' } }, scenarios: { test: { steps } } })}\n`,
  );
}

test.serial('an element that takes the place of one that has moved is found', async (t) => {
  const { code, text } = await run(t, [{ press: 'F2', shows: { text: 'Disk full' } }]);
  t.is(code, 0, text);
});

test.serial('an alert fails although the app then exits with status 0', async (t) => {
  const { code, text } = await run(t, [
    { press: 'F3', in: 'main', shows: { text: 'Saving' } },
    { idle: '500ms' },
    { press: 'F4', in: 'main', exits: true },
  ]);
  t.is(code, 1);
  t.regex(text, /an alert that no step awaited.*Could not save/);
});
