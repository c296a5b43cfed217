import test from 'ava';
import { cycles, impatient } from '../../support/control.js';
import { simulatedMac } from '../mac.js';

test('without an exit status, a report that comes 12 s after a crash on quitting still fails its scenario, and no other', async (t) => {
  const mac = simulatedMac(t, 'slow-reports', 'no-exit-status');
  const scenario = ['variants: { sound: {}, crashing: { args: [--crash-on-quit] }, last: {} }'];
  const { code, result, stdout } = await mac.runPlan({ scenario, steps: cycles.panel });
  t.is(code, 1);
  t.deepEqual(
    result.scenarios.map(({ status }) => status),
    ['passed', 'failed', 'passed'],
  );
  t.regex(result.scenarios[1].checks.at(-1).crashReport, /^private\/.*\.ips$/);
  t.regex(
    stdout,
    /✗ test\/crashing, exit\n.*crashed with SIGSEGV as it quit.*FAILED {2}3 scenarios: 1 failed, 2 passed/s,
  );
});

test('the kernel tells how the app ended, and a crash still gets its report', async (t) => {
  const scenario = ['variants: { quitting: { args: [--quit=1] }, crashing: { args: [--crash-on-quit] } }'];
  const { result } = await simulatedMac(t).runPlan({ scenario, steps: cycles.panel });
  const [quit, crash] = result.scenarios.map(({ checks }) => checks.find(({ status }) => status === 'failed'));
  t.is(quit.reason, 'The app exited with status 7.');
  t.regex(crash.reason, /^The app crashed with SIGSEGV as it quit/);
  t.regex(crash.crashReport, /^private\/.*\.ips$/);
});

test('on a disposable Mac, no dialog follows a crash, and the setting is put back', async (t) => {
  const scenario = ['variants: { crashing: { args: [--crash=1] }, sound: {} }'];
  const statusesOn = async (mac, flag) =>
    (await mac.runPlan({ scenario, steps: impatient(cycles.panel) }, [flag])).result.scenarios.map(
      ({ status }) => status,
    );
  const mac = simulatedMac(t, 'crash-dialog');
  mac.write('setting-DialogType', 'developer');
  t.deepEqual(await statusesOn(mac, '--disposable'), ['failed', 'passed']);
  t.deepEqual(await statusesOn(mac, '--authorize-desktop'), ['failed', 'blocked']);
  t.deepEqual(mac.lines('setting-DialogType'), ['developer']);
});
