// Does what xa11y's suite does, on xa11y's own GTK and Qt apps. Usage: node ci/check-xa11y-apps.js path/to/xa11y
import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { InvalidInput, launch, run } from '../dist/commands/library.js';

const sourceOf = (toolkit) => join(process.argv[2] ?? '', 'test-apps', toolkit, 'app.py');
if (!existsSync(sourceOf('gtk'))) {
  console.error('Usage: node ci/check-xa11y-apps.js path/to/xa11y');
  process.exit(2);
}
const folder = mkdtempSync(join(tmpdir(), 'xa11y-apps-'));
after(() => rmSync(folder, { recursive: true }));

const button = (name, more) => ({ role: 'button', name, ...more });
const anywhere = (selector) => ({ ...selector, showing: 'any' });
const all = (node) => [node, ...node.children.flatMap(all)];
const slider = { role: 'slider' };
const spinners = { gtk: { role: 'spin button' }, qt: { role: 'spin box', nth: 1 } };
const field = { role: 'textfield', value: 'hello world' };
const dialog = { title: 'Sample Dialog' };

const behaviours = {
  async 'reads windows, states and ranges'(app, spinner) {
    assert.deepEqual(
      (await app.windows()).map(({ focused }) => focused),
      [true],
    );
    await app.expect(button('OK', { enabled: true, description: 'Confirm the dialog' }));
    await app.expect(button('Cancel', { enabled: false }));
    await app.expect({ name: 'Agree to terms', checked: false });
    await app.expect({ name: 'Subscribe', checked: true });
    await app.expect({ name: 'Option A', checked: true });
    await app.expect(anywhere({ role: 'button', count: { min: 2 } }));
    await app.expect(anywhere({ role: 'button', nth: 2 }));
    await app.expect(anywhere({ ...slider, value: '50', min: 0, max: 100 }));
    await app.expect(anywhere({ ...spinner, value: '42' }));
    await app.expect(anywhere({ role: 'progressbar', value: /^(0\.)?75$/ }));
    await app.expect(anywhere(field));
    await app.expect(anywhere({ role: 'textarea', value: /Line 2/ }));
    await app.expect(button('Missing', { absent: true }));
  },
  async 'reads a table and a subtree'(app) {
    for (const text of ['Name', 'Role', 'Alice', 'Admin', 'Bob', 'User']) await app.expect(anywhere({ text }));
    await app.expect(anywhere({ role: 'cell', count: { min: 4 } }));
    const tree = await app.tree({ role: 'window' });
    assert.ok(all(tree).length > 10 && all(tree).every(({ role }) => role));
  },
  async 'presses, focuses and toggles'(app) {
    await app.invoke(button('OK'), { shows: button('Cancel', { enabled: true }) });
    await app.check({ name: 'Agree to terms', checked: false });
    await app.uncheck({ name: 'Agree to terms', checked: true });
    await app.click(button('OK'), { focuses: button('OK') });
    await app.click(field, { focuses: field });
  },
  async 'sets and steps ranges'(app, spinner) {
    await app.set({ on: slider, to: 77 });
    await app.click(slider, { focuses: slider });
    await app.press('Right', { changes: slider });
    await app.press('Left', { changes: slider });
    await app.click({ ...spinner, at: [10, 10] }, { focuses: spinner });
    await app.press('Up', { shows: { ...spinner, value: '43' } });
    await app.press('Down', { shows: { ...spinner, value: '42' } });
  },
  async 'types and selects'(app) {
    await app.selectText({ on: field, from: 0, to: 5 });
    await app.expect({ ...field, selection: 'hello' });
    await app.type('new text', { into: field });
  },
  async 'sees names and lists change, and a dialog'(app) {
    await app.click(button('Submit'), { shows: anywhere({ name: 'Status: Submitted' }) });
    await app.click(button('Submit'), { shows: anywhere({ name: 'Status: Ready' }) });
    await app.click(button('Add Item'), { shows: anywhere({ name: 'Item 6' }) });
    await app.click(button('Remove Item'), { hides: anywhere({ name: 'Item 6' }) });
    await app.click(button('Open Dialog'), { opens: 'dialog' });
    await app.click(button('Close Dialog'), { closes: 'dialog' });
  },
  async 'captures a window and an element'(app) {
    await app.screenshot('whole');
    await app.screenshot('button', { of: button('OK') });
  },
};

const mistakes = [
  { expect: { role: 'buton' } },
  { expect: { role: 'button', nth: 0 } },
  { set: { on: slider, to: 'NaN' } },
  { selectText: { on: field, from: 5, to: 2 } },
  { click: button('OK'), button: 'fourth', shows: field },
  { drag: { from: slider, to: field, for: '-1s' }, shows: field },
];

for (const toolkit of ['gtk', 'qt']) {
  // Debian has PyQt, which is written the same.
  const script = join(folder, `${toolkit}.py`);
  writeFileSync(script, readFileSync(sourceOf(toolkit), 'utf8').replaceAll('PySide6', 'PyQt6'));
  const app = { path: '/usr/bin/python3', args: [script] };
  const out = (name) => join(folder, `${toolkit} ${name}`);
  for (const [title, behave] of Object.entries(behaviours))
    test(`${toolkit} ${title}`, async (t) =>
      behave(await launch(app, { test: t, windows: { dialog }, out: out(title) }), spinners[toolkit]));
  test(`${toolkit} refuses mistakes, and fails what does not come`, async () => {
    const planOf = (step) => ({ app, scenarios: { one: { steps: [{ timeout: '1s', ...step }] } } });
    for (const step of mistakes) await assert.rejects(run(planOf(step)), InvalidInput);
    for (const [index, expect] of [button('Missing'), button('OK', { absent: true })].entries())
      assert.equal((await run(planOf({ expect }), { out: out(index) })).status, 'failed');
  });
}
