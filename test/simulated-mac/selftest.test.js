import { readFileSync } from 'node:fs';
import test from 'ava';
import { simulatedMac } from './mac.js';

async function selftest(t, knobs, ...flags) {
  const mac = simulatedMac(t, 'follows-flags', ...knobs);
  mac.signedApp();
  const { code, stdout } = await mac.command(['selftest', '--disposable', '--json', '--out', 'out', ...flags]).done;
  t.deepEqual(mac.leftovers(), []);
  return { code, ...JSON.parse(stdout), summary: readFileSync(mac.path('out/summary.md'), 'utf8') };
}

test.serial('the self-test passes, with every profiler', async (t) => {
  t.timeout(360_000);
  const { code, summary, scenarios, leftOut } = await selftest(t, []);
  t.is(code, 0, summary);
  t.deepEqual([scenarios.length, leftOut], [15, []]);
});

test.serial('a host that cannot record SwiftUI is blocked, and no app is blamed', async (t) => {
  const { code, scenarios } = await selftest(t, ['no-swiftui-data'], '--only', 'swiftui');
  t.is(code, 2);
  t.regex(scenarios[0].checks[0].reason, /^This host cannot record swiftui.*no SwiftUI data/s);
});
