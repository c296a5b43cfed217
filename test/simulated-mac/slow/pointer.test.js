import { readdirSync } from 'node:fs';
import test from 'ava';
import { processesIn } from '../../support/control.js';
import { eventually } from '../../support/sandbox.js';
import { simulatedMac } from '../mac.js';

const form = (...steps) => ({ args: ['--form'], scenario: ['frames: false'], steps });
const drag = (span) =>
  `{ drag: { from: { name: Card }, to: { name: Bin }, for: ${span} }, modifiers: Alt+Shift, hides: { name: Card } }`;
const held = (mac) => readdirSync(mac.root).filter((name) => name.startsWith('held-'));
const allHeld = ['held-button', 'held-option', 'held-shift'];

/** The rig is stopped first, so that it cannot let go itself when the others die. */
async function killInDrag(t, mac, scripts) {
  const run = mac.start(mac.plan(form(drag('50s'))));
  t.teardown(() => run.child.kill('SIGKILL'));
  await eventually('the drag', () => mac.lines('drags').length > 5 || run.child.exitCode !== null);
  t.deepEqual(held(mac), allHeld, run.output.stdout + run.output.stderr);
  run.child.kill('SIGSTOP');
  for (const { pid, command } of processesIn(mac.root))
    if (scripts.some((script) => command.includes(mac.path(script)))) process.kill(pid, 'SIGKILL');
  run.child.kill('SIGKILL');
  await run.done;
}

test.serial('the watchdog lets go after the rig and its helpers are killed in a drag', async (t) => {
  const mac = simulatedMac(t);
  await killInDrag(t, mac, ['native.cjs']);
  await eventually('the cleanup', () => mac.leftovers().length === 0).catch(() => {});
  t.deepEqual([mac.leftovers(), held(mac)], [[], []]);
});

test.serial('clean lets go after the watchdog is killed too', async (t) => {
  const mac = simulatedMac(t);
  await killInDrag(t, mac, ['native.cjs', 'watchdog.cjs']);
  t.deepEqual(held(mac), allHeld);
  const { code, stdout } = await mac.command(['clean', '--apply']).done;
  t.deepEqual([code, held(mac), mac.lines('violations')], [0, [], []], stdout);
});

test.serial('nothing is dropped on another app that comes over a drag', async (t) => {
  const mac = simulatedMac(t, 'covered-in-drag');
  const { code, problem } = await mac.runPlan(form(drag('100ms')));
  t.deepEqual([code, mac.leftovers()], [2, []]);
  t.regex(problem.reason, /covered or off screen at .*, so it was not dropped on/);
});

const atPoint = '{ click: { at: [40, 84] }, shows: { text: Report clicked }, timeout: 2s }';

test.serial('a point is clicked by the window list where the app answers no hit test', async (t) => {
  const mac = simulatedMac(t, 'no-hit-test');
  const { code, text } = await mac.runPlan(form(atPoint));
  t.deepEqual([code, mac.leftovers()], [0, []], text);
});

for (const cover of ['covered', 'overlay']) {
  test.serial(`the window list alone keeps a click from another app (${cover})`, async (t) => {
    const mac = simulatedMac(t, 'no-hit-test', cover);
    const { code, problem } = await mac.runPlan(form(atPoint));
    t.deepEqual([code, mac.leftovers()], [2, []]);
    t.regex(problem.reason, /covered or off screen at 80, 124/);
  });
}

test.serial('a point under a tooltip is not covered', async (t) => {
  const mac = simulatedMac(t);
  const { code, text } = await mac.runPlan(
    form(
      '{ hover: { name: Sync }, shows: { text: Keeps a copy } }',
      '{ hover: { at: [70, 200] }, hides: { text: Keeps a copy } }',
    ),
  );
  t.deepEqual([code, mac.leftovers()], [0, []], text);
});

test.serial('a tooltip shows, and a pop-up list marks its current item', async (t) => {
  const mac = simulatedMac(t);
  const { code, text } = await mac.runPlan(
    form(
      '{ hover: { name: Sync }, shows: { text: Keeps a copy } }',
      '{ click: { role: combobox, name: Size }, shows: { role: menuitem, name: Small, checked: true } }',
      '{ expect: { role: menuitem, checked: false, count: 2 } }',
      '{ press: Escape, hides: { role: menuitem } }',
    ),
  );
  t.deepEqual([code, mac.leftovers()], [0, []], text);
});

test.serial('an app runs on without its window, and a window without a close button is not closed', async (t) => {
  const mac = simulatedMac(t);
  const { result } = await mac.run(`app: { path: ${JSON.stringify(mac.app)} }
windows: { main: { title: Control }, form: { title: Form }, tip: { title: Tip } }
scenarios:
  last: { steps: [{ closeWindow: main }, { statusItem: true, shows: { role: textfield } }] }
  none: { args: [--form, --tip], steps: [{ press: Insert, opens: tip }, { closeWindow: tip }] }
  disabled: { args: [--form, --tip], steps: [{ press: Insert, opens: tip }, { closeWindow: form }] }
`);
  t.deepEqual(
    result.scenarios.map(({ checks }) => checks.find(({ status }) => status !== 'passed')?.reason.split('\n')[0]),
    [undefined, 'The window "Tip" has no close button.', 'The close button of the window "Form" is disabled.'],
  );
});

test.serial("a relaunch finds the defaults that the app saved, and the owner's come back", async (t) => {
  const mac = simulatedMac(t);
  mac.setDefaults({ Mine: 'yes' });
  const { code, text } = await mac.runPlan(form('{ press: Mod+Q, exits: true }', '{ relaunch: true }'));
  t.is(code, 0, text);
  t.deepEqual(
    mac.notes('launches').map(({ defaults }) => [defaults.WrittenUnderTest, defaults.Mine]),
    [
      [undefined, undefined],
      [true, undefined],
    ],
  );
  t.deepEqual([mac.defaults(), mac.leftovers()], [{ Mine: 'yes' }, []]);
});
