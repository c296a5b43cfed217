import { readFileSync } from 'node:fs';
import test from 'ava';
import { build } from 'plist';
import { processesIn } from '../../support/control.js';
import { eventually } from '../../support/sandbox.js';
import { controlId, simulatedMac } from '../mac.js';

/** Until then the app is a child of the stand-in for open, and would be stopped with it. */
const openLingers = (mac) =>
  eventually('open to linger', () => processesIn(mac.root).some(({ command }) => command[0] === 'sleep'));

const mine = { Mine: 'yes', Nested: { When: new Date(1e12), Bytes: Uint8Array.of(1, 2) } };
const ignoreSavedWindows = { ApplePersistenceIgnoreState: true };
const stateFiles = (mac, pattern) => mac.filesIn('home').filter((name) => pattern.test(name));

async function midRun(t, mac, settings) {
  const run = mac.start(mac.plan({ count: 100_000, ...settings }), undefined, { detached: true });
  t.teardown(() => run.child.kill('SIGKILL'));
  await eventually('a key', () => mac.lines('keys').length > 0 || run.child.exitCode !== null);
  t.is(run.child.exitCode, null, run.output.stdout + run.output.stderr);
  return run;
}

test.serial("the app gets a fresh home and empty defaults, and the owner's come back", async (t) => {
  const mac = simulatedMac(t);
  mac.setDefaults(mine);
  const before = mac.defaults();
  const { code, environment } = await mac.runPlan({ app: ['env: { OWN: a=b }'] }, undefined, {
    env: { GITHUB_TOKEN: 'planted' },
  });
  const [{ env, defaults }] = mac.notes('launches');
  t.is(code, 0);
  t.regex(env.HOME, /\/tmp\/apprig-\w+\/home$/);
  t.like(env, { CFFIXED_USER_HOME: env.HOME, OWN: 'a=b', GITHUB_TOKEN: undefined });
  t.deepEqual([defaults, mac.defaults(), mac.leftovers()], [ignoreSavedWindows, before, []]);
  t.like(environment, {
    os: { name: 'macOS 15.6 (24G90)' },
    app: { identity: { bundleId: controlId, version: '1.10', build: '42' } },
  });
  t.deepEqual(environment.notIsolated.slice(0, 3), ['network', 'keychain', 'pasteboard']);
});

test.serial('app.defaults keeps its types, and a domain that did not exist is gone again', async (t) => {
  const mac = simulatedMac(t, 'export-needs-domain');
  mac.write('seed.plist', build({ From: 'a file' }));
  for (const seed of ['{ On: true, Rows: 3, Scale: 1.5, Version: "1.10", List: [a] }', 'seed.plist']) {
    const { code, text } = await mac.runPlan({ app: [`defaults: ${seed}`] });
    t.is(code, 0, text);
  }
  t.deepEqual(
    mac.notes('launches').map(({ defaults }) => defaults),
    [
      { ...ignoreSavedWindows, On: true, Rows: 3, Scale: 1.5, Version: '1.10', List: ['a'] },
      { ...ignoreSavedWindows, From: 'a file' },
    ],
  );
  t.is(mac.defaults(), undefined);
});

for (const knob of ['environment-visible', 'environment-withheld']) {
  test.serial(
    `after a kill between backup and restore, the watchdog stops the app and restores (${knob})`,
    async (t) => {
      const mac = simulatedMac(t, knob);
      mac.setDefaults({ Mine: 1 });
      const run = await midRun(t, mac);
      t.true(mac.defaults().WrittenUnderTest);
      process.kill(-run.child.pid, 'SIGKILL');
      await eventually('the watchdog to finish', () => processesIn(mac.root).length === 0);
      t.deepEqual([mac.defaults(), mac.leftovers()], [{ Mine: 1 }, []]);
    },
  );
}

test.serial('a kill before the rig has learnt the PID still stops the app', async (t) => {
  const mac = simulatedMac(t, 'open-lingers');
  const run = mac.start(mac.plan({}));
  await openLingers(mac);
  run.child.kill('SIGKILL');
  await eventually('the watchdog to finish', () => processesIn(mac.root).length === 0);
  t.deepEqual([mac.defaults(), mac.leftovers()], [undefined, []]);
});

test.serial(
  'a backup that was not restored blocks the next run, and a late restore first saves what is there',
  async (t) => {
    const mac = simulatedMac(t);
    mac.setDefaults({ Mine: 1 });
    const run = await midRun(t, mac);
    const watchdog = processesIn(mac.root).find(({ command }) => /watchdog/.test(command[1]));
    // Stopped first, so that neither can clean up after the other.
    for (const signal of ['SIGSTOP', 'SIGKILL'])
      for (const pid of [run.child.pid, watchdog.pid]) process.kill(pid, signal);
    await run.done;
    process.kill(mac.notes('launches')[0].pid, 'SIGKILL');
    mac.setDefaults({ ChangedSince: 2 });

    const { code, problem } = await mac.runPlan({});
    t.is(code, 2);
    t.regex(problem.reason, /did not restore the defaults of dev\.apprig\.control.*apprig clean --apply/);
    t.regex((await mac.command(['clean']).done).stdout, /defaults: dev\.apprig\.control.*Pass --apply/s);
    t.deepEqual(mac.defaults(), { ChangedSince: 2 });

    const copy = mac.ownersCopy(mac.app);
    t.regex((await mac.command(['clean', '--apply']).done).stdout, /were not restored.*is running/);
    t.deepEqual([copy.exitCode, copy.signalCode], [null, null]);
    copy.kill('SIGKILL');
    t.is((await mac.command(['clean', '--apply']).done).code, 0);
    t.deepEqual(mac.defaults(), { Mine: 1 });
    t.true(readFileSync(mac.path(`home/${stateFiles(mac, /replaced/)[0]}`)).includes('ChangedSince'));
    t.is((await mac.runPlan({})).code, 0);
  },
);

