import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import test from 'ava';
import ts from 'typescript';
import { planJsonSchema } from '../../ci/plan-schema.js';
import { inProject, sandbox } from '../support/sandbox.js';

const manual = readFileSync(inProject('docs/architecture.md'), 'utf8');
const layers = [...manual.matchAll(/^\| `rig\/(\w+)\/` \|/gm)].map(([, name]) => name);

/** The rules that the project's linter reports for these files. */
function lint(t, files) {
  const box = sandbox(t);
  box.write('biome.json', readFileSync(inProject('biome.json')));
  box.write('.gitignore', '');
  box.write('package.json', '{}');
  execFileSync('git', ['init', '--quiet'], { cwd: box.root });
  for (const [name, text] of Object.entries(files)) box.write(name, text);
  const { stdout } = spawnSync(
    inProject('node_modules/.bin/biome'),
    ['lint', '--reporter=github', '--max-diagnostics=none', 'rig'],
    { cwd: box.root, encoding: 'utf8' },
  );
  return [...stdout.matchAll(/title=lint\/\w+\/(\w+),file=([^,]+)/g)]
    .map(([, rule, file]) => `${rule} ${file.replace(/.*rig\//, '')}`)
    .sort();
}

test('the manual lists the folders of rig/, and no file lies loose there', (t) => {
  t.deepEqual(readdirSync(inProject('rig')).sort(), layers.toSorted());
});

test('the linter refuses a circle, also one of types', (t) => {
  const found = lint(t, {
    'rig/ui/a.ts': "import type { B } from './b.js';\nexport type A = B[];\n",
    'rig/ui/b.ts': "import type { A } from './a.js';\nexport type B = { a: A };\n",
  });
  t.deepEqual(found, ['noImportCycles ui/a.ts', 'noImportCycles ui/b.ts']);
});

test("the manual's step, effect and listener compile, a step without an action does not, and the library's type has every key", (t) => {
  const [example, effect, listener] = [...manual.matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => code);
  t.true(example.split('\n').length < 40);
  for (const code of [effect, listener]) t.true(code.split('\n').length < 30);
  const keys = Object.keys(planJsonSchema().definitions.step.properties);
  const sources = {
    [inProject('rig/steps/whole.ts')]: example,
    [inProject('rig/steps/idle-handed.ts')]: example.replace(/ {2}async prepare.*\n {2}\},\n/s, ''),
    [inProject('rig/plan/keys.ts')]: `import type { StepDefinition as Step } from './definition.js';
      type Usable = { [Key in keyof Step]-?: [Required<Step>[Key]] extends [never] ? never : unknown extends Step[Key] ? never : Key }[keyof Step];
      export const keys: Usable[] = ${JSON.stringify(keys)};`,
    [inProject('rig/effects/whole.ts')]: effect,
    [inProject('rig/listeners/whole.ts')]: listener,
  };
  const { options } = ts.parseJsonConfigFileContent(
    JSON.parse(readFileSync(inProject('tsconfig.json'), 'utf8')),
    ts.sys,
    inProject(''),
  );
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => sources[file] ?? ts.sys.readFile(file);
  const program = ts.createProgram(Object.keys(sources), { ...options, incremental: false }, host);
  const [whole, idle, ...others] = Object.keys(sources).map((file) =>
    program
      .getSemanticDiagnostics(program.getSourceFile(file))
      .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '))
      .join('\n'),
  );
  t.deepEqual([whole, ...others], ['', '', '', '']);
  t.regex(idle, /Property 'prepare' is missing/);
});
