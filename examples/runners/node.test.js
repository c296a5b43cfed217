// With apprig installed: node --test node.test.js
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { launch } from 'apprig';

const built = (name) => fileURLToPath(new URL(`../control/build/${name}`, import.meta.url));
const path = { linux: built('control'), macos: built('Control.app') };

test('About opens a second window, and closes again', async (t) => {
  // As the test ends, this closes the app, and fails the test if it crashed, hung or showed an alert.
  const app = await launch({ path }, { test: t, windows: { about: { has: { text: /^Version/ } } } });

  await app.menu(['Help', 'About'], { opens: 'about' });
  assert.equal((await app.windows()).length, 2);
  await app.press('Mod+W', { closes: 'about' });
});
