import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { leftovers } from '../../support/control.js';
import { sandbox } from '../../support/sandbox.js';

const plan = (script, { step = '', scenario = '' } = {}) => `scenarios:
  harness:
    warmup: 1
    cycles: 2
    ${scenario}
    steps:
      - { run: [sh, -c, ${JSON.stringify(script)}], ${step} }
`;
const reporting = (line) => `printf '%s\\n' '${line}' >> "$APPRIG_MARKS"`;
const declared = (kind, more = '') => ({
  scenario: `marks: { m: { kind: ${kind}, boundary: b, timeout: 200ms, ${more} } }`,
});

test('commands alone need no app, and run in the fresh home with each variant', async (t) => {
  const box = sandbox(t);
  const script = `[ "$PWD" = "$HOME" ] && ${reporting('{"name":"m","value":${vars.rows}}')} && echo "made $ROWS"; exit 3`;
  const { code, text, metrics } = await box.run(
    plan(script, {
      step: 'status: 3, output: "made ${vars.rows}", measure: make',
      scenario: `${declared('duration').scenario}
    env: { ROWS: "\${vars.rows}" }
    variants: { small: { vars: { rows: 100 } }, large: { vars: { rows: 6000 } } }`,
    }),
  );
  t.is(code, 0, text);
  t.deepEqual(
    metrics.timings
      .filter(({ name }) => name === 'm')
      .map(({ scenario, warmup, samples }) => [scenario, warmup, samples]),
    [
      ['harness/small', [100], [100, 100]],
      ['harness/large', [6000], [6000, 6000]],
    ],
  );
  t.like(metrics.timings[0], {
    name: 'make',
    boundary: 'command started to command exited',
    accessibilityClient: false,
  });
  t.deepEqual(leftovers(box), []);
});

const faults = {
  'a wrong status': ['exit 4', {}, /^sh exited with status 4, and the plan expects status 0/],
  'other output': ['echo 11.2', { step: 'output: 1.2' }, /^The output of sh does not have "1.2"/],
  'a missing mark': ['true', declared('duration'), /There were 0, and the plan declares 1/],
  'a mark too many': [
    Array(2).fill(reporting('{"name":"m","value":1}')).join(';'),
    declared('counter'),
    /too many "m" marks/,
  ],
  'a number as a string': [
    reporting('{"name":"m","value":"12"}'),
    declared('duration'),
    /is the string "12", not a number/,
  ],
  'a boolean as a string': [
    reporting('{"name":"m","ok":"false"}'),
    { step: 'mark: { name: m, ok: false }, timeout: 1s' },
    /"ok" was the string "false", not the boolean false/,
  ],
  'a torn line': [reporting('{"name":"m","val'), declared('duration'), /^Line 1 of the marks is incomplete/],
  'a last line without its end': [
    `[ \${cycle} = 3 ] && printf '{"na' >> "$APPRIG_MARKS"; true`,
    declared('counter', 'perCycle: any'),
    /last mark is incomplete/,
  ],
  'a gauge that stays up': [
    reporting('{"name":"m","value":${cycle}}'),
    declared('gauge'),
    /did not return to its baseline of 1 .* It is at 3/,
  ],
  'a load that ends': ['sleep 1', { scenario: 'load: [sh, -c, exit 0]' }, /^The load, sh, exited with status 0/],
};

for (const [name, [script, settings, reason]] of Object.entries(faults)) {
  test.serial(`${name} fails`, async (t) => {
    const { code, problem } = await sandbox(t).run(plan(script, settings));
    t.is(code, 1);
    t.regex(problem.reason, reason);
  });
}

test.serial('a command that overruns is stopped with its children, and its output is kept in private', async (t) => {
  const box = sandbox(t);
  const { out, problem } = await box.run(plan('echo last words; sleep 600 & wait', { step: 'timeout: 1s' }));
  t.is(problem.reason, 'sh did not finish within 1 s.');
  t.is(readFileSync(join(out, problem.log), 'utf8'), 'last words\n');
  t.deepEqual(leftovers(box), []);
});

test.serial('--max-time fails a run that would go on', async (t) => {
  const box = sandbox(t);
  const { code, problem } = await box.run(plan('sleep 600', { step: 'timeout: 1h' }), ['--max-time', '1s']);
  t.deepEqual([code, problem.reason], [1, 'The work did not finish within its --max-time of 1 s.']);
  t.deepEqual(leftovers(box), []);
});

test('a gauge for which higher is better fails when it falls, also in a calibration', async (t) => {
  const box = sandbox(t);
  box.write('fall', `#!/bin/sh\necho '{"name":"free","value":'$((10 - $1))'}' >> "$APPRIG_MARKS"\n`, 0o755);
  const marks = { free: { kind: 'gauge', boundary: 'free slots', better: 'higher', timeout: '100ms' } };
  const plan = { scenarios: { a: { warmup: 2, marks, steps: [{ run: ['./fall', '${cycle}'] }] } } };
  const { problem } = await box.run(`${JSON.stringify(plan)}\n`, ['--calibrate']);
  t.regex(problem.reason, /^"free" did not return to its baseline of 9 .* It is at 6/);
});
