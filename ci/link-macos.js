// Compiles and links what a Mac must build, for both of its processors, on a host that is no Mac.
// The project's own recipes do the work, with an `xcrun` that calls a cross-compiler. Nothing that is built is run.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import which from 'which';
import { systemOfThisPlatform } from '../dist/commands/system.js';
import { builtRecorder } from '../dist/drivers/macos/frames/build.js';
import { Tools } from '../dist/drivers/macos/mac.js';
import { startGuardedHost } from '../dist/rig/process/guarded-host.js';

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

function refuse(message) {
  console.error(message);
  process.exit(2);
}

const [, , given] = process.argv;
if (!given) refuse('Usage: [CLANG=clang-19] node ci/link-macos.js SDK');
const sdk = resolve(given);
if (!existsSync(join(sdk, 'System/Library/Frameworks')))
  refuse(`${sdk} is no SDK: it has no System/Library/Frameworks.`);
const compiler = process.env.CLANG ?? 'clang';
const clang = (await which(compiler, { nothrow: true })) ?? refuse(`There is no ${compiler}. Install clang and lld.`);

function installTools(folder, architecture) {
  const flags = [
    ...[`--target=${architecture}-apple-macos`, '-isysroot', sdk, '-Wall', '-Wextra', '-Werror'],
    // An older dsymutil than the compiler warns about each DWARF 5 form.
    ...['-fdebug-default-version=4', '-fuse-ld=lld', '-Wl,-undefined,error', '-Wl,-fatal_warnings'],
  ];
  const scripts = {
    xcrun: `shift; exec ${[clang, ...flags].map(quoted).join(' ')} "$@" 2>>${quoted(join(folder, 'complaints'))}`,
    uname: 'echo Darwin',
    'xcode-select': '',
  };
  mkdirSync(join(folder, 'bin'));
  for (const [name, script] of Object.entries(scripts))
    writeFileSync(join(folder, 'bin', name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

const programs = {
  async 'control app'(host, folder) {
    const env = { PATH: `${folder}/bin:${process.env.PATH}`, TMPDIR: folder };
    // Signing is not what this checks.
    const tools = [`XCRUN=${folder}/bin/xcrun`, 'XATTR=true', 'CODESIGN=true'];
    const args = ['--silent', '-C', inProject('examples/control'), `OUT=${folder}/build`, ...tools];
    const { status, stderr } = await host.run({ file: 'make', args, env }, 300_000);
    if (status !== 0) throw new Error(stderr.trim());
  },
  recorder(host, folder) {
    const locate = (program) => join(folder, 'bin', basename(program));
    const recorderSource = inProject('drivers/macos/frames/recorder');
    return builtRecorder(new Tools({ locate, recorderSource, home: folder }, host));
  },
};

const system = await systemOfThisPlatform();
const { host, close } = await startGuardedHost(system, inProject('dist/bin/watchdog.js'));
try {
  for (const [name, build] of Object.entries(programs)) {
    for (const architecture of ['arm64', 'x86_64']) {
      const folder = await host.scratchFolder();
      installTools(folder, architecture);
      const error = await build(host, folder).then(
        () => undefined,
        ({ message }) => message,
      );
      // -Werror does not reach all that the compiler's driver starts, so any word of theirs counts.
      const log = join(folder, 'complaints');
      const trouble = (existsSync(log) && readFileSync(log, 'utf8')) || error;
      console.log(`${name}, ${architecture}: ${trouble ? `failed\n${trouble}` : 'linked'}`);
      if (trouble) process.exitCode = 1;
    }
  }
} finally {
  await close();
}
