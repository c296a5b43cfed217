import { existsSync, readdirSync } from 'node:fs';
import test from 'ava';
import { driverContract } from '../../contract/suite.js';
import { cycles, impatient } from '../../support/control.js';
import { simulatedMac } from '../mac.js';

driverContract.frames(simulatedMac, ['--disposable']);

const bothBudgets = ['budgets: { open: { p50: 1 min }, open.frame: { p50: 1 min } }'];
const cached = (mac) => readdirSync(mac.path('home/Library/Caches/apprig'));

const obstacles = {
  'no-compiler': /needs a compiler\. Install one with "xcode-select --install"/,
  'old-sdk': /could not be compiled\. Update Xcode.*includeMenuBar/s,
  'capture-declined': /macOS refused to record the screen\. In System Settings/,
  'other-clock': /not on the rig's clock/,
};

for (const [knob, advice] of Object.entries(obstacles)) {
  test.serial(`with ${knob}, a run says so and only a budget on frames is blocked`, async (t) => {
    const mac = simulatedMac(t, knob);
    const { code, result, text } = await mac.runPlan({ steps: cycles.panel, scenario: bothBudgets });
    const { checks } = result.scenarios[0];
    t.is(code, 2, text);
    t.regex(checks.find(({ notMeasured }) => notMeasured).reason, advice);
    t.deepEqual(
      checks.filter(({ status }) => status !== 'passed').map(({ name, status }) => [name, status]),
      [['open.frame p50 budget', 'blocked']],
    );
    t.deepEqual(mac.leftovers(), []);
  });
}

test.serial('without a compiler a plan that budgets no frame passes, and doctor says what to do', async (t) => {
  const mac = simulatedMac(t, 'no-compiler');
  t.is((await mac.runPlan({ steps: cycles.panel })).code, 0);
  const doctor = () => mac.command(['doctor', '--disposable']).done;
  const { code, stdout } = await doctor();
  t.is(code, 0);
  t.regex(stdout, /! Frames: cannot be recorded.*\n.*xcode-select --install/);
  mac.turnOff('no-compiler');
  t.regex((await doctor()).stdout, /✓ Frames: can be recorded/);
  t.deepEqual(mac.leftovers(), []);
});

test.serial('two commands may compile the recorder at once, and a later one takes it from the cache', async (t) => {
  const mac = simulatedMac(t, 'slow-compiler');
  const doctor = async () => (await mac.command(['doctor', '--disposable']).done).stdout;
  for (const stdout of await Promise.all([doctor(), doctor()])) t.regex(stdout, /✓ Frames/);
  mac.turnOn('no-compiler');
  t.regex(await doctor(), /✓ Frames/);
  t.is(mac.lines('compilations').length, 2);
  t.is(cached(mac).length, 1);
});

test.serial("a first compilation that takes longer than a launch may is not the app's time", async (t) => {
  const { code, text } = await simulatedMac(t, 'stalled-compiler').runPlan({
    steps: cycles.panel,
    scenario: bothBudgets,
  });
  t.is(code, 0, text);
});

test.serial('frames: false neither compiles nor records', async (t) => {
  const mac = simulatedMac(t);
  t.is((await mac.runPlan({ scenario: ['frames: false'] })).code, 0);
  t.false(existsSync(mac.path('compilations')) || existsSync(mac.path('recordings')));
});

test.serial('a stream that stops blocks the run, and is not held against the app', async (t) => {
  const mac = simulatedMac(t, 'capture-stops');
  const { code, problem } = await mac.runPlan({ count: 5, steps: impatient(cycles.panel) });
  t.is(code, 2);
  t.regex(problem.reason, /The user stopped the stream/);
  t.deepEqual(mac.leftovers(), []);
});

test.serial('an app that starts later is left out of the capture', async (t) => {
  const mac = simulatedMac(t, 'newcomer');
  const { code, text } = await mac.runPlan({ count: 3, steps: cycles.panel, scenario: bothBudgets });
  t.is(code, 0, text);
  t.deepEqual(mac.lines('excluded'), ['2']);
});

test.serial('a launch that a status item ends has the frame of its window, and without one says so', async (t) => {
  const mac = simulatedMac(t);
  const settings = {
    app: ['ready: { statusItem: true }'],
    steps: ['{ statusItem: true, opens: panel }', '{ press: Escape, closes: panel }'],
    scenario: ['budgets: { launch.frame: { max: 1 min } }'],
  };
  const withWindow = await mac.runPlan(settings);
  t.is(withWindow.code, 0, withWindow.text);
  mac.turnOn('accessory');
  const { code, problem } = await mac.runPlan(settings);
  t.is(code, 2);
  t.regex(problem.reason, /ready before it had a window/);
});

const scroll = { args: ['--rows=3000'], steps: ['{ scroll: { on: { role: table }, for: 2s } }'] };

test.serial('the wheel is not turned over another app', async (t) => {
  const mac = simulatedMac(t, 'covered');
  const { code, problem } = await mac.runPlan(scroll);
  t.is(code, 2);
  t.regex(problem.reason, /covered or off screen/);
  t.deepEqual([mac.lines('notches'), mac.leftovers()], [[], []]);
});

test.serial('the wheel stops when another app comes over the list', async (t) => {
  const mac = simulatedMac(t, 'covered-at-third-notch');
  const { code, problem } = await mac.runPlan(scroll);
  t.is(code, 2);
  t.regex(problem.reason, /covered or off screen at .*, so it was not scrolled/);
  t.deepEqual([mac.lines('notches'), mac.leftovers()], [['-1 0', '-1 0', '-1 0'], []]);
});
