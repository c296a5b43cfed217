import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import test from 'ava';
import { cli, inProject, sandbox } from '../support/sandbox.js';

const plan = inProject('examples/mousepad.yaml');
const bytecodeIn = (folder) =>
  readdirSync(folder).flatMap((name) => (name.includes(process.version) ? `${folder}/${name}` : []));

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

test('V8 takes the saved bytecode, which holds no path of the build', (t) => {
  const probe = `require(${JSON.stringify(inProject('dist/bin/precompiled.cjs'))}).compile('./main-cli.js').cachedDataRejected`;
  t.is(execFileSync(process.execPath, ['--print', probe], { encoding: 'utf8', env: {} }).trim(), 'false');
  t.deepEqual(
    bytecodeIn(inProject('dist/bin')).filter((file) => readFileSync(file).includes(inProject('dist'))),
    [],
  );
});

test('damaged bytecode, or that of another source, is not run', async (t) => {
  const box = sandbox(t);
  for (const part of ['dist/bin', 'package.json']) cpSync(inProject(part), box.path(part), { recursive: true });
  const check = async () => (await box.command(['check', plan], { entry: box.path('dist/bin/cli.js') }).done).stdout;
  const source = box.path(`dist/bin/${readdirSync(box.path('dist/bin')).find((name) => /^check-\w+\.js$/.test(name))}`);
  writeFileSync(source, readFileSync(source, 'utf8').replace('is valid', 'is sound'));
  t.regex(await check(), /is sound: 2 scenarios/);
  for (const file of bytecodeIn(box.path('dist/bin'))) {
    const bytes = readFileSync(file);
    writeFileSync(file, bytes.fill(0, bytes.length >> 1, bytes.length - 8));
  }
  t.regex(await check(), /is sound: 2 scenarios/);
});

test('the command starts on a Node that has no zlib.crc32', async (t) => {
  const box = sandbox(t);
  const entry = box.write('node-21.cjs', `delete require('node:zlib').crc32; require(${JSON.stringify(cli)});`);
  t.regex((await box.command(['check', plan], { entry }).done).stdout, /is valid/);
});
