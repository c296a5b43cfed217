import { readdirSync, readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import test from 'ava';
import { controlPlan, planFor } from '../support/control.js';
import { sandbox } from '../support/sandbox.js';

test.serial('--calibrate runs three cycles and lists the budgets as not judged', async (t) => {
  const plan = planFor({ args: ['--slow-open=30'], count: 100, scenario: ['budgets: { open: { p95: 1ms } }'] });
  const { code, result } = await sandbox(t).run(plan, ['--calibrate']);
  t.is(code, 0);
  t.deepEqual(result.scenarios[0].passes[0].cycles, { requested: 3, completed: 3 });
  t.deepEqual(result.leftOut, [{ scenario: 'test', what: 'open p95 budget', reason: 'not judged with --calibrate' }]);
});

test.serial('with --json, standard output is one document, and what --scenario leaves out is listed', async (t) => {
  const { stdout, stderr } = await sandbox(t).run(controlPlan, ['--json', '--scenario', 'about', '--cycles', '1']);
  const { status, scenarios, leftOut } = JSON.parse(stdout);
  t.deepEqual([status, scenarios.map(({ name }) => name)], ['passed', ['about']]);
  t.deepEqual(
    leftOut.map(({ scenario }) => scenario),
    ['search', 'panel'],
  );
  t.regex(stderr, /about \(timing\): started/);
});

test('a folder that holds anything is refused and left as it is', async (t) => {
  const box = sandbox(t);
  box.write('out-1/keep.txt', 'mine');
  const { code, stderr } = await box.run(controlPlan);
  t.is(code, 2);
  t.regex(stderr, /is not empty/);
  t.deepEqual(box.filesIn('out-1'), ['keep.txt']);
});

test.serial('results name no home, host or secret', async (t) => {
  const box = sandbox(t);
  const steps = [
    '{ press: Mod+F, shows: { name: Search } }',
    `{ type: "s3cret-t0ken ${box.env.HOME} ${hostname()}" }`,
    '{ expect: { role: text, name: Nothing }, timeout: 200ms }',
  ];
  const { out, problem } = await box.run(planFor({ steps }), [], { env: { TOKEN: 's3cret-t0ken' } });
  t.regex(problem.reason, /No notes match <TOKEN> ~ <host>/);
  for (const name of readdirSync(out).filter((file) => file.endsWith('.json'))) {
    const text = readFileSync(`${out}/${name}`, 'utf8');
    for (const secret of ['s3cret-t0ken', box.env.HOME]) t.false(text.includes(secret), `${secret} in ${name}`);
  }
});

test('no baseline is written of a window that keeps changing', async (t) => {
  const box = sandbox(t);
  const steps = ['{ screenshot: main, baseline: true, timeout: 1s }'];
  const { code, problem } = await box.run(planFor({ args: ['--spinner'], steps }), ['--update-baselines']);
  t.is(code, 1);
  t.regex(problem.reason, /was not written, because the window kept changing/);
  t.false(readdirSync(box.root).includes('baselines'));
});

test('two pictures cannot share a baseline', async (t) => {
  const shot = '{ screenshot: main, baseline: true, timeout: 1s }';
  const steps = [shot, '{ press: Mod+K, opens: panel }', shot];
  const { code, problem } = await sandbox(t).run(planFor({ steps }), ['--update-baselines']);
  t.is(code, 1);
  t.regex(problem.reason, /give each picture its own name/);
});

test.serial('scenarios that are left out for the same reason share a line', async (t) => {
  const { stdout } = await sandbox(t).run(controlPlan, ['--scenario', 'about', '--cycles', '1']);
  t.regex(stdout, /^Left out: search, panel \(not chosen with --scenario\)$/m);
});
