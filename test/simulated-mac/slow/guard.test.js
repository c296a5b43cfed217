import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import test from 'ava';
import { eventually } from '../../support/sandbox.js';
import { controlId, simulatedMac } from '../mac.js';

const owner = ['--authorize-desktop'];
const installedPath = 'home/Applications/Control.app';
const sandboxed = { 'com.apple.security.app-sandbox': true };

function assertRefused(t, mac, { code, problem }, reason) {
  t.deepEqual([code, problem.status], [2, 'blocked']);
  t.regex(problem.reason, reason);
  t.deepEqual(mac.notes('launches'), []);
}

const conditions = {
  locked: /^Screen: locked\. .*unlock/,
  'no-session': /^Screen: this user has no desktop session/,
  'no-accessibility': /^Accessibility permission: not granted\. In System Settings/,
  'no-post-events': /^Event-posting permission: not granted\. In System Settings/,
  'no-screen-recording': /^Screen Recording permission: not granted\. In System Settings/,
  keychain: /^Keychain or password dialog: on screen\. The rig never answers/,
  quarantined: /Contrôl\.app is quarantined.*xattr -dr/,
  'export-fails': /defaults export exited with status 1/,
};

for (const [knob, reason] of Object.entries(conditions)) {
  test.serial(`${knob} is refused before anything changes`, async (t) => {
    const mac = simulatedMac(t, knob);
    mac.setDefaults({ Mine: 1 });
    assertRefused(t, mac, await mac.runPlan({}), reason);
    t.deepEqual([mac.defaults(), mac.leftovers()], [{ Mine: 1 }, []]);
  });
}

test.serial('a macOS before 15 and a folder that is no bundle are refused', async (t) => {
  const mac = simulatedMac(t);
  assertRefused(t, mac, await mac.runPlan({ path: mac.path('bin') }), /is not an app bundle/);
  assertRefused(
    t,
    mac,
    await mac.runPlan({ path: mac.bundle('Odd.app', { id: '-g' }) }),
    /no valid CFBundleIdentifier/,
  );
  mac.write('version', '14.7');
  assertRefused(t, mac, await mac.runPlan({}), /^macOS: 14\.7\. Use macOS 15/);
});

test.serial('only a hosted runner may run without a flag', async (t) => {
  const mac = simulatedMac(t);
  for (const env of [{}, { CI: 'true' }, { GITHUB_ACTIONS: 'true', RUNNER_ENVIRONMENT: 'self-hosted' }]) {
    assertRefused(t, mac, await mac.runPlan({}, [], { env }), /pass --authorize-desktop/);
  }
  t.is((await mac.runPlan({}, [], { env: { GITHUB_ACTIONS: 'true', RUNNER_ENVIRONMENT: 'github-hosted' } })).code, 0);
  t.is((await mac.runPlan({}, owner)).code, 0);
});

const rivals = {
  'another build': [
    'Other Build/Control.app',
    controlId,
    ['copy: true'],
    /Another copy of the app is running: .*Other Build\/Control\.app/,
  ],
  'a listed conflict': [
    'home/Applications/Rival.app',
    'dev.rival',
    ['conflicts: [DEV.rival]'],
    /Rival\.app is running, and app\.conflicts/,
  ],
};

for (const [name, [path, id, app, reason]] of Object.entries(rivals)) {
  test.serial(`${name} is named and never quit`, async (t) => {
    const mac = simulatedMac(t);
    const rival = mac.ownersCopy(mac.bundle(path, { id }));
    assertRefused(t, mac, await mac.runPlan({ app }, [...owner, '--pause-installed']), reason);
    t.deepEqual([rival.exitCode, rival.signalCode], [null, null]);
  });
}

test.serial('an installed copy may stay open only beside app.copy, and keeps its defaults', async (t) => {
  const mac = simulatedMac(t);
  const installed = mac.ownersCopy(mac.bundle(installedPath));
  mac.setDefaults({ Mine: 1 });
  assertRefused(
    t,
    mac,
    await mac.runPlan({}, owner),
    /installed copy of the app is running: ~\/Applications\/Control\.app.*--pause-installed/,
  );
  const { code, text } = await mac.runPlan({ app: ['copy: true'] }, owner);
  t.is(code, 0, text);
  t.deepEqual(
    [installed.exitCode, installed.signalCode, mac.defaults(), mac.defaults(`${controlId}.apprig`)],
    [null, null, { Mine: 1 }, undefined],
  );
});

