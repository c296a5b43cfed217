// The control app's recipes for a Mac, with stand-ins for Apple's tools.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import test from 'ava';
import { inProject, sandbox } from '../support/sandbox.js';

// The file `attributes` stands for those that cp copies from a synced folder. In that folder they come back at once.
const tools = {
  uname: 'echo Darwin',
  xcrun: 'for last; do :; done; echo program > "$last"',
  xattr: 'rm -f "$BOX/attributes"',
  codesign: `for app; do :; done; app=$(cd "$app" && pwd)
    case "$app" in "$BOX"/Documents/*) touch "$BOX/attributes";; esac
    if [ -e "$BOX/attributes" ]; then echo 'resource fork, Finder information, or similar detritus not allowed' >&2; exit 1; fi
    echo signed > "$app/Contents/signature"`,
};

function checkout(t) {
  const box = sandbox(t);
  const source = inProject('examples/control');
  const folder = box.path('Documents/My Projects');
  cpSync(source, folder, { recursive: true, filter: (path) => path !== `${source}/build` });
  const install = (name, script = tools[name]) => box.write(`bin/${name}`, `#!/bin/sh\n${script}\n`, 0o755);
  for (const name of Object.keys(tools)) install(name);
  const env = { ...box.env, BOX: box.root, PATH: `${box.path('bin')}:${box.env.PATH}` };
  const plainMake = (...args) => spawnSync('make', args, { cwd: folder, env, encoding: 'utf8' });
  const standIns = ['xcrun', 'xattr', 'codesign'].map((name) => `${name.toUpperCase()}=${box.path(`bin/${name}`)}`);
  const make = (...args) => plainMake(...standIns, ...args);
  return { box, folder, install, make, plainMake };
}

for (const target of ['build/Control.app', 'build/SwiftUI/Control.app']) {
  test(`${target} is signed although its folder is synced`, (t) => {
    const { box, folder, make } = checkout(t);
    box.write('attributes', '');
    t.like(make(target), { status: 0, stderr: '' });
    t.is(readFileSync(`${folder}/${target}/Contents/signature`, 'utf8'), 'signed\n');
    t.true(existsSync(`${folder}/${target}/Contents/MacOS/Control`));
    t.is(make('--question', target).status, 0);
    t.deepEqual(box.filesIn('tmp'), []);
  });

  test(`${target} is built with Apple's tools whatever is on PATH, and no warning stops it`, (t) => {
    const { status, stdout } = checkout(t).plainMake('--dry-run', target);
    t.is(status, 0);
    t.deepEqual(stdout.match(/\S*\b(xcrun|xattr|codesign)\b/g), [
      '/usr/bin/xcrun',
      '/usr/bin/xattr',
      '/usr/bin/codesign',
    ]);
    t.notRegex(stdout, /-Werror/);
  });

  for (const tool of ['xcrun', 'codesign']) {
    test(`${target} does not count as built after ${tool} has failed`, (t) => {
      const { box, folder, install, make } = checkout(t);
      install(tool, 'exit 1');
      t.deepEqual([make(target).status, make(target).status], [2, 2]);
      t.false(existsSync(`${folder}/${target}`));
      t.deepEqual(box.filesIn('tmp'), []);
      install(tool);
      t.is(make(target).status, 0);
    });
  }
}
