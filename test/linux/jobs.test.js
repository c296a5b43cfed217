import { existsSync, readFileSync } from 'node:fs';
import test from 'ava';
import { run } from '../../dist/commands/library.js';
import { control, leftovers } from '../support/control.js';
import { eventually, sandbox } from '../support/sandbox.js';

const asPlan = (scenarios, rest) => `${JSON.stringify({ ...rest, scenarios })}\n`;
const namesIn = (all) => [...new Set(all.map(({ scenario, name }) => scenario ?? name))];
const shell = (script) => ({ run: ['sh', '-c', script], timeout: '60s' });
const touch = (name) => shell(`touch '\${plan.dir}/${name}'`);
const awaitFile = (name) => shell(`until [ -e '\${plan.dir}/${name}' ]; do sleep 0.05; done`);
const open = { press: 'Mod+F', shows: { role: 'textfield', name: 'Search' } };

test('apps run side by side, each with only its own processes, and the results are in plan order', async (t) => {
  const box = sandbox(t);
  // The first can end only once the second is gone, which the third tells by starting.
  const scenarios = {
    first: { args: ['--stray-child'], steps: [touch('a'), awaitFile('c'), open] },
    second: { steps: [awaitFile('a'), open] },
    third: { steps: [touch('c')] },
    measured: { steps: [{ ...open, measure: 'open' }] },
  };
  const plan = asPlan(scenarios, { app: { path: control } });
  const { code, text, stdout, result, metrics, out } = await box.run(plan, ['--jobs', '2']);
  t.is(code, 0, text);
  const names = Object.keys(scenarios);
  t.deepEqual([namesIn(result.scenarios), namesIn(metrics.timings)], [names, names]);
  t.deepEqual(stdout.match(/(?<=^✓ )\w+/gm), names);
  t.deepEqual(
    result.scenarios.map(({ passes }) => passes[0].helpers),
    [['sleep'], [], [], []],
  );
  t.deepEqual(namesIn(metrics.timings.filter(({ disturbed }) => disturbed)), names.slice(0, 3));
  t.deepEqual(namesIn(metrics.timings.filter(({ disturbed }) => !disturbed)), ['measured']);
  for (const report of [stdout, ...['summary.md', 'report.html'].map((name) => readFileSync(`${out}/${name}`, 'utf8'))])
    t.regex(report, /launch \\?\(disturbed\\?\)/);
  t.deepEqual(leftovers(box), []);

  const compared = JSON.parse((await box.command(['compare', out, out, '--json']).done).stdout);
  t.deepEqual([namesIn(compared.metrics), namesIn(compared.unlike)], [['measured'], names.slice(0, 3)]);
});

test('no more passes run at once than were asked for, and one with a budget runs alone', async (t) => {
  const box = sandbox(t);
  const note = (text) => `echo ${text} >> '\${plan.dir}/log'`;
  const logged = (name) => ({ steps: [shell(`${note(`+${name}`)}; sleep 0.3; ${note(`-${name}`)}`)] });
  const scenarios = Object.fromEntries([...'abcde'].map((name) => [name, logged(name)]));
  scenarios.b.budgets = { cycle: { max: '1min' } };
  const { status } = await run(box.write('plan.yaml', asPlan(scenarios)), { jobs: 2, out: box.path('out') });
  t.is(status, 'passed');
  const running = new Set();
  const lines = readFileSync(box.path('log'), 'utf8').trim().split('\n');
  t.is(lines.length, 10);
  for (const [sign, name] of lines) {
    running[sign === '+' ? 'add' : 'delete'](name);
    t.true(running.size <= (running.has('b') ? 1 : 2), lines.join());
  }
});

test('the passes after one whose cycles did not complete are left out, and other scenarios go on', async (t) => {
  const box = sandbox(t);
  const failing = (steps) => ({ cycles: 50, warmup: 10, memory: true, steps: [...steps, shell('false'), open] });
  const scenarios = { late: failing([awaitFile('a')]), early: failing([]), sound: { steps: [touch('a')] } };
  const { code, text, result } = await box.run(asPlan(scenarios, { app: { path: control } }), ['--jobs', '2']);
  t.is(code, 1, text);
  t.deepEqual(
    result.scenarios.map(({ status, passes }) => [status, passes.length]),
    [
      ['failed', 1],
      ['failed', 1],
      ['passed', 1],
    ],
  );
  t.deepEqual(
    result.leftOut.map(({ scenario, what }) => `${scenario}: ${what}`),
    ['late: memory pass', 'early: memory pass'],
  );
});

const stuck = (name) => ({ steps: [touch(name), awaitFile('never')] });
const statusesOf = ({ scenarios }) => scenarios.map(({ name, status }) => `${name} ${status}`);

test('Ctrl-C ends every pass, and keeps the result of a later scenario that had finished', async (t) => {
  const box = sandbox(t);
  const plan = asPlan({ a: stuck('a'), b: { steps: [touch('b')] }, c: stuck('c'), d: stuck('d') });
  const { child, done } = box.start(plan, ['--jobs', '2']);
  await eventually('the passes', () => existsSync(box.path('a')) && existsSync(box.path('c')));
  child.kill('SIGINT');
  const { code, result, stdout } = await done;
  t.is(code, 130);
  t.deepEqual(statusesOf(result), ['a interrupted', 'b passed', 'c interrupted', 'd interrupted']);
  t.regex(stdout, /^- a .*^✓ b .*^- c /ms);
  t.deepEqual(leftovers(box), []);
});

test('--max-time ends more passes than a signal has listeners for, without a word from Node', async (t) => {
  const box = sandbox(t);
  const scenarios = Object.fromEntries([...'abcdefghijkl'].map((name) => [name, stuck(name)]));
  const { code, problem, result, stderr } = await box.run(asPlan(scenarios), ['--jobs', '12', '--max-time', '5s']);
  t.is(code, 1);
  t.regex(problem.reason, /--max-time of 5 s/);
  t.is(result.cleanup.status, 'passed');
  t.notRegex(stderr, /Warning/);
  t.deepEqual(leftovers(box), []);
});
