import test from 'ava';
import { inProject, sandbox } from '../support/sandbox.js';

test('asking for help is no error, and asking wrongly is', async (t) => {
  const box = sandbox(t);
  const codes = { '--help': 0, help: 0, 'help run': 0, 'run --help': 0, '--version': 0, 'help nothing': 2, run: 2 };
  for (const [line, code] of Object.entries(codes)) t.is((await box.command(line.split(' ')).done).code, code, line);
});

test('a command that waits for ever does not pass', async (t) => {
  const box = sandbox(t);
  const entry = box.write(
    'stalls.mjs',
    `import { main } from '${inProject('dist/commands/program.js')}';
     main(process.argv, () => new Promise(() => {}));`,
  );
  const { code, stderr } = await box.command(['doctor'], { entry }).done;
  t.is(code, 2);
  t.regex(stderr, /stopped before it had finished/);
});

for (const [name, wire] of Object.entries({
  'is thrown': "() => { throw new TypeError('a bug'); }",
  'nobody catches': "() => new Promise(() => setTimeout(() => { throw new TypeError('a bug'); }))",
  'nobody awaits': "() => new Promise(() => { Promise.reject(new TypeError('a bug')); setTimeout(() => {}, 60000); })",
})) {
  test(`an error of the rig's that ${name} is blocked, without a stack trace`, async (t) => {
    const box = sandbox(t);
    const entry = box.write(
      'breaks.mjs',
      `import { main } from '${inProject('dist/commands/program.js')}'; main(process.argv, ${wire});`,
    );
    const { code, stdout, stderr } = await box.command(['doctor', '--json'], { entry }).done;
    t.deepEqual([code, JSON.parse(stdout).status], [2, 'blocked']);
    t.regex(stderr, /^The rig could not finish: a bug\nThis says nothing about the app[^\n]*\n$/);
  });
}
