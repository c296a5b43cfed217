// Vitest is tried in ci/check-package.js, which installs it.
import { readFileSync, symlinkSync } from 'node:fs';
import test from 'ava';
import { control } from '../support/control.js';
import { assertOutcomes, testsFor } from '../support/runners.js';
import { inProject, sandbox } from '../support/sandbox.js';

const library = `import { launch, withApp } from ${JSON.stringify(inProject('dist/commands/library.js'))};`;
const saved = (box, out) => JSON.parse(readFileSync(box.path(`${out}/scenarios.json`), 'utf8'));

test.serial('node:test and its sessions fail each other', async (t) => {
  const box = sandbox(t);
  const parent = `test('parent', async (t) => {
    await start('parent', [], t);
    await t.test('child', () => assert.fail('of the child'));
  });`;
  const file = box.write('a.test.mjs', testsFor(`${library} import test from 'node:test';`, control, parent));
  const { stdout } = await box.command([file], { entry: '--test-reporter=tap' }).done;
  t.notThrows(() => assertOutcomes(box.root, stdout));
  t.regex(saved(box, 'parent').scenarios[0].checks[0].reason, /of the child/);
});

test.serial('ava and its sessions fail each other', async (t) => {
  const box = sandbox(t);
  symlinkSync(inProject('node_modules'), box.path('node_modules'));
  box.write('package.json', '{}');
  box.write('a.test.mjs', testsFor(`${library} import test from 'ava';`, control));
  const flags = ['--tap', '--serial', '--timeout=10m'];
  const env = { CI: 'true' };
  const { stdout } = await box.command(flags, { entry: inProject('node_modules/.bin/ava'), env }).done;
  t.notThrows(() => assertOutcomes(box.root, stdout));
});

test.serial('withApp tells the reports whether its function threw, and throws for a crash', async (t) => {
  const box = sandbox(t);
  const entry = box.write(
    'program.mjs',
    `${library}
    const use = (out, args, end) =>
      withApp({ path: ${JSON.stringify(control)}, args }, (app) => app.expect({ windows: 1 }).then(end), { out });
    console.log(await use('passes', [], () => 'its value'));
    console.log(await use('throws', [], () => Promise.reject(new Error('mine'))).catch(String));
    console.log(await use('crashes', ['--crash-on-quit'], () => {}).catch(String));`,
  );
  const { code, stdout, stderr } = await box.command([], { entry }).done;
  t.is(code, 0, stderr);
  t.regex(stdout, /^its value\nError: mine\nStepError: .*crash/);
  const told = saved(box, 'passes').scenarios[0].checks.find(({ name }) => name === 'test');
  t.like(told, { status: 'passed', notMeasured: undefined });
  t.like(saved(box, 'throws'), { status: 'failed' });
});
