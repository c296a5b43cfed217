import test from 'ava';
import fc from 'fast-check';
import { parse as parseYaml } from 'yaml';
import { firstStep, parse, seeded, withScenario, withSteps } from './_plans.js';

const plain = withSteps('- { press: Mod+K, opens: panel, in: main }', '- { press: Esc, closes: panel, in: main }');
const meaning = (source) =>
  JSON.stringify(parse(source), (key, value) => (['line', 'lines'].includes(key) ? undefined : value));

for (const [title, source] of Object.entries({
  CRLF: plain.replaceAll('\n', '\r\n'),
  'a byte-order mark': `\ufeff${plain}`,
  comments: `# 1\n${plain.replaceAll('\n', ' # why: "x\n\n')}`,
  'document markers': `---\n${plain}...\n`,
  JSON: JSON.stringify(parseYaml(plain)),
  'JSON with tabs': JSON.stringify(parseYaml(plain), undefined, '\t'),
  anchors: withSteps('- { press: Mod+K, opens: &p panel, in: &m main }', '- { press: Esc, closes: *p, in: *m }'),
  merges: withSteps(
    '- { <<: &a { press: Mod+K, in: main }, opens: panel }',
    '- { press: Esc, <<: [*a], closes: panel }',
  ),
})) {
  test(`a plan with ${title} means the same`, (t) => t.is(meaning(source), meaning(plain)));
}

test('defaults', (t) => {
  t.like(parse(plain), { app: { timeout: 30_000 }, scenarios: [{ warmup: 0, cycles: 1, steps: [{ timeout: 5000 }] }] });
});

test('chords', (t) => {
  for (const [typed, modifiers, key] of [
    ['ctrl+f', ['Control'], { character: 'f' }],
    ['Cmd+W', ['Mod'], { character: 'w' }],
    ['⌘W', ['Mod'], { character: 'w' }],
    ['Mod + Shift + é', ['Mod', 'Shift'], { character: 'é' }],
    ['Option-F4', ['Alt'], { name: 'F4' }],
    ['Ctrl++', ['Control'], { character: '+' }],
    ['Ctrl+-', ['Control'], { character: '-' }],
    ['Mod+,', ['Mod'], { character: ',' }],
    ['Esc', [], { name: 'Escape' }],
    ['enter', [], { name: 'Return' }],
    ['Page Down', [], { name: 'PageDown' }],
    ['1', [], { character: '1' }],
  ]) {
    t.deepEqual(firstStep(`- press: ${typed}`, '  opens: panel').action.written.press, {
      label: typed,
      modifiers,
      key,
    });
  }
});

test('durations', (t) => {
  const durations = { '200ms': 200, '200 ms': 200, '1.005s': 1005, '5 seconds': 5000, '2min': 120_000, '500μs': 0.5 };
  for (const [typed, expected] of Object.entries(durations)) {
    t.is(firstStep(`- { type: a, timeout: ${typed} }`).timeout, expected, typed);
  }
});

test('text is kept as typed', (t) => {
  for (const typed of ['2024', '1.10', '007', '0x1F', '1e3', 'no', 'true', 'null', '~', '2024-01-02', '12:30', 'C#']) {
    t.is(firstStep(`- type: ${typed}`).action.written.type, typed);
    t.deepEqual(firstStep(`- expect: { text: ${typed} }`).action.written.expect, { text: { literal: typed } });
  }
});

test('any quoted text comes through unchanged', (t) => {
  const text = fc.string({ unit: 'grapheme' }).filter((typed) => !typed.includes('${'));
  fc.assert(
    fc.property(text, (typed) => t.is(firstStep(`- type: ${JSON.stringify(typed)}`).action.written.type, typed)),
    seeded,
  );
});

test('sizes and menu paths', (t) => {
  for (const size of ['800x600', '800 × 600', '{ width: 800, height: 600 }']) {
    t.deepEqual(firstStep(`- resize: ${size}`).action.written.resize, { width: 800, height: 600 });
  }
  const path = (menu) =>
    firstStep(`- menu: ${menu}`, '  opens: panel').action.written.menu.map(({ literal }) => literal);
  t.deepEqual(path('[Help, About]'), ['Help', 'About']);
  t.deepEqual(path('Help > About'), ['Help', 'About']);
  t.deepEqual(path('[Sort, A > Z]'), ['Sort', 'A > Z']);
});

test('native roles are not taken for slips', (t) => {
  for (const role of ['AXButton', 'AXRow', 'check box', 'menu item', 'label', 'filler', 'entry', 'dialog', 'tree']) {
    t.is(firstStep(`- expect: { role: ${role} }`).action.written.expect.role, role);
  }
});

test('an input without an effect may lead to one that has, also through a repeat', (t) => {
  const [bare, repeated, last] = [
    '- press: Alt+H',
    '- { repeat: 3, steps: [press: Down] }',
    '- { press: A, opens: panel }',
  ];
  t.is(parse(withSteps(bare, last)).scenarios[0].steps.length, 2);
  t.is(parse(withSteps(bare, repeated, last)).scenarios[0].steps.length, 3);
});

test('a repeat hands down "in" and "timeout"', (t) => {
  const { steps } = firstStep('- { repeat: 2, in: main, timeout: 1s, steps: [type: a, { type: b, in: panel }] }');
  t.like(steps, [
    { in: 'main', timeout: 1000 },
    { in: 'panel', timeout: 1000 },
  ]);
});

test('counts just within the limits', (t) => {
  for (const [cycles, rounds, statistic] of [
    ['20', 1, 'p95'],
    ['100', 1, 'p99'],
    ['4', 5, 'p95'],
    ['100,000', 1, 'max'],
  ]) {
    const steps = `steps: [{ repeat: ${rounds}, steps: [{ type: a, measure: typing }] }]`;
    const source = withScenario(`cycles: ${cycles}`, 'setup: []', steps, `budgets: { typing: { ${statistic}: 1s } }`);
    t.like(parse(source).scenarios[0].budgets, [{ measure: 'typing', statistic, limit: 1000 }]);
  }
});

test('scenarios keep the order written', (t) => {
  const { scenarios } = parse(`${plain}  2: { steps: [type: a] }\n  1: { steps: [type: a] }\n`);
  t.deepEqual(
    scenarios.map(({ name }) => name),
    ['search', '2', '1'],
  );
});
