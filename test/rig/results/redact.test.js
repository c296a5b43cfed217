import test from 'ava';
import fc from 'fast-check';
import { failed, messageOf } from '../../../dist/rig/base/fault.js';
import { redact, redactWritten } from '../../../dist/rig/base/redact.js';
import { quote } from '../../../dist/rig/base/words.js';
import { describeText } from '../../../dist/rig/model/text.js';
import { complaintOf } from '../../../dist/rig/process/host.js';
import { looksSecret, namesSecret } from '../../../dist/rig/results/secret-shapes.js';
import { Secrets } from '../../../dist/rig/results/secrets.js';
import { alterations, partsIn, secretTexts } from '../../support/secrets.js';

const long = 'abcdefghij0123456789'.repeat(10);
const commit = 'fedcba9876543210fedcba9876543210fedcba98';

function usualSecrets() {
  const secrets = new Secrets({ homes: ['/home/ann', '/', ''], user: 'ann', host: 'studio.example.org' });
  secrets.addEnvironment({
    TOKEN: 's3cr3t+(value)',
    LANG: 'en_US.UTF-8',
    CI: '1',
    UNSET: undefined,
    GIT_COMMIT: commit,
  });
  secrets.addEnvironment({ LABEL: 'head0123"tail0123', NEXT: 'tail0123-and-more', SAID: 'say "hello"', KEY: long });
  secrets.addEnvironment({ BIN: '/home/ann/bin', MESSAGE: 'Mend the settings page' });
  secrets.addPlanned({
    MODE: 'leak',
    LOG: 'error',
    NAME: 'search',
    PORT: '4104',
    PIN: 'hunter2',
    VERSION: '1.2.3-beta',
  });
  secrets.addVars({ term: ['quarterly report'], code: ['Xk29fLq0p7'], apiKey: ['ok'] });
  secrets.keepPublic(['search', '1.2.3-beta', commit]);
  return secrets;
}

/** Gives what `work` does while these secrets are in force. */
function under(secrets, work) {
  try {
    return work(secrets.open());
  } finally {
    secrets.close();
  }
}

for (const [title, text, expected = text] of [
  ['a home path', 'No /home/ann/app or /usr/bin/app', 'No ~/app or /usr/bin/app'],
  ['user and host', 'ann@studio.example.org, studio:0, ann_1.txt', '<user>@<host>, <host>:0, <user>_1.txt'],
  ['only whole names', 'cannot plan studios, leaky 41040'],
  ['an environment value', 'x=s3cr3t+(value)&s3cr3t+(value)', 'x=<TOKEN>&<TOKEN>'],
  ["a short value of the plan's", 'leak on 4104, HUNTER2', '<MODE> on <PORT>, <PIN>'],
  [
    'a var by its looks or its name, and no other',
    'ok Xk29fLq0p7 quarterly report',
    '<vars.apiKey> <vars.code> quarterly report',
  ],
  ['a value that was escaped', JSON.stringify('say "hello"'), '"<SAID>"'],
  ['two values that overlap', 'head0123"tail0123-and-more!', '<LABEL>!'],
  ['a value that is half typed', 'No s3cr3t+(v', 'No <TOKEN>'],
  ['the start of an ordinary value', 'Mend the sett…', '<MESSAGE>…'],
  ['an ordinary value that is wrapped', 'MEND THE\nSETTINGS  PAGE.', '<MESSAGE>.'],
  ['no word of an ordinary value', 'Open the settings page'],
  ['a home that is the start of a value', '"/home/ann" and "/home/ann/b"', '"~" and "<BIN>"'],
  ['no text that only starts as a value does', '"s3cr3t+(other)"'],
  ['no ordinary word', '1 error of en_US.UTF-8 and more…'],
  ["neither the plan's names nor the build's identity", `search 1.2.3-beta ${commit} (${commit.slice(0, 12)})`],
])
  test(`redacts ${title}`, (t) => t.is(usualSecrets().redact(text), expected));

test('text is redacted as it enters a message, before it is cut short', (t) => {
  under(usualSecrets(), () => {
    t.is(quote(`${'x'.repeat(113)} s3cr3t+(value)`), `"${'x'.repeat(113)} <TOKEN…"`);
    t.is(quote(`key ${long.repeat(50)}`).slice(0, 10), '"key <KEY>');
    t.is(
      complaintOf('leak', { status: 1, stderr: `${long} ${'x'.repeat(494)}` }),
      `leak exited with status 1: <KEY> ${'x'.repeat(494)}`,
    );
    t.is(messageOf(new SyntaxError('no leak')), 'no <MODE>');
    t.is(messageOf(failed('no leak')), 'no leak');
    t.is(describeText({ literal: 'leak hunter2' }, {}), '"leak <PIN>"');
    t.is(describeText({ pattern: '^${vars.x}', flags: '' }, { 'vars.x': 's3cr3t+(value)' }), '/^<TOKEN>/');
  });
  t.is(quote('leak'), '"leak"');
});

