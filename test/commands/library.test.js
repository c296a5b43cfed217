import { existsSync } from 'node:fs';
import { compare, InvalidInput, run } from 'apprig';
import test from 'ava';
import { sandbox } from '../support/sandbox.js';

const planOf = (...command) => ({ scenarios: { a: { cycles: 2, steps: [{ run: command, timeout: '1min' }] } } });

function outIn(t) {
  const box = sandbox(t);
  Object.assign(process.env, { XDG_STATE_HOME: box.env.XDG_STATE_HOME });
  return box.path('out');
}

test.serial('a run gives events, a result and reports, whatever its verdict', async (t) => {
  const [out, events] = [outIn(t), []];
  const result = await run(planOf('false'), { out, scenario: 'a', onProgress: ({ type }) => events.push(type) });
  t.like(result, { status: 'failed', out, scenarios: [{ name: 'a' }] });
  t.deepEqual(events, ['run-started', 'pass-started', 'scenario-finished', 'run-finished']);
  t.true(existsSync(`${out}/report.html`));
  t.is(process.exitCode, undefined);
});

test.serial('a signal ends a run in good order', async (t) => {
  const controller = new AbortController();
  const onProgress = ({ type }) => type === 'pass-started' && setTimeout(() => controller.abort(), 200);
  t.like(await run(planOf('sleep', 60), { out: outIn(t), signal: controller.signal, onProgress }), {
    status: 'interrupted',
    cleanup: { status: 'passed' },
  });
});

test.serial('what is invalid rejects, and so does a listener that throws', async (t) => {
  await t.throwsAsync(run({ scenarios: { a: { stpes: [] } } }), {
    instanceOf: InvalidInput,
    message: /Did you mean "steps"/,
  });
  await t.throwsAsync(run(planOf('ls'), { expects: 'a=b' }), { instanceOf: InvalidInput, message: /mean "expect"/ });
  await t.throwsAsync(compare(planOf('ls')), { instanceOf: InvalidInput, message: /Name both builds/ });
  const onProgress = async () => JSON.parse('{');
  await t.throwsAsync(run(planOf('sleep', 60), { out: outIn(t), onProgress }), { instanceOf: SyntaxError });
});

test.serial('a comparison names the build that fails', async (t) => {
  const plan = { app: { path: 'ls' }, ...planOf('${app.path}') };
  t.like(await compare(plan, { out: outIn(t), before: 'true', after: 'false' }), {
    status: 'failed',
    checks: [{ build: 'after' }],
  });
});
