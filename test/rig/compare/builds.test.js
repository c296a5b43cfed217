import { readFileSync, writeFileSync } from 'node:fs';
import test from 'ava';
import { leftovers } from '../../support/control.js';
import { eventually, sandbox } from '../../support/sandbox.js';

/** A headless build that reports the time that it is told to, so that no verdict rests on this host's speed. */
const build = (box, name, value, more = '') =>
  box.write(name, `#!/bin/sh\necho '{"name":"parse","value":'${value}'}' >> "$APPRIG_MARKS"\n${more}\n`, 0o755);

/** Its cycle is so slow that no other build's can seem to have regressed. */
const slowBuild = (box, name, value) => build(box, name, value, 'sleep 0.5');

const plan = (more = '') => `app: { path: ./old }
scenarios:
  harness:
    cycles: 1
    marks: { parse: { kind: duration, boundary: first byte to last row } }
    ${more}
    steps:
      - run: ["\${app.path}"]
`;

test('builds with the same figures exit 0 at the first look, and every launch is recorded in ABBA order', async (t) => {
  const box = sandbox(t);
  const { code, comparison, text } = await box.compare(plan(), slowBuild(box, 'old', 20), build(box, 'new', 20));
  t.is(code, 0, text);
  t.like(comparison, { schemaVersion: 1, status: 'passed', pairs: 10, cleanup: { status: 'passed' } });
  t.deepEqual(
    comparison.metrics.map(({ name, decides }) => [name, decides]),
    [
      ['parse', true],
      ['cycle', false],
    ],
  );
  t.is(comparison.launches.map((launch) => launch.build[0]).join(''), 'baab'.repeat(5));
  t.like(comparison.launches[2], { order: 3, pair: 2, values: { parse: 20 }, samples: { parse: [20] } });
  t.is(typeof comparison.launches[2].load, 'number');
  t.deepEqual(leftovers(box), []);
});

const verdicts = [
  [24, [], 1, { verdict: 'regressed', changePercent: 20, interval: [20, 20] }],
  [24, ['--threshold', '25 %'], 0, { verdict: 'unchanged', threshold: 5 }],
  [15, [], 0, { verdict: 'improved', changePercent: -25 }],
];

for (const [value, flags, exit, metric] of verdicts) {
  test(`${value} ms against 20 is ${metric.verdict} ${flags}`, async (t) => {
    const box = sandbox(t);
    const { code, comparison } = await box.compare(plan(), slowBuild(box, 'old', 20), build(box, 'new', value), [
      '--max-pairs',
      '4',
      ...flags,
    ]);
    t.is(code, exit);
    t.like(comparison.metrics[0], metric);
  });
}

test('an inconclusive comparison exits 2, and says what it could detect and what it would take', async (t) => {
  const box = sandbox(t);
  const noisy = build(box, 'new', `$(echo >> ${box.path('n')}; echo $((18 + $(wc -l < ${box.path('n')}) % 2 * 5)))`);
  const { code, stdout, comparison } = await box.compare(plan(), slowBuild(box, 'old', 20), noisy, [
    '--max-pairs',
    '4',
  ]);
  t.deepEqual([code, comparison.status], [2, 'inconclusive']);
  t.regex(stdout, /4 pairs could detect a change of [\d.]+% .* would take about \d+ pairs/);
});

test('a build that fails its steps fails the comparison, and is named', async (t) => {
  const box = sandbox(t);
  const { code, stdout, comparison } = await box.compare(
    plan(),
    build(box, 'old', 20),
    build(box, 'new', 20, 'exit 3'),
  );
  t.deepEqual([code, comparison.launches.length], [1, 2]);
  t.regex(stdout, /✗ after build, harness, cycle 1, step 1 .*\n {2}new exited with status 3/);
});

test('a budget that both builds exceed does not count', async (t) => {
  const box = sandbox(t);
  const over = plan('budgets: { parse: { max: 1ms } }');
  const builds = [slowBuild(box, 'old', 20), build(box, 'new', 20)];
  const { code, comparison } = await box.compare(over, ...builds, ['--max-pairs', '4']);
  t.deepEqual([code, comparison.checks], [0, []]);
});

test('a missing build is blocked, and never passes for want of samples', async (t) => {
  const box = sandbox(t);
  const { code, comparison } = await box.compare(plan(), build(box, 'old', 20), './none');
  t.is(code, 2);
  t.like(comparison.checks[0], { status: 'blocked', build: 'after' });
});

