import test from 'ava';
import { cycles, impatient, searchField } from '../support/control.js';
import { sharedRun } from './shared-run.js';

const openSearch = cycles.search[0];
const close = cycles.search[2];
const manyScripts = 'Съешь же ещё этих мягких булок; 日本語のテキスト, ελληνικά, Éß😀';

const passing = {
  'click and changes': [
    '{ click: { role: button, name: Add note }, changes: { text: "/^Notes:/" } }',
    '{ expect: { text: "Notes: ${cycle}" } }',
  ],
  'invoke and shows': ['{ invoke: { name: Add note }, shows: { name: "Notes: ${cycle}" } }'],
  'a menu entry without its dots': [`{ menu: [View, Find], focuses: ${searchField} }`, close],
  resize: ['{ resize: 700x400, in: main }', '{ resize: { width: 600, height: 380 }, measure: resize }'],
  'repeat, nested': [`{ repeat: 2, steps: [{ repeat: 2, steps: [${cycles.panel}] }] }`],
  'append, replace and clear': [
    openSearch,
    `{ type: ab, into: ${searchField} }`,
    '{ type: cd, append: true, shows: { text: No notes match abcd }, into: { focused: true } }',
    '{ type: 2024 }',
    '{ expect: { name: Search, value: 2024 } }',
    `{ type: "", into: ${searchField}, shows: { text: Ready } }`,
    close,
  ],
  'more foreign characters than there are spare keys': [
    openSearch,
    `{ type: "${manyScripts}" }`,
    `{ expect: { value: "${manyScripts}" } }`,
    close,
  ],
  'a menu, an expectation and a closing key': [
    '{ menu: Help > About, opens: about }',
    '{ expect: { window: about, text: 1.10 } }',
    '{ press: Cmd+W, closes: about }',
  ],
  'keys for a window that is not in front': [
    cycles.panel[0],
    `{ press: mod+f, in: main, shows: ${searchField} }`,
    '{ press: Esc, in: panel, closes: panel }',
    close,
  ],
};

const refused = {
  'an effect that was true before the input': [
    { status: 'failed', code: 'precondition' },
    ['{ press: Mod+F, shows: { text: Ready } }'],
    /^Mod\+F is to show .*, but that was showing before/,
  ],
  'a window that was open before the input': [
    { status: 'failed', code: 'precondition' },
    ['{ press: Mod+K, opens: main }'],
    /^Mod\+K is to open "main", but that was open before/,
  ],
  'another window than the one awaited': [
    { status: 'failed', code: 'no-effect' },
    ['{ press: Mod+K, opens: about }'],
    /did not open "about".*"Quick Find" 320×/s,
  ],
  'a part of a token': [
    { status: 'failed', code: 'unmet' },
    ['{ menu: [Help, About], opens: about }', '{ expect: { text: 1.1 }, in: about }'],
    /Closest on screen: .*Version 1\.10/,
  ],
  'a hidden element': [{ status: 'failed', code: 'unmet' }, [`{ expect: ${searchField} }`], /^Nothing matched/],
  'a menu entry that is not there': [
    { status: 'failed', code: 'no-target' },
    ['{ menu: [Help, Abuot], opens: about }'],
    /That menu shows "About"/,
  ],
  'a target that matches twice': [
    { status: 'blocked', code: 'ambiguous' },
    ['{ click: { role: text, name: "/^(Ready|Notes)/" }, opens: panel }'],
    /It matches 2: .*"Ready".*"Notes: 0"/,
  ],
};

export function stepsContract(open) {
  const passes = sharedRun(
    open,
    Object.values(passing).map((steps) => ({ count: 3, steps })),
  );
  for (const [index, name] of Object.keys(passing).entries()) {
    test.serial(name, async (t) => {
      const { status, problem } = await passes(t, index);
      t.is(status, 'passed', problem?.reason);
    });
  }

  const refusals = sharedRun(
    open,
    Object.values(refused).map(([, steps]) => ({ steps: impatient(steps) })),
  );
  for (const [index, [name, [expected, , reason]]] of Object.entries(refused).entries()) {
    test.serial(`${name} does not pass`, async (t) => {
      const { status, problem } = await refusals(t, index);
      t.deepEqual({ status, code: problem.code }, expected, problem.reason);
      t.regex(problem.reason, reason);
    });
  }

  test.serial('a list in vars advances with the cycle, warm-up included', async (t) => {
    const steps = [
      openSearch,
      '{ type: "${vars.word}${cycle}" }',
      '{ expect: { value: "/^(one1|two2|one3)$/" } }',
      close,
    ];
    const { code, text } = await open(t).runPlan({
      count: 2,
      scenario: ['warmup: 1', 'vars: { word: [one, two] }'],
      steps,
    });
    t.is(code, 0, text);
  });
}
