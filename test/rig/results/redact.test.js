import test from 'ava';
import fc from 'fast-check';
import { quote } from '../../../dist/rig/base/words.js';
import { redactor } from '../../../dist/rig/results/redact.js';
import { inFlow, textToMatch } from '../../../dist/rig/ui/selector-text.js';

const long = 'abcdefghij0123456789'.repeat(10);
const secrets = {
  homes: ['/home/ann', '/', ''],
  user: 'ann',
  host: 'studio.example.org',
  environment: [
    { TOKEN: 's3cr3t+(value)', LANG: 'en_US.UTF-8', CI: '1', UNSET: undefined },
    { LABEL: 'head0123"tail0123', NEXT: 'tail0123-and-more', SAID: 'say "hello"', KEY: long, BIN: '/home/ann/bin' },
  ],
};
const redact = redactor(secrets);

for (const [title, reason, expected] of [
  ['a home path', 'No /home/ann/app or /usr/bin/app', 'No ~/app or /usr/bin/app'],
  ['user and host', 'ann@studio.example.org, studio:0', '<user>@<host>, <host>:0'],
  ['only whole names', 'cannot plan studios', 'cannot plan studios'],
  ['an environment value', 'x=s3cr3t+(value)&s3cr3t+(value)', 'x=<TOKEN>&<TOKEN>'],
  ['a value that a message quoted', quote('say "hello"'), '"<SAID>"'],
  [
    'all of a value with a quotation mark after its start',
    `It says ${quote('head0123"tail0123')}.`,
    'It says "<LABEL>".',
  ],
  ['two values that overlap', 'head0123"tail0123-and-more!', '<LABEL>!'],
  ['a value that a message cut short', `It holds ${quote(`key ${long}`)}.`, 'It holds "key <KEY>…".'],
  ['a value that is half typed', 'Saw "No s3cr3t+(v" and "s3cr3t+(val".', 'Saw "No <TOKEN>" and "<TOKEN>".'],
  ['a half-typed value with a quotation mark', quote('say "hell'), '"<SAID>"'],
  ['a home that is the start of a value', '"/home/ann" and "/home/ann/b"', '"~" and "<BIN>"'],
  ['no text that only starts as a value does', '"s3cr3t+(other)"', '"s3cr3t+(other)"'],
  ['no ordinary word', '1 of en_US.UTF-8 and more…', '1 of en_US.UTF-8 and more…'],
]) {
  test(`redacts ${title}`, (t) => t.deepEqual(redact({ reason }), { reason: expected }));
}

test("reaches nested text, and leaves the plan's names, numbers and the original alone", (t) => {
  const result = (text) => ({
    scenarios: [{ name: 'ann', p95: null, cycles: 3 }],
    cleanup: { errors: [text] },
    tools: { a: text },
  });
  const original = result('/home/ann/x');
  t.deepEqual(redact(original), result('~/x'));
  t.deepEqual(original, result('/home/ann/x'));
});

test('no secrets change nothing', (t) => {
  t.deepEqual(redactor({ homes: [], user: '', host: '', environment: [] })({ reason: 'a b' }), { reason: 'a b' });
});

test('any value is removed, whatever its characters', (t) => {
  fc.assert(
    fc.property(fc.string({ minLength: 8, unit: 'grapheme' }), (value) => {
      const { reason } = redactor({ ...secrets, environment: [{ X: value }] })({ reason: `(${value})` });
      t.false(reason.includes(value));
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('no part of a value is left, however a message quotes it or cuts it short', (t) => {
  const word = fc.stringMatching(/^Zq[a-z]{6,60}$/);
  const sign = fc.constantFrom('"', '\\', '\n', '…', "'", '\\"', '.', ' ');
  const value = fc.array(fc.tuple(word, sign), { minLength: 1, maxLength: 4 }).map((parts) => parts.flat().join(''));
  const writers = [
    String,
    quote,
    JSON.stringify,
    (text) => JSON.stringify(quote(text)),
    (text) => inFlow(textToMatch(text)),
  ];
  fc.assert(
    fc.property(value, fc.constantFrom(...writers), (secret, write) => {
      const { reason } = redactor({ ...secrets, planned: [{ X: secret }] })({ reason: `(${write(secret)})` });
      t.false(reason.includes('Zq'), reason);
    }),
    { seed: 1, numRuns: 500 },
  );
});
