import { readFileSync } from 'node:fs';
import test from 'ava';
import fc from 'fast-check';
import { marked } from 'marked';
import { SaxesParser } from 'saxes';
import { annotationsOf } from '../../dist/reports/annotations.js';
import { renderJunit } from '../../dist/reports/junit.js';
import { summaryOfRuns } from '../../dist/reports/markdown.js';
import { table } from '../../dist/reports/text.js';
import { seeded } from '../rig/plan/_plans.js';
import { hostile, saveRun, scenario, timing } from '../support/results.js';
import { sandbox } from '../support/sandbox.js';

function elementsOf(xml) {
  const [parser, elements] = [new SaxesParser(), []];
  parser.on('opentag', ({ name, attributes }) => elements.push({ tag: name, ...attributes, text: '' }));
  parser.on(
    'text',
    (text) => elements.length > 0 && Object.assign(elements.at(-1), { text: elements.at(-1).text || text }),
  );
  parser.write(xml).close();
  return elements;
}

const digestOf = (text) => ({
  ...{
    status: 'failed',
    subject: text,
    tally: 'one',
    seconds: new Map(),
    jobs: [{ label: text, status: 'failed', tally: 'one' }],
    omissions: [{ kind: 'not measured', suite: text, name: text, reason: text }],
  },
  cases: [{ suite: text, name: text, stage: 's', status: 'failed', reason: text, plan: text, place: { line: 7 } }],
});

const pieces = fc.constantFrom(
  ...hostile.split(/(?= |\n)/),
  ...'<>&"\\|`*_~#-=+!:\n\r\t1.) '.split(''),
  '---',
  '    ',
  'www.e.test',
);
const texts = fc.array(pieces, { minLength: 1, maxLength: 8 }).map((all) => `a${all.join('')}a`);

test('any text stays text in JUnit, Markdown and annotations', (t) => {
  const tagsOf = (text) =>
    marked
      .parse(summaryOfRuns(digestOf(text), { runs: [] }))
      .replace(/<br>|<!---->/g, '')
      .match(/<\/?\w+/g);
  const property = fc.property(texts, (text) => {
    const digest = digestOf(text);
    const failure = elementsOf(renderJunit(digest)).find(({ tag }) => tag === 'failure');
    if (!/[\p{Cc}\p{Cs}]/u.test(text)) t.is(failure.message, text);
    t.deepEqual(tagsOf(text), tagsOf('plain'));
    t.regex(annotationsOf(digest, text)[0], /^::error file=[^,:\n\r]*,line=7,title=[^,:\n\r]*::[^\n\r]*$/);
  });
  fc.assert(property, seeded);
});

async function report(box, ...args) {
  const ending = await box.command(['report', ...args]).done;
  const out = /^Report: (.*)report\.html$/m.exec(ending.stdout)?.[1];
  const read = (name) => readFileSync(out.startsWith('/') ? out + name : box.path(out + name), 'utf8');
  return { ...ending, read, junit: () => elementsOf(read('junit.xml')) };
}

test('blocked is an error, and only what nobody asked for is skipped', async (t) => {
  const box = sandbox(t);
  const scenarios = [scenario('a', 'blocked', { reason: hostile }), scenario('b', 'failed'), scenario('c')];
  const tally = { requested: 1, completed: 1 };
  scenarios[2].passes.push({ name: 'cpu', durationMs: 1500, warmup: tally, cycles: tally, helpers: [] });
  const manual = [{ what: 'VoiceOver', status: 'not verified' }];
  const { code, junit, stdout } = await report(box, saveRun(box, 'run', { status: 'failed', scenarios, manual }));
  t.is(code, 1);
  t.like(junit()[0], { tests: '4', failures: '1', errors: '1' });
  t.deepEqual(
    junit()
      .filter(({ tag }) => tag === 'skipped')
      .map(({ message }) => message),
    ['Not verified: a person must check this'],
  );
  t.is(junit().find(({ tag }) => tag === 'skipped').text, 'Not verified: a person must check this');
  t.deepEqual(
    junit()
      .filter(({ tag }) => tag === 'testcase')
      .map(({ time }) => time),
    ['0.000', '0.000', '1.500', '0.000'],
  );
  t.notRegex(stdout, /^\s*::|##\[/m);
});

test('shards merge without pooling, and a scenario that ran in none is no pass', async (t) => {
  const box = sandbox(t);
  const shard = (name, own, other, more) =>
    saveRun(box, name, {
      scenarios: [scenario(own)],
      leftOut: [{ scenario: other, what: 'scenario', reason: 'not chosen with --scenario' }],
      metrics: { timings: [timing('open', [name.length], { scenario: own })] },
      ...more,
    });
  const [one, two, mac] = [
    shard('a', 'search', 'about'),
    shard('bb', 'about', 'search'),
    shard('ccc', 'search', 'about', { platform: 'macos' }),
  ];
  const whole = await report(box, one, two, mac);
  t.is(whole.code, 0);
  t.regex(whole.stdout, /^✓ a \(linux\) {2}1 scenario: 1 passed\n/);
  t.deepEqual(whole.read('summary.md').match(/search \| open \| 1 \| \d ms/g), [
    'search | open | 1 | 1 ms',
    'search | open | 1 | 3 ms',
  ]);
  for (const runs of [
    [one, mac],
    [one, shard('other plan', 'about', 'search', { sha256: 'b' })],
  ]) {
    const partial = await report(box, ...runs);
    t.is(partial.code, 2);
    t.like(
      partial.junit().find(({ tag }) => tag === 'error'),
      { message: 'plan.yaml has this scenario, and none of these runs ran it.' },
    );
  }
});

test('an unfinished run is shown as such, and a newer one is refused', async (t) => {
  const box = sandbox(t);
  const unfinished = await report(box, saveRun(box, 'fine'), saveRun(box, 'killed', { status: 'running' }));
  t.is(unfinished.code, 2);
  t.regex(unfinished.read('summary.md'), /^## .* Unfinished/);
  t.is(unfinished.junit()[0].errors, '1');
  const newer = await report(box, saveRun(box, 'newer', { schemaVersion: 2 }));
  t.is(newer.code, 2);
  t.regex(newer.stderr, /newer than this apprig reads/);
});

test('a result cannot get a private file into its page', async (t) => {
  const box = sandbox(t);
  const scenarios = ['private/a.png', 'evidence/../private/a.png'].map((picture) =>
    scenario(picture, 'failed', { picture }),
  );
  const folder = saveRun(box, 'run', { status: 'failed', scenarios });
  box.write('run/private/a.png', 'secret');
  t.notRegex((await report(box, folder)).read('report.html'), /base64,/);
});

test("reporting one shard in place exits 2, and leaves the shard's own verdict", async (t) => {
  const box = sandbox(t);
  const folder = saveRun(box, 'one', { leftOut: [{ scenario: 'about', what: 'scenario', reason: 'not chosen' }] });
  t.is((await box.command(['report', folder]).done).code, 2);
  t.regex(readFileSync(`${folder}/summary.md`, 'utf8'), /^## .* Passed/);
});

test("a table's columns line up under wide and combining characters", (t) => {
  const rows = [
    ['name', 'p50'],
    ['検索する', '1.0'],
    ['cafe\u0301', '22.0'],
  ];
  t.deepEqual(
    table(rows, (_, text) => text),
    ['name         p50', '検索する     1.0', 'cafe\u0301        22.0'],
  );
});
