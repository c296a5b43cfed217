import { spawn } from 'node:child_process';
import { once } from 'node:events';
import test from 'ava';
import { watchEnding } from '../../dist/drivers/linux/libc.js';
import { watchChildren } from '../../dist/drivers/linux/short-lived.js';

/** Before Linux 6.15, only a parent learns how a process has ended. */
async function kernelTells() {
  const child = spawn('true');
  const watch = watchEnding(child.pid);
  await once(child, 'exit');
  return (await watch?.read().finally(watch.close)) !== undefined;
}

const testIfTold = (await kernelTells()) ? test : test.skip;

testIfTold(
  "a short-lived helper's crash is seen although its parent collects it, and a stranger's is not",
  async (t) => {
    t.timeout(120_000);
    const crashing = (signal) => {
      const script = `ulimit -c 0; while :; do sh -c 'sleep 0.05; kill -${signal} $$'; done`;
      const parent = spawn('sh', ['-c', script], { stdio: 'ignore' });
      t.teardown(() => parent.kill());
      return parent;
    };
    const app = crashing('SEGV');
    crashing('ABRT');
    const signals = [];
    await new Promise((resolve) => {
      const onEnd = ({ ending: { signal } }) => signal && signals.push(signal) === 3 && resolve();
      t.teardown(watchChildren((pid) => pid === app.pid, onEnd).close);
    });
    t.deepEqual(signals.slice(0, 3), ['SIGSEGV', 'SIGSEGV', 'SIGSEGV']);
  },
);
