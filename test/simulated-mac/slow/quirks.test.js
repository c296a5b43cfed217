// What public reports say of real Macs, beyond Apple's documentation.
import { readFileSync } from 'node:fs';
import test from 'ava';
import { controlPlan, cycles, impatient } from '../../support/control.js';
import { eventually } from '../../support/sandbox.js';
import { panelService, quirks, simulatedMac } from '../mac.js';

const about = ['{ menu: Help > About, opens: about }', '{ press: Cmd+W, closes: about }'];

function withPanelService(t, ...knobs) {
  const mac = simulatedMac(t, ...knobs);
  mac.installService(panelService);
  return mac;
}

test.serial('the demo passes from under Documents, with every quirk on', async (t) => {
  const mac = withPanelService(t, ...quirks);
  mac.bundle('Documents/apprig/build/Control.app');
  // So few cycles give no verdict on memory, and tests do not judge speed.
  const demo = readFileSync(controlPlan, 'utf8')
    .replaceAll('warmup: 10', 'warmup: 1')
    .replaceAll('cycles: 100', 'cycles: 3')
    .replace('memory: true', '')
    .replaceAll('p95: 200ms', 'max: 5s');
  const [plan, out] = [mac.write('Documents/apprig/plan.yaml', demo), mac.path('Documents/apprig/results')];
  const { code, stdout, stderr } = await mac.command(['run', plan, '--out', out, '--authorize-desktop']).done;
  t.is(code, 0, stdout + stderr);
  t.deepEqual([mac.lines('throttled'), mac.leftovers()], [[], []]);
});

test.serial('the rest before a shortcut is no part of the cycle', async (t) => {
  const mac = simulatedMac(t, 'slow-menus');
  const steps = [cycles.search[0], '{ type: a }', '{ type: b }', cycles.search[2]];
  const { code, text, metrics } = await mac.runPlan({ count: 3, steps });
  t.is(code, 0, text);
  t.deepEqual(mac.lines('throttled'), []);
  // Each cycle rests twice, for 600 ms.
  t.true(metrics.timings.find(({ name }) => name === 'cycle').p50 < 900);
});

test.serial('a menu item that only seems disabled is chosen, and its menu closed again', async (t) => {
  const mac = simulatedMac(t, 'stale-menus');
  const { code, text } = await mac.runPlan({ count: 2, steps: about });
  t.is(code, 0, text);
  t.deepEqual([mac.lines('menus'), mac.leftovers()], [['opened', 'closed'], []]);
});

for (const [seems, knobs, reason] of [
  ['disabled', ['stale-menus'], /did not become available.*It is disabled/s],
  ['enabled', [], /did not open "about".*The item may be disabled/s],
]) {
  test.serial(`a disabled menu item that seems ${seems} fails`, async (t) => {
    const { code, problem } = await simulatedMac(t, 'about-disabled', ...knobs).runPlan({ steps: impatient(about) });
    t.is(code, 1);
    t.regex(problem.reason, reason);
  });
}

const withPanel = (mac, steps) =>
  mac.run(mac.plan({ steps: impatient(steps) }).replace('windows:\n', 'windows:\n  files: { title: Open }\n'));
const openPanel = '{ menu: File > Open, opens: files, measure: open }';

for (const owner of ['service', 'app', 'both']) {
  test.serial(`an Open panel is driven when its window is listed under: ${owner}`, async (t) => {
    const mac = withPanelService(t, `panel-of-${owner}`);
    const { code, text } = await withPanel(mac, [
      openPanel,
      '{ type: notes.txt, into: { name: File name }, in: files }',
      '{ press: Escape, closes: files }',
      openPanel,
      '{ click: { name: Cancel }, in: files, closes: files }',
    ]);
    t.is(code, 0, text);
    t.deepEqual(mac.lines('violations'), []);
  });
}

test.serial('an Open panel that may be the app’s blocks the pass', async (t) => {
  const { code, problem } = await withPanel(withPanelService(t, 'no-responsibility'), [openPanel]);
  t.is(code, 2);
  t.regex(problem.reason, /Open or Save panel.*whose it is/);
});

test.serial('keys for a panel whose service is not known are not sent to the app', async (t) => {
  const mac = withPanelService(t, 'no-responsibility', 'panel-of-app');
  const { code, text } = await withPanel(mac, [openPanel, '{ press: Escape, closes: files }']);
  t.is(code, 2, text);
});

test.serial("a failure gives away nothing that a panel shows of the user's files", async (t) => {
  const { code, problem, metrics } = await withPanel(withPanelService(t), [
    openPanel,
    '{ expect: { name: Missing }, in: files }',
  ]);
  t.is(code, 1);
  t.notRegex(problem.reason, /File name|Cancel/);
  t.is(metrics.timings.find(({ name }) => name === 'open.frame').filmstrip, undefined);
});

