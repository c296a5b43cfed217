// A stored result is believed only as far as its checks and its other files bear it out.
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import test from 'ava';
import { inProject, sandbox } from '../../support/sandbox.js';

const planOf = (name = 'a', command = 'ls') =>
  `scenarios: { ${name}: { cycles: 3, steps: [{ run: "${command}", measure: work }], budgets: { work: { max: 1min } } } }\n`;

function edit(file, change) {
  const saved = JSON.parse(readFileSync(file, 'utf8'));
  change(saved);
  writeFileSync(file, JSON.stringify(saved));
}

const withoutRunId = (folder) => {
  for (const name of ['scenarios', 'metrics', 'environment'])
    edit(`${folder}/${name}.json`, (saved) => delete saved.runId);
};

/** Reports a copy of a result that `change` has been at. */
async function refuses(t, box, folder, change, message) {
  const copy = box.path(`copy-${box.filesIn('').length}`);
  cpSync(folder, copy, { recursive: true });
  change(copy);
  const { code, stdout, stderr } = await box.command(['report', copy]).done;
  t.deepEqual([code, stdout], [2, ''], String(message));
  t.regex(stderr, message);
}

const set = Object.assign;

test('a run that contradicts itself or is empty is refused, with the file and the cause', async (t) => {
  const box = sandbox(t);
  const { out } = await box.run(planOf());
  t.is((await box.command(['report', out]).done).code, 0);
  for (const [name, change, cause] of [
    [
      'scenarios',
      (run) => set(run.scenarios[0].checks[0], { status: 'failed' }),
      '"a" says "passed", but its check "steps" failed',
    ],
    [
      'scenarios',
      (run) => run.checks.push({ name: 'x', stage: 'x', status: 'blocked', reason: '' }),
      'its check "x" is blocked',
    ],
    ['scenarios', (run) => set(run, { status: 'failed' }), 'all of its checks passed'],
    ['scenarios', (run) => set(run.scenarios[0].passes[0].cycles, { completed: 2 }), 'completed 2 of 3 cycles'],
    [
      'scenarios',
      (run) => set(run.scenarios[0].passes[0], { name: '--timing', cycles: { requested: 3, completed: 1 } }),
      'completed 1 of 3 cycles',
    ],
    ['scenarios', (run) => set(run.scenarios[0], { status: 'running' }), '"a" did not finish'],
    ['scenarios', (run) => set(run.cleanup, { status: 'failed', errors: ['x'] }), 'cleanup has the status "failed"'],
    ['scenarios', (run) => set(run.cleanup, { status: 'pending' }), 'cleanup has the status "pending"'],
    ['scenarios', (run) => set(run.cleanup, { errors: ['x'] }), 'has 1 error'],
    ['scenarios', (run) => set(run, { scenarios: [] }), 'no scenarios and no checks'],
    ['scenarios', (run) => set(run.scenarios[0], { checks: [] }), 'has no checks'],
    ['metrics', (metrics) => set(metrics.timings[0], { p50: 0 }), 'not that of its samples'],
    ['metrics', (metrics) => set(metrics, { timings: [] }), 'no timings'],
    ['metrics', (metrics) => set(metrics.timings[0], { budgets: { max: 0 } }), 'over its budget'],
  ]) {
    await refuses(
      t,
      box,
      out,
      (copy) => edit(`${copy}/${name}.json`, change),
      new RegExp(`/${name}\\.json .*${cause}`),
    );
  }
});

test('files of different runs are refused by their id, and without one by what they hold', async (t) => {
  const box = sandbox(t);
  const plan = box.write('plan.yaml', planOf());
  const [own, twin, longer, other] = await Promise.all([
    box.run(plan),
    box.run(plan),
    box.run(plan, ['--cycles', '5']),
    box.run(planOf('b')),
  ]);
  const mixes = (from, name, cause) =>
    refuses(t, box, own.out, (copy) => cpSync(`${from.out}/${name}.json`, `${copy}/${name}.json`), cause);
  for (const name of ['scenarios', 'metrics', 'environment'])
    await mixes(twin, name, /does not belong .*runId differs/);
  withoutRunId(own.out);
  await mixes(twin, 'metrics', /runId differs/);
  t.is((await box.command(['report', own.out]).done).code, 0);
  for (const { out } of [longer, other]) withoutRunId(out);
  await mixes(longer, 'metrics', /metrics\.json does not belong .*3 cycles, against 5 samples/);
  await mixes(other, 'metrics', /figures of "b", which did not run/);
  await mixes(other, 'environment', /environment\.json does not belong .*it is of the plan/);
});

test('a comparison is held to its metrics and launches', async (t) => {
  const box = sandbox(t);
  const deciding = ({ metrics }) => metrics.find(({ decides }) => decides);
  for (const [change, cause] of [
    [(saved) => set(saved, { status: 'passed' }), 'makes it "inconclusive"'],
    [(saved) => set(saved, { status: 'passed', metrics: [] }), 'no metric that decides'],
    [(saved) => set(saved, { launches: [] }), '0 launches measured it'],
    [(saved) => set(deciding(saved), { verdict: 'unchanged', change: 50, changeInterval: [40, 60] }), 'it regressed'],
  ]) {
    const tamper = (copy) => edit(`${copy}/comparison.json`, change);
    await refuses(t, box, inProject('test/released/v1/comparison'), tamper, new RegExp(`comparison\\.json .*${cause}`));
  }
});

test('a self-test opens although its planted faults end passes early, and so does one with nothing to do', async (t) => {
  const box = sandbox(t);
  const expected = { windows: 0, hitches: 2 };
  for (const [only, code] of Object.entries(expected)) {
    t.is((await box.command(['selftest', '--only', only, '--out', only]).done).code, code);
    t.like(await box.command(['report', only]).done, { code, stderr: '' });
  }
});

test('clean does not prune a stored "passed" over a failed check', async (t) => {
  const box = sandbox(t);
  const { out } = await box.run(planOf('a', 'false'));
  edit(`${out}/scenarios.json`, (run) => set(run, { status: 'passed' }));
  const { stdout } = await box.command(['clean', '.', '--keep', '0', '--apply']).done;
  t.regex(stdout, /keep +out-1 \(unreadable\)\n.*cannot be trusted/);
  t.true(existsSync(out));
});

test('two runs side by side do not say "passed", and are pruned like a result that did', async (t) => {
  const box = sandbox(t);
  const { out } = await box.run(planOf());
  const text = await box.command(['compare', out, out]).done;
  const json = await box.command(['compare', out, out, '--json', '--out', 'pairs/new']).done;
  t.deepEqual([text.code, json.code], [0, 0]);
  t.notRegex(text.stdout + json.stdout, /passed/i);
  t.like(JSON.parse(json.stdout), { status: 'compared', runs: { before: { status: 'finished' } } });
  cpSync(box.path('pairs/new'), box.path('pairs/old'), { recursive: true });
  edit(box.path('pairs/old/side-by-side.json'), (saved) => set(saved, { status: 'passed' }));
  const { stdout } = await box.command(['clean', 'pairs', '--keep', '0', '--apply']).done;
  t.is(stdout.match(/^remove .*\(no verdict\)$/gm).length, 2);
  t.deepEqual(box.filesIn('pairs'), []);
});
