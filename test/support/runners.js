// One file of tests for any runner, and what must come of it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** `imports` gives `test` and `launch`. Each session's results go to a folder of its test's name. */
export const testsFor = (imports, path, more = '') => `${imports}
import assert from 'node:assert';
const search = { role: 'textfield' };
async function start(out, args, test) {
  const app = await launch({ path: ${JSON.stringify(path)}, args }, { out, test });
  await app.press('Mod+F', { shows: search });
  return app;
}
test('passes', async (t) => {
  await start('passes', [], t);
  t.pass?.();
});
test('asserts', async (t) => {
  const app = await start('asserts', [], t);
  assert.equal((await app.read(search)).value, 'audit');
});
test('crashes', async (t) => {
  await start('crashes', ['--crash-on-quit'], t);
  t.pass?.();
});
test('closes', async (t) => {
  t.pass?.();
  const app = await start('closes', ['--crash-on-quit']);
  await app.close();
});
${more}`;

/** `tap` is what the runner has printed in that format. */
export function assertOutcomes(folder, tap) {
  const checkOf = (out, wanted) => {
    const { status, scenarios } = JSON.parse(readFileSync(join(folder, out, 'scenarios.json'), 'utf8'));
    const check = scenarios[0].checks.find(wanted);
    return [status, check?.notMeasured ? 'not measured' : check?.status];
  };
  const ofTest = ({ name, reason }) => name === 'test' || /AssertionError/.test(reason);
  const outcomes = ['passes', 'asserts', 'crashes', 'closes'].map((name) => [
    new RegExp(`^\\s*(ok|not ok) \\d+ .*\\b${name}\\b`, 'm').exec(tap)?.[1],
    ...checkOf(name, ofTest),
  ]);
  const expected = [
    ['ok', 'passed', 'passed'],
    ['not ok', 'failed', 'failed'],
    ['not ok', 'failed', 'passed'],
    ['not ok', 'failed', 'not measured'],
  ];
  assert.deepEqual(outcomes, expected, `${JSON.stringify(outcomes)}\n${tap}`);
}
