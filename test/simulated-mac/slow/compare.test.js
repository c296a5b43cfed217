import test from 'ava';
import { cycles } from '../../support/control.js';
import { simulatedMac } from '../mac.js';

const compare = (mac, after, settings, ...flags) =>
  mac.compare(mac.plan({ steps: cycles.panel, ...settings }), mac.app, after, ['--disposable', ...flags], {
    entry: mac.path('cli.cjs'),
  });

test.serial(
  "two builds with one bundle id are launched and profiled in turn, and the owner's defaults come back",
  async (t) => {
    const mac = simulatedMac(t);
    mac.setDefaults({ Mine: 1 });
    const after = mac.bundle('New/Control.app');
    const { comparison, text } = await compare(mac, after, { scenario: ['profilers: [cpu]'] }, '--max-pairs', '1');
    t.deepEqual(comparison.checks, [], text);
    t.deepEqual(
      mac.notes('launches').map(({ bundle }) => bundle),
      [mac.app, after, mac.app, after],
    );
    t.like(comparison.cpu[0], { weightUnit: 'ns', cycles: 1, functions: [] });
    t.deepEqual([mac.defaults(), mac.leftovers()], [{ Mine: 1 }, []]);
  },
);

test.serial('a debuggable build is not compared with a release build', async (t) => {
  const mac = simulatedMac(t);
  const after = mac.bundle('New/Control.app', { entitlements: { 'com.apple.security.get-task-allow': true } });
  const { code, stdout } = await compare(mac, after, {});
  t.deepEqual([code, mac.notes('launches')], [2, []]);
  t.regex(stdout, /The after build is debuggable, and the before build is a release build/);
});
