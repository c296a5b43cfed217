// Two scopes of one host, with real processes under the real watchdog.
import { existsSync } from 'node:fs';
import test from 'ava';
import { linuxSystem } from '../../dist/drivers/linux/system.js';
import { blocked, failed } from '../../dist/rig/base/fault.js';
import { isRunning } from '../../dist/rig/model/processes.js';
import { startGuardedHost } from '../../dist/rig/process/guarded-host.js';
import { leftovers } from '../support/control.js';
import { eventually, inProject, sandbox } from '../support/sandbox.js';

async function open(t) {
  const box = sandbox(t);
  const system = { ...linuxSystem(), stateFolder: box.path('state'), temporaryFolder: box.path('tmp') };
  const { host, close: closeHost } = await startGuardedHost(system, inProject('dist/bin/watchdog.js'));
  let closed;
  const close = () => (closed ??= closeHost());
  t.teardown(close);
  return { box, host, close, lives: (process) => isRunning(system.processes, process) };
}

/** Starts a process whose grandchild gives up its parent, group, session and environment. */
async function startWithOrphan(host, seconds) {
  const cwd = await host.scratchFolder();
  const script = `(setsid env -i /bin/sleep ${seconds} &); exec tail -f /dev/null`;
  const started = await host.start({ file: '/bin/sh', args: ['-c', script], env: { PATH: process.env.PATH }, cwd });
  const { processes } = host.system;
  const orphan = await eventually('the orphan', async () => {
    for (const one of await processes.list())
      if (one.parent === host.starter.identity.pid && (await processes.commandLine(one.pid)).endsWith(` ${seconds}`))
        return one.executable.endsWith('/sleep') && one;
  });
  const members = async () => (await started.members()).map(({ pid }) => pid).sort();
  return { cwd, orphan, members, pids: [started.pid, orphan.pid].sort() };
}

test('each scope lists and stops only its own processes, a hidden orphan included', async (t) => {
  const { box, host, close, lives } = await open(t);
  const [first, second] = [host.scope(), host.scope()];
  const a = await startWithOrphan(first.scope(), 601);
  const b = await startWithOrphan(second, 602);
  t.deepEqual(await host.system.processes.environment(b.orphan.pid), ['']);
  t.deepEqual([await a.members(), await b.members()], [a.pids, b.pids]);

  t.deepEqual(await first.close(), []);
  t.deepEqual([await a.members(), await lives(a.orphan), existsSync(a.cwd)], [[], false, false]);
  t.deepEqual([await b.members(), await lives(b.orphan), existsSync(b.cwd)], [b.pids, true, true]);

  t.deepEqual(await close(), { status: 'passed', errors: [] });
  t.deepEqual(leftovers(box), []);
});

test('a scope is undone newest first, and gets only its own errors', async (t) => {
  const { host } = await open(t);
  const [first, second] = [host.scope(), host.scope()];
  const undone = [];
  first.journal.defer(() => undone.push('oldest'));
  second.journal.defer(() => Promise.reject(failed('Stuck.')));
  first.scope().journal.defer(() => undone.push('inner'));
  host.journal.defer(() => undone.push('outer'));
  first.journal.defer(() => undone.push('newest'));
  t.deepEqual(await Promise.all([first.close(), second.close()]), [[], ['Stuck.']]);
  t.deepEqual(undone, ['newest', 'inner', 'oldest']);
});

test("a broken part of one scope excuses no failure in another's", async (t) => {
  const { host } = await open(t);
  const [session, other] = [host.scope(), host.scope()];
  const launch = session.scope();
  launch.relyOn(() => Promise.reject(blocked('The helper hangs.')));
  const statusIn = async (scope) => (await scope.blame(failed('No window.'))).status;
  const scopes = [session, launch, launch.scope(), other];
  t.deepEqual(await Promise.all(scopes.map(statusIn)), ['blocked', 'blocked', 'blocked', 'failed']);
  await launch.close();
  t.is(await statusIn(session), 'failed');
});
