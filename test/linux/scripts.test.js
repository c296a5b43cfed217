import { readFileSync } from 'node:fs';
import test from 'ava';
import { control, leftovers } from '../support/control.js';
import { eventually, inProject, sandbox } from '../support/sandbox.js';

const example = readFileSync(inProject('examples/control/search.ts'), 'utf8');
const withFlag = (box, flag) => box.write('planted', `#!/bin/sh\nexec '${control}' ${flag}\n`, 0o755);

const brief = example.replace('warmup: 10', 'warmup: 1').replace('memory: true,', '');

test.serial('a script is compared by the measures that it takes', async (t) => {
  const box = sandbox(t);
  const script = brief.replace(/ *budgets.*\n/, '');
  const flags = ['--pass', 'timing', '--cycles', '2', '--max-pairs', '5'];
  const slower = withFlag(box, '--slow-open=300');
  const { code, comparison, text } = await box.compare(box.write('search.ts', script), control, slower, flags);
  t.is(code, 1, text);
  t.like(comparison.metrics[0], { name: 'open', verdict: 'regressed', decides: true, pairs: 5 });
  t.is(comparison.launches.length, 10);
});

test.serial('a comparison is blocked by a budget for a measure that the script never takes', async (t) => {
  const box = sandbox(t);
  const plan = box.write('search.ts', brief.replace("'open.frame'", "'opne.frame'"));
  const { code, comparison } = await box.compare(plan, control, control, ['--pass', 'timing', '--cycles', '1']);
  t.is(code, 2);
  t.regex(comparison.checks[0].reason, /^Unknown measure "opne.frame"/);
});

const scriptWith = (box, body) =>
  box.write(
    'plan.js',
    `const search = { role: 'textfield' };
    export default { app: { path: ${JSON.stringify(control)} }, scenarios: { a: { async steps(app) { ${body} } } } };`,
  );

test.serial('a script that exits the process does not pass', async (t) => {
  const box = sandbox(t);
  const { code, stderr } = await box.run(scriptWith(box, 'process.exit(0);'));
  t.is(code, 2);
  t.regex(stderr, /no verdict/);
  await eventually('the cleanup', () => leftovers(box).length === 0);
});

test.serial('steps in forEach are named, and the reports are written', async (t) => {
  const box = sandbox(t);
  const { code, problem } = await box.run(scriptWith(box, "[1, 2].forEach(async () => await app.idle('10ms'));"));
  t.is(code, 2);
  t.regex(problem.reason, /^This "idle" was not awaited/);
  t.deepEqual(leftovers(box), []);
});

test.serial('a step that is called after its script has returned blocks the scenario', async (t) => {
  const box = sandbox(t);
  const body = "await app.idle('10ms'); setTimeout(() => app.expect(search), 50);";
  const { code, problem } = await box.run(scriptWith(box, body));
  t.is(code, 2);
  t.like(problem, { status: 'blocked', place: { line: 2 } });
  t.regex(problem.reason, /^This was called after its function had returned/);
});

test.serial("a script's logs stay out of the JSON, and its timer does not hold up the command", async (t) => {
  const box = sandbox(t);
  const body = "console.log('hello'); setInterval(() => {}, 1000); await app.press('Mod+F', { shows: search });";
  const { stdout, stderr } = await box.run(scriptWith(box, body), ['--json']);
  t.is(JSON.parse(stdout).status, 'passed');
  t.regex(stderr, /hello/);
});

test.serial('inspect stops a script after a step', async (t) => {
  const box = sandbox(t);
  const plan = scriptWith(
    box,
    "await app.press('Mod+F', { shows: search }); await app.press('Escape', { hides: search });",
  );
  t.regex((await box.command(['inspect', plan, '--step', '1']).done).stdout, /role: textfield, name: "Search"/);
});
