import { readFileSync } from 'node:fs';
import test from 'ava';
import { control, leftovers } from '../../support/control.js';
import { inProject, sandbox } from '../../support/sandbox.js';

test.serial("the demo's script catches a leak of 256 B, and names its function", async (t) => {
  const box = sandbox(t);
  const example = readFileSync(inProject('examples/control/search.ts'), 'utf8');
  const app = box.write('planted', `#!/bin/sh\nexec '${control}' --leak-heap=256\n`, 0o755);
  const plan = box.write('search.ts', example.replace('memory: true', "memory: { heapPerCycle: '128B' }"));
  const { code, problem } = await box.run(plan, ['--app', app, '--pass', 'memory']);
  t.is(code, 1);
  t.regex(problem.reason, /2[5-8]\d B a cycle.*Where it is allocated.*faults\.c/s);
  t.deepEqual(leftovers(box), []);
});