test.serial('a restore that does not verify fails the run and keeps the backup', async (t) => {
  const mac = simulatedMac(t);
  mac.setDefaults({ Mine: 1 });
  const run = await midRun(t, mac, { count: 100 });
  mac.turnOn('import-does-nothing');
  const { code, result } = await run.done;
  t.deepEqual([code, result.scenarios[0].status, result.cleanup.status], [1, 'passed', 'failed']);
  t.regex(result.cleanup.errors[0], /were not restored, and are kept in ~\/Library/);
  t.is(stateFiles(mac, /backup\.plist$/).length, 1);
});

test.serial('a PID that has gone to another process gets no more keys and no signal', async (t) => {
  const mac = simulatedMac(t);
  const run = await midRun(t, mac);
  const [{ pid }] = mac.notes('launches');
  mac.turnOn(`reused-${pid}`);
  const { code, problem } = await run.done;
  t.deepEqual([code, problem.reason], [1, 'The app exited.']);
  t.deepEqual(
    processesIn(mac.root).map((process) => process.pid),
    [pid],
  );
});

test.serial('a crash in a C call blocks the run, and cleanup still happens', async (t) => {
  const mac = simulatedMac(t, 'native-crash');
  mac.setDefaults({ Mine: 1 });
  const { code, problem, result } = await mac.runPlan({});
  t.deepEqual([code, problem.status, result.cleanup.status], [2, 'blocked', 'passed']);
  t.regex(problem.reason, /native helper was ended by SIGSEGV during "press"/);
  t.deepEqual([mac.defaults(), mac.leftovers()], [{ Mine: 1 }, []]);
});

test.serial("a C call that hangs blocks the run, although the step's time is up first", async (t) => {
  const mac = simulatedMac(t, 'native-hang');
  mac.setDefaults({ Mine: 1 });
  const { code, problem, result } = await mac.runPlan({});
  t.deepEqual([code, problem.status, result.cleanup.status], [2, 'blocked', 'passed']);
  t.regex(problem.reason, /native helper did not answer for 20 s during "press"/);
  t.deepEqual([mac.defaults(), mac.leftovers()], [{ Mine: 1 }, []]);
});

test.serial('a C call that hangs does not outlive a killed rig', async (t) => {
  const mac = simulatedMac(t, 'native-hang');
  const run = mac.start(mac.plan({}));
  await eventually('the hang', () => mac.lines('hung').length > 0);
  run.child.kill('SIGKILL');
  await eventually('the watchdog to finish', () => processesIn(mac.root).length === 0);
  t.deepEqual(mac.leftovers(), []);
});

test.serial("a crash report for the app's PID, and no other, is attached", async (t) => {
  const mac = simulatedMac(t);
  const reports = 'home/Library/Logs/DiagnosticReports';
  const run = mac.start(mac.plan({ args: ['--crash=50'], count: 50 }));
  await eventually('a key', () => mac.lines('keys').length > 0);
  mac.write(`${reports}/A-other.ips`, '{}\n{"pid":1,"exception":{"signal":"SIGABRT"}}');
  mac.write(`${reports}/A-torn.ips`, '{}\n{"pid":');
  const { problem, out } = await run.done;
  t.is(problem.reason, 'The app crashed with SIGSEGV.');
  t.regex(problem.crashReport, /^private\//);
  t.regex(readFileSync(`${out}/${problem.crashReport}`, 'utf8'), new RegExp(`"pid":${mac.notes('launches')[0].pid},`));
});

test.serial('a launch that LaunchServices refuses fails with its words', async (t) => {
  const mac = simulatedMac(t, 'open-fails');
  const { code, problem } = await mac.runPlan({});
  t.is(code, 1);
  t.regex(problem.reason, /could not be launched\. open exited with status 1: .*RBSRequestErrorDomain/);
  t.deepEqual(mac.leftovers(), []);
});

test.serial('defaults are not restored under a copy that the owner opened meanwhile', async (t) => {
  const mac = simulatedMac(t);
  mac.setDefaults({ Mine: 1 });
  const run = await midRun(t, mac);
  mac.ownersCopy(mac.bundle('home/Applications/Control.app'));
  run.child.kill('SIGINT');
  t.regex((await run.done).result.cleanup.errors[0], /were not restored.*Control\.app is running/);
  t.is(stateFiles(mac, /backup\.plist$/).length, 1);
});

test.serial('of two processes that nothing tells apart, neither is signalled', async (t) => {
  const mac = simulatedMac(t, 'open-lingers', 'environment-withheld');
  const run = mac.start(mac.plan({}));
  await openLingers(mac);
  const copy = mac.ownersCopy(mac.app);
  run.child.kill('SIGINT');
  t.regex((await run.done).result.cleanup.errors[0], /cannot tell which of PIDs/);
  // Either may be the owner's, so it is right to record neither.
  const violations = mac.lines('violations').filter((line) => !line.includes('left out of the capture'));
  t.deepEqual([copy.exitCode, copy.signalCode, violations], [null, null, []]);
});

test('an app that dies before its PID is known gets its crash report', async (t) => {
  const { problem, out } = await simulatedMac(t, 'dies-at-once').runPlan({});
  t.regex(problem.reason, /^The app crashed as it started, with SIGSEGV/);
  t.regex(readFileSync(`${out}/${problem.log}`, 'utf8'), /EXC_BAD_ACCESS/);
});
