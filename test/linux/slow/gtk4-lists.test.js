// Runs on the GTK 4 whose gtk4-builder-tool is first on PATH. ci/check-gtk.sh repeats it on newer ones.
import { execFileSync } from 'node:child_process';
import test from 'ava';
import { sandbox } from '../../support/sandbox.js';
import { alertsIn, assertScrolls, named, rowsIn, withApp } from '../lists/app.js';

const tool = execFileSync('sh', ['-c', 'command -v gtk4-builder-tool'], { encoding: 'utf8' }).trim();

const object = (kind, properties = {}, children = []) =>
  `<object class="Gtk${kind}">${Object.entries(properties)
    .map(([name, value]) => `<property name="${name}">${value}</property>`)
    .join('')}${children.map((child) => `<child>${child}</child>`).join('')}</object>`;
const names = (count) => Array.from({ length: count }, (_, index) => `Row ${index + 1}`);
const label = (text) => object('Label', { label: text });
const inWindow = (list, height = 180) =>
  object('Window', { title: 'Lists', 'default-width': 400, 'default-height': height + 120 }, [
    object('ScrolledWindow', { 'margin-top': 60, 'margin-bottom': 60 }, [list]),
  ]);

const factory = object('BuilderListItemFactory', {
  bytes: `<![CDATA[<interface><template class="GtkListItem"><property name="child"><object class="GtkLabel">
    <binding name="label"><lookup name="string" type="GtkStringObject"><lookup name="item">GtkListItem</lookup></lookup></binding>
  </object></property></template></interface>]]>`,
});
const items = (count) => names(count).map((name) => `<item>${name}</item>`);
const model = (count) =>
  object('SingleSelection', {
    model: `<object class="GtkStringList"><items>${items(count).join('')}</items></object>`,
  });
const listView = (count) => inWindow(object('ListView', { model: model(count), factory }));

const fileOf = (box, top) => box.write('window.ui', `<interface>${top}</interface>`);
const shown = (t, top, work) => withApp(tool, ['preview', fileOf(sandbox(t), top)], work);
const isPartial = (nodes) => nodes.some((node) => node.isPartial);

test.serial('only what is in view shows of a list box, and all of it can be had', (t) =>
  shown(t, inWindow(object('ListBox', {}, names(200).map(label))), async (app) => {
    await assertScrolls(t, app, 200);
    const all = await app.walk('all');
    t.deepEqual([rowsIn(all).length + rowsIn(all, 'outOfSight').length, isPartial(all)], [200, false]);
  }),
);

test.serial('a column view shows what is below its header, and cannot give the rest', (t) => {
  const view = object('ColumnView', { model: model(1000) }, [object('ColumnViewColumn', { title: 'Name', factory })]);
  return shown(t, inWindow(view), async (app) => {
    await assertScrolls(t, app, 1000, { recycles: true });
    t.true(isPartial(await app.walk('all')));
  });
});

test.serial('a list view with room to spare is whole', (t) =>
  shown(t, listView(3), async (app) => {
    await app.untilRow(3);
    t.false(isPartial(await app.walk('all')));
  }),
);

test.serial('among 70,000 rows, a count is blocked and one on screen is not absent', async (t) => {
  const box = sandbox(t);
  const first = { expect: { name: 'Row 1' }, timeout: '1 min' };
  const plan = {
    app: { path: tool, args: ['preview', fileOf(box, listView(70_000))] },
    scenarios: {
      absent: { steps: [first, { expect: { name: 'Row 2', absent: true }, timeout: '2s' }] },
      count: { steps: [first, { expect: { role: 'listitem', showing: 'any', count: 70_000 }, timeout: '2s' }] },
    },
  };
  const { result, text } = await box.run(`${JSON.stringify(plan)}\n`);
  const problems = result.scenarios.map(({ checks }) => checks.find(({ status }) => status !== 'passed'));
  t.like(
    problems,
    [
      { status: 'failed', place: { step: '2' } },
      { status: 'blocked', place: { step: '2' } },
    ],
    text,
  );
});

test.serial('a popover is not cut off by the scrolled box that it hangs from', (t) => {
  const popover = object('Popover', {}, [object('Box', { orientation: 'vertical' }, names(10).map(label))]);
  const button = object('MenuButton', { label: 'More', popover });
  return shown(t, inWindow(object('Box', { orientation: 'vertical' }, [button]), 50), async (app) => {
    await app.until((nodes) => named(nodes, 'More'));
    await app.press('Space');
    t.is(rowsIn(await app.untilRow(10)).length, 10);
  });
});

test.serial('a message dialog is an alert', (t) =>
  shown(t, object('MessageDialog', { text: 'Could not save', buttons: 'ok' }), async (app) => {
    await app.until((nodes) => named(nodes, 'Could not save'));
    const nodes = await app.walk();
    t.deepEqual(alertsIn(nodes), [nodes[0]]);
  }),
);

test.serial('another dialog with a text is no alert', (t) =>
  shown(t, object('Dialog', { title: 'Options' }, [object('Box', {}, [label('Size')])]), async (app) => {
    t.deepEqual(alertsIn(await app.until((nodes) => named(nodes, 'Size'))), []);
  }),
);
