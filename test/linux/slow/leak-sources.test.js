import { execSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import test from 'ava';
import which from 'which';
import { palettePlan } from '../../support/chromium.js';
import { control, cycles, leftovers, planFor } from '../../support/control.js';
import { inProject, sandbox } from '../../support/sandbox.js';

const search = [cycles.search[0], cycles.search[2]];
const memoryPass = (box, settings, options) =>
  box.run(
    planFor({ count: 50, steps: search, scenario: ['warmup: 10', 'memory: { cooldown: 50ms }'], ...settings }),
    ['--pass', 'memory'],
    options,
  );

function withNew(box) {
  const source = inProject('test/linux/leaky.cpp');
  execSync(`g++ -O2 -g '${source}' -o leaky $(pkg-config --cflags --libs gtk+-3.0)`, { cwd: box.root });
  const steps = ['{ press: F2, shows: { text: Opened } }', '{ press: F1, hides: { text: Opened } }'];
  return { path: box.path('leaky'), steps };
}

const leaks = {
  'C, behind a wrapper': [
    (box) => ({ path: box.write('wrapper', `#!/bin/sh\n'${control}' --leak-heap=4096\nexit $?\n`, 0o755) }),
    /^1 call a cycle for 4 KiB, kept after step 1 .*\s+> at lose \(faults\.c:\d+\)/,
  ],
  'C++': [
    withNew,
    /^1 call a cycle for 3\.91 KiB, kept after step 2 .*(\s+> at .*leaky\.cpp.*)*\s+> at planted_new_leak\(\) \(leaky\.cpp:10\)/,
  ],
  'a GObject': [
    () => ({ args: ['--leak-objects'] }),
    /^20 calls a cycle for [\d.]+ \w+ each, kept after step 1 .*\s+> at planted_object_leak \(gtk-leaks\.c:\d+\)/,
  ],
};

for (const [kind, [settings, firstStack]] of Object.entries(leaks)) {
  test.serial(`the summary's first stack has the function that leaks: ${kind}`, async (t) => {
    const box = sandbox(t);
    const { code, out, text } = await memoryPass(box, settings(box));
    t.is(code, 1, text);
    const summary = readFileSync(`${out}/summary.md`, 'utf8').replaceAll('\\', '');
    t.regex(summary.split(/Where it is allocated:\s+> /)[1] ?? summary, firstStack);
    t.deepEqual(leftovers(box), []);
  });
}

test.serial('without heaptrack the verdict is the same, and its package is named', async (t) => {
  const box = sandbox(t);
  box.write('bin/.keep', '');
  for (const name of ['Xvfb', 'dbus-daemon']) symlinkSync(which.sync(name), box.path(`bin/${name}`));
  const { code, problem } = await memoryPass(box, { args: ['--leak-heap'] }, { env: { PATH: box.path('bin') } });
  t.is(code, 1);
  t.regex(problem.reason, /^The live heap grows by 12(\.\d)? KiB.*apt-get install heaptrack$/s);
});

test.serial('pixmaps that pile up in the X server fail', async (t) => {
  const { checks } = await memoryPass(sandbox(t), { args: ['--leak-pixmaps'] });
  const { status, reason } = checks.find(({ name }) => name === 'footprint growth');
  t.is(status, 'failed');
  t.regex(reason, /^The footprint of the whole app grows.*control's pixmaps in the X server \+1 MiB/s);
});

test.serial("Chromium's unreadable heaps narrow the verdict, and what a page keeps fails its renderer", async (t) => {
  const { code, checks, text } = await sandbox(t).run(palettePlan('keep=4096', { cycles: 60, memory: true }), [
    '--pass',
    'memory',
  ]);
  t.is(code, 1, text);
  const failed = checks.filter(({ status }) => status !== 'passed');
  t.deepEqual(
    failed.map(({ name }) => name),
    ['footprint growth'],
    text,
  );
  t.regex(failed[0].reason, /What grew, a cycle: \S+ \(renderer\)/);
  t.regex(checks.find(({ name }) => name === 'memory sample').reason, /^Not measured: the live heap of chrom/);
});
