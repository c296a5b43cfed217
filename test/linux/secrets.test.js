// Random secrets, as an app may alter them, go through every output. `SEED=N` tries others.
import { readFileSync, statSync } from 'node:fs';
import test from 'ava';
import fc from 'fast-check';
import { inProject, sandbox } from '../support/sandbox.js';
import { alterations, partsIn, secretTexts } from '../support/secrets.js';

const seed = Number(process.env.SEED ?? 1);
const secrets = fc.sample(secretTexts, { seed, numRuns: 4 }).map((text) => `${text}"\\\n${text.slice(2, 10)}`);
const [planned, token, password, code] = secrets;
const shown = Object.values(alterations).flatMap((alter) => secrets.map((secret) => alter(secret)));
const env = { API_TOKEN: token, GITHUB_ACTIONS: 'true' };
const brief = { timeout: '100ms' };

function tattler(box) {
  const args = [inProject('test/linux/forms/tattler.py'), box.write('texts.json', JSON.stringify(shown))];
  return { path: '/usr/bin/python3', args, env: { LABEL: planned } };
}

function planWith(box, lists) {
  const vars = { password, code };
  const scenarios = Object.entries(lists).map(([name, steps]) => [name, { vars, steps }]);
  const plan = { app: tattler(box), manual: secrets, scenarios: Object.fromEntries(scenarios) };
  return `${JSON.stringify(plan, undefined, 1)}\n`;
}

const missing = [{ expect: { text: '${vars.password} and ${vars.code}', role: 'list' }, ...brief }];

/** By their names. A page's pictures hold any letters. */
function publicFiles(box, out) {
  const names = box.filesIn(out).filter((name) => !/^private|\.png$/.test(name));
  const files = names.filter((name) => statSync(box.path(`${out}/${name}`)).isFile());
  const textOf = (name) => readFileSync(box.path(`${out}/${name}`), 'utf8').replace(/base64,[^"]*/g, '');
  return { names: names.join('\n'), ...Object.fromEntries(files.map((name) => [name, textOf(name)])) };
}

/** `telling` are the outputs that must show where a secret stood, so that its absence means something. */
function assertHidden(t, outputs, telling) {
  for (const name of telling) t.regex(outputs[name] ?? '', /LABEL|API_TOKEN/, `${name}: ${outputs[name]}`);
  // Runs of digits alone are in any result by chance.
  const partsOf = (output) => shown.flatMap((text) => partsIn(output, text, 6)).filter((part) => /\D/.test(part));
  const leaks = Object.entries(outputs).map(([name, output]) => [name, partsOf(output).slice(0, 3)]);
  t.deepEqual(
    leaks.filter(([, parts]) => parts.length > 0),
    [],
  );
}

const reports = ['report.html', 'summary.md', 'junit.xml'];

test.serial('a run shows no part of a secret', async (t) => {
  const box = sandbox(t);
  const plan = planWith(box, {
    missing: [{ audit: { rules: ['ambiguous'] } }, ...missing],
    alert: [{ press: 'F2', shows: { text: token.slice(0, 9), role: 'list' }, timeout: '1s' }],
    mark: [{ press: 'F3', mark: { name: 'said', text: 'other' }, timeout: '1s' }],
    command: [{ run: ['echo', '${vars.code}'], output: '/^${vars.password}$/' }],
  });
  const { stdout, stderr, result } = await box.run(plan, ['--json'], { env });
  t.deepEqual(
    result.scenarios.map(({ status }) => status === 'passed'),
    [false, false, false, false],
    stderr,
  );
  const { trace } = result.scenarios[0].checks.find((check) => check.trace);
  const annotations = stderr.match(/^::error.*/gm).join('\n');
  const outputs = { stdout, stderr, annotations, ...publicFiles(box, 'out-1') };
  assertHidden(t, outputs, ['stdout', 'stderr', 'annotations', 'scenarios.json', trace, ...reports]);
});

test.serial('a comparison shows no part of a secret', async (t) => {
  const box = sandbox(t);
  const { text } = await box.compare(planWith(box, { missing }), '/usr/bin/python3', '/usr/bin/python3', [], { env });
  assertHidden(t, { text, ...publicFiles(box, 'out-1') }, ['text', 'comparison.json', ...reports]);
});

test.serial("the library's errors, events and results show no part of a secret", async (t) => {
  const box = sandbox(t);
  const entry = box.write(
    'program.mjs',
    `import { launch, run } from ${JSON.stringify(inProject('dist/commands/library.js'))};
    const { app: target, manual } = JSON.parse(process.argv[2]);
    const app = await launch({ ...target, env: { ...target.env, A_KEY: manual[2], B_KEY: manual[3] } }, { out: 'session' });
    const { stack } = await app.expect({ name: 'Nothing' }, { timeout: '100ms' }).catch((error) => error);
    const steps = async (app) => {
      throw new Error((await app.windows())[0].title + (await app.read({ role: 'textfield' })).value);
    };
    const events = [];
    const result = await run({ app: target, scenarios: { a: { steps } } }, { out: 'run', onProgress: (one) => events.push(one) });
    console.log(JSON.stringify({ stack, events: JSON.stringify(events), result: JSON.stringify(result) }));`,
  );
  const { stdout, stderr } = await box.command([planWith(box, {})], { entry, env }).done;
  t.is(stderr, '');
  assertHidden(t, { ...JSON.parse(stdout), ...publicFiles(box, 'session') }, ['stack', 'events', 'result', ...reports]);
});

test.serial('inspect and init show no part of a secret in what they say of a failure', async (t) => {
  const box = sandbox(t);
  const plan = box.write('plan.yaml', planWith(box, { missing }));
  const inspected = await box.command(['inspect', plan, '--step', '1', '--out', 'out', '--json'], { env }).done;
  const problems = JSON.stringify(JSON.parse(inspected.stdout).problems);
  const app = box.write('app', `#!/bin/sh\ncat '${box.write('token', token)}'; exit 1\n`, 0o755);
  const { stdout, stderr } = await box.command(['init', app, '--json'], { env }).done;
  assertHidden(t, { problems, stdout, stderr, ...publicFiles(box, 'out') }, ['problems', 'stderr']);
});
