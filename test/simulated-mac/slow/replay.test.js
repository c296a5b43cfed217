import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import test from 'ava';
import { inProject, sandbox } from '../../support/sandbox.js';
import { simulatedMac } from '../mac.js';

let dumped;

async function dump(t) {
  const mac = simulatedMac(t);
  mac.signedApp();
  await mac.command(['selftest', '--disposable', '--only', 'url', '--out', 'out', '--bundle', 'bundle.json']).done;
  return JSON.parse(readFileSync(mac.path('bundle.json'), 'utf8')).trees;
}

/** Replays the simulated Mac's trees, with each element of one state changed. */
async function replay(t, state, change) {
  dumped ??= dump(t);
  const trees = structuredClone(await dumped);
  for (const { elements } of trees.find((tree) => tree.state === state).windows) elements.forEach(change);
  const file = sandbox(t).write('bundle.json', JSON.stringify({ trees }));
  return spawnSync(process.execPath, [inProject('ci/replay-bundle.js'), file], { encoding: 'utf8' });
}

test.serial('trees that are as they were dumped match', async (t) => {
  const { status, stdout } = await replay(t, 'search', () => {});
  t.deepEqual([status, stdout.match(/: matches$/gm).length], [0, 5], stdout);
});

const changes = {
  'a role that is mapped otherwise': [
    'search',
    ({ role }) => role.native === 'AXButton' && Object.assign(role, { portable: 'link' }),
    /AXButton was read as "link", and is now "button"/,
  ],
  'a subrole that takes a field from its selector': [
    'search',
    ({ role }) => role.native === 'AXTextField' && Object.assign(role.source, { subrole: 'AXSecureTextField' }),
    /Nothing in "main" matches .*Search/,
  ],
  'a window that its selector misses': [
    'about',
    (element) => Object.assign(element, { name: '', value: '' }),
    /0 windows match "about"/,
  ],
  'an alert that is not told': [
    'alert',
    ({ role }) => Object.assign(role.source, { description: 'Hinweis' }),
    /No window is taken for an alert/,
  ],
  'a window that is taken for an alert': [
    'panel',
    ({ role }) => Object.assign(role.source, { subrole: 'AXDialog', description: 'alert' }),
    /A window is taken for an alert/,
  ],
};

for (const [name, [state, change, words]] of Object.entries(changes)) {
  test.serial(`${name} is named, and fails the replay`, async (t) => {
    const { status, stdout } = await replay(t, state, change);
    t.deepEqual([status, stdout.match(/\w+(?=: does not match)/g)], [1, [state]], stdout);
    t.regex(stdout, words);
  });
}
