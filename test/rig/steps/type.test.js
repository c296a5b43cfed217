import { readFileSync } from 'node:fs';
import test from 'ava';
import { sleep } from '../../../dist/rig/base/clock.js';
import { Secrets } from '../../../dist/rig/results/secrets.js';
import { field, passOn, searchApp, searchWindows } from '../../support/fake-app.js';
import { sandbox } from '../../support/sandbox.js';

/** Types "hello" into a field that holds one value before, and another after. */
function typeInto(t, masking, before, after, env, secrets) {
  const app = searchApp();
  Object.assign(app.field, { masking, shown: true, value: before });
  app.screen.on['select all'] = () => Object.assign(app.field, { value: '' });
  app.screen.on.type = () => Object.assign(app.field, { value: after });
  return passOn(
    sandbox(t),
    app.screen,
    {
      ...{ windows: searchWindows, env },
      steps: [{ type: 'hello', into: field, timeout: '2s' }],
    },
    { secrets },
  );
}

/** They hold for the whole process, so only a serial test may have them. */
function secretsInForce(t) {
  const secrets = new Secrets().open();
  t.teardown(() => secrets.close());
  return secrets;
}

test('a mask of the right length passes only in a field that can hide its text', async (t) => {
  t.is((await typeInto(t, 'possible', '', '*****')).status, 'passed');
  t.regex((await typeInto(t, undefined, '', '•••••')).problem.reason, /hold "hello" .* It holds "•••••"/);
});

test('a mask that the field held before does not excuse other text', async (t) => {
  t.regex((await typeInto(t, 'possible', '•••', 'HELLO')).problem.reason, /^Typing did not make/);
});

test('neither a failure nor its call log repeats what was typed into a mask', async (t) => {
  const { problem } = await typeInto(t, 'possible', '', '●●');
  t.regex(problem.reason, /hold "•••••" .* It holds "••"/);
  t.true(problem.callLog.length > 0);
  t.notRegex(JSON.stringify(problem), /hello/);
});

test('a field that may mask its text, and stays empty, does not give the text away', async (t) => {
  const { problem } = await typeInto(t, 'possible', '', '');
  t.regex(problem.reason, /^Typing did not make .* hold the text/);
  t.notRegex(JSON.stringify(problem), /hello/);
});

for (const held of ['hell', 'ello']) {
  test(`"${held}" is not shown where the whole text would be redacted`, async (t) => {
    const { problem } = await typeInto(t, undefined, '', held, { PASSWORD: 'hello' });
    t.regex(problem.reason, /hold the text .* It holds 4 characters\./);
    t.notRegex(JSON.stringify(problem), /ell/);
  });
}

test('what a field holds on the way to its text is not the effect of typing', async (t) => {
  const app = searchApp();
  Object.assign(app.field, { shown: true, value: 'hello' });
  app.screen.on['select all'] = () => Object.assign(app.field, { value: '' });
  app.screen.on.type = async () => {
    app.field.value = 'h';
    await sleep(200);
    app.field.value = 'hello';
  };
  const steps = [{ type: 'hello', into: field, changes: field, timeout: '3s' }];
  t.regex((await passOn(sandbox(t), app.screen, { windows: searchWindows, steps })).problem.reason, /did not change/);
});

test.serial('a secret that a field has cut short is not in the trace', async (t) => {
  const { problem, folder } = await typeInto(
    t,
    undefined,
    '',
    'ZqPlainSecre',
    { PASSWORD: 'ZqPlainSecretValue' },
    secretsInForce(t),
  );
  const trace = readFileSync(folder.absolute(problem.trace), 'utf8');
  t.regex(trace, /value: ."<PASSWORD>/);
  t.notRegex(trace, /ZqPlain/);
});

test.serial('a password that the app unmasks later is redacted', async (t) => {
  const app = searchApp();
  Object.assign(app.field, { shown: true, masking: 'possible' });
  app.screen.on.type = (text) => Object.assign(app.field, { value: '●'.repeat(text.length) });
  app.screen.on.K = () => Object.assign(app.field, { value: 'ZqLiteral' });
  const steps = [
    { type: 'ZqLiteral', into: field },
    { press: 'K', shows: { role: 'textfield', name: 'Other' } },
  ];
  const secrets = secretsInForce(t);
  const { problem, folder } = await passOn(sandbox(t), app.screen, { windows: searchWindows, steps }, { secrets });
  const trace = readFileSync(folder.absolute(problem.trace), 'utf8');
  t.regex(trace, /value: ."<password on line \d+>/);
  t.notRegex(trace, /ZqLiteral/);
});
