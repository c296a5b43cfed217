// What real apps do that the control app does not.
import test from 'ava';
import { problemsOf } from '../../contract/desk.js';
import { inProject, sandbox } from '../../support/sandbox.js';

const habit = (name) => ({ path: inProject('test/fixtures/habits.py'), args: [name] });
const chooseBlue = { choose: { option: 'Blue', from: { role: 'combobox' } } };
const [log, plot] = [{ name: 'Clear Log' }, { name: 'Clear Plot' }];
const lines = Array.from({ length: 80 }, (_, index) => `<p>Line ${index + 1}</p>`).join('');

const cases = {
  'a dock of Qt that is behind another is hidden': [
    habit('docks'),
    { expect: { ...log, absent: true } },
    { click: { role: 'tab', name: 'Log' }, shows: log, hides: plot },
    { click: { role: 'tab', name: 'Plot' }, shows: plot, hides: log },
  ],
  'an editable combo box opens by its arrow': [
    habit('docks'),
    chooseBlue,
    { expect: { editable: true, value: 'Blue' } },
  ],
  'a combo box that tells no text is read in its pixels': [habit('cells'), { ...chooseBlue, opens: 'blue' }],
  'a submenu opens under the pointer': [habit('submenu'), { menu: 'File > Import > Audio', opens: 'imported' }],
  'the menus of Qt Quick are listed apart from their bar': [
    { path: '/usr/lib/qt5/bin/qml', args: [inProject('test/fixtures/menus.qml')] },
    { menu: 'File > Import > Audio', shows: { text: 'Imported audio' } },
    { menu: 'File > Audio', shows: { text: 'Played' } },
  ],
  'a spin box is set by its number, whatever it shows': [
    habit('spinners'),
    ...[
      [10, 'a'],
      [0, 'Auto'],
    ].map(([to, value]) => ({ set: { on: { name: 'Hex' }, to }, shows: { name: 'Hex', value } })),
  ],
  'typing follows a change of the layout': [habit('layout'), { type: 'lazy Spaß @', into: { role: 'textfield' } }],
  'the entries of a menu of GTK 2 show only while it is open': [
    { path: 'pcmanfm' },
    { click: { role: 'menu', name: 'File' }, shows: { role: 'menuitem', name: 'New Tab' } },
    { press: 'Escape', hides: { role: 'menuitem', name: 'New Tab' } },
    { click: { role: 'menu', name: 'Edit' }, shows: { name: 'Select All' } },
    { expect: { role: 'menuitem', name: 'New Tab', count: 0 } },
  ],
  'a page of WebKit is part of the tree, and scrolls': [
    { path: 'yelp', args: ['${plan.dir}/first.html'] },
    { click: { role: 'link', name: 'More' }, shows: { text: 'Line 3' } },
    { scroll: { on: { role: 'document web' }, to: { text: 'Line 40' } }, hides: { text: 'Line 3' } },
  ],
};

for (const [title, [app, ...steps]] of Object.entries(cases))
  test.serial(title, async (t) => {
    const box = sandbox(t);
    box.write('first.html', '<title>First</title><a href="second.html">More</a>');
    box.write('second.html', `<title>Second</title>${lines}`);
    const windows = { blue: { title: 'Blue' }, imported: { title: 'Imported' } };
    const scenario = { steps: steps.map((step) => ({ ...step, timeout: '20s' })) };
    const { result, text } = await box.run(JSON.stringify({ app, windows, scenarios: { scenario } }, undefined, 2));
    t.truthy(result, text);
    // Others' apps may log warnings of their own.
    t.deepEqual(
      problemsOf(result.scenarios[0]).filter(({ warning }) => !warning),
      [],
      text,
    );
  });

for (const [title, name, step, reason] of [
  ['a value that is rounded', 'spinners', { set: { on: { name: 'Price' }, to: 5000000.25 } }, /It holds 5000000\./],
  ['a window that is put back', 'bounce', { window: { state: 'maximized' } }, /did not become maximized/],
])
  test.serial(`${title} fails`, async (t) => {
    const plan = { app: habit(name), scenarios: { one: { steps: [{ ...step, timeout: '3s' }] } } };
    const { code, text } = await sandbox(t).run(JSON.stringify(plan, undefined, 2));
    t.is(code, 1, text);
    t.regex(text, reason);
  });