test.serial('an alert of the system that keeps the focus from a launch is named, and blocks', async (t) => {
  const mac = simulatedMac(t, 'system-alert');
  const { code, problem, text } = await mac.runPlan({ steps: impatient(cycles.search) });
  t.is(code, 2, text);
  t.regex(problem.reason, /"UserNotificationCenter".*private window picker/s);
  t.notRegex(text, /private matter/);
});

test.serial('a focus that cannot be read is no clear desktop', async (t) => {
  const mac = simulatedMac(t);
  const run = mac.start(mac.plan({ count: 100_000, steps: impatient(cycles.search) }));
  await eventually('some cycles', () => mac.lines('keys').length > 10);
  mac.turnOn('focus-fails');
  const { code, problem } = await run.done;
  t.not(code, 0);
  t.regex(problem.reason, /error -25200/);
});

for (const [knob, flag, expected] of [
  ['keyboard-mode-is-per-app', '--authorize-desktop', 0],
  ['keyboard-mode-is-global', '--disposable', 0],
  ['keyboard-mode-is-global', '--authorize-desktop', 2],
]) {
  test.serial(`an audit exits with ${expected} where ${knob}, given ${flag}`, async (t) => {
    const mac = simulatedMac(t, knob);
    const { code, text } = await mac.runPlan({ steps: ['audit: main'] }, [flag]);
    t.is(code, expected, text);
    t.is(/Keyboard navigation/.test(text), expected === 2);
    t.deepEqual(mac.lines('keyboard-mode'), []);
  });
}

test.serial('the Caps Lock indicator is no window of the app', async (t) => {
  const steps = [...cycles.search, ...cycles.panel];
  const { code, text } = await simulatedMac(t, 'caps-lock').runPlan({ count: 2, steps });
  t.is(code, 0, text);
  t.notRegex(text, /84×77/);
});

test.serial('the Caps Lock indicator does not make the list of windows wait for a busy app', async (t) => {
  const steps = ['{ press: Cmd+K, opens: panel, measure: open }', '{ press: Escape, closes: panel }'];
  const mac = simulatedMac(t, 'caps-lock');
  const { code, text, metrics } = await mac.runPlan({ args: ['--slow-draw=900'], count: 3, steps });
  t.is(code, 0, text);
  t.true(metrics.timings.find(({ name }) => name === 'open').p50 < 450);
});

test.serial('a fresh home has a keychain of its own', async (t) => {
  const mac = simulatedMac(t, 'stores-secret');
  const { code, text } = await mac.runPlan({});
  t.is(code, 0, text);
  t.deepEqual(mac.leftovers(), []);
});

test.serial("no keychain is made where that would change the owner's list", async (t) => {
  const mac = simulatedMac(t, 'keychains-ignore-home');
  t.is((await mac.runPlan({})).code, 0);
  t.deepEqual(mac.leftovers(), []);
});

test.serial('keys arrive after the rig has activated the app', async (t) => {
  const { code, text } = await simulatedMac(t, 'launch-behind', 'activation-loses-keys').runPlan({
    steps: impatient(cycles.search),
  });
  t.is(code, 0, text);
});

for (const knobs of [[], ['bursts-lose-keys']]) {
  test.serial(`a long text arrives whole where a burst loses ${knobs.length > 0 ? 'keys' : 'none'}`, async (t) => {
    // Its pauses alone are longer than its time-out.
    const long = `{ type: ${'abcdefghij'.repeat(40)}, measure: typing, timeout: 3s }`;
    const steps = [cycles.search[0], '{ type: first }', long];
    const { code, text, metrics } = await simulatedMac(t, ...knobs).runPlan({ steps });
    t.is(code, 0, text);
    for (const wanted of ['typing', 'typing.frame'])
      t.regex(metrics.timings.find(({ name }) => name === wanted).boundary, /, with 8 ms between keys$/);
  });
}

test.serial('a macOS that does not say whom a service works for is named beside the verdict', async (t) => {
  const mac = simulatedMac(t);
  const warnings = async () => (await mac.runPlan({})).checks.filter(({ name }) => name === 'system services');
  t.deepEqual(await warnings(), []);
  mac.turnOn('no-private-calls');
  const [check] = await warnings();
  t.like(check, { status: 'passed', notMeasured: true });
  t.regex(check.reason, /^Not measured: the services.*WebKit/);
});

test.serial('the display stays awake during a run, and no longer', async (t) => {
  const mac = simulatedMac(t, 'display-sleeps');
  const { code, text } = await mac.runPlan({});
  t.is(code, 0, text);
  t.deepEqual(mac.leftovers(), []);
});
