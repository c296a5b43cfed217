import { existsSync } from 'node:fs';
import test from 'ava';
import { control, cycles, impatient, leftovers, planFor, processesIn } from '../../support/control.js';
import { eventually, sandbox } from '../../support/sandbox.js';

const steps = [cycles.search[0], cycles.search[2]];

for (const [service, signal, ending] of [
  ['Xvfb', 'SIGKILL', 'was ended by SIGKILL'],
  ['dbus-daemon', 'SIGKILL', 'was ended by SIGKILL'],
  ['at-spi2-registryd', 'SIGKILL', 'was ended by SIGKILL'],
  ['Xvfb', 'SIGSTOP', 'did not answer'],
]) {
  test.serial(`${signal} for the rig's ${service} blocks the run, and is not the app's fault`, async (t) => {
    const box = sandbox(t);
    const begun = box.path('begun');
    const setup = [`setup: [{ run: [touch, ${begun}] }]`];
    const { done } = box.start(planFor({ scenario: setup, count: 50_000, steps: impatient(steps) }));
    await eventually('the cycles', () => existsSync(begun));
    const { pid } = processesIn(box.root).find(({ command }) => command[0].endsWith(`/${service}`));
    process.kill(pid, signal);
    const { code, problem } = await done;
    t.is(code, 2, problem.reason);
    t.regex(problem.reason, new RegExp(`^The rig's ${service} ${ending}`));
    t.deepEqual(leftovers(box), []);
  });
}

test.serial('a crash on quitting is seen behind a wrapper that passes no status on', async (t) => {
  const box = sandbox(t);
  const wrapper = box.write('wrapper', `#!/bin/sh\n'${control}' "$@"\nexit 0\n`, 0o755);
  const { problem } = await box.run(planFor({ path: wrapper, args: ['--crash-on-quit'], steps }));
  t.regex(problem.reason, /^The app crashed with SIGSEGV as it quit/);
  const { code, text, checks } = await box.run(planFor({ path: wrapper, steps }));
  t.is(code, 0, text);
  t.is(checks.length, 1, text);
});

test.serial('a memory pass holds the app to its health, and its cache to a search', async (t) => {
  const scenario = ['warmup: 10', 'memory: { cooldown: 50ms }'];
  const memoryPass = (flag) =>
    sandbox(t).run(planFor({ args: [flag], scenario, count: 50, steps: impatient(steps) }), ['--pass', 'memory']);
  t.like((await memoryPass('--twin-field=30')).problem, { status: 'failed', stage: 'memory', name: 'confirmation' });
  t.like((await memoryPass('--crash-on-quit')).problem, { status: 'failed', stage: 'memory', name: 'exit' });
});

test.serial('a comparison fails a build that crashes as it quits', async (t) => {
  const box = sandbox(t);
  const after = box.write('after', `#!/bin/sh\nexec '${control}' --crash-on-quit\n`, 0o755);
  const { code, comparison } = await box.compare(planFor({ count: 3, steps }), control, after);
  t.is(code, 1);
  t.like(comparison.checks[0], { name: 'exit', build: 'after', status: 'failed' });
});
