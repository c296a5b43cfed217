import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { transformSync } from 'esbuild';

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** V8 saves the bytecode of scripts but not of modules, so each module becomes a function for precompiled.cts to call. */
function asScript(module) {
  const { code } = transformSync(module.replace(/^#!.*/, ''), {
    format: 'cjs',
    platform: 'node',
    minifyWhitespace: true,
    lineLimit: 160,
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '__url' },
  });
  const url = code.includes('__url') ? "const __url = require('node:url').pathToFileURL(__filename).href;" : '';
  return `(function (module, require, __filename) {'use strict';${url}\n${code}})`;
}

/** Turns a bundle of modules into scripts with bytecode. V8 compiles only what runs, so the command checks a plan. */
export function precompile(folder, entries) {
  const partOf = (file) => (entries.includes(file) ? `main-${file}` : file);
  const files = readdirSync(folder);
  for (const file of files)
    writeFileSync(join(folder, partOf(file)), asScript(readFileSync(join(folder, file), 'utf8')));
  for (const file of entries)
    writeFileSync(join(folder, file), `#!/usr/bin/env node\nrequire('./precompiled.cjs').load('./${partOf(file)}');\n`);
  copyFileSync(inProject('dist/commands/precompiled.cjs'), join(folder, 'precompiled.cjs'));
  writeFileSync(
    join(folder, 'package.json'),
    JSON.stringify({ ...JSON.parse(readFileSync(inProject('package.json'), 'utf8')), type: 'commonjs' }),
  );

  const rehearse = `
    const { load, saveBytecode } = require(${JSON.stringify(resolve(folder, 'precompiled.cjs'))});
    process.on('exit', () => ${JSON.stringify(files.map((file) => `./${partOf(file)}`))}.forEach(saveBytecode));
    load('./${partOf(entries[0])}');`;
  execFileSync(process.execPath, ['-', 'check', inProject('examples/control/release.yaml')], { input: rehearse });
}
