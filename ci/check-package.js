// Installs the package outside the checkout, from a tarball and from git, and uses it as its users do.
// With --whole, each install runs all of the self-test.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'apprig package '));
const run = (cwd, file, ...args) => execFileSync(file, args, { cwd, stdio: 'inherit' });

const typedUse = `import { type PlanDefinition, run } from 'apprig';
const plan: PlanDefinition = { scenarios: { list: { steps: [{ run: ['ls'] }] } } };
// @ts-expect-error: a misspelt key
export const wrong: PlanDefinition = { scenarios: { list: { stpes: [] } } };
export const p50: number | null | undefined = (await run(plan)).metrics.timings[0]?.p50;
`;

function useFrom(name, source, capability) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }\n');
  run(project, 'npm', 'install', '--no-audit', '--no-fund', source);
  const apprig = (...args) => run(project, join(project, 'node_modules/.bin/apprig'), ...args);
  // The tests prove every capability, and these two load something more from the package.
  apprig('selftest', ...(process.argv.includes('--whole') ? [] : ['--only', capability]));
  cpSync(join(root, 'examples/control/plan.yaml'), join(project, 'own.yaml'));
  apprig('run', 'own.yaml', '--app', join(root, 'examples/control/build/control'), '--calibrate');
  writeFileSync(join(project, 'use.ts'), typedUse);
  const options = [
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    '--typeRoots',
    join(root, 'node_modules/@types'),
    '--types',
    'node',
  ];
  run(project, join(root, 'node_modules/.bin/tsc'), ...options, 'use.ts');
  run(project, process.execPath, 'use.js');
}

try {
  run(root, 'npm', 'pack', '--silent', '--pack-destination', scratch);
  useFrom('from-tarball', join(scratch, readdirSync(scratch)[0]), 'cpu');
  useFrom('from-git', `git+${pathToFileURL(root)}`, 'capture');
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
