import test from 'ava';
import { control, cycles, searchField } from '../../support/control.js';
import { asOrdinaryUser } from '../../support/ordinary-user.js';
import { sandbox } from '../../support/sandbox.js';
import { assertGrowthIsNamed, memoryPass } from '../memory-pass.js';

test.serial("what GTK 3 kept for the rig's searches is not freed in the middle of slow cycles", async (t) => {
  const steps = [...cycles.search, '{ idle: 200ms }'];
  const { metrics } = await memoryPass(sandbox(t), { steps, args: ['--leak-heap=256'] });
  const { perCycle } = metrics.growth.find(({ name }) => name === 'heapBytes');
  t.true(Math.abs(perCycle / 256 - 1) <= 0.15, `measured as ${perCycle}`);
});

test.serial('steps that walk the tree in every cycle do not make the app grow', async (t) => {
  const steps = [
    `{ menu: [View, Find], shows: ${searchField} }`,
    '{ type: word, into: { nth: 1, role: textfield }, shows: { text: No notes match word } }',
    cycles.search[2],
  ];
  const { code, text } = await memoryPass(sandbox(t), { steps, limits: '{ heapPerCycle: 128B }' });
  t.is(code, 0, text);
});

test.serial('an allocator that the rig cannot see narrows the verdict, and blocks only a written limit', async (t) => {
  const box = sandbox(t);
  const path = box.write('wrapper', `#!/bin/sh\nunset GLIBC_TUNABLES\nexec '${control}'\n`, 0o755);
  for (const [limits, expected] of [
    ['true', 0],
    ['{ heapPerCycle: 1KiB }', 2],
  ]) {
    const { code, checks, metrics, text } = await memoryPass(box, { path, limits, count: 50 });
    t.is(code, expected, text);
    t.regex(
      checks.find(({ name }) => name === 'memory sample').reason,
      /^Not measured.*cannot see its allocator.*GLIBC_TUNABLES/s,
    );
    const names = metrics.growth.map(({ name }) => name);
    t.deepEqual([names.includes('heapBytes'), names.includes('totalFootprintBytes')], [false, true]);
  }
});

test.serial('behind a wrapper and without root, the clean app passes and each planted growth is named', (t) => {
  const box = sandbox(t);
  const { app, options } = asOrdinaryUser(box);
  return assertGrowthIsNamed(t, box, box.write('wrapper', `#!/bin/sh\n'${app}' "$@"\nexit $?\n`, 0o755), options);
});
