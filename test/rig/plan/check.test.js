import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import test from 'ava';
import { loadPlan } from '../../../dist/rig/plan/load.js';
import { withSteps } from './_plans.js';

const cli = fileURLToPath(new URL('../../../dist/bin/cli.js', import.meta.url));
const check = (...args) => spawnSync(process.execPath, [cli, 'check', ...args], { encoding: 'utf8' });
const valid = withSteps('- type: café');
const ofSize = (bytes) => `${valid}#${'x'.repeat(bytes - Buffer.byteLength(valid) - 1)}`;

function save(t, content) {
  const folder = mkdtempSync(join(tmpdir(), 'plans d’été '));
  t.teardown(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'my plan é.yaml');
  if (content !== undefined) writeFileSync(file, content);
  return file;
}

test('a valid plan exits 0, with or without --json', (t) => {
  const file = save(t, `\ufeff${valid.replaceAll('\n', '\r\n')}`);
  t.like(check(file), { status: 0, stderr: '', stdout: `${file} is valid: 1 scenario.\n` });
  const { status, stdout } = check(file, '--json');
  t.is(status, 0);
  t.like(JSON.parse(stdout), { status: 'passed', scenarios: [{ name: 'search', cycles: 1 }] });
});

test('--json gives each problem with its file and line', (t) => {
  const file = save(t, withSteps('- tpye: a', '- prses: A'));
  const { status, stdout } = check(file, '--json');
  t.is(status, 2);
  t.like(JSON.parse(stdout), {
    status: 'invalid',
    problems: [
      { file, line: 8, message: 'Unknown key "tpye". Did you mean "type"?' },
      { file, line: 9, message: 'Unknown key "prses". Did you mean "press"?' },
    ],
  });
});

for (const [title, content, expected] of [
  ['a mistyped window', withSteps('- expect: { window: mian }'), /:8: .*mean "main"/],
  ['a plan that checks nothing', 'app: { path: a }\nscenarios: {}', /:2: .*checks nothing/],
  ['a missing file', undefined, /Cannot read/],
  ['a missing home', valid.replace('notes', 'notes, home: nowhere'), /app\.home/],
  ['Latin-1', Buffer.from(valid, 'latin1'), /UTF-8/],
  ['a byte over 1 MiB', ofSize(2 ** 20 + 1), /over 1 MiB/],
]) {
  test(`${title} exits 2 with one line that names the file`, (t) => {
    const file = save(t, content);
    const { status, stdout, stderr } = check(file);
    t.deepEqual([status, stdout, stderr.trim().split('\n').length], [2, '', 1]);
    t.true(stderr.includes(file));
    t.regex(stderr, expected);
  });
}

test('exactly 1 MiB loads', async (t) => {
  t.is((await loadPlan(save(t, ofSize(2 ** 20)))).scenarios.length, 1);
});

test('paths are relative to the plan, with spaces and accents', async (t) => {
  const file = save(t, valid.replace('notes', 'Mes Notes é.app, home: données de test'));
  const home = join(file, '../données de test');
  mkdirSync(home);
  t.like(await loadPlan(file), { directory: join(file, '..'), app: { path: { linux: 'Mes Notes é.app' }, home } });
  t.is(check(file).status, 0);
});
