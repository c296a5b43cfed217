import { readFileSync } from 'node:fs';
import test from 'ava';
import { control, leftovers } from '../../support/control.js';
import { inProject, sandbox } from '../../support/sandbox.js';
import { assertPassesAtAnySpeed } from '../../support/speed.js';

const plan = inProject('examples/control/benchmark.yaml');

test.serial('the benchmark passes with fewer cycles, and reports frames and the achieved load', async (t) => {
  const box = sandbox(t);
  const run = await box.run(plan, ['--cycles', '40']);
  const { result, metrics, checks } = run;
  assertPassesAtAnySpeed(t, run);
  t.deepEqual([result.scenarios.length, checks.filter(({ name }) => name.endsWith(' budget')).length], [12, 18]);
  const frames = metrics.timings.filter(({ name }) => name === 'frame');
  t.deepEqual(
    frames.map(({ warmup, samples }) => [warmup.length, samples.length]),
    Array(12).fill([21, 40]),
  );
  t.is(metrics.quantities.filter(({ name, perSecond }) => name === 'bursts' && perSecond > 0).length, 6);
  t.deepEqual(leftovers(box), []);
});

test.serial('a key that reaches the wrong session, and a load that is too light, fail', async (t) => {
  const box = sandbox(t);
  box.write('output.sh', '#!/bin/sh\nwhile echo line; do sleep 0.1; done > "$HOME/output"\n', 0o755);
  const text = readFileSync(plan, 'utf8').replace('[--sessions=48] }', '[--sessions=48, --misroute-input] }');
  const flags = ['--app', control, '--scenario', 'typing/48-idle', '--scenario', 'tab/16-loaded'];
  const { checks } = await box.run(text, flags);
  const [misrouted, light] = checks.filter(({ name, status }) => status === 'failed' && name !== 'frame p95 budget');
  t.regex(misrouted.reason, /"session" was the number 2, not the number 1/);
  t.regex(light.reason, /The rate of "bursts" is .* under its budget of at least 15\/s/);
});
