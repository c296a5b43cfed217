import { readFileSync, statSync } from 'node:fs';
import test from 'ava';
import { hostile, saveRun, scenario, timing } from '../support/results.js';
import { sandbox } from '../support/sandbox.js';
import { useBrowser } from './_browser.js';

const { open } = useBrowser(test);

function richRun(box, cycles) {
  const samples = Array.from({ length: cycles }, (_, index) => (index === 37 ? 900 : 4 + (index % 7)));
  const cpu = {
    totalWeight: 4,
    weightUnit: 'ns',
    functions: [{ name: hostile, self: 3, total: 3 }],
    stacks: 'evidence/cpu.folded',
  };
  const heap = {
    scenario: 'search',
    name: 'heapBytes',
    perCycle: 1,
    baseline: 0,
    final: 9,
    samples: samples.map((_, cycle) => ({ cycle, value: cycle })),
  };
  const folder = saveRun(box, 'run', {
    status: 'failed',
    scenarios: [
      scenario('search'),
      scenario(hostile, 'failed', {
        reason: hostile,
        place: { line: 24, step: '3', cycle: 37, source: '- press: Escape' },
      }),
    ],
    metrics: {
      timings: ['open', 'type', 'close', 'cycle', hostile].map((name) =>
        timing(name, samples, { budgets: { p95: 200 } }),
      ),
      growth: [heap],
      profiles: [{ scenario: 'search', profiler: 'cpu', cycles, table: 't', rows: 4, cpu }],
    },
  });
  box.write('run/evidence/cpu.folded', 'main;<img src=x onerror=alert(1)></script> 3\nmain;draw 1\n');
  return folder;
}

test.serial('on a phone it opens on the failure, asks for nothing, and keeps text as text', async (t) => {
  const box = sandbox(t);
  const { page, trouble } = await open(box, richRun(box, 100), { viewport: { width: 360, height: 740 } });
  t.regex(await page.textContent('h1'), /Failed/);
  const problem = page.locator('.problem');
  t.regex(await problem.textContent(), /cycle 37, step 3<img src=x onerror.*plan\.yaml:24 +- press: Escape/s);
  t.true((await problem.boundingBox()).y < 300);
  t.is(await page.locator('img').count(), 0);
  t.is(await page.evaluate('document.documentElement.scrollWidth'), 360);
  t.deepEqual(await page.locator('.d3-flame-graph-label').allTextContents(), [
    'all',
    'main',
    '<img src=x onerror=alert(1)></script>',
    'draw',
  ]);
  t.is(await page.evaluate('getComputedStyle(document.querySelector(".d3-flame-graph-label")).fontSize'), '12px');
  t.deepEqual(trouble, []);
});

test.serial('it works by keyboard, and in the dark', async (t) => {
  const box = sandbox(t);
  const { page } = await open(box, richRun(box, 100), { colorScheme: 'dark' });
  t.is(await page.evaluate('getComputedStyle(document.body).backgroundColor'), 'rgb(16, 20, 24)');
  // The first link leads from the failure to its scenario.
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  t.is(await page.textContent(':target'), '✓ search');
  for (const key of ['Tab', 'Tab']) await page.keyboard.press(key);
  await page.keyboard.type('DRAW');
  await page.waitForSelector('.flame rect[fill="#e0a3ff"]');
  t.is(await page.locator('.flame rect[fill="#e0a3ff"]').count(), 1);
});

test.serial('the flame graph works by keyboard and by touch, counts matches and keeps its zoom', async (t) => {
  const box = sandbox(t);
  const folder = richRun(box, 10);
  box.write('run/evidence/cpu.folded', `main;paint;paint_row 6\nmain;parse 3\nmain;deep${';x'.repeat(60)} 1\n`);
  const { page, trouble } = await open(box, folder, { hasTouch: true });
  const [area, status] = [page.locator('.flame'), page.locator('[data-frames] output')];
  const fills = (name) =>
    page.waitForFunction(
      (frame) =>
        document.querySelector(`g[name=${frame}] rect`).width.baseVal.value >
        document.querySelector('.flame').clientWidth - 1,
      name,
    );
  await page.getByLabel('Find a function').fill('paint');
  t.is(await status.textContent(), '2 matches, with 60.0% of the time');
  for (const key of ['Tab', 'Tab', 'ArrowDown', 'ArrowDown', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  t.is(await status.textContent(), 'parse: 30.0%');
  await fills('parse');
  await page.setViewportSize({ width: 500, height: 700 });
  await page.waitForFunction('document.querySelector(".flame svg").width.baseVal.value < 500');
  await fills('parse');
  await page.keyboard.press('Escape');
  await page.locator('g[name=deep] rect').tap();
  t.is(await status.textContent(), 'deep: 10.0%');
  await fills('deep');
  await area.evaluate((element) => element.scrollTo(0, 400));
  await page.getByRole('button', { name: 'Zoom out' }).tap();
  t.deepEqual([await area.evaluate(({ scrollTop }) => scrollTop), await status.textContent()], [0, 'all: 100.0%']);
  t.deepEqual(trouble, []);
});

test.serial('10,000 cycles make a small page that keeps the one slow cycle', async (t) => {
  const box = sandbox(t);
  const folder = richRun(box, 10_000);
  const { page } = await open(box, folder);
  t.true(statSync(`${folder}/report.html`).size < 1e6);
  t.true((await page.locator('*').count()) < 2000);
  const [line, budget] = await Promise.all(
    ['.plot path:not(.other)', '.plot .limit line'].map((part) => page.locator(part).first().boundingBox()),
  );
  t.true(line.y < budget.y);
  t.true(readFileSync(`${folder}/summary.md`, 'utf8').length < 65_536);
});
