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
  t.is(code, 1);
  t.regex(stderr, /stopped before it had finished/);
});
