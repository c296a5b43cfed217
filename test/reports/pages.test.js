// Each kind of page, from stored results, on a phone.
import { cpSync, readFileSync } from 'node:fs';
import test from 'ava';
import { comparisonLines } from '../../dist/reports/comparison-text.js';
import { digestOfComparison } from '../../dist/reports/digest.js';
import { writeComparisonReports, writeRunReports } from '../../dist/reports/files.js';
import { judgeHeapGrowth } from '../../dist/rig/checks/memory.js';
import { mergeRuns } from '../../dist/rig/results/merge.js';
import { readComparison, readRun } from '../../dist/rig/results/saved.js';
import { saveRun, scenario, timing } from '../support/results.js';
import { inProject, sandbox } from '../support/sandbox.js';
import { useBrowser } from './_browser.js';

const { show } = useBrowser(test);
const stored = (path) => inProject(`test/released/${path}`);
const picture = readFileSync(stored('v1/run/evidence/stuck-1.png'));

async function onPhone(t, out) {
  const { page, trouble } = await show(out, { viewport: { width: 360, height: 740 } });
  t.is(await page.evaluate('document.documentElement.scrollWidth'), 360);
  t.deepEqual(trouble, []);
  return page;
}

async function pageOfRuns(t, box, ...folders) {
  const runs = await Promise.all(folders.map(async (folder) => ({ ...(await readRun(folder)), folder })));
  await writeRunReports(box.root, mergeRuns(runs));
  return onPhone(t, box.root);
}

async function pageOfComparison(t, comparison) {
  const { root } = sandbox(t);
  await writeComparisonReports(root, comparison);
  return onPhone(t, root);
}

const metric = (name, verdict, before, change, more) => ({
  ...{ scenario: 'search', name, verdict, decides: true, pairs: 10, better: 'lower', boundary: 'a to b', unit: 'ms' },
  // A median that is at odds with the change, as with few pairs.
  ...{ before, after: before + 2 * change, change, changeInterval: [change - 1, change + 1], confidence: 99.667 },
  ...{ changePercent: (100 * change) / before, interval: [-1, 1].map((end) => (100 * (change + end)) / before) },
  ...{ threshold: Math.max(1, before / 10), detectable: 1, pairsNeeded: null, ...more },
});

const comparisonOf = async (parts) => ({
  ...(await readComparison(stored('v1/comparison'))),
  ...{ pairs: 10, checks: [], memory: [], cpu: [], leftOut: [], ...parts },
});

test('a comparison that ran out of time says to raise the time too', async (t) => {
  const metrics = [metric('open', 'inconclusive', 200, 10, { pairsNeeded: 90 })];
  const adviceOf = async (outOfTime) =>
    digestOfComparison(await comparisonOf({ metrics, outOfTime }), '').cases.find(({ name }) => name === 'open').reason;
  t.regex(await adviceOf(true), /90 pairs: raise --max-time and --max-pairs,/);
  t.regex(await adviceOf(false), /90 pairs: raise --max-pairs,/);
});

test.serial('a comparison has measured medians, a marked estimate, a legend, and all of a row in view', async (t) => {
  const metrics = [
    metric('open', 'improved', 200, -50),
    metric('launch', 'inconclusive', 177, 11, { decides: false }),
    metric('cycle', 'unchanged', 0.1, -0.02, { decides: false }),
  ];
  const leftOut = [{ scenario: 'start', what: 'verdict', reason: 'it has no measure, mark or budget' }];
  const comparison = await comparisonOf({ status: 'passed', metrics, leftOut });
  const page = await pageOfComparison(t, comparison);
  t.regex(
    await page.textContent('header'),
    /3 metrics after 10 pairs: 1 improved, 1 unchanged, 1 not decided \("launch"\)/,
  );
  t.is(await page.textContent('figcaption'), 'open improved from 200 ms to 100 ms, an estimated -25.0%');
  t.regex(await page.textContent('main'), /confidence of 99\.66% or more.*in brackets does not decide/);
  const cells = page.getByLabel('Metrics of search').locator('td');
  const rights = await cells.evaluateAll((all) => all.map((cell) => cell.getBoundingClientRect().right));
  t.true(rights.length === 21 && rights.every((right) => right <= 360), String(rights));
  const text = comparisonLines(comparison, '', (_, plain) => plain).join('\n');
  t.regex(
    text,
    /"cycle" is unchanged: it went from 0\.1 ms to 0\.06 ms, and .* only a change of 1 ms or more counts\./,
  );
  t.regex(text, /The scenario "start" needs no verdict: it has no measure, mark or budget\./);
});

