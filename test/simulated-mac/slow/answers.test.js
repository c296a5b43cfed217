import test from 'ava';
import { cycles } from '../../support/control.js';
import { simulatedMac } from '../mac.js';

for (const knob of ['children-fail', 'values-fail']) {
  test.serial(`with ${knob}, a text on screen is not absent`, async (t) => {
    const steps = ['{ expect: { text: Ready, absent: true }, timeout: 1s }'];
    const { code, problem, text } = await simulatedMac(t, knob).runPlan({ steps });
    t.is(code, 2, text);
    t.regex(problem.reason, /refuses accessibility queries \(error -25200\)/);
  });
}

test.serial('a panel at the level of menus that does not answer is not taken for a menu', async (t) => {
  const mac = simulatedMac(t, 'panel-at-menu-level', 'panel-never-answers');
  const plan = mac.plan({ steps: ['{ press: Mod+K, opens: panel, timeout: 1s }'] });
  const { code, problem, text } = await mac.run(plan.replace(/panel: .*/, 'panel: { title: Quick Find }'));
  t.is(code, 1, text);
  t.regex(problem.reason, /does not answer accessibility queries/);
});

test.serial('a table that does not say which rows are in view is read in parts', async (t) => {
  const mac = simulatedMac(t, 'no-visible-rows');
  const steps = ['{ press: End, shows: { name: Row 520 }, timeout: 1 min }'];
  const { code, text } = await mac.runPlan({ args: ['--rows=520'], steps });
  t.is(code, 0, text);
  t.deepEqual(mac.leftovers(), []);
});

test.serial('a row behind the header does not show, and one that is partly in view does', async (t) => {
  const steps = ['{ press: End, shows: { name: Row 992 } }', '{ expect: { name: Row 991, absent: true } }'];
  const { code, text } = await simulatedMac(t).runPlan({ args: ['--rows=1000'], steps });
  t.is(code, 0, text);
});

test.serial('an alert is known by its button when its description is translated', async (t) => {
  const { code, problem, text } = await simulatedMac(t, 'translated').runPlan({
    args: ['--alert-after=1'],
    steps: cycles.search,
  });
  t.is(code, 1, text);
  t.regex(problem.reason, /Could not save the notes/);
});
