import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import test from 'ava';
import { identity } from '../../../dist/rig/plan/identity-schema.js';
import { loadPlan } from '../../../dist/rig/plan/load.js';
import { inProject, sandbox } from '../../support/sandbox.js';

const example = inProject('examples/mousepad.yaml');

test('a plan may come through a pipe that its reader fills', async (t) => {
  const pipe = sandbox(t).path('pipe');
  execFileSync('mkfifo', [pipe]);
  const [plan] = await Promise.all([loadPlan(pipe), writeFile(pipe, readFileSync(example))]);
  t.deepEqual(plan.scenarios, (await loadPlan(example)).scenarios);
});

test('a plan without an identity has an empty one', async (t) => {
  t.deepEqual((await loadPlan(example)).identity, identity.parse({}));
});
