// What a tree gives as showing or as selected, against what a person sees.
import test from 'ava';
import { deskPlan, problemsOf } from '../../contract/desk.js';
import { inProject, sandbox } from '../../support/sandbox.js';

const fixture = (name) => inProject(`test/fixtures/${name}`);
const expecting = (text) => `{ expect: { text: ${text} }, timeout: 2s }`;
const collapsing = [
  '{ click: { name: Collapse }, hides: { text: Sidebar } }',
  '{ expect: { text: Sidebar, absent: true } }',
];
const selecting = (name, text) => [
  `{ selectText: { on: { name: ${name} }, text: ${text} } }`,
  `{ expect: { name: ${name}, selection: ${text} } }`,
];
const copied = (text) => ['{ press: Mod+C }', `{ expect: { clipboard: /^${text}$/ } }`];

const toolkits = {
  Qt: {
    app: { path: fixture('unseen.py') },
    passing: [
      expecting('Plain'),
      '{ expect: { name: Status, value: "" } }',
      '{ expect: { text: Transparent, showing: any } }',
      ...collapsing,
      '{ choose: { option: Size 250, from: { role: combobox } }, timeout: 30s }',
    ],
    failing: { Transparent: /nothing is drawn/, Beyond: /outside its window/, Squeezed: /has no size/ },
  },
  Chromium: {
    app: {
      path: inProject('examples/toolkits/chromium.sh'),
      args: [`--app=file://${fixture('unseen.html')}`],
      ready: { window: 'desk' },
    },
    passing: [
      '{ expect: { text: Late }, timeout: 20s }',
      '{ expect: { role: checkbox, checked: true } }',
      ...selecting('Note', 'world'),
      ...copied('world'),
      ...selecting('Rich', '😀 wide'),
      ...copied('😀 wide'),
      ...selecting('Rich', 'wide'),
      ...selecting('Marked', 'wide'),
      ...copied('wide'),
    ],
    failing: { Transparent: /nothing is drawn/, Clipped: /nothing is drawn/ },
  },
  Swing: {
    app: { path: 'java', args: [fixture('Unseen.java')] },
    passing: [
      ...collapsing,
      '{ expect: { name: Note, value: a 😀 wide world } }',
      ...selecting('Note', 'wide'),
      ...copied('wide'),
    ],
    failing: {},
  },
};

for (const [toolkit, { app, passing, failing }] of Object.entries(toolkits))
  test.serial(`${toolkit}: only what a person sees meets an expectation`, async (t) => {
    const scenarios = [passing, ...Object.keys(failing).map((text) => [expecting(text)])].map((steps) => ({ steps }));
    const { result, text } = await sandbox(t).run(deskPlan(app, scenarios), ['--jobs', '2']);
    const [none, ...others] = result.scenarios.map(problemsOf);
    t.deepEqual(none, [], text);
    for (const [index, reason] of Object.values(failing).entries()) {
      t.like(others[index][0], { status: 'failed', code: 'not-drawn' }, text);
      t.regex(others[index][0].reason, reason);
    }
  });

test.serial('Chromium: a selection that it does not tell is blocked', async (t) => {
  const steps = ['{ selectText: { on: { name: Rich }, text: 😀 }, timeout: 2s }'];
  const { result, text } = await sandbox(t).run(deskPlan(toolkits.Chromium.app, [{ steps }]));
  const [problem] = problemsOf(result.scenarios[0]);
  t.is(problem.status, 'blocked', text);
  t.regex(problem.reason, /does not tell where this selection is/);
});
