import test from 'ava';
import { leftovers } from '../../support/control.js';
import { inProject, sandbox } from '../../support/sandbox.js';
import { assertPassesAtAnySpeed } from '../../support/speed.js';

const examples = {
  mousepad: [inProject('examples/mousepad.yaml'), /^gtk 3/i],
  featherpad: [inProject('examples/featherpad.yaml'), /^Qt/],
  'gnome-calculator': [inProject('examples/gnome-calculator.yaml'), /^GTK 4/],
};

for (const [name, [plan, toolkit]] of Object.entries(examples)) {
  test.serial(`${name} passes 100 verified cycles and About`, async (t) => {
    const box = sandbox(t);
    const run = await box.run(plan, ['--pass', 'timing']);
    const { result, metrics, environment } = run;
    assertPassesAtAnySpeed(t, run);
    t.like(result, { schemaVersion: 1, cleanup: { errors: [] } });
    t.deepEqual(result.scenarios[0].passes[0].cycles, { requested: 100, completed: 100 });
    t.like(result.scenarios.at(-1), { name: 'about', status: 'passed' });
    const { samples, warmup, cold, p50, p95, p99, max } = metrics.timings[0];
    const sorted = samples.toSorted((a, b) => a - b);
    t.deepEqual([samples.length, warmup.length, cold], [100, 10, warmup[0]]);
    t.deepEqual([p50, p95, p99, max], [sorted[49], sorted[94], sorted[98], sorted[99]]);
    t.true(sorted[0] > 0);
    t.regex(environment.app.identity.toolkit, toolkit);
    t.deepEqual(leftovers(box), []);
  });
}

test.serial('the editor example finds its document and its preferences after a relaunch', async (t) => {
  const box = sandbox(t);
  const { code, text, result } = await box.run(inProject('examples/editor.yaml'));
  t.is(code, 0, text);
  t.deepEqual(
    result.scenarios[0].checks.filter(({ warning }) => warning),
    [],
  );
  t.deepEqual(leftovers(box), []);
});

test.serial(
  'a GTK 4 page stops showing when it is left, in a window that has another name for accessibility',
  async (t) => {
    const [world, alarms] = ['{ role: text, text: Add World Clock }', '{ role: text, text: Add Alarm }'];
    const { code, text } = await sandbox(t).run(`app: { path: gnome-clocks }
scenarios:
  pages:
    cycles: 4
    steps:
      - { press: Alt+2, shows: ${alarms}, hides: ${world}, timeout: 30s }
      - { press: Alt+1, shows: ${world}, hides: ${alarms}, timeout: 30s }
`);
    t.is(code, 0, text);
  },
);

test.serial("a Qt table's cells show only on its own tab, and a closed combo box shows no list", async (t) => {
  const { code, text } = await sandbox(t).run(`app: { path: featherpad }
windows: { settings: { title: Preferences } }
scenarios:
  tabs:
    setup:
      - expect: { role: list, absent: true }
      - { menu: Options > Preferences, opens: settings }
    cycles: 4
    steps:
      - { click: { role: tab, name: Shortcuts }, shows: &cell { role: cell, name: Font }, in: settings }
      - { click: { role: tab, name: Window }, hides: *cell, in: settings }
`);
  t.is(code, 0, text);
});

const fields = {
  mousepad: '{ role: textarea }',
  featherpad: '{ role: textarea }',
  'gnome-calculator': '{ editable: true }',
};

for (const [app, field] of Object.entries(fields)) {
  test.serial(`${app} takes text that no key has`, async (t) => {
    const { code, text } = await sandbox(t).run(`app: { path: ${app} }
scenarios:
  text:
    cycles: 3
    steps:
      - { type: "Éßé日本語ΩЖ", into: ${field} }
`);
    t.is(code, 0, text);
  });
}
