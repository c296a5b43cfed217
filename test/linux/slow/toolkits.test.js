import test from 'ava';
import { leftovers } from '../../support/control.js';
import { inProject, sandbox } from '../../support/sandbox.js';
import { appOf, assertEndsCovered, button, checkbox, clickOnCovered, planOf, showing } from '../forms/steps.js';

const examples = {
  chromium: [/^Chromium/, /ACCESSIBILITY_ENABLED and a request/],
  firefox: [/^Gecko/, /enable_all_cache_domains/],
  swing: [/^J2SE/, /ATK wrapper/],
  slint: [/^Slint/, /ScreenReaderEnabled/],
};

for (const [name, [toolkit, turnedOn]] of Object.entries(examples)) {
  test.serial(`the example for ${name} passes, and what turned its accessibility on is recorded`, async (t) => {
    const box = sandbox(t);
    const { code, text, environment } = await box.run(inProject(`examples/${name}.yaml`));
    t.is(code, 0, text);
    t.regex(environment.app.identity.toolkit, toolkit);
    t.regex(environment.tools.accessibility, turnedOn);
    t.deepEqual(leftovers(box), []);
  });
}

for (const browser of ['chromium', 'firefox']) {
  test.serial(`${browser} takes every click that a person could make, and none on a covered button`, async (t) => {
    const clicked = (target, name = target.name) => ({ click: target, shows: { text: `Clicked ${name}` } });
    const steps = [
      { expect: { role: 'row', showing: 'any', count: 201 }, timeout: '30s' },
      ...['Glazed', 'Half', 'Raised'].map((name) => clicked(button(name))),
      clicked({ text: '/^Card$/' }, 'Whole card'),
      { doubleClick: button('Glazed'), shows: { text: 'Doubled' } },
      { check: checkbox('Styled') },
      clicked({ name: 'Row 20' }),
      clicked(button('Low')),
      clickOnCovered,
    ];
    const app = showing(appOf(browser), 'test/linux/forms/page.html');
    assertEndsCovered(t, await sandbox(t).run(planOf(app, steps, { windows: { main: { has: button('Glazed') } } })));
  });
}

test.serial('a covered button of Swing is not clicked', async (t) => {
  assertEndsCovered(
    t,
    await sandbox(t).run(planOf(appOf('swing'), [{ check: button('Bold'), timeout: '30s' }, clickOnCovered])),
  );
});

test.serial(
  "Swing's submenus are clicked inside and outside their window, and so is a row of a long table",
  async (t) => {
    const steps = [
      { menu: 'Short > More > Last', opens: 'short' },
      { menu: 'Long > More > Last', opens: 'long' },
      { click: { role: 'cell', name: 'Row 2' }, shows: { role: 'cell', name: 'Note 2', selected: true } },
    ].map((step) => ({ ...step, timeout: '30s' }));
    const app = { path: 'java', args: [inProject('test/linux/forms/Menus.java')] };
    const windows = { short: { title: 'Short' }, long: { title: 'Long' } };
    const { code, text } = await sandbox(t).run(planOf(app, steps, { windows }));
    t.is(code, 0, text);
  },
);

test.serial("Java's home is the fresh one, whatever starts it and whatever else the plan tells it", async (t) => {
  const { args } = appOf('swing');
  const script = 'java -XshowSettings:properties -version 2>settings && exec java "$@"';
  const app = { path: 'sh', args: ['-c', script, 'sh', ...args], env: { JAVA_TOOL_OPTIONS: '-Dplanned=yes' } };
  const steps = ['user.home = ${home}', 'planned = yes'].map((text) => ({ expect: { file: 'settings', text } }));
  const { code, text } = await sandbox(t).run(planOf(app, [{ expect: { windows: 1 } }, ...steps]));
  t.is(code, 0, text);
});

test.serial('Swing without the wrapper is blocked with the remedy, and not by a time-out', async (t) => {
  const app = appOf('swing');
  const started = { ...app, path: 'env', args: ['java', ...app.args] };
  const { problem, text } = await sandbox(t).run(planOf(started, [{ expect: { text: 'Error', absent: true } }]));
  t.is(problem?.status, 'blocked', text);
  t.regex(
    problem.reason,
    /^The window "Form" offers no accessibility tree.*libatk-wrapper-java-jni\s.*JAVA_TOOL_OPTIONS/,
  );
});

test.serial('what AccessKit does not tell is blocked, and never passes', async (t) => {
  const cases = [
    [{ expect: button('Publish', { enabled: true }) }, /does not give "enabled"/],
    [{ expect: { role: 'combobox', value: 'Small', absent: true } }, /does not give "value"/],
    [{ type: '', into: { role: 'textfield' } }, /does not give the text/],
    [{ choose: { option: 'Large', from: { role: 'combobox' } } }, /does not give the choice/],
    [{ expect: { name: 'Row 100', showing: 'any', absent: true } }, /lists only the rows/],
  ];
  const scenarios = Object.fromEntries(cases.map(([step], index) => [`case-${index}`, { steps: [step] }]));
  const { result, text } = await sandbox(t).run(planOf(appOf('slint'), [], { scenarios }));
  for (const [index, [, reason]] of cases.entries()) {
    const problem = result.scenarios[index].checks.find(({ status }) => status !== 'passed');
    t.is(problem?.status, 'blocked', text);
    t.regex(problem.reason, reason);
  }
});

for (const binding of ['PyQt5', 'PyQt6']) {
  test.serial(`the controls of ${binding} tell their states and take the pointer`, async (t) => {
    const archive = { role: 'menuitem', name: 'Archive' };
    const [row, title] = [
      { role: 'listitem', name: 'Row 60' },
      { role: 'textfield', name: 'Title' },
    ];
    const steps = [
      { type: 'Audit', into: title },
      // Its focus proxy is the field.
      { expect: button('Mode', { focused: false }) },
      { expect: button('Publish', { enabled: false }) },
      { check: checkbox('Sync'), shows: button('Publish', { enabled: true }) },
      { expect: checkbox('All', { checked: true, absent: true }) },
      { choose: { option: 'Large', from: { role: 'combobox' } }, shows: { role: 'combobox', value: 'Large' } },
      { rightClick: button('Report'), shows: archive },
      { click: archive, shows: { text: 'Archived' }, hides: archive },
      { click: button('Glazed'), shows: { text: 'Through' } },
      { doubleClick: { name: 'Details' }, shows: { name: 'Details', expanded: true } },
      { scroll: { on: { role: 'list', name: 'Rows' }, to: row } },
      { click: row, shows: { ...row, selected: true }, focuses: row },
      { click: title, focuses: title },
      { expect: { focused: true, count: 1 } },
      { click: button('Far'), shows: button('Reached') },
      { expect: button('Reached', { focused: true }) },
      { closeWindow: 'main', exits: true },
    ];
    const app = { path: '/usr/bin/python3', args: [inProject('test/linux/forms/qt.py'), binding] };
    const { code, text } = await sandbox(t).run(planOf(app, steps));
    t.is(code, 0, text);
    t.notRegex(text, /no step awaited/i);
  });
}

test.serial('a menu entry that is padded with spaces goes by its words', async (t) => {
  const { code, text } = await sandbox(t).run(`app: { path: mousepad }
windows: { settings: { title: /Preferences/ } }
scenarios: { padded: { steps: [{ menu: Edit > Preferences, opens: settings }] } }
`);
  t.is(code, 0, text);
});