test.serial(
  "a sandboxed app needs app.copy on an owner's desktop, and the result lists what the copy lost",
  async (t) => {
    const mac = simulatedMac(t);
    const path = mac.bundle('Boxed.app', {
      entitlements: { ...sandboxed, 'keychain-access-groups': ['x'], 'com.apple.security.cs.allow-jit': true },
    });
    assertRefused(t, mac, await mac.runPlan({ path }, owner), /sandboxed.*app\.copy: true/);
    const { code, environment } = await mac.runPlan({ path, app: ['copy: true'] }, owner);
    t.is(code, 0);
    t.deepEqual(environment.app.lostEntitlements, ['com.apple.security.app-sandbox', 'keychain-access-groups']);
    t.like(mac.notes('launches')[0], { id: `${controlId}.apprig` });
    t.true((await mac.runPlan({ path })).environment.notIsolated.includes('sandbox container'));
    t.deepEqual(mac.leftovers(), []);
  },
);

test.serial('a copy whose signature does not verify is not run', async (t) => {
  const mac = simulatedMac(t, 'seal-broken');
  assertRefused(t, mac, await mac.runPlan({ app: ['copy: true'] }), /sealed resource is missing/);
});

const endings = { 'a pass': [{}, 0], 'a failure': [{ args: ['--crash=1'] }, 1], 'a kill': [{ count: 100_000 }, null] };

for (const [name, [settings, expected]] of Object.entries(endings)) {
  test.serial(`--pause-installed relaunches the installed copy after ${name}, with its own defaults`, async (t) => {
    const mac = simulatedMac(t);
    const installed = mac.ownersCopy(mac.bundle(installedPath));
    mac.setDefaults({ Mine: 1 });
    const run = mac.start(mac.plan(settings), [...owner, '--pause-installed']);
    if (expected === null) await eventually('a key', () => mac.lines('keys').length > 0 && run.child.kill('SIGKILL'));
    t.is((await run.done).code, expected);
    t.is(installed.exitCode, 0);
    const relaunch = await eventually('the relaunch', () => mac.notes('launches')[1]);
    t.like(relaunch, { bundle: mac.path(installedPath), env: { HOME: mac.path('home'), APPRIG_OWNER: undefined } });
    t.deepEqual(relaunch.defaults, { Mine: 1 });
    await eventually('the cleanup', () => mac.leftovers().length === 1);
    t.deepEqual(mac.leftovers(), [`${mac.path(installedPath)}/Contents/MacOS/Control `]);
  });
}

test('an installed copy that will not quit is left alone', async (t) => {
  const mac = simulatedMac(t, 'unsaved-work');
  const installed = mac.ownersCopy(mac.bundle(installedPath));
  assertRefused(t, mac, await mac.runPlan({}, [...owner, '--pause-installed']), /did not quit within 15 s/);
  t.deepEqual([installed.exitCode, installed.signalCode], [null, null]);
});

test('one run at a time uses the desktop, and clean leaves a live one alone', async (t) => {
  const mac = simulatedMac(t);
  const first = mac.start(mac.plan({ count: 100_000 }));
  await eventually('a key', () => mac.lines('keys').length > 0);
  const { code, problem } = await mac.runPlan({ path: mac.bundle('Second.app', { id: 'dev.second' }) });
  t.is(code, 2);
  t.regex(problem.reason, new RegExp(`Another apprig run \\(PID ${first.child.pid}\\)`));
  t.regex((await mac.command(['clean', '--apply']).done).stdout, /^No run has left anything behind/);
  first.child.kill('SIGINT');
  t.is((await first.done).code, 130);
  t.deepEqual(mac.leftovers(), []);
});

