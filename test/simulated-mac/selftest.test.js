import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import test from 'ava';
import { inProject } from '../support/sandbox.js';
import { simulatedMac } from './mac.js';

async function selftest(t, knobs, ...flags) {
  const mac = simulatedMac(t, 'follows-flags', ...knobs);
  mac.signedApp();
  const { code, stdout } = await mac.command(['selftest', '--disposable', '--json', '--out', 'out', ...flags]).done;
  t.deepEqual(mac.leftovers(), []);
  return { mac, code, ...JSON.parse(stdout), summary: readFileSync(mac.path('out/summary.md'), 'utf8') };
}

test.serial('the self-test passes, with every profiler and belief, and its bundle can be replayed', async (t) => {
  t.timeout(900_000);
  const { mac, code, summary, scenarios, leftOut } = await selftest(t, [], '--bundle', 'bundle.json');
  t.is(code, 0, summary);
  t.deepEqual([scenarios.length, leftOut], [17, []]);

  const text = readFileSync(mac.path('bundle.json'), 'utf8');
  t.false(text.includes(mac.path('home')));
  const { environment, tools, trees } = JSON.parse(text);
  t.regex(environment.tools.xctrace, /^26/);
  t.regex(tools.find(({ tool }) => tool === 'sw_vers').stdout, /^15\.6/);
  t.deepEqual(
    trees.map(({ state, windows, problems }) => [state, windows.length, problems]),
    [
      ['search', 1, []],
      ['panel', 2, []],
      ['about', 2, []],
      ['table', 1, []],
      ['alert', 2, []],
    ],
  );
  t.true(trees[0].windows[0].elements.some(({ role, value }) => role.native === 'AXTextField' && value === 'audit 1'));

  const replay = (file) => spawnSync(process.execPath, [inProject('ci/replay-bundle.js'), file], { encoding: 'utf8' });
  const { status, stdout } = replay(mac.path('bundle.json'));
  t.is(status, 0, stdout);
  for (const name of ['heap', 'leaks', 'vmmap', 'malloc_history', 'xctrace record', 'xctrace export'])
    t.true(stdout.includes(`] ${name}: read`), name);
  const cut = tools.map((call) => ({ ...call, file: call.file?.slice(0, -20) }));
  const refused = replay(mac.write('cut.json', JSON.stringify({ tools: cut })));
  t.is(refused.status, 1);
  t.regex(refused.stdout, /xctrace export: refused/);
});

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

test.serial('a host without its permissions still gives a bundle, which replaces no file', async (t) => {
  const { mac, code } = await selftest(t, ['no-accessibility'], '--bundle', 'new/bundle.json');
  t.is(code, 2);
  const text = readFileSync(mac.path('new/bundle.json'), 'utf8');
  t.regex(JSON.parse(text).scenarios.checks[0].reason, /Accessibility/);
  const again = await mac.command(['selftest', '--disposable', '--bundle', 'new/bundle.json']).done;
  t.regex(again.stderr, /must be the name of a new file/);
  t.is(readFileSync(mac.path('new/bundle.json'), 'utf8'), text);
});

test.serial('a host that cannot record SwiftUI is blocked, and no app is blamed', async (t) => {
  const { code, scenarios } = await selftest(t, ['no-swiftui-data'], '--only', 'swiftui');
  t.is(code, 2);
  t.regex(scenarios[0].checks[0].reason, /^This host cannot record swiftui.*no SwiftUI data/s);
  // The fault is tried all the same.
  t.like(scenarios[0].checks[1], { name: '--hot-function', status: 'blocked' });
});
