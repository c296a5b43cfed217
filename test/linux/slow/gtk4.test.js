// Runs on the GTK 4 whose gtk4-builder-tool is first on PATH. ci/check-gtk.sh repeats it on newer ones.
import test from 'ava';
import { inProject, sandbox } from '../../support/sandbox.js';

const label = (name) => ({ role: 'text', name });
const toggle = { role: 'button', name: 'Toggle' };
const [field, password, hidden] = [1, 2, 3].map((nth) => ({ role: 'textfield', nth }));

const cases = {
  'a page that was left stops showing': [
    { click: label('Page 2'), shows: label('Second'), hides: label('First') },
    { click: label('Page 1'), shows: label('First'), hides: label('Second') },
  ],
  'what is in a hidden box stops showing': [
    { invoke: toggle, shows: label('Shown') },
    { invoke: toggle, hides: label('Shown') },
  ],
  'what is in a closed revealer stops showing': [
    { click: toggle, shows: label('Revealed') },
    { click: toggle, hides: label('Revealed') },
  ],
  'a menu item has a name, and goes with its popover': [{ menu: ['Menu', 'Nothing'], hides: { role: 'menuitem' } }],
  "an entry's text is read back": [
    { type: 'é😀 ${cycle}', into: field },
    { expect: { role: 'textfield', value: 'é😀 ${cycle}' } },
    { type: '', into: field },
  ],
  'a password is typed, and never read': [
    { expect: { value: '/hunter/', absent: true } },
    { type: 'hunter${cycle}', into: password },
    { type: 'hunter•${cycle}', into: hidden },
  ],
  'the window has its role': [{ expect: { role: 'window', name: 'Pages' } }],
};

let running;
const start = (box) => {
  const plan = {
    app: { path: 'gtk4-builder-tool', args: ['preview', inProject('test/linux/gtk4.ui')] },
    // From the third cycle on, remembered elements are trusted.
    scenarios: Object.fromEntries(Object.values(cases).map((steps, index) => [`case-${index}`, { cycles: 4, steps }])),
  };
  return box.run(`${JSON.stringify(plan)}\n`);
};

for (const [index, name] of Object.keys(cases).entries()) {
  test.serial(name, async (t) => {
    running ??= start(sandbox(t));
    const { result, text } = await running;
    t.is(result?.scenarios[index].status, 'passed', text);
  });
}
