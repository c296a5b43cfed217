import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import test from 'ava';
import { control, cycles, impatient, leftovers, planFor, processesIn } from '../support/control.js';
import { eventually, sandbox } from '../support/sandbox.js';

const endings = {
  pass: [0, { count: 3 }],
  failure: [1, { args: ['--crash'], count: 5 }],
  'time-out': [1, { args: ['--freeze'], count: 5, steps: impatient(cycles.panel) }],
};

for (const [name, [expected, { args = [], ...settings }]] of Object.entries(endings)) {
  test(`nothing is left after a ${name}, not even a child that hides and ignores TERM`, async (t) => {
    const box = sandbox(t);
    const { code, result } = await box.run(planFor({ args: ['--stray-child', ...args], ...settings }));
    t.is(code, expected);
    t.deepEqual(result.cleanup, { status: 'passed', errors: [] });
    t.deepEqual(leftovers(box), []);
  });
}

/** Starts a long run, and waits until it is among its cycles. */
async function midRun(t) {
  const box = sandbox(t);
  const run = box.start(planFor({ args: ['--stray-child'], count: 100_000 }), [], { detached: true });
  t.teardown(() => run.child.kill('SIGKILL'));
  const named = (pattern) => processesIn(box.root).find(({ command }) => pattern.test(command.join(' ')));
  await eventually('the stray child', () => named(/^apprig-stray-child/));
  const display = named(/Xvfb/).command[1].slice(1);
  const displayIsThere = () =>
    readFileSync('/proc/net/unix', 'utf8').includes(`/X${display}\n`) || existsSync(`/tmp/.X${display}-lock`);
  t.true(displayIsThere());
  return { box, run, named, displayIsThere };
}

for (const [signal, expected] of Object.entries({ SIGINT: 130, SIGTERM: 143 })) {
  test(`${signal} exits ${expected}, leaves nothing, and spares a process of the same name`, async (t) => {
    const bystander = spawn('sleep', ['600'], { argv0: control });
    t.teardown(() => bystander.kill());
    const { box, run, displayIsThere } = await midRun(t);
    process.kill(-run.child.pid, signal);
    const { code, result } = await run.done;
    t.is(code, expected);
    t.like(result, { status: 'interrupted', cleanup: { status: 'passed' } });
    t.deepEqual(leftovers(box), []);
    t.false(displayIsThere());
    t.deepEqual([bystander.exitCode, bystander.signalCode], [null, null]);
  });
}

for (const [target, sign] of Object.entries({ 'the rig': 1, "the rig's group": -1 })) {
  test(`after SIGKILL of ${target} the watchdog cleans up, and the result stays "running"`, async (t) => {
    const { box, run, displayIsThere } = await midRun(t);
    process.kill(sign * run.child.pid, 'SIGKILL');
    t.is((await run.done).result.status, 'running');
    await eventually('the watchdog to finish', () => processesIn(box.root).length === 0);
    t.deepEqual(leftovers(box), []);
    t.false(displayIsThere());
  });
}

test('a kill at any moment of the start leaves nothing', async (t) => {
  const box = sandbox(t);
  for (const program of [/watchdog/, /Xvfb/, /dbus-daemon/, /registryd/]) {
    const run = box.start(planFor({ count: 100_000 }));
    await eventually(String(program), () =>
      processesIn(box.root).some(({ command }) => program.test(command.join(' '))),
    );
    run.child.kill('SIGKILL');
    await eventually('the watchdog to finish', () => processesIn(box.root).length === 0);
    t.deepEqual(leftovers(box), []);
  }
});

test('a run whose watchdog is killed is blocked, and cleans up by itself', async (t) => {
  const box = sandbox(t);
  const run = box.start(planFor({ count: 100_000 }));
  await eventually('the app', () => processesIn(box.root).some(({ command }) => command[0] === control));
  const watchdog = processesIn(box.root).find(({ command }) => /watchdog/.test(command[1]));
  process.kill(watchdog.pid, 'SIGKILL');
  const { code, problem } = await run.done;
  t.deepEqual([code, problem.status], [2, 'blocked']);
  t.regex(problem.reason, /watchdog was ended by SIGKILL/);
  t.deepEqual(leftovers(box), []);
});
