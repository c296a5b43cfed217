import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Ajv from 'ajv';
import test from 'ava';
import { parse } from 'yaml';
import { portableRoles } from '../../dist/rig/model/elements.js';
import { parsePlan } from '../../dist/rig/plan/load.js';
import { inProject } from '../support/sandbox.js';

const read = (file) => readFileSync(inProject(file), 'utf8');
const filesIn = (folder, ending) =>
  readdirSync(inProject(folder), { recursive: true })
    .filter((name) => name.endsWith(ending) && !name.includes('node_modules'))
    .map((name) => `${folder}/${name}`);
const pages = ['README.md', ...filesIn('docs', '.md')];
const schema = JSON.parse(read('dist/plan.schema.json'));
const validate = new Ajv({ allowUnionTypes: true }).compile(schema);

test('every plan in the README, the docs and the examples is valid, also for an editor', (t) => {
  const shown = pages.flatMap((page) =>
    [...read(page).matchAll(/^```yaml\n([\s\S]*?)^```/gm)].map(([, text]) => [page, text]),
  );
  const plans = [
    ...shown.filter(([, text]) => !text.includes('uses:')),
    ...filesIn('examples', '.yaml').map((file) => [file, read(file)]),
  ];
  for (const [file, text] of plans) {
    t.notThrows(() => parsePlan(text, file));
    t.true(validate(parse(text, { merge: true })), `${file}: ${JSON.stringify(validate.errors)}`);
  }
});

test('the schema refuses what the parser does', (t) => {
  for (const scenario of [
    {},
    { steps: [{ pres: 'A' }] },
    { steps: [{ click: { within: { rol: 'a' } } }] },
    { steps: [{ idle: 5 }] },
    { steps: [], profilers: ['cup'] },
    { steps: [], cycles: 0 },
  ])
    t.false(validate({ scenarios: { a: scenario } }), JSON.stringify(scenario));
});

test("the library's plan type has every key of a plan, a scenario and a selector", (t) => {
  const { app, identity, scenarios } = schema.properties;
  const keys = [schema, app, identity, scenarios.additionalProperties, schema.definitions.element].flatMap(
    ({ properties }) => Object.keys(properties),
  );
  const types = read('rig/plan/definition.ts') + read('rig/schema/written.ts');
  t.deepEqual(
    keys.filter((key) => !types.includes(` ${key}?:`) && !types.includes(` ${key}:`)),
    [],
  );
});

test('the manual lists every portable role', (t) => {
  t.deepEqual(
    portableRoles.filter((role) => !read('docs/plans.md').includes(`\`${role}\``)),
    [],
  );
});

test('every link in the manual leads somewhere', (t) => {
  const anchorsOf = (file) =>
    [...read(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  for (const page of pages) {
    for (const [link, path, anchor] of read(page).matchAll(/\]\(([^)#:]*)(?:#([^)]*))?\)/g)) {
      const file = path ? join(dirname(page), path) : page;
      t.true(existsSync(inProject(file)) && (!anchor || anchorsOf(file).includes(anchor)), `${page}: ${link}`);
    }
  }
});

test('the manual lists every failure code', (t) => {
  const [, union] = /type FailureCode =(.*?);/s.exec(read('rig/base/fault.ts'));
  const codes = union.match(/[\w-]+/g);
  t.true(codes.includes('no-effect'));
  t.deepEqual(
    codes.filter((code) => !read('docs/results.md').includes(`\`${code}\``)),
    [],
  );
});
