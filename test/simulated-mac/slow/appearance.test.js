import { existsSync } from 'node:fs';
import test from 'ava';
import { eventually } from '../../support/sandbox.js';
import { simulatedMac } from '../mac.js';

const looking = (appearance, step = '{ screenshot: main, timeout: 200ms }') => ({
  scenario: [`appearance: ${appearance}`],
  steps: [step],
});

test.serial("an owner's system is never changed, and light needs no change", async (t) => {
  const mac = simulatedMac(t);
  const dark = await mac.runPlan(looking('dark'), ['--authorize-desktop']);
  t.like(dark.problem, { status: 'blocked' });
  t.regex(dark.problem.reason, /only on a disposable machine/);
  t.false(existsSync(mac.path('dark-mode')));
  mac.turnOn('dark-mode');
  for (const appearance of ['light', 'dark'])
    t.is((await mac.runPlan(looking(appearance), ['--authorize-desktop'])).code, 0);
  t.true(existsSync(mac.path('dark-mode')));
});

test.serial('a setting is put back as it was, set or absent', async (t) => {
  const mac = simulatedMac(t);
  mac.write('setting-increaseContrast', '0');
  for (const appearance of ['high-contrast', 'reduced transparency'])
    t.is((await mac.runPlan(looking(appearance))).code, 0);
  t.deepEqual([mac.lines('setting-increaseContrast'), mac.lines('setting-reduceTransparency')], [['0'], []]);
});

test.serial('the watchdog puts it back when the rig is killed', async (t) => {
  const mac = simulatedMac(t);
  const { child } = mac.start(mac.plan(looking('dark', '{ idle: 1min }')));
  await eventually('dark mode', () => existsSync(mac.path('dark-mode')));
  child.kill('SIGKILL');
  await eventually('the cleanup', () => mac.leftovers().length === 0);
  t.false(existsSync(mac.path('dark-mode')));
});

for (const [knob, appearance, status, reason] of [
  ['no-automation', 'dark', 'blocked', /could not be set, which takes the permission for Automation/],
  ['no-disk-access', 'high-contrast', 'blocked', /Full Disk Access/],
  ['capture-blank', 'light', 'failed', /is blank/],
  ['capture-transparent', 'light', 'blocked', /Captures do not work on this Mac/],
]) {
  test.serial(`${knob} is ${status}`, async (t) => {
    const { problem, result } = await simulatedMac(t, knob).runPlan(looking(appearance));
    t.deepEqual([problem.status, result.cleanup.status], [status, 'passed']);
    t.regex(problem.reason, reason);
  });
}

test.serial('without an accessibility tree, a capture passes only on what lies under any title bar', async (t) => {
  const mac = simulatedMac(t, 'never-answers');
  const settings = { steps: ['{ screenshot: main, in: main, timeout: 200ms }'] };
  const drawn = await mac.runPlan(settings);
  t.is(drawn.code, 0, drawn.text);
  mac.turnOn('capture-blank');
  const { code, problem } = await mac.runPlan(settings);
  t.deepEqual([code, problem.name], [2, 'screenshot main']);
  t.regex(problem.reason, /nothing under its top 52 points/);
});

test.serial('a strict signature check fails a broken seal and an unsigned bundle', async (t) => {
  const mac = simulatedMac(t);
  const plan = mac.write('plan.yaml', 'identity: { signature: true }\n');
  const verify = async (app) => (await mac.command(['verify', plan, '--app', app]).done).stdout;
  const signed = mac.signedApp();
  t.regex(await verify(signed), /PASSED/);
  t.regex(await verify(mac.app), /not signed at all.*FAILED/s);
  mac.turnOn('seal-broken');
  t.regex(await verify(signed), /sealed resource.*FAILED/s);
});
