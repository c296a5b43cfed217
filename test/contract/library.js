import { existsSync, readFileSync } from 'node:fs';
import test from 'ava';
import { eventually } from '../support/sandbox.js';

const search = "{ role: 'textfield', name: /^Search/ }";

/** Runs a program in which `start(args, options)` launches the control app. Its body starts on line 4. */
function program(box, body) {
  const head = [
    box.importOfLaunch,
    `const start = (args = [], options = {}) => launch({ path: ${JSON.stringify(box.app)}, args }, { out: 'out', disposable: true, ...options });`,
    `const search = ${search};`,
  ];
  const entry = box.write('my test (1).mjs', [...head, ...body].join('\n'));
  const started = box.command([], { entry });
  const saved = (name = 'out') => JSON.parse(readFileSync(box.path(`${name}/scenarios.json`), 'utf8'));
  return { ...started, saved };
}

const opening = "await app.press('Mod+F', { shows: search, measure: 'open', timeout: '2s' });";

/** What `launch` and scripts must do on every driver. The sandbox also has `importOfLaunch`, a line of code. */
export function libraryContract(open, flags = []) {
  test.serial('a session reads, measures and passes, and a blocked caller distorts no time', async (t) => {
    const box = open(t);
    const { code, stdout, stderr } = await program(box, [
      'const app = await start();',
      "const opened = app.press('Mod+F', { shows: search, measure: 'open' });",
      'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3000);',
      'await opened;',
      "await app.type('audit', { into: search });",
      'const seen = { field: await app.read(search), fields: await app.count(search), windows: await app.windows() };',
      'console.log(JSON.stringify({ ...seen, ...(await app.close()) }));',
    ]).done;
    t.is(code, 0, stderr);
    const { status, metrics, field, ...seen } = JSON.parse(stdout);
    t.like({ status, field, ...seen }, { status: 'passed', fields: 1, windows: [{ title: 'Control', focused: true }] });
    t.like(field, { role: 'textfield', value: 'audit', focused: true, enabled: true });
    t.true(field.bounds.width > 0);
    const samplesOf = (wanted) => metrics.timings.find(({ name }) => name === wanted).samples;
    // The step has a time-out of 5 s, so this is no measure of speed.
    t.true(samplesOf('open')[0] < 2900);
    t.is(samplesOf('open.frame').length, 1);
    t.regex(readFileSync(box.path('out/junit.xml'), 'utf8'), /<skipped[^>]*own assertions/);
    t.true(existsSync(box.path('out/report.html')));
    t.deepEqual(box.leftovers(), []);
  });

  test.serial("a step that fails rejects at the caller's line, with its call log, and nothing is left", async (t) => {
    const box = open(t);
    const run = program(box, ["const app = await start(['--swallow-key=1']);", opening]);
    const { code, stderr } = await run.done;
    t.is(code, 1);
    t.regex(stderr, /StepError: Mod\+F did not show.*Call log:.*key posted.*report.html\n +at .*\(1\).mjs:5:/s);
    t.like(run.saved(), { status: 'failed', plan: 'my test (1).mjs' });
    t.like(run.saved().scenarios[0].checks[0].place, { line: 5, source: opening });
    t.deepEqual(box.leftovers(), []);
  });

  test.serial("the caller's own assertion fails the reports once it is passed to close", async (t) => {
    const box = open(t);
    const assertion = "  (await import('node:assert')).equal((await app.read(search)).value, 'audit');";
    const body = ['const app = await start();', opening, 'try {', assertion, '} catch (failure) {'];
    const run = program(box, [...body, '  console.log((await app.close({ failure })).status);', '}']);
    t.like(await run.done, { code: 0, stdout: 'failed\n' });
    const problem = run.saved().scenarios[0].checks.find(({ status }) => status === 'failed');
    t.regex(problem.reason, /threw AssertionError: '' == 'audit'/);
    t.like(problem.place, { line: 7 });
    t.regex(readFileSync(box.path('out/junit.xml'), 'utf8'), /<failure/);
    t.deepEqual(box.leftovers(), []);
  });

  test.serial('a session that is never closed lets its program end, and its crash still fails that', async (t) => {
    const box = open(t);
    const { code, stderr } = await program(box, ["const app = await start(['--crash-on-quit']);", opening]).done;
    t.is(code, 1);
    t.regex(stderr, /StepError: .*crash/);
    t.deepEqual(box.leftovers(), []);
  });

  test.serial('a crash fails a program that closes its session, unless that reads the status', async (t) => {
    const box = open(t);
    const { code, stdout, stderr } = await program(box, [
      "const crashing = async (out) => { const app = await start(['--crash-on-quit'], { out });",
      `  ${opening} return app; };`,
      "const read = await (await crashing('read')).close();",
      "const unread = await (await crashing('unread')).close();",
      'console.log(read.status, unread.out);',
    ]).done;
    t.is(code, 1);
    t.regex(stdout, /^failed .*unread\n$/);
    t.regex(stderr, /StepError: .*crash.*unread.report.html/s);
    t.deepEqual(box.leftovers(), []);
  });

  test.serial('a caller that is killed leaves a report and nothing else', async (t) => {
    const box = open(t);
    const run = program(box, ['const app = await start();', opening, "process.kill(process.pid, 'SIGKILL');"]);
    t.is((await run.done).signal, 'SIGKILL');
    await eventually('the cleanup', () => box.leftovers().length === 0);
    t.like(run.saved(), { status: 'interrupted', cleanup: { status: 'passed' } });
    t.true(existsSync(box.path('out/report.html')));
  });

  test.serial(`two sessions ${flags.length > 0 ? 'take turns' : 'run side by side'}`, async (t) => {
    const box = open(t);
    const { code, stdout, stderr } = await program(box, [
      'let [open, most] = [0, 0];',
      'const use = async (out) => {',
      '  const app = await start([], { out });',
      '  most = Math.max(most, ++open);',
      `  ${opening}`,
      `  for (let tries = 0; most < 2 && tries < ${flags.length > 0 ? 15 : 600}; tries++) await app.idle('100ms');`,
      '  open--;',
      '  return (await app.close()).status;',
      '};',
      "console.log(...(await Promise.all([use('a'), use('b')])), most);",
    ]).done;
    t.is(code, 0, stderr);
    t.is(stdout, `passed passed ${flags.length > 0 ? 1 : 2}\n`);
    t.deepEqual(box.leftovers(), []);
  });

  test.serial('a script is run, and held to its budgets and to the names of its measures', async (t) => {
    const box = open(t);
    box.write(
      'helpers.ts',
      `export const search = ${search};\nexport const close = (app) =>\n  app.press('Escape', { hides: search, timeout: '2s' });\n`,
    );
    const plan = box.write(
      'plan.ts',
      `import { close, search } from './helpers.ts';
      const steps = async (app) => {
        ${opening}
        await close(app);
      };
      export default { app: { path: ${JSON.stringify(box.app)} }, scenarios: {
        slow: { args: ['--slow-open=600'], cycles: 3, steps, budgets: { open: { p50: '1ms' }, opne: { max: '1s' } } },
        closed: { steps: close },
      } };`,
    );
    const { code, checks, metrics, stdout } = await box.run(plan, flags);
    t.is(code, 1);
    t.like(
      checks.filter(({ status }) => status !== 'passed'),
      [
        { name: 'opne max budget', status: 'blocked', place: { line: 7 } },
        { name: 'open p50 budget', status: 'failed' },
        { name: 'steps', status: 'failed', place: { file: 'helpers.ts', line: 3 } },
      ],
    );
    t.regex(stdout, /closed, cycle 1, step 1 \(helpers.ts:3\)/);
    t.is(metrics.timings.find(({ name }) => name === 'open.frame').samples.length, 3);
    t.deepEqual(box.leftovers(), []);
  });
}
