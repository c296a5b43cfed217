import { readFileSync } from 'node:fs';
import test from 'ava';
import { leftovers } from '../../support/control.js';
import { sandbox } from '../../support/sandbox.js';
import { selftest } from '../selftest.js';

test.serial('the self-test passes here', async (t) => {
  const box = sandbox(t);
  const { code, scenarios, leftOut } = await selftest(box, ['--bundle', 'bundle.json']);
  t.is(code, 0, readFileSync(box.path('out/summary.md'), 'utf8'));
  t.deepEqual(
    scenarios.map(({ name }) => name),
    ['input', 'windows', 'health', 'timing', 'frames', 'capture', 'audit', 'heap', 'processes', 'cpu', 'crashes'],
  );
  t.is(leftOut.length, 6);
  const { trees } = JSON.parse(readFileSync(box.path('bundle.json'), 'utf8'));
  t.true(trees[0].windows[0].elements.some(({ name, value }) => name === 'Search' && value === 'audit 1'));
  t.deepEqual(leftovers(box), []);
});