test.serial('a comparison of memory names all that gained', async (t) => {
  const growing = Array.from({ length: 10 }, (_, index) => ({ name: `Class${index}`, before: 0, after: 100 }));
  const metrics = [metric('heapPerCycle', 'regressed', 24, 1000, { unit: 'B', threshold: 256 })];
  const memory = [{ scenario: 'search', growing, held: [] }];
  const page = await pageOfComparison(t, await comparisonOf({ status: 'failed', metrics, memory }));
  t.regex(
    await page.textContent('.problem'),
    /"heapPerCycle" regressed: 24 B before and 1\.98 KiB after\. The change is an estimated \+1000 B/,
  );
  t.regex(await page.textContent('main'), /Grows more, a cycle: Class0.*Class9 \(new, 100 B\)\./);
});

test.serial('a leak is plotted first, with its limit, and an exceeded budget is in the table', async (t) => {
  const box = sandbox(t);
  const leaky = scenario('search', 'failed', { name: 'open max budget' });
  leaky.checks.push({ name: 'heap growth', stage: 'memory', status: 'failed', reason: 'It grows.' });
  const samples = [0, 1, 2, 3].map((cycle) => ({ cycle, value: 1000 * cycle }));
  const metrics = {
    timings: [timing('close', [1, 2], { budgets: { max: 9 } }), timing('open', [5, 30], { budgets: { max: 20 } })],
    growth: [{ scenario: 'search', name: 'heapBytes', perCycle: 1000, limit: 64, baseline: 0, final: 3000, samples }],
  };
  const page = await pageOfRuns(t, box, saveRun(box, 'run', { status: 'failed', scenarios: [leaky], metrics }));
  t.deepEqual(await page.locator('figcaption b').allTextContents(), ['Live heap', 'open', 'close']);
  const [slope, limit] = await Promise.all(['.trend', '.allowed'].map((line) => page.locator(line).boundingBox()));
  t.true(slope.y < limit.y);
  const budgets = page.getByLabel('Figures of search').locator('tr > :last-child');
  t.deepEqual(await budgets.allTextContents(), ['budget', 'max 9 ms', 'over max 20 ms']);
});

test.serial('a leak that starts late has one rate, in its plot and in the summary', async (t) => {
  const box = sandbox(t);
  const samples = Array.from({ length: 40 }, (_, cycle) => ({ cycle, value: 8192 * Math.max(0, cycle - 29) }));
  const grew = [{ name: 'blocks of 8000 B', countPerCycle: 1, bytesPerCycle: 4096 }];
  const heap = { scenario: 'search', name: 'heapBytes', perCycle: 0, baseline: 0, final: 81_920, samples, grew };
  const check = { ...judgeHeapGrowth(heap, 1024), stage: 'memory' };
  t.regex(check.reason, /grows by 8 KiB a cycle in the last quarter.*\n.*8000 B: \+1 \(50% of the growth\)/);
  const run = { status: 'failed', scenarios: [scenario('search', 'failed', check)], metrics: { growth: [heap] } };
  const page = await pageOfRuns(t, box, saveRun(box, 'run', run));
  t.regex(await page.textContent('figcaption'), /^Live heap \+8 KiB a cycle in the last quarter/);
  t.regex(readFileSync(box.path('summary.md'), 'utf8'), /\| search \| Failed \| 8 KiB \|/);
});

