// What cannot be written is an error, and no "PASSED" comes before it.
import { closeSync, existsSync, mkdirSync, openSync, readdirSync } from 'node:fs';
import test from 'ava';
import { leftovers } from '../../support/control.js';
import { saveRun } from '../../support/results.js';
import { cli, eventually, inProject, sandbox } from '../../support/sandbox.js';

const planOf = (script) =>
  `${JSON.stringify({ scenarios: { a: { steps: [{ run: ['sh', '-c', script, '${app.path}'], measure: 'work' }] } }, app: { path: '/bin/true' } })}\n`;

function isError(t, { code, stdout, stderr }, message) {
  t.is(code, 2, stdout + stderr);
  t.regex(stderr, message);
  t.notRegex(stdout + stderr, /PASSED|^\s+at /m);
}

for (const name of ['report.html', 'junit.xml', 'summary.md']) {
  test(`${name} cannot be written`, async (t) => {
    const box = sandbox(t);
    const message = new RegExp(`Cannot write .*${name}: .*directory`);
    isError(t, await box.run(planOf(`mkdir -p ${box.path(`out-1/${name}`)}`)), message);
    mkdirSync(`${saveRun(box, 'saved')}/${name}`);
    isError(t, await box.command(['report', 'saved']).done, message);
  });
}

test('a comparison and a self-test say no verdict without their reports', async (t) => {
  const box = sandbox(t);
  const plan = planOf(`mkdir -p ${box.path('out-1/report.html')}`);
  const compared = await box.compare(plan, '/bin/true', '/bin/true', ['--max-pairs', '4', '--threshold', '90%']);
  isError(t, compared, /Cannot write .*report\.html/);
  t.notRegex(compared.text, /INCONCLUSIVE|FAILED/);
  const { done } = box.command(['selftest', '--only', 'timing', '--out', 'self']);
  await eventually('the self-test', () => existsSync(box.path('self/scenarios.json')));
  mkdirSync(box.path('self/report.html'));
  isError(t, await done, /Cannot write .*report\.html/);
});

test('a folder that is removed mid-run is an error, and cleanup still happens', async (t) => {
  const box = sandbox(t);
  const plan = (out) => planOf(`rm -rf ${box.path(out)}; sleep 600 >/dev/null 2>&1 &`);
  const message = /Cannot write .*\.json: no such file.*--out/;
  isError(t, await box.run(plan('out-1')), message);
  isError(t, await box.compare(plan('out-2'), '/bin/true', '/bin/true', ['--max-pairs', '4']), message);
  t.deepEqual(leftovers(box), []);
});

test('a failure is still shown when its result cannot be saved', async (t) => {
  const box = sandbox(t);
  const ending = await box.run(planOf(`rm -rf ${box.path('out-1')}; exit 3`));
  isError(t, ending, /Cannot write/);
  t.regex(ending.stdout, /sh exited with status 3/);
});

test('a file that is cut short, as on a disk that fills up, is not taken for a whole one', async (t) => {
  const box = sandbox(t);
  const limited = (blocks, line) =>
    box.command([`ulimit -f ${blocks}; exec '${process.execPath}' '${cli}' ${line}`], { node: '/bin/sh', entry: '-c' })
      .done;
  const folder = saveRun(box, 'saved');
  const before = readdirSync(folder);
  isError(t, await limited(2, 'report saved'), /Cannot write .*report\.html: file too large/);
  t.deepEqual(readdirSync(folder), before);
  const stored = inProject('test/released/v1/run');
  isError(t, await limited(1, `compare '${stored}' '${stored}' --json > cut.json`), /Cannot write to standard output/);
});

test('standard output on a full device is an error, with and without --json', async (t) => {
  const box = sandbox(t);
  const full = openSync('/dev/full', 'w');
  t.teardown(() => closeSync(full));
  const plan = box.write('plan.json', planOf('true'));
  for (const args of [['run', plan], ['report', saveRun(box, 'saved')], ['check', plan], ['doctor'], ['clean']]) {
    for (const flags of [[], ['--json']]) {
      const ending = await box.command([...args, ...flags], { stdio: ['ignore', full, 'pipe'] }).done;
      isError(t, ending, /Cannot write to standard output: no space left/);
    }
  }
});

test('a reader that leaves early cuts nothing short', async (t) => {
  const box = sandbox(t);
  for (const flags of [[], ['--json']]) {
    const { child, done, out } = box.start(planOf('true'), flags);
    child.stdout.destroy();
    const { code, result } = await done;
    t.deepEqual([code, result.status, existsSync(`${out}/report.html`)], [0, 'passed', true]);
  }
  t.deepEqual(leftovers(box), []);
});
