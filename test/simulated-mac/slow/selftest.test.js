import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import test from 'ava';
import { capabilities } from '../../../dist/rig/selftest/capabilities.js';
import { eventually, inProject } from '../../support/sandbox.js';
import { panelService, quirks, simulatedMac } from '../mac.js';

const folder = 'Documents/apprig';

function prepared(t, knobs) {
  const mac = simulatedMac(t, 'follows-flags', ...knobs);
  mac.signedApp();
  for (const name of [panelService, 'services/com.apple.WebKit.WebContent']) mac.installService(name);
  mkdirSync(mac.path(folder), { recursive: true });
  return mac;
}

async function selftestOn(t, mac, flags) {
  const cwd = mac.path(folder);
  const { code, stdout } = await mac.command(['selftest', '--json', '--out', `${cwd}/out`, ...flags], { cwd }).done;
  // The simulated Mac's own crash reporter may still be writing.
  await eventually('the crash reports', () => !mac.leftovers().some((one) => one.includes('DiagnosticReports')));
  t.deepEqual(mac.leftovers(), []);
  return { mac, code, ...JSON.parse(stdout), summary: readFileSync(`${cwd}/out/summary.md`, 'utf8') };
}

const selftest = (t, knobs, ...flags) => selftestOn(t, prepared(t, knobs), ['--disposable', ...flags]);

test.serial(
  'the self-test passes from under Documents with every quirk on, and its bundle can be replayed',
  async (t) => {
    t.timeout(2_400_000);
    const knobs = [
      ...quirks,
      'slow-reports',
      'slow-to-answer',
      'bare-process',
      'translated',
      'xcode-27',
      'export-needs-domain',
      'azerty',
      'panel-of-both',
    ];
    // It rests before each of some thousand shortcuts, so three Macs share the work.
    const inPass = (wanted) => capabilities.filter(({ pass = 'timing' }) => pass === wanted).map(({ name }) => name);
    const profilers = capabilities.filter(({ scenario }) => scenario.profilers).map(({ name }) => name);
    const shares = [['beliefs', ...profilers], inPass('timing'), inPass('memory')];
    const only = (names) => selftest(t, knobs, '--bundle', 'bundle.json', ...names.flatMap((name) => ['--only', name]));
    const parts = await Promise.all(shares.map(only));
    for (const { mac, code, summary } of parts) {
      t.is(code, 0, summary);
      t.deepEqual(mac.lines('throttled'), []);
      t.false(readFileSync(mac.path(`${folder}/bundle.json`), 'utf8').includes(mac.path('home')));
    }
    t.is(parts.flatMap(({ scenarios }) => scenarios).length, 19);
    for (const [index, { leftOut }] of parts.entries()) {
      const ofOthers = shares.flat().filter((name) => !shares[index].includes(name));
      t.deepEqual(leftOut.map(({ scenario }) => scenario).sort(), ofOthers.sort());
    }

    const [{ mac }] = parts;
    const text = readFileSync(mac.path(`${folder}/bundle.json`), 'utf8');
    const { environment, tools, trees } = JSON.parse(text);
    t.regex(environment.tools.xctrace, /^26/);
    t.regex(tools.find(({ tool }) => tool === 'sw_vers').stdout, /^15\.6/);
    const isIndicator = ({ bounds, elements }) => bounds.width === 84 && elements.length === 0;
    t.deepEqual(
      trees.map(({ windows }) => windows.filter(isIndicator).length),
      [1, 1, 1, 1, 1],
    );
    t.deepEqual(
      trees.map(({ state, windows, problems }) => [state, windows.filter((one) => !isIndicator(one)).length, problems]),
      [
        ['search', 1, []],
        ['panel', 2, []],
        ['about', 2, []],
        ['table', 1, []],
        ['alert', 2, []],
      ],
    );
    t.true(
      trees[0].windows[0].elements.some(({ role, value }) => role.native === 'AXTextField' && value === 'audit 1'),
    );

    const replay = (file) =>
      spawnSync(process.execPath, [inProject('ci/replay-bundle.js'), file], { encoding: 'utf8' });
    const replays = parts.map((part) => replay(part.mac.path(`${folder}/bundle.json`)));
    for (const { status, stdout } of replays) t.is(status, 0, stdout);
    const stdout = replays.map((one) => one.stdout).join('');
    for (const name of ['heap', 'leaks', 'vmmap', 'malloc_history', 'xctrace record', 'xctrace export'])
      t.true(stdout.includes(`] ${name}: read`), name);
    for (const { state } of trees) t.true(stdout.includes(`] ${state}: matches`), state);
    const cut = tools.map((call) => ({ ...call, file: call.file?.slice(0, -20) }));
    const refused = replay(mac.write('cut.json', JSON.stringify({ tools: cut })));
    t.is(refused.status, 1);
    t.regex(refused.stdout, /xctrace export: refused/);
  },
);

