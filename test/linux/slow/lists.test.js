// GTK 3 and Qt. GTK 4 has a file of its own, which is repeated on newer versions.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import test from 'ava';
import { inProject, sandbox } from '../../support/sandbox.js';
import { alertsIn, assertScrolls, named, rowsIn, withApp } from '../lists/app.js';

const [gtk3, qt] = ['build/gtk3-lists', 'test/linux/lists/qt.py'].map(inProject);

test.before(() => {
  mkdirSync(inProject('build'), { recursive: true });
  const compile = 'cc "$0" -o "$1" $(pkg-config --cflags --libs gtk+-3.0)';
  execFileSync('sh', ['-c', compile, inProject('test/linux/lists/gtk3.c'), gtk3]);
});

const lists = {
  'a tree view of GTK 3': [gtk3, 'table', 70_000],
  'a list box of GTK 3 that is taller than X can count': [gtk3, 'listbox', 4000],
  'a plain box of GTK 3': [gtk3, 'box', 300],
  'rows of GTK 3 that are listed out of order': [gtk3, 'scattered', 300],
  'a table of Qt 5': [qt, 5, 'table', 70_000],
  'a scroll area of Qt 5': [qt, 5, 'box', 300],
  'a list of Qt 6': [qt, 6, 'list', 70_000],
  'a tree of Qt 6': [qt, 6, 'tree', 1000],
};

for (const [name, [program, ...args]] of Object.entries(lists)) {
  test.serial(`only what is in view shows of ${name}`, (t) =>
    withApp(program, args, (app) => assertScrolls(t, app, args.at(-1))),
  );
}

test.serial('a column that is scrolled aside does not show, and all of a table can be had', (t) =>
  withApp(gtk3, ['table', 100], async (app) => {
    t.falsy(named(await app.untilRow(1), 'Size 1'));
    await app.press('Right');
    t.deepEqual(rowsIn(await app.until((nodes) => named(nodes, 'Size 1'))), []);
    const all = await app.walk('all');
    t.deepEqual([rowsIn(all, 'outOfSight').length, all.some(({ isPartial }) => isPartial)], [100, false]);
  }),
);

test.serial('an icon view of GTK 3 shows a few icons, and others once it has scrolled', (t) =>
  withApp(gtk3, ['icons', 5000], async (app) => {
    const icons = (nodes) => nodes.filter(({ facts }) => facts.role.portable === 'image');
    const before = icons(await app.until((nodes) => icons(nodes).length > 0));
    const isNew = ({ ref }) => before.every((icon) => icon.ref !== ref);
    await app.press('End');
    await app.until((nodes) => icons(nodes).some(isNew));
    const after = icons(await app.walk());
    t.true(after.length >= 4 && after.length <= 16 && after.every(isNew));
    t.like(await app.read(before[0]), { showing: false, outOfSight: true });
  }),
);

test.serial('the rows of a list box below a heading show, although GTK 3 says that they do not', (t) =>
  withApp(gtk3, ['lower', 50], async (app) => {
    await app.until((nodes) => named(nodes, 'Heading'));
    await app.press('End');
    await app.untilRow(50);
    const nodes = await app.walk();
    t.deepEqual([rowsIn(nodes).slice(-7), named(nodes, 'Heading')], [[44, 45, 46, 47, 48, 49, 50], undefined]);
    t.true(rowsIn(nodes).length <= 11);
  }),
);

test.serial('a filter leaves rows far apart in view, and the hidden ones are not out of sight', (t) =>
  withApp(gtk3, ['listbox', 1000], async (app) => {
    await app.untilRow(4);
    await app.press('F1');
    await app.untilRow(100);
    t.deepEqual(rowsIn(await app.walk()).slice(0, 7), [1, 2, 3, 100, 200, 300, 400]);
    const all = await app.walk('all');
    t.deepEqual([named(all, 'Row 4'), all.some(({ isPartial }) => isPartial)], [undefined, true]);
  }),
);

test.serial('what is nearby is bounded', (t) =>
  withApp(qt, [5, 'list', 10_000], async (app) => {
    await app.untilRow(1);
    const rows = rowsIn(await app.walk('nearby'), 'outOfSight');
    t.true(rows.includes(50) && rows.length <= 200);
  }),
);

for (const [toolkit, [program, ...args]] of Object.entries({ 'GTK 3': [gtk3, 'box'], Qt: [qt, 6, 'list'] })) {
  test.serial(`a message box of ${toolkit} is an alert, and another dialog is not`, (t) =>
    withApp(program, [...args, 3], async (app) => {
      await app.untilRow(1);
      await app.press('F2');
      const message = await app.until((nodes) => named(nodes, 'Could not save'));
      t.deepEqual(alertsIn(message), [message[0]]);
      await app.press('Escape');
      await app.untilRow(1);
      await app.press('F3');
      t.deepEqual(alertsIn(await app.until(([top]) => top.facts.role.native === 'dialog')), []);
    }),
  );
}

test.serial('a row of Qt that is on screen among 70,000 is not absent', async (t) => {
  const { code, problem } = await sandbox(t).run(`app: { path: ${qt}, args: ["5", list, "70000"] }
scenarios:
  rows:
    steps:
      - { expect: { name: Row 1 }, timeout: 30s }
      - { expect: { name: Row 2, absent: true }, timeout: 1s }
`);
  t.deepEqual([code, problem.place.step], [1, '2']);
});
