import test from 'ava';
import fc from 'fast-check';
import { expand, matchesWhole, parseTextTest } from '../../../dist/rig/model/text.js';
import { containsTokens } from '../../../dist/rig/model/tokens.js';
import { seeded } from './_plans.js';

const variables = { version: '1.2' };

// How to match, what the plan says, texts that match and texts that do not.
for (const [matches, typed, hits, misses] of [
  [
    containsTokens,
    '1.2',
    ['1.2', 'Version 1.2.', '(1.2)', '版本1.2'],
    ['11.2', '1.2.3', '0.1.2', '1.20', '1x2', '1.2-beta'],
  ],
  [containsTokens, '5', ['= 5', '5 rows', 'row-5'], ['-5', '= −5', '.5', '5,000', '12:5', '55']],
  [containsTokens, 'caf', ['caf!'], ['café', 'Caf', 'decaf']],
  [containsTokens, 'café 1', ['cafe\u0301\u00a01', 'a café\n  1'], ['café 10']],
  [containsTokens, 'C++', ['in C++.'], ['CCC']],
  [containsTokens, '保存', ['已保存成功'], ['保']],
  [containsTokens, '${version}', ['Notes 1.2'], ['Notes 1.2.1']],
  [containsTokens, '/^Version/', ['Version 2'], ['My Version', 'version']],
  [matchesWhole, 'Notes', ['Notes', '\u200eNotes'], ['My Notes', 'notes', '']],
  [matchesWhole, '/notes$/i', ['My NOTES'], ['Notes 2']],
  [matchesWhole, '/^v${version}$/', ['v1.2'], ['v1x2']],
]) {
  test(`${matches.name} ${typed}`, (t) => {
    const found = [...hits, ...misses].filter((actual) => matches(parseTextTest(typed), actual, variables));
    t.deepEqual(found, hits);
  });
}

test('a version is found only as a whole', (t) => {
  const version = fc.array(fc.nat(12), { minLength: 1, maxLength: 3 }).map((parts) => parts.join('.'));
  fc.assert(
    fc.property(version, version, (a, b) => {
      const has = (actual) => containsTokens({ literal: a }, `Version ${actual}.`, {});
      t.deepEqual([has(a), has(b), has(`${a}.${b}`), has(`${b}${a}`)], [true, a === b, false, false]);
    }),
    seeded,
  );
});

test('variables are filled in once, and $$ escapes them', (t) => {
  t.is(expand('${a} ${ a } $${a} $5', { a: '${b}$&' }), '${b}$& ${b}$& ${a} $5');
  t.throws(() => expand('${b}', {}), { message: /gives no/ });
});

test('a pattern that backtracks without end is stopped, and others still match', (t) => {
  const words = parseTextTest('/^(\\w+\\s?)+$/');
  const { status, message } = t.throws(() => matchesWhole(words, `${'a'.repeat(60)}!`, {}));
  t.is(status, 'blocked');
  t.regex(message, /took over 2 s on 61 characters/);
  t.deepEqual([matchesWhole(words, 'two words', {}), matchesWhole(words, '!', {})], [true, false]);
});

test('so is one that repeats no group, on a short text', (t) => {
  for (const source of [`${'.*'.repeat(20)}b`, `${'(a|a)'.repeat(45)}b`])
    t.throws(() => matchesWhole(parseTextTest(`/${source}/`), 'a'.repeat(60), {}), { message: /took over 2 s/ });
});