test('a differential flame graph colours only what changed in every launch', async (t) => {
  const box = sandbox(t);
  const profiles = {
    before: (launch) => `main;draw 400\nmain;gone 300\nmain;noisy ${100 + 100 * launch}\nmain;tiny 5\n`,
    after: (launch) => `main;draw 700\nmain;gone 100\nmain;noisy ${250 + 100 * launch}\nmain;tiny 15\n`,
  };
  const [stacks, launchStacks] = [{}, {}];
  const save = (name, text) => box.write(`evidence/${name}`, text) && `evidence/${name}`;
  for (const [build, textOf] of Object.entries(profiles)) {
    const texts = [0, 1, 2, 3, 4].map(textOf);
    launchStacks[build] = texts.map((text, launch) => save(`${build}-${launch}`, text));
    stacks[build] = save(build, texts.join(''));
  }
  const cpu = [{ scenario: 'search', weightUnit: 'ns', cycles: 5, functions: [], total: null, stacks, launchStacks }];
  await writeComparisonReports(box.root, await comparisonOf({ cpu }));
  const page = await onPhone(t, box.root);
  const hueOf = async (name) => /\d+/.exec(await page.getAttribute(`g[name=${name}] rect`, 'fill'))[0];
  t.deepEqual(await Promise.all(['draw', 'gone', 'noisy', 'tiny'].map(hueOf)), ['4', '212', '0', '0']);
});

test.serial('a screenshot that differs is shown beside its baseline and the difference', async (t) => {
  const box = sandbox(t);
  const files = { picture: 'evidence/a.png', baseline: 'evidence/b.png', diff: 'evidence/c.png' };
  const folder = saveRun(box, 'run', { status: 'failed', scenarios: [scenario('looks', 'failed', files)] });
  for (const file of Object.values(files)) box.write(`run/${file}`, picture);
  const images = (await pageOfRuns(t, box, folder)).locator('.problem img');
  t.deepEqual(await images.evaluateAll((all) => all.map(({ alt, naturalWidth }) => naturalWidth > 0 && alt)), [
    'This run',
    'Baseline',
    'Difference',
  ]);
});

for (const [ending, reason] of [
  ['blocked', /^Blocked: \w+/],
  ['interrupted', /interrupted before its end/],
])
  test.serial(`a run and a comparison that were ${ending} open on that`, async (t) => {
    const comparison = await readComparison(stored(`v1-endings/comparison-${ending}`));
    for (const page of [
      await pageOfRuns(t, sandbox(t), stored(`v1-endings/${ending}`)),
      await pageOfComparison(t, comparison),
    ]) {
      t.regex(await page.textContent('h1'), new RegExp(ending, 'i'));
      t.regex(await page.textContent('.problem'), reason);
    }
  });

test.serial("in a large matrix, a job's name leads with what is its own, and its link with its failure", async (t) => {
  const box = sandbox(t);
  const jobs = Array.from({ length: 40 }, (_, index) => {
    const failure = { place: { line: 9, step: '2', cycle: index }, picture: 'evidence/a.png' };
    const status = index % 10 === 7 ? 'failed' : 'passed';
    const scenarios = [scenario('search', status, status === 'failed' ? failure : {})];
    const folder = saveRun(box, `apprig-results-job${index}`, { status, scenarios });
    if (status === 'failed') cpSync(stored('v1/run/evidence/stuck-1.png'), `${folder}/evidence/a.png`);
    return folder;
  });
  const page = await pageOfRuns(t, box, ...jobs);
  const [list, failure] = await Promise.all(
    ['nav', '.problem'].map((part) => page.locator(part).first().boundingBox()),
  );
  t.true(list.y < failure.y);
  const leading = (await page.locator('nav li > span').allTextContents()).slice(0, 5);
  t.deepEqual(leading, ['✗ job7', '✗ job17', '✗ job27', '✗ job37', '✓ job0']);
  t.is(await page.textContent('main h2'), '✗ job7: search');
  t.regex(readFileSync(box.path('summary.md'), 'utf8'), /^## .*\n\n.*\n\n\| Job .*\n.*\n\| job7 \| ❌ Failed/);
  for (const index of [27, 7]) {
    await page
      .locator('nav')
      .getByRole('link', { name: `job${index}: search`, exact: true })
      .click();
    t.is(await page.textContent(':target h3'), `Failed: job${index}: search, cycle ${index}, step 2`);
    const { y, height } = await page.locator(':target img').boundingBox();
    t.true(y > 0 && y + height < 740);
  }
});
