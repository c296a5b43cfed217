import test from 'ava';
import { cycles, impatient } from '../../support/control.js';
import { eventually } from '../../support/sandbox.js';
import { simulatedMac } from '../mac.js';

const about = ['{ menu: Help > About, opens: about }', '{ press: Cmd+W, closes: about }'];
const retype = [cycles.search[0], '{ type: wa1 }', '{ type: zq2 }', cycles.search[2]];
const viaStatusItem = ['{ statusItem: true, opens: panel }', '{ type: "note ${cycle}", in: panel }', cycles.panel[1]];
const routes = ['NSRunningApplication', 'AXFrontmost', 'SetFrontProcess'];

const passing = {
  'AZERTY, where the US keys for W and A would undo and quit': [['azerty'], [...about, ...retype]],
  'a layout without Latin letters': [['cyrillic'], [...about, ...retype]],
  'an input method without a layout': [['input-method'], about],
  'kAXErrorCannotComplete after the launch': [['slow-to-answer'], cycles.search],
  'a process that may not ask the whole system at first': [['accessory', 'bare-process'], viaStatusItem],
  'a panel at the level of menus': [['panel-at-menu-level'], cycles.panel],
  'two untitled windows in different places': [['twin-elsewhere'], about],
};

for (const [name, [knobs, steps]] of Object.entries(passing)) {
  test.serial(`it copes with ${name}`, async (t) => {
    const mac = simulatedMac(t, ...knobs);
    const { code, text } = await mac.runPlan({ count: 3, steps });
    t.is(code, 0, text);
    t.deepEqual(mac.leftovers(), []);
  });
}

test.serial('an accessory app is driven through its status item and URL, and never activated', async (t) => {
  const mac = simulatedMac(t, 'accessory');
  const steps = [...viaStatusItem, '{ url: "apprig-control://panel?n=${cycle}", opens: panel }', cycles.panel[1]];
  const { code, text } = await mac.runPlan({ app: ['ready: { statusItem: true }'], count: 3, steps });
  t.is(code, 0, text);
  t.deepEqual(mac.notes('urls').at(-1), { bundle: mac.app, url: 'apprig-control://panel?n=3', newInstance: false });
  t.deepEqual([mac.lines('activations'), mac.leftovers()], [[], []]);
});

test.serial('an app that starts behind is activated by whichever route works', async (t) => {
  const mac = simulatedMac(t, 'launch-behind', ...routes.slice(0, 2).map((route) => `refuse-${route}`));
  t.is((await mac.runPlan({ count: 3 })).code, 0);
  t.deepEqual(mac.lines('activations'), routes);
});

const stopped = {
  'a shortcut that the app does not know': [
    [],
    ['{ press: Mod+J, opens: panel }'],
    'failed',
    /^Mod\+J did not open "panel".*Use "statusItem" or "url" instead\./s,
    1,
  ],
  'activation that is refused': [
    ['launch-behind', ...routes.map((route) => `refuse-${route}`)],
    cycles.panel,
    'blocked',
    /did not take the keyboard focus.*"Mail" is in front.*macOS did not bring the app to the front/s,
    0,
  ],
  'a status item that is covered': [['covered'], viaStatusItem, 'blocked', /covered or off screen at 1530, 12/, 0],
  'a status item that is not there': [
    [],
    ['{ statusItem: { name: Other }, opens: panel }'],
    'failed',
    /It has \{ role: menuitem, name: "Control" \}/,
    0,
  ],
  'two untitled windows in one place': [
    ['twin'],
    about,
    'blocked',
    /cannot be told from another.*"" 280×100 at 180, 140, "" 280×100 at 180, 140/,
    0,
  ],
  'a key that the layout lacks': [[], ['{ press: Cmd+é, opens: panel }'], 'blocked', /layout has no key for "é"/, 0],
  'a capture that writes no picture': [
    ['capture-fails'],
    ['{ press: Mod+J, opens: panel }'],
    'failed',
    /There is no picture: .*could not create image from window \(~\/Library\)/,
    1,
  ],
};

for (const [name, [knobs, steps, status, reason, keys]] of Object.entries(stopped)) {
  test.serial(`${name}: ${status}`, async (t) => {
    const mac = simulatedMac(t, ...knobs);
    const { problem, text } = await mac.runPlan({ steps: impatient(steps) });
    t.is(problem.status, status, text);
    t.regex(problem.reason, reason);
    // Another app may be named, but none of its windows.
    t.notRegex(text, /owner's mail|new message/i);
    t.deepEqual([mac.lines('keys').length, mac.leftovers()], [keys, []]);
  });
}

const intrusions = [
  [['thief'], /Another app took the keyboard focus.*"Chat" is in front/],
  [['keychain'], /Keychain or password dialog: on screen/],
  [['keys-vanish', 'locked'], /Screen: locked/],
];

for (const [knobs, reason] of intrusions) {
  test.serial(`${knobs.at(-1)} during a pass stops it as blocked, without a fight`, async (t) => {
    const mac = simulatedMac(t);
    const run = mac.start(mac.plan({ count: 100_000, steps: impatient(cycles.search) }));
    await eventually('some cycles', () => mac.lines('keys').length > 30);
    knobs.toReversed().forEach(mac.turnOn);
    const { code, problem, text } = await run.done;
    t.is(code, 2, text);
    t.regex(problem.reason, reason);
    t.deepEqual([mac.lines('activations'), mac.leftovers()], [[], []]);
  });
}

test.serial('init says so when it could not read the menus', async (t) => {
  const mac = simulatedMac(t, 'menus-never-answer');
  const { code, stdout, stderr } = await mac.command(['init', mac.app, '--disposable']).done;
  t.is(code, 0, stderr);
  t.regex(
    stdout,
    /^Left out: search\. .*The menus could not be read\..*\nLeft out: about\. The menus could not be read\./m,
  );
  t.regex(stdout, /which passes: launch\./);
  t.notRegex(stdout, /no accessibility tree/);
});