test('--max-time ends a launch that would go on, and Ctrl-C leaves a file that says so', async (t) => {
  const box = sandbox(t);
  const [old, slow] = [build(box, 'old', 20), build(box, 'new', 20, `touch ${box.path('began')}; sleep 600`)];
  const patient = `${plan()}        timeout: 10min\n`;
  const started = box.startComparison(patient, old, slow);
  await eventually('the slow launch', () => box.filesIn('.').includes('began'));
  t.is(started.saved('comparison').status, 'running');
  started.child.kill('SIGINT');
  t.like(await started.done, { code: 130, comparison: { status: 'interrupted' } });
  t.like(await box.compare(patient, old, slow, ['--max-time', '2s']), { code: 2, comparison: { outOfTime: true } });
  t.deepEqual(leftovers(box), []);
});

const deciders = [
  [
    'a budgeted cycle, and its p95',
    plan('budgets: { cycle: { p95: 1s } }').replace('cycles: 1', 'cycles: 20'),
    ['parse', 'cycle', 'cycle p95'],
  ],
  ['the cycle, when there is nothing else', plan().replace(/ {4}marks.*\n/, ''), ['cycle']],
];

for (const [what, text, names] of deciders) {
  test(`${what} decides`, async (t) => {
    const box = sandbox(t);
    const old = build(box, 'old', 20, 'true');
    const { comparison } = await box.compare(text, old, old, ['--max-pairs', '1']);
    t.deepEqual(
      comparison.metrics.filter(({ decides }) => decides).map(({ name }) => name),
      names,
    );
  });
}

test('bad flags, and a plan that never uses the builds, are refused before anything is made', async (t) => {
  const box = sandbox(t);
  for (const [text, flags, message] of [
    [plan(), ['--threshold', '0.1'], /not a percentage/],
    [plan(), ['--max-pairs', '0'], /--max-pairs: 0 is too small/],
    [plan(), ['--max-time', '10'], /--max-time: "10" is not a duration/],
    [plan().replace('${app.path}', 'true'), [], /Nothing would be compared/],
  ]) {
    const { code, stderr, comparison } = await box.compare(text, 'a', 'b', flags);
    t.deepEqual([code, comparison], [2, undefined]);
    t.regex(stderr, message);
  }
});

test('two saved runs are set side by side without a verdict, unless they are unlike', async (t) => {
  const box = sandbox(t);
  const [before, after] = [
    await box.run(plan(), ['--app', build(box, 'old', 20)]),
    await box.run(plan(), ['--app', build(box, 'new', 25)]),
  ];
  const compare = () => box.command(['compare', before.out, `${after.out}/metrics.json`, '--json']).done;
  const { code, stdout } = await compare();
  t.is(code, 0);
  t.like(JSON.parse(stdout).metrics[0], {
    name: 'parse',
    before: 20,
    after: 25,
    changePercent: 25,
    verdict: undefined,
  });

  const longer = await box.run(plan(), ['--app', build(box, 'long', 25), '--cycles', '7']);
  t.regex((await box.command(['compare', before.out, longer.out]).done).stderr, /cycle count of harness .* differs/);

  for (const [name, change, message] of [
    ['environment', (saved) => Object.assign(saved.hardware, { cores: 99 }), /The host differs: .* 99 cores/],
    ['environment', (saved) => Object.assign(saved.os, { kernel: '0.1' }), /The OS differs/],
    ['environment', (saved) => Object.assign(saved.plan, { sha256: 'f'.repeat(64) }), /The plan differs/],
    ['environment', (saved) => Object.assign(saved.app, { debuggable: true }), /after build is debuggable/],
    [
      'scenarios',
      (saved) => Object.assign(saved.scenarios[0].passes[0].cycles, { completed: 7 }),
      /cycle count of harness .* 7 cycles/,
    ],
    ['scenarios', (saved) => Object.assign(saved, { status: 'running' }), /did not finish/],
    ['metrics', (saved) => Object.assign(saved, { schemaVersion: 2 }), /newer than this apprig/],
    ['metrics', (saved) => Object.assign(saved.timings[0], { samples: 'none' }), /damaged at timings.0.samples/],
  ]) {
    const file = `${after.out}/${name}.json`;
    const original = readFileSync(file, 'utf8');
    const saved = JSON.parse(original);
    change(saved);
    writeFileSync(file, JSON.stringify(saved));
    const refusal = await compare();
    t.is(refusal.code, 2);
    t.regex(refusal.stderr, message);
    writeFileSync(file, original);
  }
});
