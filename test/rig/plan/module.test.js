import test from 'ava';
import { loadPlan } from '../../../dist/rig/plan/load.js';
import { inProject, sandbox } from '../../support/sandbox.js';

const typed = `import { definePlan, type ElementDefinition } from 'apprig';
import { title } from './names.js';

const search: ElementDefinition = { role: 'textfield', name: /^search/iu };
const scenario = {
  cycles: 2,
  steps: [
    { press: 'Mod+F', shows: search },
    { press: 'Escape', hides: search },
  ],
};
export default definePlan({
  app: { path: 'build/notes' },
  windows: { main: { title } },
  scenarios: { listed: scenario, scripted: { async steps(app) {}, budgets: { open: { p95: '1s' } } } },
});
`;

function load(t, text, name = 'plan.ts') {
  const box = sandbox(t);
  box.write('my plans/names.ts', 'export const title: RegExp = /Notes$/;\n');
  return loadPlan(box.write(`my plans/${name}`, text));
}

for (const [how, text] of Object.entries({
  clean: typed,
  'with a byte-order mark and CRLF': `\ufeff${typed.replaceAll('\n', '\r\n')}`,
}))
  test(`a TypeScript plan that is ${how} has its patterns, its functions and its own lines`, async (t) => {
    const { windows, scenarios, lines } = await load(t, text);
    t.deepEqual(windows.main.title, { pattern: 'Notes$', flags: '' });
    t.like(scenarios[0].steps[1], { line: 9, effects: [{ element: { name: { pattern: '^search', flags: 'iu' } } }] });
    t.like(scenarios[1], { hasApp: true, cycles: 1, scripts: { steps: { line: 15 } } });
    t.is(lines[5], '  cycles: 2,');
  });

for (const [name, text] of Object.entries({
  'plan.js': "export default { scenarios: { a: { steps: [{ run: 'ls' }] } } };",
  'plan.mjs':
    "import { definePlan } from 'apprig';\nexport default definePlan({ scenarios: { a: { steps: [{ run: 'ls' }] } } });",
  'plan.cjs': "module.exports = { scenarios: { a: { steps: [{ run: 'ls' }] } } };",
}))
  test(`${name} loads`, async (t) => t.like((await load(t, text, name)).scenarios, [{ name: 'a', hasApp: false }]));

for (const [what, [from, to], message] of [
  ['a misspelt key in a constant', ['cycles:', 'cycle:'], /plan.ts:6: Unknown key "cycle"/],
  ['an unwitnessed input in a list', [', hides: search', ''], /plan.ts:9: Nothing shows that this "press" arrived/],
  ['a wrong selector', ["role: 'textfield'", "role: 'textfeild'"], /plan.ts:4: Unknown role/],
  ['broken syntax', ['cycles: 2,', 'cycles: 2'], /plan.ts:7: This is not valid TypeScript/],
  ['a missing import', ['./names.js', './other.js'], /plan.ts(:2)?: The plan could not be loaded: Cannot find module/],
  ['an error as it loads', ['cycles: 2', 'cycles: two'], /plan.ts:6: The plan could not be loaded: two is not defined/],
  ['no default export', ['export default', 'export const plan ='], /plan.ts exports no plan/],
  ['a function in a list', ['steps: [', 'steps: [() => {},'], /plan.ts:7: An item of "steps" must be a mapping/],
])
  test(`${what} is named with its line`, (t) => t.throwsAsync(load(t, typed.replace(from, to)), { message }));

test('the command checks a script', async (t) => {
  const { code, stdout } = await sandbox(t).command(['check', inProject('examples/control/search.ts')]).done;
  t.is(code, 0);
  t.regex(stdout, /is valid: 1 scenario/);
});
