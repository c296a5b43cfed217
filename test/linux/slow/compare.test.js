import test from 'ava';
import { control, cycles, leftovers, planFor } from '../../support/control.js';
import { sandbox } from '../../support/sandbox.js';
import { startOnly, wrapped } from '../builds.js';

test.serial('a leak that only the new build has regresses, and its block size is named', async (t) => {
  const box = sandbox(t);
  const after = wrapped(box, 'leaking', '--leak-heap=4088');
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

test.serial('a build that stops drawing what it reports fails a comparison', async (t) => {
  const box = sandbox(t);
  const [open, , close] = cycles.search;
  const plan = planFor({ steps: [open.replace(/}$/, ', timeout: 3s }'), close.replace(/}$/, ', timeout: 3s }')] });
  const after = wrapped(box, 'invisible', '--invisible-field');
  const { code, stdout, comparison, out } = await box.compare(plan, control, after, ['--max-pairs', '4']);
  t.is(code, 1, stdout);
  const problem = comparison.checks.find(({ status }) => status !== 'passed');
  t.like(problem, { status: 'failed', build: 'after' });
  t.regex(problem.name, /^frame on line \d+$/);
  t.notRegex((await box.command(['report', out]).done).stderr, /cannot be trusted/);
});

test.serial('a finding that the plan allows does not stop a comparison, and is listed once', async (t) => {
  const box = sandbox(t);
  const plan = planFor({ steps: cycles.panel, scenario: ['allow: [{ check: alerts, because: It is known. }]'] });
  const after = wrapped(box, 'alerting', '--alert-after');
  const { comparison, stdout } = await box.compare(plan, control, after, ['--max-pairs', '2']);
  t.is(comparison.launches.length, 4, stdout);
  t.like(comparison.checks, [
    { name: 'alerts', build: 'after', status: 'passed', allowed: { because: 'It is known.' } },
  ]);
  t.is(stdout.split('It is known.').length, 2);
});

test.serial('a slower start fails a comparison that has a measure of its own and no budget', async (t) => {
  const box = sandbox(t);
  const report = box.write('report', `#!/bin/sh\necho '{"name":"parse","value":20}' >> "$APPRIG_MARKS"\n`, 0o755);
  const marks = 'marks: { parse: { kind: duration, boundary: first byte to last row } }';
  const plan = startOnly(control, `launch: true, frames: false, ${marks}, steps: [{ run: [${report}] }]`);
  // Ten pairs are the first look, and a launch that looks slower is given more.
  const { code, stdout, comparison } = await box.compare(plan, control, wrapped(box, 'slow', '--slow-start=1500'));
  t.is(code, 1, stdout);
  t.deepEqual(
    // The cycle's time is this host's, and may seem to have changed.
    comparison.metrics
      .filter(({ name, decides }) => decides && name !== 'cycle')
      .map(({ name, verdict }) => [name, verdict]),
    [
      ['parse', 'unchanged'],
      ['launch', 'regressed'],
    ],
  );
});
