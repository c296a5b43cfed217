// With apprig and Vitest installed: npx vitest run vitest.test.ts
import { fileURLToPath } from 'node:url';
import { launch } from 'apprig';
import { expect, test } from 'vitest';

const built = (name: string): string => fileURLToPath(new URL(`../control/build/${name}`, import.meta.url));
const path = { linux: built('control'), macos: built('Control.app') };

test('each search term is typed as it is', { timeout: 60_000 }, async (context) => {
  // As the test ends, this closes the app, and fails the test if it crashed, hung or showed an alert.
  const app = await launch({ path }, { test: context });
  const search = { role: 'textfield', name: /^Search/ };

  for (const term of ['audit', 'café', '42']) {
    if ((await app.count(search)) === 0) await app.press('Mod+F', { shows: search, measure: 'open' });
    await app.type(term, { into: search });
    const { value } = await app.read(search);
    expect(value).toBe(term);
  }
  await app.press('Escape', { hides: search });
});
