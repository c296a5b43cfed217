import test from 'ava';
import sharp from 'sharp';
import { treesOf } from '../../../dist/rig/listeners/trace-tree.js';
import { Secrets } from '../../../dist/rig/results/secrets.js';
import { excerptOf } from '../../../dist/rig/run/excerpt.js';
import { ScreenHistory } from '../../../dist/rig/ui/screen-history.js';
import { Snapshots } from '../../../dist/rig/ui/snapshots.js';

for (const [title, plan, expected] of [
  ['on one line', '  - { press: A }\n    # note\n  - press: B', '- { press: A }'],
  ['as a block', '  - press: A\n\n    opens: b # {\n  - press: B', '- press: A\n  opens: b # {'],
  ['in braces', '  {\n  "press": "}",\n  "opens": "b"\n  },\n  {', '{\n"press": "}",\n"opens": "b"\n},'],
  ['with a password on a later line', '- into: a\n  type: >\n    hunter2\n- press: B', '- into: a\n  type: …'],
  ['in a script', "  await app.type('hunter2');\n  await app.close();", 'await app.type( …'],
  ['beside an environment', "await launch({ env: { A: 'b' } });", 'await launch({ env: …'],
  ['at length', `- run:\n${'  - a\n'.repeat(50)}`, `- run:\n${'  - a\n'.repeat(11)}…`],
])
  test(`a step that is written ${title} is quoted`, (t) => t.is(excerptOf(`a:\n${plan}`.split('\n'), 2), expected));

function screenOf(width, height) {
  let draw;
  const rect = { x: 0, y: 0, width, height };
  const screen = new ScreenHistory({ screen: rect, listen: (listener) => (draw = listener) });
  return { screen, fill: (at, colour) => draw({ ...rect, at, pixels: new Uint32Array(width * height).fill(colour) }) };
}

const windowAt = (x) => ({ bounds: { x, y: 0, width: 1, height: 1 } });

test('a snapshot is of its moment, and of nothing between the windows', async (t) => {
  const { screen, fill } = screenOf(4, 1);
  fill(1, 0x010203);
  fill(3, 0xffffff);
  const png = await new Snapshots().take(screen, [windowAt(1), windowAt(3)], 2).png();
  t.deepEqual([...(await sharp(png).raw().toBuffer())], [1, 2, 3, 128, 128, 128, 1, 2, 3]);
});

test('a moment that the history has let go of has no snapshot', (t) => {
  const { screen, fill } = screenOf(2048, 2048);
  for (let at = 1; at <= 17; at += 1) fill(at, at);
  t.regex(new Snapshots().take(screen, [windowAt(0)], 0).why, /^The app drew more/);
});

test('a tree has no password, no selector that was redacted, and a limit', async (t) => {
  const elements = [
    { role: { portable: 'window' } },
    { role: { portable: 'password' }, name: 'Key', value: 'hunter2' },
    { role: { portable: 'text' }, name: `${'x'.repeat(75)} /home/ann.b/notes` },
    ...Array.from({ length: 1000 }, (_, index) => ({ role: { portable: 'cell' }, name: `${index}` })),
  ];
  const accessibility = {
    rootOf: async () => '0',
    read: async (ref) => ({ showing: true, ...elements[ref] }),
    childrenOf: async (ref) => (ref === '0' ? Object.keys(elements).slice(1) : []),
  };
  const secrets = new Secrets({ homes: ['/home/ann.b'] }).open();
  t.teardown(() => secrets.close());
  const [window] = await treesOf(accessibility, [{ title: 'Main' }]);
  t.deepEqual(window.elements.slice(0, 2), [
    { depth: 0, selector: '{ role: password, name: "Key" }', details: '' },
    { depth: 0, selector: '{ role: text }', details: `name: "${'x'.repeat(75)} ~/notes"` },
  ]);
  t.deepEqual([window.elements.length, window.why], [1000, 'A trace has no room for 2 more elements.']);
});