test('doctor gives each prerequisite, its state and its fix, and can ask for a grant', async (t) => {
  const mac = simulatedMac(t, 'no-post-events');
  const { code, stdout } = await mac.command(['doctor', '--json']).done;
  t.is(code, 2);
  const unmet = JSON.parse(stdout).prerequisites.filter(({ met }) => !met);
  t.deepEqual(
    unmet.map(({ name, state }) => [name, state]),
    [
      ['Consent to use this desktop', 'not given'],
      ['Event-posting permission', 'not granted'],
    ],
  );
  t.is((await mac.command(['doctor', '--request', ...owner]).done).code, 0);
});

test('doctor has macOS ask for each missing grant, although node-mac-permissions was not built', async (t) => {
  const mac = simulatedMac(t, 'no-accessibility', 'no-screen-recording');
  await mac.command(['doctor', ...owner]).done;
  t.deepEqual(mac.lines('prompts'), []);
  const { code, stdout } = await mac.command(['doctor', '--request', ...owner]).done;
  t.deepEqual([code, mac.lines('prompts'), mac.leftovers()], [2, ['Accessibility', 'Screen Recording'], []], stdout);
  t.regex(stdout, /! Accessibility permission: not granted/);
  t.notRegex(stdout, /Asking for permissions/);
});

test('a container that another build left, and a rival that was rebuilt or deleted, are refused', async (t) => {
  const mac = simulatedMac(t);
  const rival = mac.ownersCopy(mac.bundle('Old.app'));
  await once(rival, 'spawn');
  rmSync(mac.path('Old.app'), { recursive: true });
  assertRefused(t, mac, await mac.runPlan({}, owner), /Another copy of the app is running: .*Old\.app/);
  mac.bundle('Old.app');
  assertRefused(t, mac, await mac.runPlan({}, owner), /Another copy of the app is running: .*Old\.app/);
  mac.write(`home/Library/Containers/${controlId}/Data`, '');
  assertRefused(t, mac, await mac.runPlan({}, owner), /A sandboxed build has this bundle id.*app\.copy/);
});

test('an installed copy that quits only after Ctrl-C is relaunched', async (t) => {
  const mac = simulatedMac(t, 'unsaved-work');
  const installed = mac.ownersCopy(mac.bundle(installedPath));
  const run = mac.start(mac.plan({}), [...owner, '--pause-installed']);
  await eventually('the request to quit', () => existsSync(mac.path(`quit-${installed.pid}`)));
  run.child.kill('SIGINT');
  setTimeout(() => mac.turnOff('unsaved-work'), 1000);
  t.is((await run.done).code, 130);
  t.deepEqual(
    mac.notes('launches').map(({ bundle }) => bundle),
    [mac.path(installedPath)],
  );
});

test('a paused copy stays closed until its defaults are back', async (t) => {
  const mac = simulatedMac(t);
  mac.ownersCopy(mac.bundle(installedPath));
  mac.setDefaults({ Mine: 1 });
  const run = mac.start(mac.plan({ count: 100_000 }), [...owner, '--pause-installed']);
  await eventually('a key', () => mac.lines('keys').length > 0);
  mac.turnOn('import-does-nothing');
  run.child.kill('SIGINT');
  t.regex((await run.done).result.cleanup.errors.join(), /stays closed until its defaults are restored/);
  mac.turnOff('import-does-nothing');
  t.is((await mac.command(['clean', '--apply']).done).code, 0);
  t.deepEqual(
    mac
      .notes('launches')
      .slice(1)
      .map(({ defaults }) => defaults),
    [{ Mine: 1 }],
  );
});

test.serial("no code of the app runs without consent, and a step's app.path is the copy", async (t) => {
  const mac = simulatedMac(t);
  const say = mac.write('say', `#!/bin/sh\necho "$1" >> '${mac.path('said')}'; echo v1\n`, 0o755);
  const identity = `identity: { commands: [{ run: ["${say}", asked], match: "/v(?<version>.)/" }] }\n`;
  const plan =
    identity +
    mac.plan({ app: ['copy: true'], steps: [`{ run: ["${say}", "\${app.path}"] }`, '{ expect: { window: main } }'] });
  t.is((await mac.run(plan, [])).code, 2);
  t.deepEqual(mac.lines('said'), []);
  t.is((await mac.run(plan)).code, 0);
  t.deepEqual(mac.lines('said'), ['asked', mac.notes('launches')[0].bundle]);
});
