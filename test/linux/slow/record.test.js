import test from 'ava';
import { parse } from 'yaml';
import { control, leftovers, planFor, processesIn } from '../../support/control.js';
import { people } from '../../support/people.js';
import { record } from '../../support/person.js';
import { sandbox } from '../../support/sandbox.js';
import { failingSteps, recordAndReplay, stepsIn } from '../recording.js';

for (const name of ['mousepad', 'featherpad'])
  test.serial(`a recording of ${name} has search, typing, a menu, a checkbox and a dialog, and passes`, async (t) => {
    await recordAndReplay(t, name);
  });

test.serial('a recording of the form app passes, and fails on its planted faults', async (t) => {
  const faults = { '--ignore-double-click': 1, '--ignore-drop': 4 };
  const { box, written } = await recordAndReplay(t, 'form');
  t.deepEqual(await failingSteps(box, written(), Object.keys(faults)), faults);
});

test.serial('a password is never written, a counter is no effect, and quitting ends the recording', async (t) => {
  const { written, stdout, stderr } = await recordAndReplay(t, 'login');
  t.notRegex(written() + stdout + stderr, /hunter|unter2/);
  t.regex(stderr, /Step 1, type: A password is never recorded/);
});

test.serial("a recording starts from a plan's setup, and is kept when its window is closed", async (t) => {
  const box = sandbox(t);
  box.write('plan.yaml', planFor({ scenario: ['setup: [{ press: Mod+K, opens: panel }]'] }));
  async function play({ press, closeDisplay }) {
    await press('Escape');
    await closeDisplay();
  }
  const { code, stderr, written } = await record(t, box, { args: ['plan.yaml'], play, quits: true });
  t.is(code, 0, stderr);
  t.deepEqual(parse(written()).scenarios.recorded, {
    setup: [{ press: 'Mod+K', opens: 'panel' }],
    steps: [{ press: 'Escape', closes: 'quick' }],
  });
  t.deepEqual(leftovers(box), []);
});

test.serial('a recording as a script passes', async (t) => {
  const { code, stderr, steps, replay } = await record(t, sandbox(t), { ...people.control, file: 'recorded.ts' });
  t.deepEqual([code, steps.length, replay.status], [0, people.control.steps.length, 'passed'], stderr);
});

test.serial('a crash keeps the recording up to it, and fails', async (t) => {
  async function play({ click, press }) {
    await click([300, 164]);
    await press('ctrl+k');
  }
  const person = { args: [control, '--crash=1'], play, quits: true, flags: ['--no-replay'], file: 'recorded.ts' };
  const { code, reason, written } = await record(t, sandbox(t), person);
  t.deepEqual([code, reason], [1, 'The app crashed with SIGSEGV.']);
  t.regex(written(), /\n +await app\.click\(.*'Notes: 1'.*\n +\/\/ Left out.*\n +\/\/ await app\.press\('Mod\+K'\);/);
});

test.serial("a recording that the rig's own trouble cuts short is kept, and is blocked", async (t) => {
  const box = sandbox(t);
  async function play({ click }) {
    await click([300, 164]);
    process.kill(processesIn(box.root).find(({ command }) => command[0].endsWith('/dbus-daemon')).pid, 'SIGKILL');
  }
  const { code, reason, written } = await record(t, box, {
    args: [control],
    play,
    quits: true,
    flags: ['--no-replay'],
  });
  t.is(code, 2);
  t.regex(reason, /^The rig's dbus-daemon/);
  t.like(stepsIn(written()), [{ shows: { name: 'Notes: 1' } }]);
});