test.serial('a belief that is wrong hides no other, and is not blamed on another', async (t) => {
  const only = ['posted-keys', 'select-all', 'url'].flatMap((name) => ['--only', name]);
  const { code, scenarios } = await selftest(t, ['keys-vanish'], ...only);
  t.is(code, 1);
  t.deepEqual(
    scenarios[0].checks.map(({ name, status, reason }) => [name, status, reason.split(':')[0]]),
    [
      ['posted-keys', 'failed', 'Did not hold'],
      ['select-all', 'blocked', 'Not known'],
      ['url', 'passed', 'Held'],
    ],
  );
});

test.serial('a belief whose failure blocks a pass is said not to hold', async (t) => {
  const { scenarios } = await selftest(t, ['system-alert'], '--only', 'quiet-capture');
  t.regex(scenarios[0].checks[0].reason, /^Did not hold/);
});

for (const [name, knobs, reason] of [
  ['shortcut-rest', ['slow-menus', 'menus-need-long-rest'], /took \d+ ms longer/],
  ['key-check', ['keys-vanish'], /Keys do not work/],
  ['pointer-check', ['pointer-vanishes'], /The pointer does not work/],
  ['stale-menu', ['menus-validate-late'], /It is disabled/],
  ['open-panel', ['no-responsibility'], /does not say whose it is/],
  ['webkit-helpers', ['no-responsibility'], /no process of WebKit's/],
  ['exit-status', ['no-exit-status'], /The app exited\./],
  ['keychain', ['keychains-ignore-home'], /Secret stored/],
  ['display-awake', ['assertion-refused'], /Display kept awake/],
  ['dark-appearance', ['dark-needs-login'], /is not dark/],
]) {
  test.serial(`the belief ${name} does not hold with ${knobs.at(-1)}`, async (t) => {
    const { code, scenarios } = await selftest(t, knobs, '--only', name);
    const [check] = scenarios[0].checks;
    t.deepEqual([code, check.name, check.reason.split(':')[0]], [1, name, 'Did not hold'], check.reason);
    t.regex(check.reason, reason);
  });
}

for (const [others, expected] of [
  [['--only', 'url'], 0],
  [[], 2],
]) {
  test.serial(
    `the belief about the appearance is left out on an owner's Mac, which exits with ${expected}`,
    async (t) => {
      const flags = ['--authorize-desktop', '--only', 'dark-appearance', ...others];
      const { code, leftOut, summary } = await selftestOn(t, prepared(t, []), flags);
      t.is(code, expected, summary);
      t.regex(leftOut.find(({ what }) => what === 'dark-appearance').reason, /takes --disposable/);
    },
  );
}

test.serial('a host without its permissions still gives a bundle, which replaces no file', async (t) => {
  const { mac, code } = await selftest(t, ['no-accessibility'], '--bundle', 'new/bundle.json');
  t.is(code, 2);
  const bundle = mac.path(`${folder}/new/bundle.json`);
  const text = readFileSync(bundle, 'utf8');
  t.regex(JSON.parse(text).scenarios.checks[0].reason, /Accessibility/);
  const again = await mac.command(['selftest', '--disposable', '--bundle', bundle]).done;
  t.regex(again.stderr, /must be the name of a new file/);
  t.is(readFileSync(bundle, 'utf8'), text);
});

test.serial('a host that cannot record SwiftUI is blocked, and no app is blamed', async (t) => {
  const { code, scenarios } = await selftest(t, ['no-swiftui-data'], '--only', 'swiftui');
  t.is(code, 2);
  t.regex(scenarios[0].checks[0].reason, /^This host cannot record swiftui.*no SwiftUI data/s);
  // The fault is tried all the same.
  t.like(scenarios[0].checks[1], { name: '--hot-function', status: 'blocked' });
});
