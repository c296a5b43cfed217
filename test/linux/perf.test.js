import { readFileSync } from 'node:fs';
import { leftovers } from '../support/control.js';
import { sandbox } from '../support/sandbox.js';
import { plan, recordingTest } from './perf.js';

recordingTest('a recording names the planted hot function', async (t) => {
  const box = sandbox(t);
  const { code, text, metrics, out } = await box.run(plan(), ['--pass', 'cpu']);
  t.is(code, 0, text);
  const { functions, stacks, totalWeight } = metrics.profiles[0].cpu;
  const folded = readFileSync(`${out}/${stacks}`, 'utf8').trim().split('\n');
  t.is(functions[0].name, 'planted_hot_function');
  t.is(
    folded.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0),
    totalWeight,
  );
  t.deepEqual(leftovers(box), []);
});
