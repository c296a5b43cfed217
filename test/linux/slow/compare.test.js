import test from 'ava';
import { control, cycles, leftovers, planFor } from '../../support/control.js';
import { sandbox } from '../../support/sandbox.js';

test.serial('a leak that only the new build has regresses, and its block size is named', async (t) => {
  const box = sandbox(t);
  const after = box.write('leaking', `#!/bin/sh\nexec '${control}' --leak-heap=4088\n`, 0o755);
  const plan = planFor({ count: 50, steps: cycles.panel, scenario: ['warmup: 10', 'memory: { cooldown: 50ms }'] });
  const { code, stdout, comparison } = await box.compare(plan, control, after, [
    '--pass',
    'memory',
    '--max-pairs',
    '4',
  ]);
  t.is(code, 1);
  t.like(comparison.metrics[0], { name: 'heapPerCycle', verdict: 'regressed', threshold: 256 });
  t.like(comparison.memory[0].growing[0], { name: 'blocks of 4088 B', before: 0 });
  t.regex(stdout, /Holds more after the warm-up: blocks of 4088 B/);
  t.deepEqual(leftovers(box), []);
});
