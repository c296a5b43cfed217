// Installs the package outside the checkout, from a tarball and from git, and uses it as its users do.
// With --whole, each install runs all of the self-test.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { assertOutcomes, testsFor } from '../test/support/runners.js';
import { followTutorial } from './tutorial.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'apprig package '));
const run = (cwd, file, ...args) => execFileSync(file, args, { cwd, stdio: 'inherit' });

function useTypes(project) {
  cpSync(join(root, 'test/types/use.ts'), join(project, 'use.ts'));
  const options = ['--strict', '--module', 'nodenext', '--target', 'es2022'];
  const nodeTypes = ['--typeRoots', join(root, 'node_modules/@types'), '--types', 'node'];
  run(project, join(root, 'node_modules/.bin/tsc'), ...options, ...nodeTypes, 'use.ts');
  run(project, process.execPath, 'use.js');
}

/** The examples as they come in the package, each in its own test runner. */
function useFromTestRunners(project) {
  run(project, 'npm', 'install', '--no-audit', '--no-fund', 'ava@7', 'vitest@4');
  cpSync(join(project, 'node_modules/apprig/examples'), join(project, 'examples'), { recursive: true });
  cpSync(join(root, 'examples/control/build'), join(project, 'examples/control/build'), { recursive: true });
  const tool = (name, ...args) => run(project, join(project, 'node_modules/.bin', name), ...args);
  tool('ava', 'examples/runners/ava.test.js', '--timeout', '2m');
  run(project, process.execPath, '--test', 'examples/runners/node.test.js');
  tool('vitest', 'run', 'examples/runners/vitest.test.ts');
  tool('apprig', 'run', 'examples/control/search.ts', '--calibrate');
}

/** The tests try the other runners, which the project has itself. */
function failUnderVitest(project) {
  const imports = "import { launch } from 'apprig'; import { test } from 'vitest';";
  writeFileSync(join(project, 'outcomes.test.js'), testsFor(imports, join(root, 'examples/control/build/control')));
  const args = ['run', 'outcomes.test.js', '--reporter=tap-flat', '--testTimeout=300000'];
  const { stdout } = spawnSync(join(project, 'node_modules/.bin/vitest'), args, { cwd: project, encoding: 'utf8' });
  assertOutcomes(project, stdout);
}

function emptyFolder(name) {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

const apprig = (project, ...args) => run(project, join(project, 'node_modules/.bin/apprig'), ...args);

/** The tests prove every capability, and the two that are asked for here load something more from the package. */
const selftest = (project, capability) =>
  apprig(project, 'selftest', ...(process.argv.includes('--whole') ? [] : ['--only', capability]));

function useTarball(tarball) {
  const project = emptyFolder('from-tarball');
  followTutorial(project, tarball);
  run(root, 'ci/lint-workflows.sh', join(project, '.github/workflows/performance.yml'));
  run(project, 'npm', 'pkg', 'set', 'type=module');
  selftest(project, 'cpu');
  useTypes(project);
  useFromTestRunners(project);
  failUnderVitest(project);
}

function useGit(url) {
  const project = emptyFolder('from-git');
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }\n');
  run(project, 'npm', 'install', '--no-audit', '--no-fund', url);
  selftest(project, 'capture');
  cpSync(join(root, 'examples/control/plan.yaml'), join(project, 'own.yaml'));
  apprig(project, 'run', 'own.yaml', '--app', join(root, 'examples/control/build/control'), '--calibrate');
  useTypes(project);
}

try {
  run(root, 'npm', 'pack', '--silent', '--pack-destination', scratch);
  useTarball(join(scratch, readdirSync(scratch)[0]));
  useGit(`git+${pathToFileURL(root)}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
