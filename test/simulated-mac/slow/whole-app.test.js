import { copyFileSync } from 'node:fs';
import test from 'ava';
import { doesAppsWork } from '../../../dist/drivers/macos/app-family.js';
import { helperLeakContract, wholeAppContract } from '../../contract/processes.js';
import { cycles } from '../../support/control.js';
import { simulatedMac } from '../mac.js';

helperLeakContract(simulatedMac, ['--disposable']);
wholeAppContract(simulatedMac, ['--disposable']);

const memoryPass = (mac, args = [], limits = '') =>
  mac.runPlan(
    { args, count: 50, steps: cycles.panel, scenario: ['warmup: 10', `memory: { cooldown: 10ms${limits} }`] },
    ['--disposable', '--pass', 'memory'],
  );

test.serial("WebKit's process counts, although launchd is its parent and no tool can read its heap", async (t) => {
  const mac = simulatedMac(t);
  copyFileSync(`${mac.app}/Contents/MacOS/Control`, mac.path('com.apple.WebKit.WebContent'));
  const { code, problem, checks, text } = await memoryPass(mac);
  t.is(code, 1, text);
  t.regex(problem.reason, /^The footprint.*a cycle: com\.apple\.WebKit\.WebContent \(renderer\) \+1(\.0\d)? MiB/s);
  t.regex(checks.find(({ notMeasured }) => notMeasured).reason, /^Not measured: the live heap of com\.apple\.WebKit/);
  t.deepEqual(mac.leftovers(), []);
});

test.serial("a helper's heap that cannot be read blocks a written limit", async (t) => {
  const mac = simulatedMac(t);
  mac.installService('com.apple.WebKit.WebContent');
  const { code, problem, text } = await memoryPass(mac, [], ', heapPerCycle: 1KiB, footprintPerCycle: 10MiB');
  t.is(code, 2, text);
  t.regex(problem.reason, /^Not measured: the live heap of com\.apple\.WebKit.*The plan has a limit for it/);
});

test.serial('a call tree that is cut off names no stack, and leaves the verdict alone', async (t) => {
  const { code, problem } = await memoryPass(simulatedMac(t, 'malloc_history-cut'), ['--leak-heap']);
  t.is(code, 1);
  t.regex(problem.reason, /^The live heap grows.*Where it is allocated is not known\..* no end to its call graph/s);
});

test.serial("a CPU profile has the helpers' samples, and no stranger's", async (t) => {
  const plan = { args: ['--helper'], count: 3, steps: cycles.panel, scenario: ['profilers: [cpu]'] };
  const { code, text, metrics } = await simulatedMac(t).runPlan(plan, ['--disposable', '--pass', 'cpu']);
  t.is(code, 0, text);
  t.deepEqual(metrics.profiles[0].cpu.processes, [
    { process: 'Control (helper)', weight: 60e6 },
    { process: 'Control', weight: 12e6 },
  ]);
});

test("of the system's own services, only WebKit's count as the app's", (t) => {
  const paths = [
    '/System/X/com.apple.WebKit.GPU',
    '/System/X/ThemeWidgetControlViewService',
    '/Applications/N.app/Sync',
  ];
  t.deepEqual(
    paths.map((executable) => doesAppsWork({ executable })),
    [true, false, true],
  );
});