test('the last net reaches every field, and leaves whatever may be our own words', (t) => {
  const own = {
    reason: 'The leak of "search" is 4104 B. Ask ann in the studio. Mend the settings page.',
    picture: 'evidence/ann-1.png',
    identity: { version: '1.2.3-beta', revision: commit },
    p95: null,
    cycles: 3,
  };
  const original = {
    ...own,
    new: [{ field: '/home/ann/x /srv/of-ann/y ann@studio studio.example.org s3cr3t+(value)' }],
  };
  const copy = structuredClone(original);
  t.deepEqual(usualSecrets().publishable(original), {
    ...own,
    new: [{ field: '~/x /srv/of-<user>/y <user>@<host> <host> <TOKEN>' }],
  });
  t.deepEqual(original, copy);
});

test("a common account or a home at the top is no part of a function's or a file's name", (t) => {
  const secrets = new Secrets({ homes: ['/root'], user: 'root' });
  t.is(secrets.redact('gtk_widget_get_root as root in /root/x'), 'gtk_widget_get_root as <user> in ~/x');
  t.is(secrets.publishable('evidence/root-1.png'), 'evidence/root-1.png');
});

test('text that comes through twice is redacted once', (t) => {
  const secrets = new Secrets({ user: 'user' });
  secrets.addVars({ password: ['password123'] });
  t.is(secrets.redact(secrets.redact('user password123')), '<user> <vars.password>');
});

test("of two runs in one process, neither's value hides a part of the other's", (t) => {
  const [a, b] = [new Secrets(), new Secrets()];
  a.addPlanned({ WORD: 'blue' });
  b.addPlanned({ PHRASE: 'deep blue sea' });
  under(a, () => {
    under(b, () => t.is(redact('blue, deep blue sea'), '<WORD>, <PHRASE>'));
    t.is(redactWritten('deep blue sea'), 'deep blue sea');
  });
});

test('secrets are told from ordinary names and values', (t) => {
  const refused = (judge, texts) => texts.filter((text) => !judge(text));
  t.deepEqual(refused(namesSecret, ['API_KEY', 'password2', 'accessToken', 'PGPASSWORD', 'db-pass', 'pin']), []);
  t.deepEqual(['KEYBOARD', 'monkey', 'GIT_AUTHOR_NAME', 'passes', 'spinner'].filter(namesSecret), []);
  t.deepEqual(refused(looksSecret, [commit, 'ghp_16C7e42F292c', 'abcd"efgh', 'qXzRtPlw', '4111111111111111']), []);
  const ordinary = ['Meeting notes 2024', 'MyDocument.txt', '2024-01-02T10:00', '/tmp/a1b2c3d4e5', 'Größenänderung'];
  t.deepEqual(ordinary.filter(looksSecret), []);
});

test('any value is removed, whatever its characters', (t) => {
  fc.assert(
    fc.property(fc.string({ minLength: 12, unit: 'grapheme' }), (value) => {
      const secrets = new Secrets();
      secrets.addEnvironment({ X: value });
      t.false(secrets.redact(`(${value})`).includes(value));
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('no part of a secret is left, however it is altered', (t) => {
  const adders = [
    (secrets, X) => secrets.addEnvironment({ X_TOKEN: X }),
    (secrets, X) => secrets.addPlanned({ X }),
    (secrets, X) => secrets.addVars({ x: [X] }),
    (secrets, X) => secrets.addPassword('password', X),
  ];
  fc.assert(
    fc.property(secretTexts, fc.constantFrom(...adders), fc.nat(130), (secret, add, lead) => {
      const secrets = new Secrets();
      add(secrets, secret);
      under(secrets, () => {
        for (const alter of Object.values(alterations)) {
          const shown = alter(secret);
          t.deepEqual(partsIn(quote(`${'-'.repeat(lead)}${shown}`), shown), []);
        }
      });
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('the password of an address and the token of a header are secrets of their own', (t) => {
  const secrets = new Secrets();
  secrets.addPlanned({ DB_URL: 'postgres://ann:tiger77@db/notes', AUTH: 'Bearer s3cr3t9', DSN: 'host=db;Pwd=lion88' });
  t.is(secrets.redact('Wrong: tiger77, s3cr3t9 or lion88'), 'Wrong: <DB_URL>, <AUTH> or <DSN>');
});
