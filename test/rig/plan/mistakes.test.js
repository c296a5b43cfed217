import test from 'ava';
import fc from 'fast-check';
import { InvalidPlan } from '../../../dist/rig/schema/problems.js';
import { parse, seeded, withScenario, withSteps } from './_plans.js';

const timed = 'steps: [{ press: Mod+K, opens: panel, measure: open }]';
const valid = withScenario(timed);
const withApp = (app) => valid.replace('{ path: notes }', app);
const times = (length, line) => Array.from({ length }, (_, index) => line(index));
const bomb = ['a0: &a0 [x, x]', ...times(40, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)].join('\n');
const chain = ['a0: &a0 [x]', ...times(100, (n) => `a${n + 1}: &a${n + 1} [*a${n}]`)].join('\n');

// The mistake, the plan, the line (if one line is to blame) and what the message must say.
const mistakes = [
  ['top-level key', valid.replace('scenarios', 'scenarois'), 5, /"scenarois".*mean "scenarios"/],
  ['app key', withApp('{ pth: notes }'), 1, /mean "path"/],
  ['no-break space in a lone key', withApp('\n  path:\u00a0notes'), 1, /no-break or wide space/],
  ['scenario key', withScenario(timed, 'cylces: 3'), 8, /mean "cycles"/],
  ['step key', withSteps('- press: A', '  open: panel'), 9, /mean "opens"/],
  ['selector key', withSteps('- expect:', '    within:', '      nmae: A'), 10, /mean "name"/],
  ['key far from any', withSteps('- sleep: 1s'), 8, /Unknown key "sleep".*"expect"/],
  ['short key near another', withSteps('- wait: 1s'), 8, /Unknown key "wait"\. The known ones are/],
  ['window in an effect', withSteps('- press: A', '  opens: pannel'), 9, /window "pannel".*mean "panel"/],
  ['window to close', withSteps('- closeWindow: mian'), 8, /mean "main"/],
  ['window to dismiss', `${valid}dismiss:\n  - window: mian\n`, 9, /mean "main"/],
  [
    'two ways to dismiss',
    `${valid}dismiss:\n  - { window: main, press: A, click: { name: B } }\n`,
    9,
    /one of "press"/,
  ],
  [
    'dismissing the ready window',
    `${withApp('{ path: a, ready: { window: main } }')}dismiss: { window: main }\n`,
    8,
    /waits for "main"/,
  ],
  ['point', withSteps('- { click: { at: [1] }, opens: panel }'), 8, /"at" is \[x, y\]/],
  ['held key', withSteps('- { click: { name: A }, modifiers: Shfit, opens: panel }'), 8, /mean "Shift"/],
  [
    'held key on a press',
    withSteps('- { press: A, modifiers: Shift, opens: panel }'),
    8,
    /"modifiers" goes with click/,
  ],
  ['state', withSteps('- expect: { name: A, checked: maybe }'), 8, /neither true nor false/],
  ['scroll to and for', withSteps('- scroll: { on: { role: table }, to: { name: A }, for: 1s }'), 8, /one of them/],
  ['effect after an exit', withSteps('- { press: A, exits: true, opens: panel }'), 8, /needs a running app/],
  [
    'step after an exit',
    withSteps('- { press: A, exits: true }', '- expect: { window: main }'),
    9,
    /exits on line 8.*relaunch/,
  ],
  ['cycle after an exit', withScenario('cycles: 2', 'steps: [{ press: A, exits: true }]'), 8, /exits on line 8/],
  ['relaunch under a profiler', withScenario('profilers: cpu', 'steps: [{ relaunch: true }]'), 8, /follows one launch/],
  ['key before a relaunch', withSteps('- press: A', '- relaunch: true'), 8, /Nothing shows/],
  ['key before a plain screenshot', withSteps('- press: A', '- screenshot: a'), 8, /Nothing shows/],
  ['window in "in"', withSteps('- type: a', '  in: Main'), 9, /mean "main"/],
  ['window in a repeat', withSteps('- repeat: 2', '  steps:', '    - expect: { window: mian }'), 10, /mean "main"/],
  ['window in "ready"', withApp('{ path: notes, ready: { window: mian } }'), 1, /mean "main"/],
  ['window named like a built-in', withSteps('- expect: { window: constructor }'), 8, /Unknown window/],
  ['measure', withScenario(timed, 'budgets:', '  opne:', '    max: 1s'), 9, /measure "opne".*mean "open"/],
  ['statistic', withScenario(timed, 'budgets: { open: { p59: 1s } }'), 8, /"p59".*mean "p/],
  ['pressed key', withSteps('- { press: Excape, closes: panel }'), 8, /mean "Escape"/],
  ['modifier', withSteps('- { press: Ctlr+K, opens: panel }'), 8, /mean "Ctrl"/],
  ['absent role', withSteps('- expect: { role: textbox, absent: true }'), 8, /always be absent.*"textbox"/],
  ['glob', withSteps('- expect: { file: "Crashes/*.ips", absent: true }'), 8, /names one file/],
  ['path as a name', withSteps('- screenshot: ${home}/a'), 8, /cannot hold a path/],
  ['role', withSteps('- expect: { role: textfeild }'), 8, /mean "textfield"/],
  ['platform', withSteps('- { type: a, platform: mac }'), 8, /mean "macos"/],
  ['anchor', withSteps('- expect: &field { name: A }', '- expect: *feild'), 9, /mean "field"/],
  ['variable', withSteps('- type: a', '  into:', '    name: ${cylce}'), 10, /mean "cycle"/],
  ['variable in "vars"', withScenario('vars: { rows: 1 }', 'args: ["${vars.row}"]', timed), 8, /mean "vars.rows"/],
  ['variable in a window', valid.replace('role: textfield', 'name: "${hom}"'), 4, /mean "home"/],
  ['unclosed variable', withSteps('- type: a ${cycle'), 8, /no "}"/],
  ['${cycle} in setup', withScenario('setup: [{ type: "${cycle}" }]', timed), 7, /only in "steps"/],
  ['${cycle} at launch', withApp('{ path: a, ready: { window: main } }').replace('Notes', '"${cycle}"'), 3, /only in/],
  ['variable in app.path', withApp('{ path: "${plan.dir}/a" }'), 1, /relative to the plan/],
  ['merged key', withSteps('- &a', '  tpye: a', '- <<: *a'), 9, /mean "type"/],

  ['p95 of 19', withScenario(timed, 'warmup: 50', 'cycles: 19', 'budgets: { open: { p95: 1s } }'), 10, /20 .* 19/],
  ['p99 of 99', withScenario(timed, 'cycles: 99', 'budgets: { cycle: { p99: 1s } }'), 9, /100 .* 99/],
  ['p95 of launch', withScenario(timed, 'cycles: 99', 'budgets: { launch: { p95: 1s } }'), 9, /once a launch/],
  ['budget without a unit', withScenario(timed, 'budgets: { open: { max: 200 } }'), 8, /like 200ms/],
  ['budget without a statistic', withScenario(timed, 'budgets: { open: 200ms }'), 8, /p95: 200ms/],
  ['budget without a limit', withScenario(timed, 'budgets: { open: {} }'), 8, /no limit/],
  ['reserved measure', withSteps('- type: a', '  measure: cycle'), 9, /always timed/],
  ['measure without an effect', withSteps('- { press: A, measure: a }', '- type: a'), 8, /no effect/],

  ['empty file', '# nothing yet\n', 1, /empty/],
  ['no scenario', 'app: { path: a }\nscenarios: {}', 2, /checks nothing/],
  ['no step', withScenario('steps: []'), 7, /"steps" is empty/],
  ['no cycle', withScenario(timed, 'cycles: 0'), 8, /least is 1/],
  ['empty expect', withSteps('- expect: {}'), 8, /checks nothing/],
  ['empty selector', withSteps('- { press: A, shows: {} }'), 8, /match anything/],
  ['empty text', withSteps('- expect: { text: "" }'), 8, /matches nothing/],
  ['no step for a platform', withSteps('- { type: a, platform: macos }'), 6, /checks nothing on linux/],
  ['last input without an effect', withSteps('- type: a', '- press: A'), 9, /Give it an effect/],
  ['input before an expect', withSteps('- press: A', '- expect: { window: main }'), 8, /Give it an effect/],
  ['repeated input without an effect', withSteps('- repeat: 2', '  steps: [{ press: A }]'), 9, /Give it an effect/],
  [
    'repeated input before an expect',
    withSteps('- { repeat: 2, steps: [expect: { name: A }, press: A] }', '- type: a'),
    8,
    /an effect/,
  ],
  [
    'input without an effect, for --app',
    withScenario('platform: macos', 'steps: [press: A]').replace('notes', '{ linux: a }'),
    8,
    /an effect/,
  ],

  ['missing dash', withSteps('- press: A', '  type: a'), 9, /dash missing/],
  ['extra dash', withSteps('- press: A', '- opens: panel'), 9, /remove its dash/],
  ['misplaced option', withSteps('- press: A', '  into: { name: A }'), 9, /"into" goes with type/],
  ['opening and closing one window', withSteps('- { press: A, opens: main, closes: main }'), 8, /same window/],
  ['appending nothing', withSteps('- { type: "", append: true }'), 8, /nothing to append/],
  ['no key after a modifier', withSteps('- press: Ctrl+'), 8, /names no key/],
  ['two chords', withSteps('- press: Ctrl+K Ctrl+S'), 8, /each chord a step/],
  ['name for a selector', withSteps('- click: OK'), 8, /role: button/],
  ['broken pattern', withSteps('- expect: { text: /(/ }'), 8, /regular expression/],
  ['duplicate key', withScenario(timed, timed), 8, /already set on line 7/],
  ['tab', valid.replace('  main', '\tmain'), 3, /tab/],
  ['no-break space', 'app:\n  path:\u00a0a\n  args: []', 2, /no-break/],
  ['Markdown fence', `\`\`\`yaml\n${valid}\`\`\``, 1, /fence/],
  ['unclosed quote', withSteps('- type: "a', '- type: b', '- type: c'), 8, /quote/],
  ['comma in { }', withSteps('- expect: { text: Hello, world }'), 8, /comma.*quotes/],
  ['variable in { }', withSteps('- expect: { text: a ${cycle} }'), 8, /needs quotes/],
  ['# in text', withSteps('- type: Bug #12'), 8, /starts a comment/],
  ['second document', `${valid}---\n${valid}`, 8, /one YAML document/],

  ['100,001 cycles', withScenario(timed, 'cycles: 100001'), 8, /100,000/],
  ['100,001 cycles with warm-up', withScenario(timed, 'cycles: 100000', 'warmup: 1'), 6, /100,000/],
  ['nested repeats', withSteps('- { repeat: 9999, steps: [{ repeat: 9999, steps: [type: a] }] }'), 6, /10,000,000/],
  ['alias bomb', bomb, undefined, /aliases/],
  ['alias of long text', withSteps(`- &a { type: ${'a'.repeat(1e5)} }`, ...times(50, () => '- *a')), 8, /aliases/],
  ['alias inside itself', 'app: &a { path: *a }', 1, /complete before/],
  ['deep brackets', '['.repeat(1e6), 1, /64 levels/],
  ['deep dashes', `${'- '.repeat(5e5)}a`, 1, /64 levels/],
  ['deep aliases', chain, undefined, /64 levels/],
  ['a megabyte of stray braces', '}\n'.repeat(5e5), 1, /not valid YAML/],
  ['a megabyte of commas', `[${','.repeat(1e6)}]`, 1, /200,000 values/],
  ['endless duration', withSteps(`- { type: a, timeout: ${'1'.repeat(5e5)} a b }`), 8, /not a duration/],
];

for (const [title, source, line, expected] of mistakes) {
  test(`refuses: ${title}`, (t) => {
    const { message, problems } = t.throws(() => parse(source), { instanceOf: InvalidPlan });
    t.regex(message, new RegExp(`^plan\\.yaml:${line ?? '\\d+'}: `));
    t.regex(message, expected);
    t.is(problems.length, 1, message);
  });
}

test('lines are the same with CRLF and a byte-order mark', (t) => {
  const source = `\ufeff${withSteps('- tpye: a').replaceAll('\n', '\r\n')}`;
  t.throws(() => parse(source), { message: /^plan\.yaml:8: / });
});

test('of thousands of mistakes, the first 20 are shown in order', (t) => {
  const windows = times(3000, (n) => `  w${n}: { title: A }\n`).join('');
  const source = withSteps(...times(3000, (n) => `- expect: { window: v${n} }`));
  const { problems, message } = t.throws(() => parse(source.replace('windows:\n', `windows:\n${windows}`)));
  t.deepEqual(
    problems.map(({ line }) => line),
    times(20, (n) => 3008 + n),
  );
  t.regex(message, /more\.$/);
});

test('150,000 mistakes in one list do not overflow the stack', (t) => {
  for (const line of [`platform: [${'x,'.repeat(150_000)}]`, `setup: [${'x,'.repeat(150_000)}]`]) {
    t.throws(() => parse(withScenario(timed, line)), { instanceOf: InvalidPlan, message: /^plan\.yaml:8: / });
  }
});

test('any slip of the finger gives a plan, or a refusal with a line of the file', (t) => {
  const source = withScenario(
    'cycles: 20',
    'budgets: { open: { p95: 1s } }',
    'setup:',
    '  - &a { type: "${home}" }',
    '  - <<: *a',
    timed,
  );
  const slip = fc.constantFrom('', ...' \t\n:-,#&*!?|>"\'{}[]$/\\%a0');
  fc.assert(
    fc.property(fc.nat(source.length), fc.nat(3), slip, (at, dropped, typed) => {
      const changed = source.slice(0, at) + typed + source.slice(at + dropped);
      try {
        return parse(changed).scenarios.length > 0;
      } catch (error) {
        if (!(error instanceof InvalidPlan)) throw error;
        return error.problems.every(({ line, message }) => message && line >= 1 && line <= changed.split('\n').length);
      }
    }),
    { ...seeded, numRuns: 1000 },
  );
  t.is(parse(source).scenarios.length, 1);
});
