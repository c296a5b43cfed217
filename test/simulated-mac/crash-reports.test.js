import test from 'ava';
import { cycles } from '../support/control.js';
import { simulatedMac } from './mac.js';

test('a report that comes 12 s after a crash on quitting still fails its scenario, and no other', async (t) => {
  const mac = simulatedMac(t, 'slow-reports');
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
