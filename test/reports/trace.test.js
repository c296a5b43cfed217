import { cpSync, readFileSync } from 'node:fs';
import test from 'ava';
import sharp from 'sharp';
import { hostile, saveRun, scenario } from '../support/results.js';
import { inProject, sandbox } from '../support/sandbox.js';
import { useBrowser } from './_browser.js';

const { open } = useBrowser(test);

function released(box) {
  cpSync(inProject('test/released/v1-trace'), box.path('run'), { recursive: true });
  return box.path('run');
}

test.serial('a released trace is stepped through, searched and copied from by keyboard', async (t) => {
  const box = sandbox(t);
  const { page, trouble } = await open(box, released(box), { permissions: ['clipboard-read', 'clipboard-write'] });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const panel = page.getByRole('tabpanel');
  t.regex(await panel.textContent(), /^press: "Escape", closes: "main".*At the failure.*waiting for "main" to close/s);

  // Past the call log and the trace's heading.
  await press('Tab', 'Tab', 'Tab', 'ArrowUp');
  t.regex(await panel.textContent(), /^click: \{ name: "Add note" \}.*with the target marked/s);
  const { channels } = await sharp(await panel.getByRole('img', { name: 'After the step' }).screenshot()).stats();
  t.true(channels[0].stdev > 5, 'the picture is drawn');
  t.is(await panel.locator('rect.target').count(), 1);
  await press('Home');
  t.regex(await panel.textContent(), /^launch/);

  await press('Tab');
  await page.keyboard.type('BUTTON a');
  t.regex(await page.textContent('output'), /^2 of \d+ elements$/);
  await press('Tab', 'ArrowDown', 'Enter');
  await page.getByText(/^Copied/).waitFor();
  t.is(await page.evaluate('navigator.clipboard.readText()'), '{ role: button, name: "Activity" }');
  t.deepEqual(trouble, []);
});

test.serial("on a phone, a step's pictures are right under it, and in view once it is chosen", async (t) => {
  const box = sandbox(t);
  const { page } = await open(box, released(box), { viewport: { width: 360, height: 740 }, hasTouch: true });
  const tabs = page.getByRole('tab');
  await tabs.nth(1).tap();
  const parts = [tabs.nth(1), page.getByRole('tabpanel').locator('.shots'), tabs.nth(2)];
  const [chosen, shots, next] = await Promise.all(parts.map((part) => part.boundingBox()));
  t.true(chosen.y > -1 && chosen.y < shots.y && shots.y < next.y);
  t.true(shots.y + shots.height < 741);
});

test.serial('a merged page keeps traces on a phone, with text as text, and says what it lacks', async (t) => {
  const box = sandbox(t);
  const shot = { picture: 'private/a.png', width: 9, height: 9, atMs: 0, targets: [] };
  const step = { action: hostile, completed: false, startMs: 0, durationMs: 1, before: { why: hostile }, after: shot };
  const trace = {
    ...{ schemaVersion: 1, earlierSteps: 0, steps: [{ ...step, callLog: [{ atMs: 0, message: hostile }] }] },
    tree: { windows: [{ title: hostile, elements: [{ depth: 40, selector: hostile, details: hostile }] }] },
  };
  const files = ['evidence/odd.json', 'evidence/torn.json', 'private/odd.json'];
  const scenarios = files.map((file) => scenario(file, 'failed', { trace: file }));
  const odd = saveRun(box, 'odd', { status: 'failed', scenarios });
  for (const file of files) box.write(`odd/${file}`, JSON.stringify(trace).slice(0, file.includes('torn') ? 50 : 1e6));
  box.write('odd/private/a.png', readFileSync(inProject('test/released/v1/run/evidence/stuck-1.png')));
  const { page, trouble } = await open(box, [odd, released(box)], { viewport: { width: 360, height: 740 } });
  await page.evaluate('for (const one of document.querySelectorAll("details")) one.open = true');
  const [first, second] = [0, 1].map((index) => page.locator('.trace').nth(index));
  t.is(await first.locator('img, image').count(), 0);
  t.regex(await first.textContent(), /No picture\. <img src=x.*Not in this page: see private\/a\.png/s);
  t.true((await second.locator('image').count()) > 0);
  t.regex(await page.textContent('body'), /torn\.json is damaged.*private\/odd\.json is missing/s);
  t.is(await page.evaluate('document.documentElement.scrollWidth'), 360);
  t.deepEqual(trouble, []);
});
