// With apprig and ava installed: npx ava ava.test.js --timeout 2m
import { fileURLToPath } from 'node:url';
import { launch } from 'apprig';
import test from 'ava';

const built = (name) => fileURLToPath(new URL(`../control/build/${name}`, import.meta.url));
const path = { linux: built('control'), macos: built('Control.app') };

test('the search field takes text', async (t) => {
  // As the test ends, this closes the app, and fails the test if it crashed, hung or showed an alert.
  const app = await launch({ path }, { test: t });
  const search = { role: 'textfield', name: /^Search/ };

  await app.press('Mod+F', { shows: search, measure: 'open' });
  await app.type('audit', { into: search });
  t.like(await app.read(search), { value: 'audit', focused: true });
});
