import test from 'ava';
import { build, buildBinary } from 'plist';
import { sandbox } from '../../support/sandbox.js';

const sha = '3f2a9c1d'.repeat(5);
const info = {
  CFBundleExecutable: 'Notes',
  CFBundleShortVersionString: '1.10',
  CFBundleVersion: '42',
  Git: { SHA: sha.slice(0, 7) },
};
const usual = `{ "version": 1.10, "build": 42, "revision": "${sha}", "channel": "beta", "nothing": null }`;
const asked = ({ pattern = '(?<version>[\\d.]+)', timeout = '30s' } = {}) =>
  `commands: { run: [Contents/MacOS/Notes, --version], match: '/${pattern}/', timeout: ${timeout} }`;

async function verify(
  t,
  settings,
  { flags = [], manifest = usual, program = '#!/bin/sh\necho Notes 1.10\n', plist = build(info) } = {},
) {
  const box = sandbox(t);
  box.write('Notes.app/Contents/Info.plist', plist);
  box.write('Notes.app/Contents/MacOS/Notes', program, 0o755);
  if (manifest !== null) box.write('Notes.app/Contents/m.json', manifest);
  const plan = box.write(
    'plan.yaml',
    `app: { path: { macos: Notes.app } }\nidentity:\n${['manifest: Contents/m.json', ...settings].map((line) => `  ${line}\n`).join('')}`,
  );
  const { code, stdout } = await box.command(['verify', plan, '--json', ...flags], { env: { GITHUB_SHA: sha } }).done;
  const result = JSON.parse(stdout);
  return {
    code,
    ...result,
    left: box.filesIn('tmp'),
    why: result.reason ?? result.checks.find(({ status }) => status !== 'passed')?.reason,
  };
}

test('sources agree, and numbers stay as written, in any way that the files are saved', async (t) => {
  const settings = [
    asked(),
    'require: [version, build, channel]',
    'fields: { revision: plist.Git.SHA }',
    'agree: [version, build, revision, [plist.Git.SHA, manifest.revision]]',
  ];
  for (const files of [{}, { plist: buildBinary(info) }, { manifest: `\ufeff${usual.replaceAll(', ', ',\r\n\t')}` }]) {
    const { code, why, identity, left } = await verify(t, settings, {
      ...files,
      flags: ['--expect', `revision=${sha.toUpperCase()}`],
    });
    t.is(code, 0, why);
    t.deepEqual(identity, { version: '1.10', build: '42', revision: '3f2a9c1', channel: 'beta' });
    t.deepEqual(left, []);
  }
});

const machO = (...words) => Buffer.from(Uint32Array.from(words).buffer);
const universal = machO(0xcafebabe, 2, 0x01000007, 0, 0, 0, 0, 0x0100000c).swap32();

test('architectures come from the header', async (t) => {
  t.is((await verify(t, ['architectures: [arm64, x86_64]'], { program: universal })).code, 0);
  const { why } = await verify(t, ['architectures: [arm64, x86_64]'], { program: machO(0xfeedfacf, 0x0100000c) });
  t.is(why, 'The executable has code for arm64, and lacks x86_64.');
});

for (const [name, settings, files, code, reason] of [
  [
    'another version',
    ['agree: version'],
    { manifest: '{"version": 1.1}' },
    1,
    /String says "1.10", manifest.version says "1.1"/,
  ],
  [
    "a command's version",
    [asked(), 'agree: version'],
    { program: '#!/bin/sh\necho 1.9' },
    1,
    /Notes --version says "1.9"/,
  ],
  ['a lone source', ['agree: channel'], {}, 1, /nothing confirms the channel/],
  [
    'a build number that begins alike',
    [],
    { manifest: '{"build": 12345678}', plist: build({}), flags: ['--expect', 'build=1234567'] },
    1,
    /must be "1234567"/,
  ],
  ['too short a hash', [], { flags: ['--expect', 'revision=3f2'] }, 1, new RegExp(`says "${sha}"`)],
  [
    'a null field',
    ['require: [manifest.nothing, configuration]'],
    {},
    1,
    /does not give its manifest.nothing, configuration/,
  ],
  ['no manifest', [], { manifest: null }, 1, /no manifest at/],
  ['a torn manifest', [], { manifest: '{"version": "1' }, 1, /cannot be read/],
  ['a huge manifest', [], { manifest: ' '.repeat(2 ** 21) }, 1, /over 1 MiB/],
  ['a torn plist', [], { plist: build(info).slice(0, 260) }, 1, /Info.plist/],
  ['a command that fails', [asked()], { program: '#!/bin/sh\necho 1.10; exit 3' }, 1, /exited with status 3/],
  [
    'a command that hangs',
    [asked({ timeout: '2s' })],
    { program: '#!/bin/sh\nsleep 60' },
    1,
    /did not finish within 2 s/,
  ],
  ['other output', [asked({ pattern: 'v(?<version>\\d)' })], {}, 1, /does not match/],
  ['an unset variable in --expect', [], { flags: ['--expect', 'revision='] }, 2, /is not FIELD=VALUE/],
  ['a misspelt field', ['require: revison'], {}, 2, /Did you mean "revision"/],
]) {
  test.serial(`${name} does not pass`, async (t) => {
    const found = await verify(t, settings, files);
    t.is(found.code, code);
    t.regex(found.why, reason);
  });
}

if (process.platform === 'linux')
  test('what only a Mac can check is blocked', async (t) => {
    const { code, checks } = await verify(t, [asked(), 'signature: true', 'agree: [[command.version, version]]'], {
      program: universal,
    });
    t.is(code, 2);
    t.deepEqual(
      checks.map(({ status }) => status),
      ['blocked', 'blocked', 'blocked'],
    );
  });
