// Runs on the GTK 4 whose gtk4-builder-tool is first on PATH. ci/check-gtk.sh repeats it on newer ones.
import test from 'ava';
import { inProject, sandbox } from '../../support/sandbox.js';
import { assertEndsCovered, button, checkbox, clickOnCovered, planOf } from '../forms/steps.js';

const app = { path: 'gtk4-builder-tool', args: ['preview', inProject('test/linux/forms/gtk4.ui')] };
const selectAll = { role: 'menuitem', name: 'Select All' };

test.serial("GTK 4's controls tell their states and take the pointer", async (t) => {
  const steps = [
    { expect: button('Publish', { enabled: false }) },
    { check: checkbox('Sync'), shows: button('Publish', { enabled: true }) },
    { expect: checkbox('All', { checked: false, absent: true }) },
    { expect: checkbox('All', { checked: true, absent: true }) },
    { click: button('Bold'), changes: button('Bold') },
    { uncheck: button('Bold'), shows: button('Bold', { checked: false }) },
    { check: checkbox('Dark') },
    { check: button('Glazed') },
    { choose: { option: 'Large', from: { role: 'combobox' } }, shows: { role: 'combobox', value: 'Large' } },
    { rightClick: { role: 'textfield', name: 'Title' }, shows: selectAll },
    { click: selectAll, hides: selectAll },
    { click: { role: 'text', name: 'Row 2' }, shows: { role: 'text', name: 'Row 2', selected: true } },
    { expect: { role: 'text', name: 'Row 1', selected: false } },
    { click: { role: 'text', name: 'Details' }, shows: { role: 'button', expanded: true } },
    { check: button('Far') },
    { closeWindow: 'main' },
  ];
  const { code, text } = await sandbox(t).run(planOf(app, steps));
  t.is(code, 0, text);
});

test.serial('a covered button of GTK 4 is not clicked', async (t) => {
  assertEndsCovered(t, await sandbox(t).run(planOf(app, [clickOnCovered])));
});
