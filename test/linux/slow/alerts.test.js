// How each toolkit shows an error, beside things that are none.
import test from 'ava';
import { inProject, sandbox } from '../../support/sandbox.js';

const file = (name) => inProject(`test/linux/alerts/${name}`);
const quota = /quota is used up/;
const unsaved = /Could not save the notes/;

/** For each argument of the app: the words of its alert, or none. */
const toolkits = {
  Qt: {
    path: '/usr/bin/python3',
    args: (shown) => [file('qt.py'), shown],
    cases: { box: unsaved, label: unsaved, about: undefined },
  },
  Tk: {
    path: 'wish',
    args: (shown) => [file('tk.tcl'), shown],
    cases: { box: unsaved, plain: unsaved, inside: unsaved, nothing: undefined },
  },
  Chromium: {
    path: inProject('examples/toolkits/chromium.sh'),
    args: (shown) => [`--app=file://${file('page.html')}#${shown}`],
    ready: { has: { text: 'Ready' } },
    cases: { live: unsaved, toast: unsaved, box: quota, native: quota, informs: undefined },
  },
};

for (const [toolkit, { path, args, ready = { title: 'Notes' }, cases }] of Object.entries(toolkits))
  test.serial(`in ${toolkit}, an error fails and what only informs does not`, async (t) => {
    const steps = [{ press: 'F2', redraws: 'main', timeout: '30s' }, { idle: '2s' }];
    const scenarios = Object.fromEntries(Object.keys(cases).map((shown) => [shown, { args: args(shown), steps }]));
    const plan = { app: { path, ready: { window: 'main' }, timeout: '60s' }, windows: { main: ready }, scenarios };
    const { result, text } = await sandbox(t).run(`${JSON.stringify(plan)}\n`);
    t.is(result.scenarios.length, Object.keys(cases).length, text);
    for (const { name, checks } of result.scenarios) {
      const problems = checks.filter(({ status }) => status !== 'passed');
      t.deepEqual(
        problems.map((check) => check.name),
        cases[name] ? ['alerts'] : [],
        `${name}: ${text}`,
      );
      if (cases[name]) t.regex(problems[0].reason, cases[name]);
    }
  });
